#include "runner/match/seat.h"

#include "runner/process/pause.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEMORY_LOOK_US = 100000, UNREAD_KEPT = 400, MOST_DELAY_US = 60000000, MOST_READS = 32 };

static const char *counters_setting(const cg_seat *seat) {
    return seat->terms.traced ? cg_share_counters(seat->counters) : NULL;
}

bool cg_seat_open(cg_seat *seat, const char *setup) {
    cg_match *match = seat->match = cg_match_new();
    match->outcome.warm = seat->runtime != NULL;
    seat->reader = cg_answer_reader_new();
    seat->metrics = (cg_metric_reader){.sums = match->metrics};
    if (seat->runtime &&
        !cg_runtime_prepare(seat->runtime, counters_setting(seat), &match->outcome.news))
        return false;
    g_string_printf(match->sent, "%s%s", setup,
                    *setup && !g_str_has_suffix(setup, "\n") ? "\n" : "");
    g_string_assign(seat->child->texts[CG_INPUT], match->sent->str);
    seat->child->input_ends = !seat->takes_turns;
    return true;
}

bool cg_seat_start(cg_seat *seat, gint64 *start) {
    *start = cg_clock_us();
    seat->next_memory_look = *start + MEMORY_LOOK_US;
    if (seat->runtime) {
        seat->pid = cg_runtime_begin_game(seat->runtime);
    } else if (cg_child_start(seat->child, seat->launch, counters_setting(seat))) {
        seat->pid = seat->child->pid;
        *start = seat->child->started_us;
    }
    return seat->pid != 0;
}

static bool has_exited(const cg_seat *seat) {
    return seat->runtime ? cg_runtime_bot_has_ended(seat->runtime) : seat->child->exited;
}

static void take_output(cg_seat *seat) {
    GString *output = seat->child->texts[CG_OUTPUT];
    if (output->len)
        cg_answer_reader_add(&seat->reader, output->str, output->len);
    g_string_truncate(output, 0);
}

static bool read_output(cg_seat *seat) {
    bool any = cg_child_read(seat->child, CG_OUTPUT);
    take_output(seat);
    return any;
}

static void trim_errors(const cg_seat *seat, size_t slack) {
    GString *errors = seat->match->errors;
    if (errors->len > seat->terms.stderr_kept + slack)
        g_string_erase(errors, 0, (gssize)(errors->len - seat->terms.stderr_kept));
}

/* The match keeps the end of standard error. A mistake often comes long before that, so it also
 * keeps the start of what each turn writes: 1 KiB at first, and less as those starts add up. */
static void take_errors(cg_seat *seat, bool is_last) {
    enum { MUCH = 1024, MUCH_UNTIL = 1 << 14, LITTLE = 120, LITTLE_UNTIL = 1 << 16 };
    cg_match *match = seat->match;
    GString *fresh = seat->child->texts[CG_ERRORS];
    const GArray *turns = match->turns;
    size_t start = turns->len ? g_array_index(turns, cg_turn, turns->len - 1).starts_end : 0;
    size_t end = start + (start < MUCH_UNTIL ? MUCH : start < LITTLE_UNTIL ? LITTLE : 0);
    size_t size = cg_take_metrics(&seat->metrics, fresh, is_last);
    g_string_append_len(match->error_starts, fresh->str,
                        (gssize)MIN(size, end - match->error_starts->len));
    g_string_append_len(match->errors, fresh->str, (gssize)size);
    match->outcome.stderr_total += size;
    match->outcome.has_too_many_metrics = seat->metrics.has_left_some_out;
    g_string_erase(fresh, 0, (gssize)size);
    trim_errors(seat, seat->terms.stderr_kept);
}

/* One read empties the pipe, unless the bot is still writing. */
void cg_seat_read_errors(cg_seat *seat) {
    for (int reads = 0; reads < MOST_READS && cg_child_read(seat->child, CG_ERRORS);)
        reads++;
    if (seat->child->texts[CG_ERRORS]->len)
        take_errors(seat, false);
}

bool cg_seat_is_over_memory(cg_seat *seat, gint64 turn_us) {
    gint64 now = cg_clock_us();
    if (now < seat->next_memory_look && turn_us <= MEMORY_LOOK_US / 4)
        return false;
    seat->next_memory_look = now + MEMORY_LOOK_US;
    int limit_mb = seat->terms.limits.memory_mb;
    return limit_mb && cg_session_exceeds(seat->pid, limit_mb * 1024L);
}

static bool has_answered(cg_seat *seat, int lines) {
    return seat->takes_turns && cg_answer_is_ready(&seat->reader, lines);
}

/* Whether the bot has finished its turn while cgrig was measuring, or while its keeper was kept
 * from saying so. The caller of cg_seat_await then judges the turn on the bot's own time. */
static bool finished_meanwhile(cg_seat *seat, int lines) {
    cg_child_wait(seat->child, 0);
    take_output(seat);
    take_errors(seat, false);
    if (!seat->takes_turns && !seat->runtime && cg_is_zombie(seat->pid))
        seat->child->exited = true;
    return has_answered(seat, lines) || has_exited(seat);
}

static size_t unsent_size(const cg_seat *seat) {
    return seat->child->texts[CG_INPUT]->len - seat->child->written;
}

/* The wait ends with an answer, an exit, too much output or too much memory. Meanwhile the delay is
 * sampled at its intervals, and once at the deadline. Past the deadline the wait goes on while the
 * bot's own time is within the limit, for at most a minute. */
cg_wait_end cg_seat_await(cg_seat *seat, int lines, cg_delay *delay, gint64 limit_us) {
    gint64 deadline = limit_us ? delay->start + limit_us : CG_NEVER;
    size_t unsent = unsent_size(seat); /* at the last sample */
    for (;;) {
        if (has_answered(seat, lines))
            return CG_ANSWERED;
        /* The output may end with one line end more than the longest that is expected. */
        if (!seat->takes_turns && seat->reader.output->len > ((size_t)CG_MAX_IN_OUT_MIB << 20) + 1)
            return CG_FLOODED;
        gint64 now = cg_clock_us();
        gint64 due =
            delay->last_sample > deadline ? delay->next_sample : MIN(delay->next_sample, deadline);
        if (has_exited(seat)) {
            /* Answers printed before the exit still count. */
            if (!read_output(seat))
                return seat->takes_turns ? CG_BOT_EXITED : CG_ANSWERED;
        } else if (now > due) {
            cg_delay_sample(delay, seat->pid, now, unsent_size(seat) < unsent);
            unsent = unsent_size(seat);
            if (finished_meanwhile(seat, lines))
                continue;
            cg_hold_others(seat);
            if (!cg_delay_leaves_time(delay, limit_us))
                return CG_TIMED_OUT;
            if (now - deadline > MOST_DELAY_US)
                return CG_STALLED;
        } else if (cg_seat_is_over_memory(seat, 0)) {
            return CG_OVER_MEMORY;
        } else if (cg_child_wait(seat->child, MIN(due, seat->next_memory_look))) {
            take_output(seat);
            if (seat->child->texts[CG_ERRORS]->len)
                take_errors(seat, false);
        } else {
            return CG_ABANDONED;
        }
    }
}

/* It asks the bot's end of the pipe, as ours is closed once a whole test has been sent. */
static bool has_read_nothing(const cg_seat *seat) {
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/0", seat->pid);
    int input = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC), waiting = 0;
    ioctl(input, FIONREAD, &waiting);
    close(input);
    return seat->match->sent->len && (size_t)waiting + unsent_size(seat) == seat->match->sent->len;
}

static cg_fault fault_of(cg_seat *seat, cg_exit_info exit_info) {
    int memory_mb = seat->terms.limits.memory_mb;
    bool takes_turns = seat->takes_turns;
    cg_fault fault = {.cause = seat->cause};
    if (seat->last_wait == CG_OVER_MEMORY || (memory_mb && exit_info.peak_kb > memory_mb * 1024L)) {
        snprintf(seat->cause, sizeof seat->cause, "it held more than %d MB of memory", memory_mb);
        fault.verdict = CG_MEMORY;
        fault.expected = "an answer within that limit";
    } else if (seat->last_wait == CG_BOT_EXITED ||
               (seat->last_wait == CG_ANSWERED && !takes_turns && exit_info.status)) {
        g_autofree char *how = cg_describe_status(exit_info.status);
        seat->match->outcome.killed_by =
            WIFSIGNALED(exit_info.status) ? WTERMSIG(exit_info.status) : 0;
        seat->match->outcome.exit_code =
            WIFEXITED(exit_info.status) ? WEXITSTATUS(exit_info.status) : 0;
        snprintf(seat->cause, sizeof seat->cause, "it %s%s", how,
                 takes_turns ? " before it answered" : "");
        fault.verdict = CG_CRASH;
        fault.expected = takes_turns ? "an answer with a line end" : "an exit with status 0";
    } else if (seat->last_wait == CG_TIMED_OUT) {
        fault.verdict = CG_TIMEOUT;
        fault.expected =
            takes_turns ? "an answer with a line end, flushed" : "its output, and then an exit";
    } else if (seat->last_wait == CG_FLOODED) {
        snprintf(seat->cause, sizeof seat->cause, "it printed more than the limit of %d MiB",
                 CG_MAX_IN_OUT_MIB);
        fault.verdict = CG_BAD_OUTPUT;
        fault.expected = "less output";
    }
    return fault;
}

cg_fault cg_seat_end(cg_seat *seat) {
    if (!seat->pid)
        return (cg_fault){0};
    cg_outcome *outcome = &seat->match->outcome;
    outcome->input_unread = seat->last_wait == CG_TIMED_OUT && has_read_nothing(seat);
    outcome->stalled = seat->last_wait == CG_STALLED;
    seat->pid = 0;
    cg_exit_info exit_info = seat->runtime
                                 ? cg_runtime_end_game(seat->runtime, seat->terms.limits.memory_mb,
                                                       seat->last_wait != CG_ANSWERED)
                                 : cg_child_end(seat->child);
    outcome->peak_kb = exit_info.peak_kb;
    return fault_of(seat, exit_info);
}

/* What the bot wrote after its last answer belongs to its last turn. */
static void add_last_errors(cg_seat *seat) {
    cg_match *match = seat->match;
    cg_turn last = g_array_index(match->turns, cg_turn, match->turns->len - 1);
    g_array_set_size(match->turns, match->turns->len - 1);
    cg_seat_read_errors(seat);
    take_errors(seat, true);
    trim_errors(seat, 0);
    last.stderr_end = match->outcome.stderr_total;
    last.starts_end = match->error_starts->len;
    g_array_append_val(match->turns, last);
}

void cg_seat_close(cg_seat *seat) {
    cg_match *match = seat->match;
    if (match->turns->len)
        add_last_errors(seat);
    if (match->turns->len && !cg_is_faultless(match->outcome.verdict) &&
        (seat->takes_turns || !match->transcript->answers->len)) {
        read_output(seat);
        cg_answer_reader_rest(&seat->reader, match->unread, UNREAD_KEPT);
    }
    if (!match->outcome.killed_by && !seat->terms.keeps_input)
        g_string_truncate(match->sent, 0);
    if (seat->terms.traced)
        cg_collect_counters(seat->counters, match->blocks);
    match->outcome.spawn_errno = seat->runtime ? 0 : seat->child->failure;
    cg_answer_reader_clear(&seat->reader);
}
