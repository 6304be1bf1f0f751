/* Chooses cases by what they make a bot's code do: it mutates whichever reached the rarest block.
 */
#ifndef CG_STRESS_GUIDE_H
#define CG_STRESS_GUIDE_H

#include "runner/match/match.h"

typedef struct cg_guide cg_guide;

cg_guide *cg_guide_new(uint64_t seed);
void cg_guide_free(cg_guide *guide);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_guide, cg_guide_free)

/* The next case for the traced bot: a mutant, or now and then a copy of `fresh`. */
cg_case *cg_guide_next(cg_guide *guide, const cg_case *fresh, GError **error);

/* Takes in what that game reached, once it has been played. Returns whether any of that is new. */
bool cg_guide_learn(cg_guide *guide, const cg_case *instance, const cg_match *match);

long cg_guide_blocks(const cg_guide *guide);

#endif
