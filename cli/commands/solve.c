#include "cli/commands/commands.h"
#include "puzzle/casefile.h"

typedef struct only_case {
    cg_case *instance;
    cg_rules rules;
    GError *error;
} only_case;

static bool take_only_case(const cg_entry *entry, void *data) {
    only_case *found = data;
    if (entry->error)
        found->error = g_error_copy(entry->error);
    else if (entry->instance && found->instance)
        cg_set_error(&found->error, "%s:%ld:1: a second case, and solve takes one", entry->file,
                     entry->line);
    else if (entry->instance)
        *found = (only_case){.instance = cg_case_copy(entry->instance),
                             .rules = entry->rules
                                          ? cli_rules_of_case(entry->instance->game, entry->rules)
                                          : cli_rules(entry->instance->game)};
    if (entry->warning)
        cli_warn("%s: warning: %s", entry->name, entry->warning);
    return !found->error;
}

static void show_solution(const cg_case *instance, cg_rules rules, const char *name,
                          cg_solution solution) {
    if (cli_json) {
        g_autoptr(GString) line = g_string_new("");
        cg_append_case_record(line, instance, name, rules, solution);
        cli_say(CLI_PLAIN, "%s", line->str);
        return;
    }
    for (int turn = 0; turn < solution.turns; turn++)
        cli_say(CLI_PLAIN, "%s\n", solution.answers[turn]);
}

int cli_solve(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){.operands = "CASE",
                      .summary = "Print answers that win a case, one a line. Exit with 1 if it "
                                 "cannot be won. In tunnel and chase, no win is faster.",
                      .examples = "  cgrig gen chase | cgrig solve --rules referee -",
                      .options = {cli_rules_option, cli_json_option, cli_project_option}},
        args);
    cli_fill_in(&words, 0);
    cli_expect_operands(words.operands, 1, 1, "a case file, or -");
    const char *path = words.operands[0];
    only_case found = {0};
    if (cg_walk_path(path, NULL, take_only_case, &found) && !found.instance)
        cg_set_error(&found.error, "%s holds no case", path);
    g_autoptr(cg_case) instance = found.instance;
    g_autoptr(GError) error = found.error;
    if (!instance || error)
        return cli_fail(error);

    cg_rules rules = found.rules;
    cg_solution solution = cg_case_solve(instance, rules, true);
    if (solution.kind == CG_UNKNOWN) {
        cg_set_error(&error, "%s: %s", path,
                     instance->game->solve ? "the solver gave up" : "this game has no solver");
        return cli_fail(error);
    }
    show_solution(instance, rules, path, solution);
    free(solution.answers);
    if (solution.kind == CG_A_WIN)
        cli_warn("this win may not be the fastest");
    if (solution.kind != CG_UNWINNABLE)
        return CLI_OK;
    g_autofree char *under = cg_under_rules(instance->game, rules);
    cli_warn("%s cannot be won%s", path, under);
    return CLI_FINDING;
}
