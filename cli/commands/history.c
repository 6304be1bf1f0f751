#include "bench/history/history.h"

#include "cli/commands/commands.h"

enum { DEFAULT_SECONDS = 20 };

static char *folder, *junit_path;
static gboolean bisect;
static const GOptionEntry options[] = {
    CLI_FLAG("bisect", &bisect, "Name the commit that brought a slowdown in"),
    CLI_VALUE("out", &folder, "DIR", "Store the measurements there (default .cgrig/history)"),
    CLI_VALUE("junit", &junit_path, "FILE", "Also write JUnit XML"), G_OPTION_ENTRY_NULL};

typedef struct showing {
    cli_junit *junit;
    cg_record *previous;
    bool found, skipped;
} showing;

static bool take_record(cg_record *record, void *data, GError **error) {
    showing *shown = data;
    shown->found = shown->found || cg_shows_finding(record);
    cli_junit_add(shown->junit, record, false);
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

static bool measure(cg_history history, GError **error) {
    g_autofree char *out = folder ? g_strdup(folder) : cg_state_folder("history", error);
    history.folder = out;
    if (!out)
        return false;
    return bisect ? cg_history_bisect(&history, error) : cg_history_measure(&history, error);
}

static bool measure_bot(cg_history history, GError **error) {
    if (g_strv_length(cli_bot_files()) != 1)
        cli_usage_error("the history of a bot takes --game and one --bot");
    cg_cases cases;
    cg_bot_runs runs = cli_bot_runs(history.comparison, &cases);
    if (cases.game->rivals && cases.shard.count > 1)
        cli_usage_error(
            "--shard cannot split the history of a contest: give each machine its own RANGE");
    g_auto(cg_subject) subject = {0};
    history.comparison = runs.how;
    history.subject = &subject;
    return cg_subject_of_bot(&subject, &runs, error) && measure(history, error);
}

static bool measure_program(cg_history history, GError **error) {
    g_auto(cg_builder) builder = cli_builder(history.comparison.sink);
    cli_refuse_bot_options();
    if (!cg_builder_open(&builder, error))
        return false;
    g_auto(cg_subject) subject = {0};
    cg_subject_of_program(&subject, &builder);
    history.subject = &subject;
    return measure(history, error);
}

int cli_history(char **args) {
    cli_junit_guard(args);
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "RANGE",
            .summary = "Compare a bot or benchmarks at each commit of a git RANGE with the commit "
                       "before. It goes on from where it last stopped. Exit with 1 if a commit is "
                       "slower, worse or weaker.",
            .examples =
                "  cgrig history v1..main --game chase --bot my_bot.cpp --instructions --bisect\n"
                "  cgrig history HEAD~10..HEAD --filter chase/solve/bitset",
            .options = {options, cli_measuring_options, cli_program_options, cli_json_option,
                        cli_compared_bot_options, cli_bot_options(), cli_rules_option,
                        cli_jobs_option, cli_project_option, cli_case_options()}},
        args);
    cli_expect_operands(words.operands, 1, 1, "a RANGE of commits, such as main~10..main");
    g_autoptr(cli_junit) junit = cli_junit_open(junit_path, "history");
    showing shown = {.junit = junit};
    cg_history history = {.range = words.operands[0],
                          .comparison =
                              cli_comparison_plan(DEFAULT_SECONDS, cli_sink(take_record, &shown))};
    g_autoptr(GError) error = NULL;
    bool done =
        cli_measures_bots(true) ? measure_bot(history, &error) : measure_program(history, &error);
    g_clear_pointer(&shown.previous, cg_record_unref);
    int code = cli_conclude(junit, done ? shown.found : -1, 0, error);
    return shown.skipped ? CLI_TROUBLE : code;
}
