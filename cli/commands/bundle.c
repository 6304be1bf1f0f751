#include "base/escape.h"
#include "cli/commands/commands.h"

int cli_bundle(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){.operands = "GAME",
                      .summary = "Print our bot as one C file that CodinGame accepts.\nThe chase's "
                                 "published referee follows --rules referee.",
                      .examples = "  cgrig bundle chase --rules referee > bot.c",
                      .options = {cli_rules_option, cli_project_option}},
        args);
    cli_fill_in(&words, CLI_WANTS_GAME);
    const cg_game *game = cli_game(words.operands[0]);
    cli_expect_operands(words.operands, 1, 1, "a game");
    cg_rules rules = cli_rules(game);
    if (!game->bot)
        cli_usage_error("cgrig has no bot for %s", game->name);
    g_autofree char *name = cg_file_word(game->name);
    g_autofree char *path = cg_installed_path("share/cgrig/bundles/%s.c", name);
    g_autofree char *source = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &source, NULL, &error))
        return cli_fail(error);
    cli_say(CLI_PLAIN,
            "/* The %s bot of cgrig " CG_VERSION ", under the MIT licence. */\n\n"
            "/* CodinGame passes no -O flag, and \"O3\" alone would leave inlining off. "
            "*/\n#pragma GCC optimize(\"O3,inline\")\n",
            name);
    if (game->rule_sets) {
        g_autofree char *rules_name = cg_file_word(game->rule_sets[rules]);
        cli_say(CLI_PLAIN, "#define CG_DEFAULT_RULES %d /* the %s rules */\n", rules, rules_name);
    }
    cli_say(CLI_PLAIN, "\n%s", source);
    return CLI_OK;
}
