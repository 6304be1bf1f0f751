/* Decides whether a game says something about the bot, or only about a busy machine.
 *
 * These are pure functions of the times that were measured. */
#ifndef CG_RUNNER_MATCH_SOUNDNESS_H
#define CG_RUNNER_MATCH_SOUNDNESS_H

#include "runner/match/match.h"

enum { CG_PLAY_AGAIN = -1, CG_TOO_BUSY = -2 };

/* `plays` are games of one bot on one case, the first of them played as it was asked for and the
 * others alone. Returns the index of the play that counts, or one of the two values above. */
int cg_choose_reliable_play(cg_match *const *plays, int count);

/* After CG_TOO_BUSY: what the machine did to the seat that it hindered most, as part of a sentence.
 */
char *cg_describe_hindrance(const cg_match *game);

#endif
