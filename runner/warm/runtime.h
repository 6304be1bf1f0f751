/* A bot's runtime that is started once and plays many games, as its supervisor sees it.
 *
 * It keeps its three streams from game to game. They are pipes, which are quicker than a terminal,
 * so if CGRIG_WARM is "turns" it must flush each line as it would to one. It reads a byte from
 * descriptor 3 to begin a game, and writes these lines to descriptor 4:
 *
 *   ready PID              this process, the leader of a session, will play the next game
 *   ended STATUS PEAK_KB   the bot has ended, with a status as wait() gives it
 *   unfit WHY              this bot cannot be played warm, because WHY
 *
 * A runtime that forks names a new child each time, which is killed when its game is over. One that
 * names itself must stop its bot when the input ends, if CGRIG_WARM is "turns". */
#ifndef CG_RUNNER_WARM_RUNTIME_H
#define CG_RUNNER_WARM_RUNTIME_H

#include "runner/match/match.h"
#include "runner/match/player.h"
#include "runner/match/streams.h"
#include "runner/process/supervisor.h"

typedef struct cg_runtime {
    pid_t pid;     /* 0 while none is running */
    pid_t playing; /* the process of the present game */
    cg_bot_streams streams;
    int commands, reports;
    GString *heard; /* reports that have not been used yet */
    bool bot_ended, died;
    cg_exit_info exit_info; /* once the bot has ended */
    long games;
    gint64 started_us, start_up_us;
    cg_warm_news *news; /* of the present game */
} cg_runtime;

/* Makes it ready for a game, with `setup` queued as the first input, and starts it if need be. If
 * that fails, `news` says why. */
bool cg_runtime_prepare(cg_runtime *runtime, const cg_player *player, const char *setup,
                        bool takes_turns, cg_warm_news *news);

/* Lets the bot start, and returns its session. */
pid_t cg_runtime_begin_game(cg_runtime *runtime);

/* It does not wait. Call it when `reports` is readable. */
bool cg_runtime_bot_has_ended(cg_runtime *runtime);

/* Ends the bot. If it `is_stuck`, it is not given the time to stop by itself. */
cg_exit_info cg_runtime_end_game(cg_runtime *runtime, const cg_player *player, bool is_stuck);

/* Ends the runtime, if one is running, and all that it started. */
void cg_runtime_stop(cg_runtime *runtime);

#endif
