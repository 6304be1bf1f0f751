#include "runner/match/runtime.h"

#include "runner/process/pause.h"
#include "runner/process/procfs.h"

#include <fcntl.h>
#include <signal.h>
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
    return runtime->playing != runtime->child->pid;
}

static void tell(cg_runtime *runtime, cg_warm_event event, const char *why) {
    if (event <= runtime->news->event)
        return;
    runtime->news->event = event;
    g_strlcpy(runtime->news->why, why, sizeof runtime->news->why);
}

cg_runtime *cg_runtime_new(GVariant *launch) {
    cg_runtime *runtime = g_new(cg_runtime, 1);
    *runtime =
        (cg_runtime){.launch = g_variant_ref(launch), .child = cg_child_new(), .leftovers = -1};
    return runtime;
}

void cg_runtime_free(cg_runtime *runtime) {
    cg_child_free(runtime->child);
    g_variant_unref(runtime->launch);
    close(runtime->leftovers);
    g_free(runtime);
}

static bool has_died(const cg_runtime *runtime) {
    return runtime->broke || runtime->child->exited || runtime->child->ours[CG_REPORTS] < 0;
}

/* Takes the next report, and returns what follows `word` in it. NULL if none comes in that time, or
 * it is another report, after which the runtime counts as dead. */
static char *expect_report(cg_runtime *runtime, const char *word, gint64 wait_us) {
    gint64 deadline = wait_us ? cg_clock_us() + wait_us : 0;
    GString *heard = runtime->child->texts[CG_REPORTS];
    const char *end;
    while (!(end = strchr(heard->str, '\n'))) {
        if (!wait_us || has_died(runtime) || cg_clock_us() > deadline ||
            !cg_child_wait(runtime->child, deadline))
            return NULL;
    }
    g_autofree char *line = g_strndup(heard->str, (gsize)(end - heard->str));
    g_string_erase(heard, 0, (gssize)strlen(line) + 1);
    if (g_str_has_prefix(line, word))
        return g_strdup(line + strlen(word));
    tell(runtime, CG_WARM_UNFIT,
         g_str_has_prefix(line, "unfit ") ? line + strlen("unfit ") : "its runtime broke down");
    runtime->broke = true;
    return NULL;
}

static bool await_ready(cg_runtime *runtime, gint64 wait_us) {
    g_autofree char *pid = expect_report(runtime, "ready ", wait_us);
    runtime->playing = pid ? (pid_t)strtol(pid, NULL, 10) : 0;
    return runtime->playing > 1;
}

/* Opens either end of the pipe that `fd` is an end of, with flags of its own. */
static int open_again(int fd, int access) {
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    return open(path, access | O_NONBLOCK | O_CLOEXEC);
}

static bool start(cg_runtime *runtime, const char *setting) {
    cg_child *child = runtime->child;
    cg_child_end(child);
    cg_child_open(child, CG_STREAMS, false);
    close(runtime->leftovers);
    runtime->leftovers = open_again(child->ours[CG_INPUT], O_RDONLY);
    runtime->broke = false;
    runtime->games = 0;
    if (!cg_child_start(child, runtime->launch, setting) || !await_ready(runtime, START_UP_US)) {
        tell(runtime, CG_WARM_UNFIT, "its warm runtime did not start");
        cg_child_end(child);
        return false;
    }
    runtime->start_up_us = cg_clock_us() - child->started_us;
    return true;
}

/* Children share what their runtime drew as it started, such as Python's seed for hashes. */
static bool is_due_for_renewal(const cg_runtime *runtime) {
    return forks(runtime) && cg_clock_us() - runtime->child->started_us >
                                 MAX(LIFE_IN_START_UPS * runtime->start_up_us, LEAST_LIFE_US);
}

static bool empty_streams(const cg_runtime *runtime) {
    cg_child *child = runtime->child;
    char bytes[1 << 16];
    for (cg_stream stream = CG_INPUT; stream <= CG_ERRORS; stream++) {
        int fd = stream == CG_INPUT ? runtime->leftovers : child->ours[stream];
        for (int reads = 0; reads < 32 && read(fd, bytes, sizeof bytes) > 0;)
            reads++;
        g_string_truncate(child->texts[stream], 0);
    }
    child->written = 0;
    /* A pipe that has ended goes on when it gets a new writer. */
    if (child->ours[CG_INPUT] < 0)
        child->ours[CG_INPUT] = open_again(runtime->leftovers, O_WRONLY);
    return child->ours[CG_INPUT] >= 0;
}

bool cg_runtime_prepare(cg_runtime *runtime, const char *setting, cg_warm_news *news) {
    runtime->news = news;
    bool goes_on =
        runtime->child->pid && !is_due_for_renewal(runtime) && await_ready(runtime, REPORT_US);
    if (!goes_on && !start(runtime, setting))
        return false;
    runtime->bot_ended = false;
    if (empty_streams(runtime))
        return true;
    tell(runtime, CG_WARM_UNFIT, "its input could not be opened again");
    return false;
}

pid_t cg_runtime_begin_game(cg_runtime *runtime) {
    runtime->broke = write(runtime->child->ours[CG_COMMANDS], "\n", 1) != 1;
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
    return await_end(runtime, 0) || has_died(runtime);
}

/* Looking through all processes is slow, so it is done after games 1, 2, 4 and so on. */
static bool has_strays(const cg_runtime *runtime) {
    long games = runtime->games;
    return (!(games & (games - 1)) || games % GAMES_BETWEEN_CHECKS == 0) &&
           (cg_count_children(runtime->child->keeper.pid) > 1 ||
            (!forks(runtime) && cg_count_children(runtime->child->pid)));
}

/* Why the runtime cannot play another game, now that the bot has ended, or NULL. */
static const char *lasting_harm(const cg_runtime *runtime, int limit_mb) {
    if (has_strays(runtime))
        return "it starts other processes";
    if (!forks(runtime) && limit_mb && runtime->exit_info.peak_kb > limit_mb * 1024L / 2)
        return "it took much of its runtime's memory";
    return NULL;
}

cg_exit_info cg_runtime_end_game(cg_runtime *runtime, int memory_limit_mb, bool is_stuck) {
    runtime->games++;
    if (!forks(runtime))
        cg_child_close(runtime->child, CG_INPUT);
    else if (!runtime->bot_ended)
        kill(-runtime->playing, SIGKILL);
    if (!await_end(runtime, forks(runtime) ? REPORT_US : is_stuck ? 0 : STOP_US)) {
        if (forks(runtime))
            tell(runtime, CG_WARM_UNFIT, "its runtime broke down");
        tell(runtime, CG_WARM_RESTARTED,
             has_died(runtime) ? "it ended its runtime" : "it went on when its game was over");
        return cg_child_end(runtime->child);
    }
    if (!forks(runtime))
        runtime->exit_info.peak_kb = cg_peak_kb(runtime->child->pid);
    const char *harm = lasting_harm(runtime, memory_limit_mb);
    if (harm) {
        tell(runtime, CG_WARM_RESTARTED, harm);
        cg_child_end(runtime->child);
    }
    return runtime->exit_info;
}
