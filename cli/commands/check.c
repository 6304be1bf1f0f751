#include "cli/commands/commands.h"

static char *game_name;
static const GOptionEntry options[] = {
    CLI_VALUE("game", &game_name, "GAME", "The game or the puzzle that the cases are for"),
    G_OPTION_ENTRY_NULL};

typedef struct checking {
    GArray *games; /* a cg_case_coverage for each game of the registry, and one of zeroes */
    long valid, invalid, unreadable, passed_over;
    GError *error;
} checking;

static void count_case(const checking *c, const cg_game *game, cg_facts facts,
                       cg_solution solution) {
    cg_case_coverage *seen = &g_array_index(c->games, cg_case_coverage, 0);
    while (seen->game && seen->game != game)
        seen++;
    if (!seen->game)
        return;
    seen->cases++;
    seen->unusual += facts.unusual != NULL;
    seen->unwinnable += solution.kind == CG_UNWINNABLE;
    seen->most_turns = MAX(seen->most_turns, solution.turns);
    if (solution.turns && (!seen->fewest_turns || solution.turns < seen->fewest_turns))
        seen->fewest_turns = solution.turns;
    for (size_t i = 0; i < G_N_ELEMENTS(seen->features); i++)
        seen->features[i] += facts.features >> i & 1;
}

static bool check_valid(checking *c, const cg_entry *entry, const char *warning) {
    const cg_game *game = entry->instance->game;
    cg_rules rules = cli_rules_of_case(game, entry->rules);
    cg_facts facts = cg_case_facts(entry->instance);
    cg_solution solution = cg_case_solve(entry->instance, rules, false);
    count_case(c, game, facts, solution);
    c->valid++;
    if (facts.unusual)
        cli_warn("%s: warning: unlike any official test: %s", entry->name,
                 cli_one_line(facts.unusual).text);
    if (warning)
        cli_warn("%s: warning: %s", entry->name, warning);
    if (facts.warning)
        cli_warn("%s: warning: %s", entry->name, cli_one_line(facts.warning).text);
    if (solution.kind == CG_UNWINNABLE) {
        g_autofree char *under = cg_under_rules(game, rules);
        cli_warn("%s: warning: cannot be won%s", entry->name, under);
    }
    cg_check_result result = {.case_name = entry->name,
                              .game = game->name,
                              .rules = cg_game_rules_name(game, rules),
                              .best = solution.kind == CG_FASTEST ? solution.turns : CG_NO_NUMBER,
                              .unusual = facts.unusual,
                              .warning = warning ? warning : facts.warning};
    return cli_emit(&(cg_record){.type = CG_RECORD_CHECK, .check = result}, NULL, &c->error);
}

static bool check_entry(const cg_entry *entry, void *data) {
    checking *c = data;
    g_autoptr(GError) flaw = NULL;
    g_autofree char *warning = NULL;
    if (!cli_output_ok(&c->error))
        return false;
    if (entry->instance && cg_check_entry(entry, &warning, &flaw))
        return check_valid(c, entry, warning ? warning : entry->warning);
    const GError *error = flaw ? flaw : entry->error;
    if (!error) {
        cg_note_passed_over(entry, &c->passed_over, cli_sink(NULL, NULL));
        return true;
    }
    if (!g_error_matches(error, CG_ERROR, CG_ERROR_INVALID)) {
        c->unreadable++;
        cli_problem(error->message);
        return true;
    }
    c->invalid++;
    cg_check_result result = {
        .case_name = entry->name, .invalid = true, .line = entry->line, .error = error->message};
    return cli_emit(&(cg_record){.type = CG_RECORD_CHECK, .check = result}, cli_view_check,
                    &c->error);
}

static void check_path(checking *c, const cg_game *game, const char *path) {
    if (!path)
        cli_usage_error("%s has no cases of its own: give a PATH to check", game->name);
    long before = c->valid + c->invalid + c->unreadable;
    if (cg_walk_path(path, game, check_entry, c) &&
        before == c->valid + c->invalid + c->unreadable) {
        g_autofree char *message = g_strdup_printf("%s holds no case", path);
        cli_problem(message);
        c->unreadable++;
    }
}

/* NULL, with no error, if the path is no puzzle. */
static const cg_game *puzzle_at(const char *path, bool after_puzzle, GError **error) {
    return cg_has_manifest(path) || (!after_puzzle && cg_holds_tests(path))
               ? cli_open_puzzle(path, error)
               : NULL;
}

int cli_check(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){.operands = "[PATH...]",
                      .summary =
                          "Validate cases and say what they cover.\nA PATH is a case file, a JSON "
                          "Lines file, a folder of them, or - for standard input. It may also be a "
                          "puzzle. PATHs after one with a puzzle.ini are cases for it. With no "
                          "PATH, check the project's cases.",
                      .examples = "  cgrig gen tunnel --count 100 --format jsonl | cgrig check -",
                      .options = {options, cli_rules_option, cli_league_option(), cli_json_option,
                                  cli_project_option}},
        args);
    cli_fill_in(&words, 0);
    const cg_project *project = cli_own_project();
    char *own_cases[] = {project ? project->cases : NULL, NULL};
    if (project && project->game && !game_name && !words.operands[0]) {
        game_name = project->game;
        words.operands = own_cases;
        cli_warn("from %s: game = %s", project->file, game_name);
    }
    cli_expect_operands(words.operands, !game_name, G_MAXUINT, "a PATH to check");
    g_autoptr(GArray) games = g_array_new(TRUE, TRUE, sizeof(cg_case_coverage));
    for (const cg_game *const *each = cg_games; *each; each++) {
        cli_rules_if_any(*each);
        g_array_append_vals(games, &(cg_case_coverage){.game = *each}, 1);
    }
    checking c = {.games = games};
    const cg_game *game = game_name ? cli_game(game_name) : NULL;
    if (game)
        cli_choose_league(game, game_name);
    if (game && !words.operands[0])
        check_path(&c, game, cg_source_of(game)->own_cases);
    for (char **path = words.operands; *path && !c.error; path++) {
        const cg_game *puzzle = game_name ? NULL : puzzle_at(*path, game != NULL, &c.error);
        game = puzzle ? puzzle : game;
        if (puzzle)
            cli_choose_league(puzzle, *path);
        /* Paths after a puzzle.ini are checked in place of its own cases. A bare folder of tests
         * stands alone. */
        if (puzzle && (!path[1] || !cg_has_manifest(*path) || cg_has_manifest(path[1])))
            check_path(&c, game, cg_source_of(game)->own_cases);
        else if (!puzzle && !c.error)
            check_path(&c, game, *path);
        if (puzzle && !cg_has_manifest(*path))
            game = NULL;
    }
    for (guint i = 0; i < games->len && !c.error; i++) {
        cg_record record = {.type = CG_RECORD_COVERAGE,
                            .coverage = g_array_index(games, cg_case_coverage, i)};
        if (record.coverage.cases)
            cli_emit(&record, cli_view_case_coverage, &c.error);
    }
    g_autoptr(GError) error = c.error;
    if (error)
        return cli_fail(error);
    cg_end_passed_over(c.passed_over, cli_sink(NULL, NULL));
    if (!cli_json)
        cli_say(c.invalid || c.unreadable ? CLI_BAD : CLI_GOOD, "%ld valid, %ld invalid\n", c.valid,
                c.invalid);
    if (c.unreadable)
        return CLI_TROUBLE;
    return c.invalid ? CLI_FINDING : CLI_OK;
}
