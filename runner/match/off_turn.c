/* Keeps one bot's computing out of another's turn.
 *
 * A bot may go on computing after it has answered: to think ahead, to free its search tree, or in
 * its runtime's threads. That would take the processor from the bot that is on the clock, so it is
 * stopped. It must not lose by that either, as work that is put off could make its next turn late.
 * So before that turn it runs for as long as it was stopped, or until it rests, while no clock
 * runs. Each bot thus plays as if it had a processor of its own.
 *
 * Looking at a bot takes longer than a quick turn, so that is done only when the turn's delay is
 * sampled, and at once for a bot that needed it the last time. */
#include "runner/match/seat.h"

#include "runner/process/pause.h"

#include <signal.h>

enum { LOOK_US = 500 };

static bool is_computing(const cg_seat *seat) {
    g_autoptr(GArray) threads = cg_session_usage_of(seat->pid).threads;
    for (guint i = 0; i < threads->len; i++) {
        if (g_array_index(threads, cg_thread, i).state == 'R')
            return true;
    }
    return false;
}

static void set_held(cg_seat *seat, bool is_held) {
    cg_signal_descendants(seat->child->keeper.pid, is_held ? SIGSTOP : SIGCONT);
    seat->is_held = is_held;
}

static void hold_others(const cg_seat *seat, bool only_known) {
    for (cg_seat *other = seat->table.seats; other < seat->table.seats + seat->table.count;
         other++) {
        if (other == seat || !other->pid || other->is_held ||
            (only_known && !other->computes_off_turn))
            continue;
        other->computes_off_turn = is_computing(other);
        if (other->computes_off_turn)
            set_held(other, true);
    }
}

void cg_hold_others(const cg_seat *seat) {
    hold_others(seat, false);
}

void cg_before_turn(cg_seat *seat) {
    hold_others(seat, true);
    if (!seat->is_held)
        return;
    set_held(seat, false);
    gint64 end = cg_clock_us() + seat->held_us;
    seat->held_us = 0;
    while (cg_clock_us() < end && is_computing(seat) &&
           cg_wait(NULL, 0, MIN(end, cg_clock_us() + LOOK_US)))
        cg_seat_read_errors(seat);
}

void cg_after_turn(const cg_seat *seat) {
    const GArray *turns = seat->match->turns;
    for (int i = 0; turns->len && i < seat->table.count; i++) {
        if (seat->table.seats[i].is_held)
            seat->table.seats[i].held_us +=
                g_array_index(turns, cg_turn, turns->len - 1).latency_us;
    }
}
