/* Finds the turn that is nearest its limit in several plays of one case. The turn is 0 if the plays
 * share none. */
#ifndef CG_STRESS_TURN_TIMES_H
#define CG_STRESS_TURN_TIMES_H

#include "results/record.h"
#include "runner/match/match.h"

/* Among the first turn alone, or the `later` ones. Each turn counts with its least time. */
cg_turn_time cg_least_time(const cg_game *game, cg_match *const *plays, int count, bool later);

/* Among all turns. Each counts with its median time. */
cg_turn_time cg_median_time(const cg_game *game, cg_match *const *plays, int count);

/* One turn of a play, counted from 0. */
cg_turn_time cg_time_of_turn(const cg_game *game, const cg_match *play, guint turn);

#endif
