/* The options that `compare`, `history` and `bench` share. */
#include "cli/options/options.h"

#include "bench/measure/gbench.h"
#include "runner/process/tool.h"

#include <string.h>

static char *filter, *time_text, *threshold_text, *target, *command, *timeout_text;
static gboolean instructions;

const GOptionEntry cli_measuring_options[] = {
    CLI_VALUE("filter", &filter, "REGEX", "Take only the benchmarks that match"),
    CLI_VALUE("time", &time_text, "SECONDS",
              "Go on measuring what is unsure for this long (default 60; history: 20 a commit)"),
    CLI_VALUE("threshold", &threshold_text, "PERCENT",
              "The smallest change that counts (default 2; 0.5 with --instructions)"),
    CLI_FLAG("instructions", &instructions,
             "Compare callgrind's instruction counts, which repeat exactly"),
    CLI_VALUE("target", &target, "NAME",
              "The benchmark program that a revision builds (default cgrig-bench)"),
    CLI_VALUE("build", &command, "COMMAND", "A shell command that builds it, in place of CMake"),
    G_OPTION_ENTRY_NULL};

const GOptionEntry cli_timeout_option[] = {
    CLI_VALUE("timeout", &timeout_text, "SECONDS",
              "Give up on a benchmark that takes this long for one run (default 40)"),
    G_OPTION_ENTRY_NULL};

double cli_benchmark_timeout(void) {
    return cli_real("timeout", timeout_text, 0.1, 1e7, CG_GBENCH_TIMEOUT_SECONDS);
}

cg_comparison_plan cli_comparison_plan(double default_seconds, cg_sink sink) {
    if (instructions)
        cli_ignore_options(cli_measuring_options, CG_WORDS("time"), "--instructions");
    if (threshold_text && g_str_has_suffix(threshold_text, "%"))
        *strrchr(threshold_text, '%') = '\0';
    return (cg_comparison_plan){
        .filter = filter,
        .threshold = cli_real("threshold", threshold_text, 0, 1000, instructions ? 0.5 : 2) / 100,
        .seconds = cli_seconds(time_text, default_seconds),
        .timeout = cli_benchmark_timeout(),
        .instructions = instructions,
        .sink = sink};
}

bool cli_builds_benchmarks(void) {
    const cg_project *project = target || command ? NULL : cli_own_project();
    return target || command || (project && project->bench_line && !project->game);
}

cg_builder cli_builder(cg_sink sink) {
    const cg_project *project = target && command ? NULL : cli_own_project();
    if (!project || !project->bench_line)
        return (cg_builder){
            .target = target ? target : "cgrig-bench", .command = command, .sink = sink};
    cli_warn("from %s: the settings of [bench]", project->file);
    return (cg_builder){.target = target ? target : project->bench[CG_BENCH_TARGET],
                        .command = command ? command : project->bench[CG_BENCH_BUILD],
                        .sink = sink};
}
