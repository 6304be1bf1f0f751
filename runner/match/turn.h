/* Plays one turn of a bot on the clock. */
#ifndef CG_RUNNER_MATCH_TURN_H
#define CG_RUNNER_MATCH_TURN_H

#include "runner/match/seat.h"

/* Gives the bot the step's input, starting the bot if this is its first turn, and adds the turn to
 * its match. `number` is as in cg_turn. The seat's `last_wait` then says how the turn ended. */
void cg_play_turn(cg_seat *seat, const cg_step *step, int number);

#endif
