#include "base/escape.h"
#include "cli/commands/commands.h"
#include "runner/language/site.h"
#include "runner/process/tool.h"

static char *bot;
static const GOptionEntry options[] = {
    CLI_VALUE("bot", &bot, "FILE", "Your own C or C++ source, whose includes are put in"),
    G_OPTION_ENTRY_NULL};

/* The text goes out as it is, with any control characters that it has. */
static int print_bundle(cg_bundling bundling, const char *head) {
    g_auto(cg_source) source = {0};
    g_autoptr(GError) error = NULL;
    if (!cg_source_bundle(&source, bundling, &error))
        return cli_fail(error);
    if (source.bad_line)
        cli_warn("%s:%d: warning: this line is not UTF-8, so some of its characters are lost: save "
                 "the file as UTF-8",
                 source.bad_file ? source.bad_file : bundling.path, source.bad_line);
    g_autofree char *text = g_strconcat(head, source.text, NULL);
    g_autofree char *excess = cg_describe_excess_length(text);
    fputs(text, stdout);
    if (excess)
        cli_warn("%s would be refused: %s", bundling.path, excess);
    return excess ? CLI_FINDING : CLI_OK;
}

static int print_users(const char *file) {
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        cli_usage_error("%s does not exist", file);
    if (!cg_language_takes_flags(cg_language_of(file)))
        cli_usage_error("%s is no C or C++ source: for another language, make one file with a "
                        "command of your own, and give that as --build",
                        file);
    return print_bundle((cg_bundling){.path = file}, "");
}

static int print_ours(const cg_game *game) {
    cg_rules rules = cli_rules(game);
    if (!game->bot)
        cli_usage_error("cgrig has no bot for %s", game->name);
    g_autofree char *name = cg_file_word(game->name);
    g_autoptr(GString) head = g_string_new("");
    g_string_printf(head,
                    "/* The %s bot of cgrig " CG_VERSION ", under the MIT licence. */\n\n"
                    "/* CodinGame passes no -O flag, and \"O3\" alone would leave inlining off. "
                    "*/\n#pragma GCC optimize(\"O3,inline\")\n",
                    name);
    if (game->rule_sets) {
        g_autofree char *rules_name = cg_file_word(game->rule_sets[rules]);
        g_string_append_printf(head, "#define CG_DEFAULT_RULES %d /* the %s rules */\n", rules,
                               rules_name);
    }
    g_autofree char *root = cg_installed_path("share/cgrig/source");
    g_autofree char *path = g_strdup_printf("%s/core/%s/main.c", root, name);
    return print_bundle((cg_bundling){.path = path, .root = root},
                        g_string_append_c(head, '\n')->str);
}

int cli_bundle(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){.operands = "[GAME]",
                      .summary =
                          "Print a C or C++ bot as the one file to paste into CodinGame: that of "
                          "--bot, or else the project's. Exit with 1 if it is too long for the "
                          "site.\nWith a GAME and no --bot, print cgrig's own bot for that game. "
                          "The chase's published referee follows --rules referee.",
                      .examples = "  cgrig bundle --bot src/main.cpp > paste.cpp\n  "
                                  "cgrig bundle chase --rules referee > bot.c",
                      .options = {options, cli_rules_option, cli_project_option}},
        args);
    if (bot) {
        cli_expect_operands(words.operands, 0, 1, "");
        cli_ignore_options(cli_rules_option, CG_WORDS("rules"), "--bot");
        return print_users(bot);
    }
    if (words.operands[0] && cg_language_of(words.operands[0]))
        cli_usage_error("if %s is your bot, put --bot before it", words.operands[0]);
    const cg_project *project = words.operands[0] ? NULL : cli_own_project();
    if (project && project->bot) {
        cli_warn("from %s: bot = %s", project->file, project->bot);
        cli_ignore_options(cli_rules_option, CG_WORDS("rules"), "a bot of your own");
        return print_users(project->bot);
    }
    cli_fill_in(&words, CLI_WANTS_GAME);
    const cg_game *game = cli_game(words.operands[0]);
    cli_expect_operands(words.operands, 1, 1, "a game");
    return print_ours(game);
}
