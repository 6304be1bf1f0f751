#include "bench/compare/stats.h"
#include "bench/measure/gbench.h"
#include "cli/commands/commands.h"
#include "runner/process/pause.h"
#include "runner/process/tool.h"

#include <string.h>

/* A benchmark gets no further round once it has taken this many times its --time. */
enum { ROUNDS = 5, MOST_OVERRUN = 8 };

static char *filter, *time_text, *exe, *junit_path;
static const GOptionEntry options[] = {
    CLI_VALUE("filter", &filter, "REGEX", "Run only the benchmarks that match"),
    CLI_VALUE("time", &time_text, "SECONDS", "Measure each for about this long (default 0.25)"),
    CLI_VALUE("exe", &exe, "PROGRAM", "Run this Google Benchmark program, and build none"),
    CLI_VALUE("junit", &junit_path, "FILE", "Also write JUnit XML"), G_OPTION_ENTRY_NULL};

typedef struct benchmark {
    char *program, *name;
    double ns[ROUNDS], limit_ns, seconds_taken;
    guint rounds;
    bool is_ours;
} benchmark;

static void clear_benchmark(void *data) {
    g_free(((benchmark *)data)->program);
    g_free(((benchmark *)data)->name);
}

/* Takes the program's path, which may be NULL. */
static bool list_program(GArray *all, char *path, bool is_ours, GError **error) {
    g_autofree char *program = path;
    if (!program)
        return false;
    g_auto(GStrv) names = cg_gbench_list(program, filter, cli_benchmark_timeout(), error);
    for (char **each = names; each && *each; each++)
        g_array_append_vals(
            all,
            &(benchmark){.program = g_strdup(program), .name = g_strdup(*each), .is_ours = is_ours},
            1);
    return names != NULL;
}

/* Those of ours that span processes say so in their names, and are measured in wall time. */
static char *wall_time_suffix(const benchmark *one) {
    return one->is_ours ? strstr(one->name, "/real_time") : NULL;
}

/* Rounds go over all the benchmarks in turn, so that a noisy moment does not fall on one alone. */
static bool measure(GArray *all, double seconds, GError **error) {
    for (guint step = 0; step < ROUNDS * all->len; step++) {
        benchmark *one = &g_array_index(all, benchmark, step % all->len);
        if (one->seconds_taken > MOST_OVERRUN * seconds)
            continue;
        double start = cg_now();
        cli_progress((double)step / (ROUNDS * all->len), one->name);
        /* Those start new processes in every call, so a call beforehand would warm nothing. */
        cg_gbench_request request = {.command = CG_WORDS(one->program),
                                     .name = one->name,
                                     .seconds = seconds / ROUNDS,
                                     .timeout = cli_benchmark_timeout(),
                                     .cold = wall_time_suffix(one) != NULL};
        g_autoptr(cg_gbench_result) run = cg_gbench_run(request, error);
        if (!run)
            return false;
        if (run->skipped)
            return cg_throw(error, "%s skipped itself: %s", one->name, run->skipped);
        one->ns[one->rounds++] = cg_gbench_ns(run);
        one->seconds_taken += cg_now() - start;
        one->limit_ns = run->limit_ns;
    }
    return true;
}

static cg_record *benchmark_record(benchmark *one) {
    const char *suffix = wall_time_suffix(one);
    g_autofree char *name =
        g_strndup(one->name, suffix ? (size_t)(suffix - one->name) : strlen(one->name));
    cg_benchmark_result result = {.name = name,
                                  .ns = cg_median(one->ns, one->rounds),
                                  .limit_ns = one->limit_ns > 0 ? one->limit_ns : NAN};
    return cg_record_new(&(cg_record){.type = CG_RECORD_BENCHMARK, .benchmark = result});
}

/* The builder, which starts as all zeroes, keeps the program that it builds. */
static bool list_all(GArray *all, cg_builder *builder, GError **error) {
    if (exe) {
        cli_ignore_builder("--exe");
        return list_program(all, cli_program_at(exe, error), false, error);
    }
    if (!cli_names_benchmark_program())
        return list_program(all, cg_gbench_own("cgrig-bench", error), true, error) &&
               list_program(all, cg_gbench_own("cgrig-bench-match", error), true, error);
    *builder = cli_builder(cli_sink(NULL, NULL));
    return cg_builder_open(builder, error) &&
           list_program(all, cg_build_revision(builder, NULL, error), false, error);
}

static bool list_and_measure(GArray *all, double seconds, GError **error) {
    g_auto(cg_builder) builder = {0};
    if (!list_all(all, &builder, error))
        return false;
    if (!all->len && filter)
        return cg_throw(error, "no benchmark matches \"%s\"", filter);
    if (!all->len)
        return cg_throw(error,
                        "the program lists no benchmark: is it built with Google Benchmark?");
    return measure(all, seconds, error);
}

int cli_bench(char **args) {
    cli_junit_guard(args);
    cli_words words = cli_parse(
        &(cli_syntax){.summary = "Run a Google Benchmark program: yours, or else cgrig's "
                                 "own.\ncgrig's own shows its bots' turns beside CodinGame's "
                                 "limits, and exits with 1 if one is past its limit.",
                      .examples =
                          "  cgrig bench --exe ./my_bench\n  cgrig bench --filter chase/solve",
                      .options = {options, cli_program_options, cli_build_option(), cli_json_option,
                                  cli_project_option}},
        args);
    g_autoptr(cli_junit) junit = cli_junit_open(junit_path, "bench");
    cli_expect_operands(words.operands, 0, 0, "");
    double seconds = cli_seconds(time_text, 0.25);

    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(benchmark));
    g_array_set_clear_func(all, clear_benchmark);
    if (!list_and_measure(all, seconds, &error))
        return cli_fail(error);
    g_autoptr(GPtrArray) records = cg_records_new();
    bool found = false;
    for (guint i = 0; i < all->len; i++) {
        g_ptr_array_add(records, benchmark_record(&g_array_index(all, benchmark, i)));
        found = found || cg_shows_finding(cg_record_at(records, i));
        cli_junit_add(junit, cg_record_at(records, i), false);
        if (!cli_emit(cg_record_at(records, i), NULL, &error))
            return cli_fail(error);
    }
    if (!cli_json)
        cli_view_benchmarks(records, false);
    return cli_conclude(junit, found, 0, NULL);
}
