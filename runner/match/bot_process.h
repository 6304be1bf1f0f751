/* A bot's process during one game: its streams, and the wait for its answers. */
#ifndef CG_RUNNER_MATCH_BOT_PROCESS_H
#define CG_RUNNER_MATCH_BOT_PROCESS_H

#include "runner/match/answers.h"
#include "runner/match/delay.h"
#include "runner/match/match.h"
#include "runner/match/player.h"
#include "runner/match/streams.h"
#include "runner/warm/runtime.h"

/* The limit on the input of an in/out test, and on its output. */
enum { CG_MAX_IN_OUT_MIB = 64 };

typedef enum cg_wait_end {
    CG_ANSWERED,
    CG_EXITED,
    CG_TIMED_OUT,
    CG_OVER_MEMORY,
    CG_FLOODED,
    CG_STALLED,
    CG_ABANDONED
} cg_wait_end;

typedef struct cg_bot_process {
    const cg_player *player;
    cg_match *match;     /* gets its standard error */
    cg_runtime *runtime; /* NULL for a cold game */
    cg_bot_streams *streams, cold_streams;
    cg_answer_reader reader;
    bool takes_turns; /* if not, its answer is all of `reader.output` once it has exited */
    pid_t pid;        /* 0 until it is started */
    bool exited, abandoned;
    gint64 next_memory_look;
} cg_bot_process;

/* If one of these two fails, the match's outcome says why. Close the process either way. */
bool cg_bot_process_open(cg_bot_process *bot, const char *setup);
bool cg_bot_process_start(cg_bot_process *bot, const char *program);
void cg_bot_process_close(cg_bot_process *bot);

/* The wait goes on past the limit for as long as the machine is to blame. A limit of 0 is none. */
cg_wait_end cg_bot_process_await(cg_bot_process *bot, int lines, cg_delay *delay, gint64 limit_us);

/* Reads all that is waiting on its standard error. */
void cg_bot_process_read_errors(cg_bot_process *bot);

/* This catches a bot that keeps growing. A brief peak shows in its exit info. It looks only now and
 * then, or at once after a turn that took a good part of that time. */
bool cg_bot_process_over_memory(cg_bot_process *bot, gint64 turn_us);

bool cg_bot_process_has_exited(const cg_bot_process *bot);

/* Ends it, with all that it started. `last_wait` is how its last turn ended. */
cg_exit_info cg_bot_process_end(const cg_bot_process *bot, cg_wait_end last_wait);

/* Reads what it left in its streams, once it has been ended. */
void cg_bot_process_read_rest(cg_bot_process *bot, bool lost);

#endif
