#include "puzzle/own/clock.h"

#include <glib.h>

enum { ALLOWANCE_MS = 50, LEAST_BANK_MS = 500 };

/* A monitored referee asks for 50 ms more than its limit, or else for what is left of a bank of
 * time, and does not say which. At most 50 ms is a bank. A first request is one if it is whole
 * tenths of a second from 500 ms up, as a limit would end in 50. A later one is if it has fallen by
 * exactly the time that cgrig reported. If that was 0 and nothing fell, the last decision stands.
 */
int cg_referee_limit(cg_referee_clock *clock, int asked_ms) {
    if (!clock->monitored || clock->adds_nothing)
        return MAX(asked_ms, 1);
    if (asked_ms <= ALLOWANCE_MS)
        clock->has_bank = true;
    else if (!clock->has_asked)
        clock->has_bank = asked_ms >= LEAST_BANK_MS && asked_ms % 100 == 0;
    else if (clock->reported_ms || asked_ms != clock->asked_ms)
        clock->has_bank = asked_ms == clock->asked_ms - clock->reported_ms;
    clock->has_asked = true;
    clock->asked_ms = asked_ms;
    clock->reported_ms = 0;
    return clock->has_bank ? asked_ms : asked_ms - ALLOWANCE_MS;
}

/* Rounding each turn up would empty a bank that the bot has hardly touched. The first turn is told
 * as at least 1 ms, so that the second shows whether there is a bank. */
int cg_referee_time(cg_referee_clock *clock, long us, int limit_ms) {
    long owed_us = us + clock->unreported_us;
    clock->unreported_us = owed_us % 1000;
    clock->reported_ms = (int)MIN(MAX(owed_us / 1000, !clock->has_reported), MAX(limit_ms, 0));
    clock->has_reported = true;
    return clock->reported_ms;
}
