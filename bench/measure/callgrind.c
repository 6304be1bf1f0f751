/* Counts the instructions of a benchmark in any Google Benchmark program, with callgrind. */
#include "bench/measure/gbench.h"

#include "base/files.h"
#include "runner/process/tool.h"

#include <string.h>
#include <unistd.h>

/* Callgrind closes a part of its profile whenever the library starts or stops a clock. With one
 * thread, the clock ran during a part that began with a start and ends with a stop. With several,
 * it ran while any of them was in its loop. Only the last run is counted, as only that is reported.
 */
static double timed_instructions(const char *profile, long threads) {
    g_autoptr(GRegex) part = g_regex_new("^desc: Trigger: ([^\\n]*)\\n.*?^summary: (\\d+)",
                                         G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    double total = 0;
    bool running = false;
    long started = 0, finished = 0;
    for (g_regex_match(part, profile, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *trigger = g_match_info_fetch(match, 1);
        g_autofree char *count = g_match_info_fetch(match, 2);
        if (threads > 1 ? started > finished : running && strstr(trigger, "--dump-before"))
            total += g_ascii_strtod(count, NULL);
        if (strstr(trigger, "StartKeepRunning") && started++ % threads == 0)
            total = 0;
        finished += strstr(trigger, "FinishKeepRunning") != NULL;
        running = strstr(trigger, "--dump-after") != NULL;
    }
    return total;
}

/* A mean does not say how many iterations its repetitions had. Returns 0 if nothing else does. */
static long iterations_of(const cg_gbench_result *run, long threads) {
    if (!run->is_mean)
        return run->iterations;
    return strstr(run->name, "/min_time:")
               ? 0
               : threads * cg_gbench_setting(run->name, "iterations", 1);
}

static bool count_in(const char *path, const char *program, const cg_gbench_result *run,
                     double *count, GError **error) {
    g_autofree char *profile = NULL;
    if (!g_file_get_contents(path, &profile, NULL, error))
        return false;
    long threads = MAX(cg_gbench_setting(run->name, "threads", 1), 1);
    long iterations = iterations_of(run, threads);
    if (iterations < 1)
        return cg_throw(
            error,
            "%s: %s has a MinTime and reports only aggregates, so its iterations cannot be counted",
            program, run->name);
    *count = timed_instructions(profile, threads) / (double)iterations;
    if (*count > 0)
        return true;
    return cg_throw(
        error,
        "%s: callgrind cannot see the timed loop of %s: is the program stripped, or a script?",
        program, run->name);
}

cg_gbench_result *cg_count_instructions(const char *program, const char *name, double timeout,
                                        double *count, GError **error) {
    g_autofree char *valgrind = cg_find_program("valgrind", "valgrind", error);
    if (!valgrind)
        return NULL;
    g_autoptr(cg_scratch) scratch = cg_scratch_new(g_get_tmp_dir(), error);
    if (!scratch)
        return NULL;
    /* The length of a program's path moves its stack and heap, and so the paths taken in libc.
     * Through a link, every program has one of the same length. */
    g_autofree char *link = g_build_filename(scratch, "program", NULL);
    g_autofree char *path = g_build_filename(scratch, "profile", NULL);
    g_autofree char *to = g_strconcat("--callgrind-out-file=", path, NULL);
    if (symlink(program, link) != 0) {
        cg_set_errno(error, link);
        return NULL;
    }
    const char *const *command =
        CG_WORDS(valgrind, "--tool=callgrind", "--quiet", to, "--combine-dumps=yes",
                 "--dump-line=no", "--dump-after=benchmark::State::StartKeepRunning()",
                 "--dump-after=benchmark::State::ResumeTiming()",
                 "--dump-before=benchmark::State::FinishKeepRunning()",
                 "--dump-before=benchmark::State::PauseTiming()", link);
    /* Any run lasts longer than a picosecond, so there is exactly one iteration. With fixed
     * addresses the program does not start itself again, outside Valgrind. */
    g_autoptr(cg_gbench_result) run = cg_gbench_run((cg_gbench_request){.command = command,
                                                                        .name = name,
                                                                        .seconds = 1e-12,
                                                                        .timeout = timeout,
                                                                        .fixed_addresses = true},
                                                    error);
    if (!run)
        return NULL;
    if (!run->skipped && !count_in(path, program, run, count, error))
        return NULL;
    return g_steal_pointer(&run);
}
