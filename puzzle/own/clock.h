/* Works out the bot's real limit from what a referee asks for. */
#ifndef CG_PUZZLE_OWN_CLOCK_H
#define CG_PUZZLE_OWN_CLOCK_H

#include <stdbool.h>

/* It starts as all zeroes. */
typedef struct cg_referee_clock {
    bool monitored;    /* the referee has sent MONITORING */
    bool adds_nothing; /* its SDK is known to have neither an allowance nor banks of time */
    bool has_bank, has_asked, has_reported;
    int asked_ms;       /* in the last turn */
    int reported_ms;    /* the time that the referee was told for that turn */
    long unreported_us; /* less than a millisecond, which is added to the next turn */
} cg_referee_clock;

/* The limit of a turn for which the referee asks `asked_ms`. It is below 1 only if a bank of time
 * has run out. */
int cg_referee_limit(cg_referee_clock *clock, int asked_ms);

/* The milliseconds to tell for an answer that took `us`. cgrig has already held it against the
 * limit in force, so the referee is told no more than its own. */
int cg_referee_time(cg_referee_clock *clock, long us, int limit_ms);

#endif
