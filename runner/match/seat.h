/* One bot during one game: its process, its output and its standard error. */
#ifndef CG_RUNNER_MATCH_SEAT_H
#define CG_RUNNER_MATCH_SEAT_H

#include "runner/match/answers.h"
#include "runner/match/coverage.h"
#include "runner/match/delay.h"
#include "runner/match/player.h"
#include "runner/match/runtime.h"

/* How the wait for an answer ended. */
typedef enum cg_wait_end {
    CG_ANSWERED,
    CG_BOT_EXITED,
    CG_TIMED_OUT,
    CG_OVER_MEMORY,
    CG_FLOODED,
    CG_STALLED,  /* the machine held the bot up for a minute */
    CG_ABANDONED /* cgrig has gone, or the bot could not be started */
} cg_wait_end;

/* All the seats of a game. */
typedef struct cg_table {
    struct cg_seat *seats;
    int count;
} cg_table;

typedef struct cg_seat {
    /* The host sets these. */
    cg_table table;
    cg_terms terms;
    GVariant *launch;
    cg_child *child;       /* the bot's own, or its warm runtime's */
    cg_runtime *runtime;   /* NULL for a cold game */
    cg_counters *counters; /* for a traced bot */
    bool takes_turns;      /* if not, its answer is all of `reader.output` once it has exited */

    cg_match *match;
    cg_answer_reader reader;
    cg_metric_reader metrics;
    pid_t pid; /* of its session, while it is playing */
    gint64 next_memory_look;
    cg_wait_end last_wait;
    gint64 charged_us; /* the last turn's time, as it was held against the limit */
    int graces_used;
    /* These belong to off_turn.c. */
    bool is_held, computes_off_turn;
    gint64 held_us;

    char cause[200]; /* of its fault */
} cg_seat;

/* Makes its match, and queues `setup` as its first input. If that fails, or cg_seat_start does, the
 * match's outcome says why. */
bool cg_seat_open(cg_seat *seat, const char *setup);

/* Starts the bot, and sets `*start` to when that began. */
bool cg_seat_start(cg_seat *seat, gint64 *start);

/* Waits for an answer of so many lines. The wait goes on past the limit for as long as the machine
 * is to blame. A limit of 0 is none. */
cg_wait_end cg_seat_await(cg_seat *seat, int lines, cg_delay *delay, gint64 limit_us);

/* Takes in all that is waiting on its standard error. */
void cg_seat_read_errors(cg_seat *seat);

/* Catches a bot that keeps growing; a brief peak shows only when the bot ends. Looking is slow, so
 * it is done ten times a second, or after a turn that took long anyway. */
bool cg_seat_is_over_memory(cg_seat *seat, gint64 turn_us);

/* Ends the bot with all that it started, if it is playing. Returns its fault, if it has one. */
cg_fault cg_seat_end(cg_seat *seat);

/* Call once the match has its verdict. Adds what the bot left in its streams. The match is then the
 * caller's. */
void cg_seat_close(cg_seat *seat);

/* off_turn.c: stops each other bot that is computing while this one is on the clock. */
void cg_hold_others(const cg_seat *seat);
/* Call these before and after each turn. The first lets the bot make up for the time that it was
 * stopped. */
void cg_before_turn(cg_seat *seat);
void cg_after_turn(const cg_seat *seat);

/* Gives the bot the step's input, starting the bot if this is its first turn, and adds the turn to
 * its match. `number` is as in cg_turn. The seat's `last_wait` then says how the turn ended. */
void cg_play_turn(cg_seat *seat, const cg_step *step, int number);

#endif
