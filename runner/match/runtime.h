/* A bot's runtime that is started once and plays many games, as its host sees it.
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
#ifndef CG_RUNNER_MATCH_RUNTIME_H
#define CG_RUNNER_MATCH_RUNTIME_H

#include "runner/match/match.h"
#include "runner/process/child.h"

typedef struct cg_runtime {
    GVariant *launch;
    cg_child *child;
    pid_t playing; /* the process of the present game */
    int leftovers; /* our own reading end of its input, to empty that between games */
    bool bot_ended, broke;
    cg_exit_info exit_info; /* once the bot has ended */
    long games;
    gint64 start_up_us;
    cg_warm_news *news; /* of the present game */
} cg_runtime;

/* It is not started until it is prepared. */
cg_runtime *cg_runtime_new(GVariant *launch);
void cg_runtime_free(cg_runtime *runtime);

/* Makes it ready for a game, with empty streams, and starts it if need be. `setting` is as for
 * cg_child_start. If that fails, `news` says why. */
bool cg_runtime_prepare(cg_runtime *runtime, const char *setting, cg_warm_news *news);

/* Lets the bot start, and returns its session. */
pid_t cg_runtime_begin_game(cg_runtime *runtime);

/* By the reports that have been read so far. */
bool cg_runtime_bot_has_ended(cg_runtime *runtime);

/* Ends the bot. If it `is_stuck`, it is not given the time to stop by itself. */
cg_exit_info cg_runtime_end_game(cg_runtime *runtime, int memory_limit_mb, bool is_stuck);

#endif
