#include "runner/warm/runtime.h"

#include "runner/match/coverage.h"
#include "runner/process/footprint.h"
#include "runner/process/pause.h"
#include "runner/process/procfs.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    START_UP_US = 20 * G_USEC_PER_SEC,
    REPORT_US = 5 * G_USEC_PER_SEC,
    STOP_US = 200000,
    LIFE_IN_START_UPS = 25,
    LEAST_LIFE_US = 500000,
    GAMES_BETWEEN_CHECKS = 512
};

static bool forks(const cg_runtime *runtime) {
    return runtime->playing != runtime->pid;
}

static void tell(cg_runtime *runtime, cg_warm_event event, const char *why) {
    if (event <= runtime->news->event)
        return;
    runtime->news->event = event;
    g_strlcpy(runtime->news->why, why, sizeof runtime->news->why);
}

/* The streams stay open, since they may hold the bot's last words. */
static cg_exit_info end_processes(cg_runtime *runtime) {
    cg_exit_info exit_info = cg_end_process_tree(runtime->pid);
    runtime->pid = 0;
    return exit_info;
}

void cg_runtime_stop(cg_runtime *runtime) {
    if (runtime->pid)
        end_processes(runtime);
    if (runtime->heard) {
        close(runtime->commands);
        close(runtime->reports);
        cg_streams_close(&runtime->streams);
        g_string_free(runtime->heard, TRUE);
    }
    *runtime = (cg_runtime){.news = runtime->news};
}

static void read_reports(cg_runtime *runtime) {
    char bytes[256];
    ssize_t got = read(runtime->reports, bytes, sizeof bytes);
    g_string_append_len(runtime->heard, bytes, MAX(got, 0));
    runtime->died = runtime->died || got == 0;
}

/* False if the deadline came first, or the supervisor's parent has gone. */
static bool wait_for_reports(cg_runtime *runtime, gint64 deadline) {
    enum { REPORTS, CHILDREN, PARENT };
    cg_supervisor_fds own = cg_own_descriptors();
    struct pollfd fds[] = {[REPORTS] = {.fd = runtime->reports, .events = POLLIN},
                           [CHILDREN] = {.fd = own.children, .events = POLLIN},
                           [PARENT] = {.fd = own.socket, .events = POLLIN}};
    gint64 left_ms = (deadline - cg_clock_us() + 999) / 1000;
    if (poll(fds, G_N_ELEMENTS(fds), (int)MAX(left_ms, 0)) <= 0 || fds[PARENT].revents)
        return false;
    if (fds[REPORTS].revents)
        read_reports(runtime);
    else if (cg_has_exited(runtime->pid))
        runtime->died = true;
    return true;
}

/* Takes the next report, and returns what follows `word` in it. NULL if none comes in that time, or
 * it is another report, after which the runtime counts as dead. */
static char *expect_report(cg_runtime *runtime, const char *word, gint64 wait_us) {
    gint64 deadline = cg_clock_us() + wait_us;
    const char *end;
    while (!(end = strchr(runtime->heard->str, '\n'))) {
        if (runtime->died || !wait_for_reports(runtime, deadline))
            return NULL;
    }
    g_autofree char *line = g_strndup(runtime->heard->str, (gsize)(end - runtime->heard->str));
    g_string_erase(runtime->heard, 0, (gssize)strlen(line) + 1);
    if (g_str_has_prefix(line, word))
        return g_strdup(line + strlen(word));
    tell(runtime, CG_WARM_UNFIT,
         g_str_has_prefix(line, "unfit ") ? line + strlen("unfit ") : "its runtime broke down");
    runtime->died = true;
    return NULL;
}

static bool await_ready(cg_runtime *runtime, gint64 wait_us) {
    g_autofree char *pid = expect_report(runtime, "ready ", wait_us);
    runtime->playing = pid ? (pid_t)strtol(pid, NULL, 10) : 0;
    return runtime->playing > 1;
}

static bool spawn(cg_runtime *runtime, const cg_player *player, bool takes_turns) {
    int commands[2] = {-1, -1}, reports[2] = {-1, -1};
    runtime->heard = g_string_new("");
    bool opened = !cg_streams_open(&runtime->streams, "", false) &&
                  !cg_streams_make_lasting(&runtime->streams) && !pipe2(commands, O_CLOEXEC) &&
                  !pipe2(reports, O_CLOEXEC);
    runtime->commands = commands[1];
    runtime->reports = reports[0];
    g_auto(GStrv) envp = g_environ_setenv(cg_with_counters(player, player->warm_envp), "CGRIG_WARM",
                                          takes_turns ? "turns" : "whole", TRUE);
    const int *ends = runtime->streams.bot_ends;
    cg_player_prepare_process(player);
    cg_shed_footprint();
    if (!opened ||
        cg_spawn(&runtime->pid, player->warm_argv[0], player->warm_argv, envp, player->folder,
                 (int[]){ends[0], ends[1], ends[2], commands[0], reports[1]}, 5))
        runtime->pid = 0;
    cg_streams_close_bot_ends(&runtime->streams);
    close(commands[0]);
    close(reports[1]);
    return runtime->pid != 0;
}

static bool start(cg_runtime *runtime, const cg_player *player, bool takes_turns) {
    cg_runtime_stop(runtime);
    runtime->started_us = cg_clock_us();
    if (!spawn(runtime, player, takes_turns) || !await_ready(runtime, START_UP_US)) {
        tell(runtime, CG_WARM_UNFIT, "its warm runtime did not start");
        cg_runtime_stop(runtime);
        return false;
    }
    runtime->start_up_us = cg_clock_us() - runtime->started_us;
    return true;
}

/* Children share what their runtime drew as it started, such as Python's seed for hashes. */
static bool is_due_for_renewal(const cg_runtime *runtime) {
    return forks(runtime) && cg_clock_us() - runtime->started_us >
                                 MAX(LIFE_IN_START_UPS * runtime->start_up_us, LEAST_LIFE_US);
}

bool cg_runtime_prepare(cg_runtime *runtime, const cg_player *player, const char *setup,
                        bool takes_turns, cg_warm_news *news) {
    runtime->news = news;
    bool goes_on = runtime->pid && !is_due_for_renewal(runtime) && await_ready(runtime, REPORT_US);
    if (!goes_on && !start(runtime, player, takes_turns))
        return false;
    runtime->bot_ended = false;
    if (cg_streams_reset(&runtime->streams, setup) == 0)
        return true;
    tell(runtime, CG_WARM_UNFIT, "its input could not be opened again");
    return false;
}

pid_t cg_runtime_begin_game(cg_runtime *runtime) {
    runtime->died = runtime->died || write(runtime->commands, "\n", 1) != 1;
    cg_pause_session(runtime->playing);
    return runtime->playing;
}

static bool await_end(cg_runtime *runtime, gint64 wait_us) {
    g_autofree char *figures =
        runtime->bot_ended ? NULL : expect_report(runtime, "ended ", wait_us);
    if (figures) {
        char *rest;
        runtime->exit_info.status = (int)strtol(figures, &rest, 10);
        runtime->exit_info.peak_kb = strtol(rest, NULL, 10);
        runtime->bot_ended = true;
    }
    return runtime->bot_ended;
}

bool cg_runtime_bot_has_ended(cg_runtime *runtime) {
    return await_end(runtime, 0) || runtime->died;
}

/* Looking through all processes is slow, so it is done after games 1, 2, 4 and so on. */
static bool has_strays(const cg_runtime *runtime) {
    long games = runtime->games;
    return (!(games & (games - 1)) || games % GAMES_BETWEEN_CHECKS == 0) &&
           (cg_count_children(getpid()) > 1 ||
            (!forks(runtime) && cg_count_children(runtime->pid)));
}

/* Why the runtime cannot play another game, now that the bot has ended, or NULL. */
static const char *lasting_harm(const cg_runtime *runtime, const cg_player *player) {
    if (has_strays(runtime))
        return "it starts other processes";
    int limit_mb = player->limits.memory_mb;
    if (!forks(runtime) && limit_mb && runtime->exit_info.peak_kb > limit_mb * 1024L / 2)
        return "it took much of its runtime's memory";
    return NULL;
}

cg_exit_info cg_runtime_end_game(cg_runtime *runtime, const cg_player *player, bool is_stuck) {
    runtime->games++;
    cg_pause_session(0);
    if (!forks(runtime))
        cg_streams_end_input(&runtime->streams);
    else if (!runtime->bot_ended)
        kill(-runtime->playing, SIGKILL);
    if (!await_end(runtime, forks(runtime) ? REPORT_US : is_stuck ? 0 : STOP_US)) {
        if (forks(runtime))
            tell(runtime, CG_WARM_UNFIT, "its runtime broke down");
        tell(runtime, CG_WARM_RESTARTED,
             runtime->died ? "it ended its runtime" : "it went on when its game was over");
        return end_processes(runtime);
    }
    if (!forks(runtime))
        runtime->exit_info.peak_kb = cg_peak_kb(runtime->pid);
    const char *harm = lasting_harm(runtime, player);
    if (harm) {
        tell(runtime, CG_WARM_RESTARTED, harm);
        end_processes(runtime);
    }
    return runtime->exit_info;
}
