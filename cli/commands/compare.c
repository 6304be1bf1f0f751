#include "bench/compare/pairs.h"
#include "bench/contest/contest.h"
#include "bench/revisions/git.h"
#include "cli/commands/commands.h"
#include "runner/process/tool.h"

enum { DEFAULT_SECONDS = 60 };

static gboolean programs, markdown;
static char *folder, *junit_path;
static const GOptionEntry options[] = {
    CLI_FLAG("exe", &programs, "BASE and NEW are Google Benchmark programs, not revisions"),
    CLI_FLAG("markdown", &markdown, "Print a table for a pull request"),
    CLI_VALUE("junit", &junit_path, "FILE", "Also write JUnit XML"), G_OPTION_ENTRY_NULL};
static const GOptionEntry for_bots[] = {
    CLI_VALUE("out", &folder, "DIR",
              "Save the cases that only the new bot loses there (default .cgrig/compare)"),
    G_OPTION_ENTRY_NULL};

static GPtrArray *compare_bots(cg_comparison_plan plan, char **revisions, GError **error) {
    guint bots = g_strv_length(cli_bot_files());
    if (bots < 1 || bots > 2)
        cli_usage_error("comparing bots takes --game and one or two --bot files");
    cli_expect_operands(revisions, bots == 1, bots == 1 ? 2 : 0,
                        "a BASE revision, or a second --bot");
    cg_cases cases;
    cg_bot_runs runs = cli_bot_runs(plan, &cases);
    runs.sides.revisions[CG_BASE] = revisions[0];
    runs.sides.revisions[CG_NEW] = bots == 1 ? revisions[1] : NULL;
    runs.folder = folder;
    return (cases.game->rivals ? cg_compare_at_contest : cg_compare_bots)(&runs, error);
}

static GPtrArray *compare_files(const cg_comparison_plan *plan, char **paths, GError **error) {
    cli_ignore_builder("--exe");
    cli_refuse_bot_options();
    cli_expect_operands(paths, 2, 2, "two programs after --exe");
    g_autofree char *base = cli_program_at(paths[0], error);
    if (!base)
        return NULL;
    g_autofree char *new = cli_program_at(paths[1], error);
    if (!new)
        return NULL;
    return cg_name_sides(cg_compare_programs(plan, base, new, error), paths[0], paths[1]);
}

static GPtrArray *compare_revisions(const cg_comparison_plan *plan, char **revisions,
                                    GError **error) {
    g_auto(cg_builder) builder = cli_builder(plan->sink);
    cli_refuse_bot_options();
    cli_expect_operands(revisions, 1, 2, "a BASE revision");
    g_autofree char *base_commit = cg_git_commit(NULL, revisions[0], error);
    if (!base_commit)
        return NULL;
    g_autofree char *new_commit = revisions[1] ? cg_git_commit(NULL, revisions[1], error) : NULL;
    if (revisions[1] && !new_commit)
        return NULL;
    if (!cg_builder_open(&builder, error))
        return NULL;
    g_autofree char *base = cg_build_revision(&builder, base_commit, error);
    if (!base)
        return NULL;
    g_autofree char *new = cg_build_revision(&builder, new_commit, error);
    if (!new)
        return NULL;
    return cg_name_sides(cg_compare_programs(plan, base, new, error), revisions[0],
                         revisions[1] ? revisions[1] : "the work tree");
}

static GPtrArray *compare_what_was_asked(const cg_comparison_plan *plan, char **operands,
                                         GError **error) {
    if (cli_json)
        cli_ignore_options(options, CG_WORDS("markdown"), "--json");
    if (!programs && cli_measures_bots(false))
        return compare_bots(*plan, operands, error);
    cli_refuse_options(for_bots, "--game, as it is for comparing bots");
    return programs ? compare_files(plan, operands, error)
                    : compare_revisions(plan, operands, error);
}

int cli_compare(char **args) {
    cli_junit_guard(args);
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "BASE [NEW]",
            .summary = "Say whether the git revision NEW (default: your files as they are now) is "
                       "slower, worse or weaker than BASE. Exit with 1 if it is.\nIt measures the "
                       "bot of --game and --bot, or else Google Benchmark programs. To compare two "
                       "bots' files, give --bot twice and no revision. Benchmarks are built with "
                       "your CC, CXX, CFLAGS, CXXFLAGS and LDFLAGS.",
            .examples =
                "  cgrig compare main --game chase --bot my_bot.cpp --instructions\n"
                "  cgrig compare --game chase --bot old.py --bot new.py --metric depth:higher\n"
                "  cgrig compare main --game path/to/referee --league 3 --bot my_bot.cpp\n"
                "  cgrig compare main --filter chase/solve\n"
                "  cgrig compare --exe ./old_bench ./new_bench",
            .options = {cli_measuring_options, cli_program_options, options, cli_json_option,
                        cli_compared_bot_options, for_bots, cli_bot_options(), cli_rules_option,
                        cli_jobs_option, cli_project_option, cli_case_options()}},
        args);
    g_autoptr(cli_junit) junit = cli_junit_open(junit_path, "compare");
    cg_comparison_plan plan = cli_comparison_plan(DEFAULT_SECONDS, cli_sink(NULL, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) records = compare_what_was_asked(&plan, words.operands, &error);
    if (!records)
        return cli_fail(error);
    bool found = false;
    for (guint i = 0; i < records->len; i++) {
        found = found || cg_shows_finding(cg_record_at(records, i));
        cli_junit_add(junit, cg_record_at(records, i), false);
        if (!cli_emit(cg_record_at(records, i), NULL, &error))
            return cli_fail(error);
    }
    if (!cli_json)
        cli_view_comparisons(records, markdown);
    bool skipped = false;
    for (guint i = 0; i < records->len; i++)
        skipped = cli_note_skip(cg_record_at(records, i)) || skipped;
    int code = cli_conclude(junit, found, 0, NULL);
    return skipped ? CLI_TROUBLE : code;
}
