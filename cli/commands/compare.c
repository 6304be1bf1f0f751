#include "bench/compare/bot_runs.h"
#include "bench/compare/pairs.h"
#include "bench/revisions/git.h"
#include "cli/commands/commands.h"
#include "runner/process/tool.h"

#include <string.h>

enum { DEFAULT_SECONDS = 60, DEFAULT_GAMES = 200 };

static gboolean programs, markdown;
static const GOptionEntry options[] = {
    CLI_FLAG("exe", &programs, "BASE and NEW are Google Benchmark programs, not revisions"),
    CLI_FLAG("markdown", &markdown, "Print a table for a pull request"), G_OPTION_ENTRY_NULL};

static char *game_name, *folder, **case_paths;
static const GOptionEntry for_games[] = {
    CLI_VALUE("game", &game_name, "GAME",
              "Compare bots at this game: one --bot at two revisions, or two --bot files"),
    CLI_VALUES("cases", &case_paths, "PATH",
               "Play the bots on these cases, not on 200 generated ones"),
    CLI_VALUE("out", &folder, "DIR",
              "Save the cases that only the new bot loses there (default .cgrig/compare)"),
    G_OPTION_ENTRY_NULL};

static GPtrArray *compare_bots(double threshold, char **revisions, GError **error) {
    guint bots = g_strv_length(cli_bot_files());
    if (bots < 1 || bots > 2)
        cli_usage_error("comparing bots takes --game and one or two --bot files");
    cli_expect_operands(revisions, bots == 1, bots == 1 ? 2 : 0,
                        "a BASE revision, or a second --bot");
    const cg_game *game = cli_game(game_name);
    cg_cases cases =
        cli_cases_asked(game, case_paths ? case_paths : (char *[]){NULL}, DEFAULT_GAMES, true);
    cg_settings base = cli_settings(game, 0);
    return cg_compare_bots(
        &(cg_bot_runs){.settings = {base, bots == 1 ? base : cli_settings(game, 1)},
                       .revisions = {revisions[0], bots == 1 ? revisions[1] : NULL},
                       .cases = &cases,
                       .threshold = threshold,
                       .folder = folder,
                       .sink = cli_sink(NULL, NULL)},
        error);
}

/* In a project, this makes the comparison one of bots. */
static void fill_in_bots(void) {
    cli_words words = {.operands = (char *[]){game_name, NULL}};
    cli_fill_in(&words, CLI_WANTS_GAME | CLI_WANTS_BOT);
    game_name = game_name ? game_name : words.operands[0];
}

/* A program is a path here, never a name to look up. */
static char *program_at(const char *path, GError **error) {
    g_autofree char *explicit = g_strconcat(strchr(path, '/') ? "" : "./", path, NULL);
    return cg_find_program(explicit, NULL, error);
}

static GPtrArray *compare_files(const cg_comparison_plan *plan, char **paths, GError **error) {
    cli_expect_operands(paths, 2, 2, "two programs after --exe");
    g_autofree char *base = program_at(paths[0], error);
    if (!base)
        return NULL;
    g_autofree char *new = program_at(paths[1], error);
    if (!new)
        return NULL;
    return cg_name_sides(cg_compare_programs(plan, base, new, error), paths[0], paths[1]);
}

static GPtrArray *compare_revisions(const cg_comparison_plan *plan, char **revisions,
                                    GError **error) {
    cli_expect_operands(revisions, 1, 2, "a BASE revision");
    g_autofree char *base_commit = cg_git_commit(NULL, revisions[0], error);
    if (!base_commit)
        return NULL;
    g_autofree char *new_commit = revisions[1] ? cg_git_commit(NULL, revisions[1], error) : NULL;
    if (revisions[1] && !new_commit)
        return NULL;
    g_auto(cg_builder) builder = cli_builder(plan->sink);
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
    if (game_name) {
        if (programs || plan->instructions || plan->filter)
            cli_usage_error("comparing bots takes no --exe, --filter or --instructions");
        cli_ignore_options(cli_measuring_options, CG_WORDS("time", "target", "build"), "--game");
        cli_ignore_options(cli_timeout_option, CG_WORDS("timeout"), "--game");
        return compare_bots(plan->threshold, operands, error);
    }
    if (programs)
        cli_ignore_options(cli_measuring_options, CG_WORDS("target", "build"), "--exe");
    const GOptionEntry *const for_bots[] = {for_games, cli_bot_options(), cli_rules_option,
                                            cli_case_options()};
    for (size_t i = 0; i < G_N_ELEMENTS(for_bots); i++)
        cli_refuse_options(for_bots[i], "--game, as it is for comparing bots");
    return programs ? compare_files(plan, operands, error)
                    : compare_revisions(plan, operands, error);
}

int cli_compare(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){.operands = "BASE [NEW]",
                      .summary = "Say whether NEW (default: the work tree) is slower "
                                 "than BASE. Exit with 1 if it is.",
                      .examples = "  cgrig compare main --filter chase/solve\n  cgrig "
                                  "compare --exe ./old_bench ./new_bench\n"
                                  "  cgrig compare main --game chase --bot my_bot.py\n  "
                                  "cgrig compare --game chase --bot old.py --bot new.py",
                      .options = {cli_measuring_options, cli_timeout_option, options,
                                  cli_json_option, for_games, cli_bot_options(), cli_rules_option,
                                  cli_project_option, cli_case_options()}},
        args);
    cg_comparison_plan plan = cli_comparison_plan(DEFAULT_SECONDS, cli_sink(NULL, NULL));
    if (!programs && !plan.instructions && !plan.filter && !cli_builds_benchmarks())
        fill_in_bots();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) records = compare_what_was_asked(&plan, words.operands, &error);
    if (!records)
        return cli_fail(error);
    bool found = false;
    for (guint i = 0; i < records->len; i++) {
        found = found || cg_shows_finding(cg_record_at(records, i));
        if (!cli_emit(cg_record_at(records, i), NULL, &error))
            return cli_fail(error);
    }
    if (!cli_json)
        cli_view_comparisons(records, markdown);
    bool skipped = false;
    for (guint i = 0; i < records->len; i++)
        skipped = cli_note_skip(cg_record_at(records, i)) || skipped;
    if (skipped)
        return CLI_TROUBLE;
    return found ? CLI_FINDING : CLI_OK;
}
