/* Plays one game against a bot's process, on the clock. */
#ifndef CG_RUNNER_MATCH_TIMED_H
#define CG_RUNNER_MATCH_TIMED_H

#include "runner/match/pool.h"
#include "runner/warm/runtime.h"

/* Plays inside a supervisor: on `runtime`, or if that is NULL in a new process, which starts
 * `program` in place of the player's argv[0]. The game leaves no process behind. There is no
 * verdict if the game broke or was cut short, the machine stalled, the bot could not be started or
 * the supervisor's parent has gone. */
cg_match *cg_play_timed(const cg_match_request *request, const char *program, cg_runtime *runtime);

#endif
