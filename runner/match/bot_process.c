#include "runner/match/bot_process.h"

#include "runner/match/coverage.h"
#include "runner/process/pause.h"
#include "runner/process/supervisor.h"

#include <poll.h>

enum { MEMORY_LOOK_US = 100000, UNREAD_KEPT = 400, MOST_DELAY_US = 60000000 };

bool cg_bot_process_open(cg_bot_process *bot, const char *setup) {
    cg_outcome *outcome = &bot->match->outcome;
    bot->reader = cg_answer_reader_new();
    bot->streams = bot->runtime ? &bot->runtime->streams : &bot->cold_streams;
    if (bot->runtime)
        return cg_runtime_prepare(bot->runtime, bot->player, setup, bot->takes_turns,
                                  &outcome->news);
    cg_player_prepare_process(bot->player);
    outcome->spawn_errno = cg_streams_open(
        bot->streams, setup, bot->takes_turns && cg_player_needs_terminal(bot->player));
    return !outcome->spawn_errno;
}

bool cg_bot_process_start(cg_bot_process *bot, const char *program) {
    const cg_player *player = bot->player;
    bot->next_memory_look = cg_clock_us() + MEMORY_LOOK_US;
    if (bot->runtime) {
        bot->pid = cg_runtime_begin_game(bot->runtime);
        return true;
    }
    g_auto(GStrv) traced_envp = player->traced ? cg_with_counters(player, player->envp) : NULL;
    bot->match->outcome.spawn_errno =
        cg_spawn(&bot->pid, program, player->argv, traced_envp ? traced_envp : player->envp,
                 player->folder, bot->streams->bot_ends, 3);
    cg_streams_close_bot_ends(bot->streams);
    return !bot->match->outcome.spawn_errno;
}

void cg_bot_process_close(cg_bot_process *bot) {
    if (!bot->runtime)
        cg_streams_close(bot->streams);
    cg_answer_reader_clear(&bot->reader);
}

bool cg_bot_process_has_exited(const cg_bot_process *bot) {
    return bot->runtime ? cg_runtime_bot_has_ended(bot->runtime) : cg_has_exited(bot->pid);
}

cg_exit_info cg_bot_process_end(const cg_bot_process *bot, cg_wait_end last_wait) {
    return bot->runtime ? cg_runtime_end_game(bot->runtime, bot->player, last_wait != CG_ANSWERED)
                        : cg_end_process_tree(bot->pid);
}

static bool read_output(cg_bot_process *bot) {
    char bytes[1 << 16];
    size_t size = cg_stream_read(&bot->streams->output, bytes, sizeof bytes);
    cg_answer_reader_add(&bot->reader, bytes, size);
    return size > 0;
}

static void trim_errors(const cg_bot_process *bot, size_t slack) {
    GString *errors = bot->match->errors;
    if (errors->len > bot->player->stderr_kept + slack)
        g_string_erase(errors, 0, (gssize)(errors->len - bot->player->stderr_kept));
}

/* A mistake often comes long before the end of its game, so each turn keeps a little. */
static void keep_start_of_errors(cg_match *match, const char *bytes, size_t size) {
    enum { MUCH = 1024, MUCH_UNTIL = 1 << 14, LITTLE = 120, LITTLE_UNTIL = 1 << 16 };
    const GArray *turns = match->turns;
    size_t start = turns->len ? g_array_index(turns, cg_turn, turns->len - 1).starts_end : 0;
    size_t end = start + (start < MUCH_UNTIL ? MUCH : start < LITTLE_UNTIL ? LITTLE : 0);
    g_string_append_len(match->error_starts, bytes,
                        (gssize)MIN(size, end - match->error_starts->len));
}

static bool read_errors(cg_bot_process *bot) {
    char bytes[1 << 16];
    size_t size = cg_stream_read(&bot->streams->errors, bytes, sizeof bytes);
    g_string_append_len(bot->match->errors, bytes, (gssize)size);
    bot->match->outcome.stderr_total += size;
    keep_start_of_errors(bot->match, bytes, size);
    trim_errors(bot, bot->player->stderr_kept);
    return size > 0;
}

void cg_bot_process_read_errors(cg_bot_process *bot) {
    /* Each read empties the pipe, unless the bot is still writing. */
    for (int reads = 0; reads < 32 && read_errors(bot);)
        reads++;
}

/* Waits until something happens or `until` comes, and deals with it. */
static void handle_events(cg_bot_process *bot, gint64 until) {
    enum { OUTPUT, ERRORS, INPUT, CHILDREN, RUNTIME, PARENT };
    const cg_bot_streams *streams = bot->streams;
    cg_supervisor_fds own = cg_own_descriptors();
    struct pollfd fds[] = {
        [OUTPUT] = {.fd = streams->output, .events = POLLIN},
        [ERRORS] = {.fd = streams->errors, .events = POLLIN},
        [INPUT] = {.fd = streams->unsent_size ? streams->input : -1, .events = POLLOUT},
        [CHILDREN] = {.fd = own.children, .events = POLLIN},
        [RUNTIME] = {.fd = bot->runtime ? bot->runtime->reports : -1, .events = POLLIN},
        [PARENT] = {.fd = own.socket, .events = POLLIN}};
    gint64 wait = MAX(until - cg_clock_us(), 0);
    struct timespec timeout = {.tv_sec = wait / G_USEC_PER_SEC,
                               .tv_nsec = wait % G_USEC_PER_SEC * 1000};
    ppoll(fds, G_N_ELEMENTS(fds), &timeout, NULL);
    if (fds[OUTPUT].revents)
        read_output(bot);
    if (fds[ERRORS].revents)
        read_errors(bot);
    if (fds[INPUT].revents)
        cg_streams_flush(bot->streams);
    if (fds[CHILDREN].revents || fds[RUNTIME].revents)
        bot->exited = cg_bot_process_has_exited(bot);
    bot->abandoned = fds[PARENT].revents != 0;
}

bool cg_bot_process_over_memory(cg_bot_process *bot, gint64 turn_us) {
    gint64 now = cg_clock_us();
    if (now < bot->next_memory_look && turn_us <= MEMORY_LOOK_US / 4)
        return false;
    bot->next_memory_look = now + MEMORY_LOOK_US;
    int limit_mb = bot->player->limits.memory_mb;
    return limit_mb && cg_session_exceeds(bot->pid, limit_mb * 1024L);
}

static bool has_answered(cg_bot_process *bot, int lines) {
    return bot->takes_turns && cg_answer_is_ready(&bot->reader, lines);
}

/* Whether what the bot did during a late look may be its answer. The caller of the wait judges that
 * on the bot's own time. */
static bool ended_meanwhile(cg_bot_process *bot, int lines) {
    if (bot->takes_turns)
        return read_output(bot) && has_answered(bot, lines);
    bot->exited = cg_bot_process_has_exited(bot);
    return bot->exited;
}

cg_wait_end cg_bot_process_await(cg_bot_process *bot, int lines, cg_delay *delay, gint64 limit_us) {
    gint64 deadline = limit_us ? delay->start + limit_us : G_MAXINT64;
    bool fed = false; /* whether more input has been written since the last look */
    while (!bot->abandoned) {
        if (has_answered(bot, lines))
            return CG_ANSWERED;
        /* The output may end with one line end more than the longest that is expected. */
        if (!bot->takes_turns && bot->reader.output->len > ((size_t)CG_MAX_IN_OUT_MIB << 20) + 1)
            return CG_FLOODED;
        gint64 now = cg_clock_us();
        gint64 due =
            delay->last_look > deadline ? delay->next_look : MIN(delay->next_look, deadline);
        if (bot->exited) {
            /* Answers printed before the exit still count. */
            if (!read_output(bot))
                return bot->takes_turns ? CG_EXITED : CG_ANSWERED;
        } else if (now > due) {
            cg_delay_look(delay, bot->pid, now, fed);
            fed = false;
            if (ended_meanwhile(bot, lines))
                continue;
            if (!cg_delay_leaves_time(delay, limit_us))
                return CG_TIMED_OUT;
            if (now - deadline > MOST_DELAY_US)
                return CG_STALLED;
        } else if (cg_bot_process_over_memory(bot, 0)) {
            return CG_OVER_MEMORY;
        } else {
            size_t unsent = bot->streams->unsent_size;
            handle_events(bot, MIN(due, bot->next_memory_look));
            fed = fed || bot->streams->unsent_size < unsent;
        }
    }
    return CG_ABANDONED;
}

void cg_bot_process_read_rest(cg_bot_process *bot, bool lost) {
    cg_match *match = bot->match;
    /* The last turn is taken off while it gets what is left. */
    cg_turn last = g_array_index(match->turns, cg_turn, match->turns->len - 1);
    g_array_set_size(match->turns, match->turns->len - 1);
    cg_bot_process_read_errors(bot);
    trim_errors(bot, 0);
    last.stderr_end = match->outcome.stderr_total;
    last.starts_end = match->error_starts->len;
    g_array_append_val(match->turns, last);
    if (lost && (bot->takes_turns || !match->transcript->answers->len)) {
        read_output(bot);
        cg_answer_reader_rest(&bot->reader, match->unread, UNREAD_KEPT);
    }
}
