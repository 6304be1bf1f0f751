/* What `stress` does differently for a user's puzzle, of which it knows only the programs. */
#ifndef CG_STRESS_OWN_H
#define CG_STRESS_OWN_H

#include "stress/trials.h"

/* Case number `round` of a search: the smallest sizes come first. */
cg_case *cg_own_search_case(const cg_stress *plan, uint64_t round, GError **error);

/* Before a search. A reference that never wins would excuse every loss. */
bool cg_own_check_reference(const cg_stress *plan, GError **error);

/* Another generated case, of about this one's size or larger. */
cg_case *cg_own_case_near(const cg_case *instance, cg_rng *rng, GError **error);

/* Shrinks by the generator's size, and then by text.  */
void cg_own_shrink(cg_trials *trials);

/* Why the text of the puzzle's cases is not shrunk, or NULL if it is. */
const char *cg_own_why_text_is_kept(const cg_game *game);

/* Whether the referee did something else after the same answers. */
bool cg_referee_varied(const cg_game_result *first, const cg_match *again);

#endif
