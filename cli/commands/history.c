#include "bench/history/history.h"
#include "bench/revisions/git.h"
#include "cli/commands/commands.h"

enum { DEFAULT_SECONDS = 20 };

static char *folder;
static gboolean bisect;
static const GOptionEntry options[] = {
    CLI_FLAG("bisect", &bisect, "Name the commit that brought a slowdown in"),
    CLI_VALUE("out", &folder, "DIR", "Store the measurements there (default .cgrig/history)"),
    G_OPTION_ENTRY_NULL};

typedef struct showing {
    cg_record *previous;
    bool found, skipped;
} showing;

static bool take_record(cg_record *record, void *data, GError **error) {
    showing *shown = data;
    shown->found = shown->found || cg_shows_finding(record);
    if (cli_json)
        cli_emit(record, NULL, NULL);
    else
        cli_view_history(record, shown->previous);
    shown->skipped = cli_note_skip(record) || shown->skipped;
    g_clear_pointer(&shown->previous, cg_record_unref);
    shown->previous = cg_record_ref(record);
    cli_flush();
    return cli_output_ok(error);
}

/* In a bot's project there is most likely no benchmark program, and no commit would build one. */
static void refuse_for_bot(void) {
    const cg_project *project = cli_builds_benchmarks() ? NULL : cli_own_project();
    g_autofree char *top =
        project && project->game && !project->bench_line ? cg_git_top(NULL, NULL) : NULL;
    g_autofree char *list = top ? g_build_filename(top, "CMakeLists.txt", NULL) : NULL;
    if (list && !g_file_test(list, G_FILE_TEST_EXISTS))
        cli_usage_error(
            "history measures a Google Benchmark program, and this repository has a bot "
            "and no CMakeLists.txt. Give --target and --build for such a program, or "
            "compare the bot with an earlier commit: %s compare HEAD~1",
            cli_program);
}

int cli_history(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "RANGE",
            .summary = "Measure each commit of a git range against the one before, and mark the "
                       "steps.\nIt resumes where it stopped. Exit with 1 if there is a slowdown.",
            .examples = "  cgrig history HEAD~10..HEAD --filter chase/solve/bitset\n  cgrig "
                        "history v1.0..main --bisect",
            .options = {options, cli_measuring_options, cli_timeout_option, cli_json_option}},
        args);
    cli_expect_operands(words.operands, 1, 1, "a RANGE of commits, such as main~10..main");
    refuse_for_bot();
    showing shown = {0};
    cg_sink sink = cli_sink(take_record, &shown);
    g_auto(cg_builder) builder = cli_builder(sink);
    cg_history history = {.range = words.operands[0],
                          .builder = &builder,
                          .comparison = cli_comparison_plan(DEFAULT_SECONDS, sink)};
    g_autoptr(GError) error = NULL;
    g_autofree char *out = folder ? g_strdup(folder) : cg_state_folder("history", &error);
    if (!out)
        return cli_fail(error);
    history.folder = out;
    if (!cg_builder_open(&builder, &error))
        return cli_fail(error);
    bool done = bisect ? cg_history_bisect(&history, &error) : cg_history_measure(&history, &error);
    g_clear_pointer(&shown.previous, cg_record_unref);
    if (!done)
        return cli_fail(error);
    if (shown.skipped)
        return CLI_TROUBLE;
    return shown.found ? CLI_FINDING : CLI_OK;
}
