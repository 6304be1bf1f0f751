#include "puzzle/own/clock.h"

#include <glib.h>

enum { ALLOWANCE_MS = 50, LEAST_BANK_MS = 500 };

/* A monitored referee asks for 50 ms more than its limit, or else for what is left of a time bank,
 * and does not say which. A bank falls by exactly the time that was told. Before any was told, a
 * whole number of tenths of a second is taken for a bank, as a limit would then end in 50. */
int cg_referee_limit(cg_referee_clock *clock, int asked_ms) {
    if (!clock->monitored || clock->adds_nothing)
        return MAX(asked_ms, 1);
    if (asked_ms <= ALLOWANCE_MS)
        clock->has_bank = true;
    else if (!clock->has_asked)
        clock->has_bank = asked_ms >= LEAST_BANK_MS && asked_ms % 100 == 0;
    else if (clock->told_ms || asked_ms != clock->asked_ms)
        clock->has_bank = asked_ms == clock->asked_ms - clock->told_ms;
    clock->has_asked = true;
    clock->asked_ms = asked_ms;
    clock->told_ms = 0;
    return clock->has_bank ? asked_ms : asked_ms - ALLOWANCE_MS;
}

/* Rounding each turn up would empty a bank that the bot has hardly touched. The first turn is told
 * as at least 1 ms, so that the second shows whether there is a bank. */
int cg_referee_time(cg_referee_clock *clock, long us, int limit_ms) {
    long owed_us = us + clock->untold_us;
    clock->untold_us = owed_us % 1000;
    clock->told_ms = (int)MIN(MAX(owed_us / 1000, !clock->has_told), MAX(limit_ms, 0));
    clock->has_told = true;
    return clock->told_ms;
}
