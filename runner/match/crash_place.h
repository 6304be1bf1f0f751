/* Tells one crash from another. */
#ifndef CG_RUNNER_MATCH_CRASH_PLACE_H
#define CG_RUNNER_MATCH_CRASH_PLACE_H

#include "runner/match/match.h"
#include "runner/match/player.h"

/* Where the bot crashed and how, such as "KeyError at line 12". If its last words do not show that,
 * it is how its process ended. NULL unless the verdict is a crash. */
char *cg_crash_place(const cg_player *player, const cg_match *match);

#endif
