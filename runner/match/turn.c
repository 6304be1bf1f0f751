/* Plays one turn of a bot on the clock. */
#include "runner/match/seat.h"

#include "runner/process/pause.h"

#include <stdio.h>

enum { GRACE_US = 50000, GRACE_TURNS = 2 };

/* What one turn may take. A limit of 0 is none. */
typedef struct allowance {
    int limit_ms, start_up_ms;
    gint64 limit_us;   /* those two together */
    gint64 allowed_us; /* with any grace that is left */
    bool has_grace;
    bool is_spent; /* a bank of time has run out */
} allowance;

/* A limit that the user chose overrides the referee's, which overrides the game's. A bank is one
 * budget for the whole game, and gets no grace. */
static allowance allowance_for(const cg_seat *seat, const cg_step *step) {
    const cg_limits *limits = &seat->terms.limits;
    bool first = !seat->match->turns->len;
    bool chosen = first ? limits->first_is_chosen : limits->later_is_chosen;
    bool from_bank = step->has_bank && !chosen;
    if (from_bank && step->limit_ms < 1)
        return (allowance){.is_spent = true};
    allowance time = {.limit_ms = first ? limits->first_turn_ms : limits->later_turn_ms};
    if (step->limit_ms && !chosen)
        time.limit_ms = step->limit_ms;
    if (first && time.limit_ms)
        time.start_up_ms = seat->terms.start_up_ms;
    time.has_grace = time.limit_ms && limits->grace && !from_bank;
    time.limit_us = (time.limit_ms + (gint64)time.start_up_ms) * 1000;
    time.allowed_us =
        time.limit_us + (time.has_grace && seat->graces_used < GRACE_TURNS ? GRACE_US : 0);
    return time;
}

static void explain_timeout(cg_seat *seat, allowance time, const cg_delay *delay) {
    if (time.is_spent) {
        g_strlcpy(seat->cause, "its bank of time was used up", sizeof seat->cause);
        return;
    }
    char start_up[40] = "";
    if (time.start_up_ms)
        snprintf(start_up, sizeof start_up, " and %d ms for start-up", time.start_up_ms);
    const char *grace = seat->graces_used < GRACE_TURNS ? " and 50 ms of grace"
                                                        : ", with both of its turns of grace used";
    gint64 wall = delay->last_sample - delay->start;
    snprintf(seat->cause, sizeof seat->cause,
             "%s within %d ms%s%s; of %.0f ms it computed for about %.0f, and the machine "
             "held it up for %.0f",
             seat->takes_turns ? "no answer" : "it did not end", time.limit_ms, start_up,
             time.has_grace ? grace : "", (double)wall / 1000, (double)delay->cpu_us / 1000,
             (double)delay->machine_us / 1000);
}

static uint32_t as_turn_time(gint64 us) {
    return (uint32_t)CLAMP(us, 0, G_MAXINT32);
}

static void add_turn(cg_match *match, cg_turn turn, bool printed_ahead) {
    cg_outcome *outcome = &match->outcome;
    turn.stderr_end = outcome->stderr_total;
    turn.starts_end = match->error_starts->len;
    turn.sent_end = match->sent->len;
    g_array_append_val(match->turns, turn);
    outcome->delay_us += turn.delay_us;
    if (printed_ahead && !outcome->early_answers++)
        outcome->first_early_turn = (int)match->turns->len;
    if (turn.late && !outcome->late_turns++)
        outcome->first_late_turn = (int)match->turns->len;
    outcome->machine_delay_us += turn.late ? turn.delay_us : 0;
}

/* Sends a turn's input, waits for the answer, and holds its time against the limit.
 *
 * An answer that was there before its input takes no time. One that comes past the limit is judged
 * on the bot's own time, which is the wall time less the machine's delay (see delay.h). If that is
 * past the limit too, the turn uses up some grace or is a timeout. Otherwise it is only marked as
 * `late`, and the game goes on: whether it is excused takes another play (see soundness.h). */
static cg_wait_end time_turn(cg_seat *seat, const cg_step *step, int number, gint64 start) {
    allowance time = allowance_for(seat, step);
    bool early = cg_answer_is_ready(&seat->reader, step->answer_lines);
    cg_child_write(seat->child);
    g_auto(cg_delay) delay = cg_delay_begin(start, cg_clock_us(), time.limit_us,
                                            !seat->match->turns->len && !seat->runtime);
    cg_wait_end ending = time.is_spent
                             ? CG_TIMED_OUT
                             : cg_seat_await(seat, step->answer_lines, &delay, time.allowed_us);
    gint64 wall_us = early ? 0 : cg_clock_us() - start, start_up_us = time.start_up_ms * 1000L;
    /* The wait that brought a one-line answer has taken in all that was written before it. */
    if (early || ending != CG_ANSWERED || step->answer_lines > 1 || !seat->takes_turns)
        cg_seat_read_errors(seat);

    gint64 charged_us = wall_us;
    bool late = false;
    if (ending == CG_ANSWERED && time.limit_us && wall_us > time.limit_us) {
        cg_delay_sample(&delay, seat->pid, start + wall_us, true);
        charged_us -= delay.machine_us;
        if (charged_us > time.allowed_us) {
            ending = CG_TIMED_OUT;
        } else {
            seat->graces_used += charged_us > time.limit_us;
            late = charged_us <= time.limit_us || wall_us > time.allowed_us;
        }
    }
    if (ending == CG_TIMED_OUT)
        explain_timeout(seat, time, &delay);
    if (ending == CG_ANSWERED && start_up_us)
        seat->match->outcome.start_up_us = CLAMP(wall_us - time.limit_ms * 1000L, 0, start_up_us);
    seat->charged_us = MAX(charged_us - start_up_us, 0);
    seat->match->outcome.has_bank = step->has_bank;
    /* With no input to wait for, a bot is right to print ahead. */
    add_turn(seat->match,
             (cg_turn){.number = number,
                       .latency_us = as_turn_time(wall_us),
                       .own_us = as_turn_time(wall_us - delay.machine_us - start_up_us),
                       .delay_us = as_turn_time(MIN(delay.machine_us, wall_us)),
                       .cpu_us = as_turn_time(delay.cpu_us),
                       .late = late,
                       .answer_lines = step->answer_lines,
                       .limit_ms = time.limit_ms ? time.limit_ms : MAX(step->limit_ms, 0)},
             early && *step->input);
    bool is_over =
        ending == CG_ANSWERED && seat->takes_turns && cg_seat_is_over_memory(seat, wall_us);
    return is_over ? CG_OVER_MEMORY : ending;
}

/* The clock starts when the input is ready. A first turn includes the bot's start-up. */
void cg_play_turn(cg_seat *seat, const cg_step *step, int number) {
    cg_before_turn(seat);
    g_string_append(seat->child->texts[CG_INPUT], step->input);
    g_string_append(seat->match->sent, step->input);
    gint64 start = cg_clock_us();
    bool is_playing = seat->pid || cg_seat_start(seat, &start);
    seat->last_wait = is_playing ? time_turn(seat, step, number, start) : CG_ABANDONED;
    cg_after_turn(seat);
}
