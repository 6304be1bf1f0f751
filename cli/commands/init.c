#include "base/escape.h"
#include "base/ini.h"
#include "bench/revisions/git.h"
#include "cli/commands/commands.h"
#include "puzzle/casefile.h"
#include "runner/language/languages.h"

#include <string.h>

extern const char cg_embedded_github_actions_yml[];

static char *bot, *cases;
static gboolean github;
static const GOptionEntry options[] = {
    CLI_VALUE("bot", &bot, "FILE", "The bot: a source as you would paste it, or an executable"),
    CLI_VALUE("cases", &cases, "PATH", "The project's own cases"),
    CLI_FLAG("github", &github, "Also write a workflow for GitHub Actions, which runs verify"),
    G_OPTION_ENTRY_NULL};

/* A path in the current folder is written as a relative one, so that it holds in every clone. */
static void append_path(GString *text, const char *setting, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        cli_usage_error("%s does not exist", path);
    if (!g_utf8_validate(path, -1, NULL) || path[cg_ini_value_length(path)] ||
        g_regex_match_simple("[\\r\\n]|^\\s|\\s$", path, 0, 0))
        cli_usage_error("an .ini file cannot hold the name \"%s\": rename it", path);
    g_autofree char *current = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(current, "/", NULL);
    const char *inside = g_str_has_prefix(path, prefix) ? path + strlen(prefix) : path;
    g_string_append_printf(text, "%s = %s%s\n", setting,
                           !*inside || cg_game_named(inside) ? "./" : "", inside);
}

static void expect_cases(const char *path, const cg_game *game) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !cg_holds_case(path, game))
        cli_usage_error("%s holds no case of this game", path);
}

static bool find_usable(const cg_entry *entry, void *fault) {
    if (entry->error && !*(char **)fault)
        *(char **)fault = g_strdup(entry->error->message);
    return !entry->instance;
}

/* An empty folder may still get its tests, and a file has all that it will have. */
static void expect_puzzle(const char *path, const cg_game *game) {
    g_autofree char *fault = NULL;
    if (!cg_has_manifest(path) && !g_file_test(path, G_FILE_TEST_IS_DIR) &&
        cg_walk_path(path, game, find_usable, &fault))
        cli_usage_error(
            "%s is no puzzle: expected a built-in game, a puzzle.ini, or a folder or file of "
            "tests%s%s",
            path, fault ? ". " : "", fault ? fault : "");
}

static GString *project_text(const char *game_name) {
    const cg_game *game = cli_game(game_name);
    cg_rules rules = cli_rules(game);
    if (!bot)
        cli_usage_error("expected the project's bot: --bot FILE");
    GString *text = g_string_new("[project]\n");
    if (!cg_game_named(game_name)) {
        expect_puzzle(game_name, game);
        append_path(text, "game", game_name);
    } else {
        g_string_append_printf(text, "game = %s\n", game_name);
    }
    append_path(text, "bot", bot);
    if (!g_file_test(bot, G_FILE_TEST_IS_REGULAR) ||
        !(cg_language_of(bot) || g_file_test(bot, G_FILE_TEST_IS_EXECUTABLE))) {
        cli_usage_error(
            "%s is neither an executable nor a source in a language that `%s languages` lists", bot,
            cli_program);
    }
    if (game->rule_sets && cli_any_given(cli_rules_option))
        g_string_append_printf(text, "# statement, referee or both\nrules = %s\n",
                               cli_both_rules() ? "both" : cg_game_rules_name(game, rules));
    else if (game->rules_differ)
        g_string_append(
            text, "# verify plays both rule sets, unless you choose one.\n# rules = referee\n");
    if (cases)
        expect_cases(cases, game);
    if (cases)
        append_path(text, "cases", cases);
    else
        g_string_append(text, "# cases = tests\n");
    return g_string_append(
        text,
        "# verify saves each new loss in this folder. Commit it.\nregressions = regressions\n");
}

/* The commit that this cgrig was built from, or NULL. */
static char *own_commit(void) {
    g_autofree char *path = cg_installed_path("share/cgrig/commit");
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL) || !*g_strstrip(text))
        return NULL;
    return g_steal_pointer(&text);
}

/* `inside` is the project's folder within its repository, with a last slash unless it is empty. */
static GString *workflow_text(const char *inside, const char *commit) {
    /* The example's first lines say how to use it by hand. */
    GString *text = g_string_new(strstr(cg_embedded_github_actions_yml, "# Set the repository"));
    g_autofree char *pinned = g_strdup_printf("\"%s\"", commit ? commit : "");
    if (commit)
        g_string_replace(text, "${{ vars.CGRIG_COMMIT }}", pinned, 1);
    g_autoptr(GString) folder = g_string_new(inside);
    g_string_replace(folder, "'", "''", 0);
    g_autofree char *setting = g_strdup_printf("PROJECT: './%s'", folder->str);
    g_string_replace(text, "PROJECT: ./", setting, 1);
    return text;
}

/* A file that has only languages gets the project after them. It may be a link to a shared one. */
static bool add_to_languages(const GString *text, GError **error) {
    g_autofree char *languages = NULL;
    if (!g_file_get_contents(CG_PROJECT_FILE, &languages, NULL, error))
        return false;
    g_autofree char *target = realpath(CG_PROJECT_FILE, NULL);
    g_autoptr(cg_draft) draft = cg_draft_open(target ? target : CG_PROJECT_FILE, error);
    if (!draft)
        return false;
    fprintf(draft->stream, "%s\n%s", languages, text->str);
    if (!cg_draft_overwrite(draft, error))
        return false;
    cli_say(CLI_PLAIN, "added [project] to " CG_PROJECT_FILE "\n");
    return true;
}

static bool write_new(const char *path, const GString *text, GError **error) {
    if (!cg_file_save(path, text->str, text->len, error))
        return false;
    cli_say(CLI_PLAIN, "wrote %s\n", path);
    return true;
}

/* Outside a repository, the project's folder is taken for the top of one. */
static bool write_workflow(const char *project_folder, GError **error) {
    g_autofree char *inside = cg_git(project_folder, NULL, "rev-parse", "--show-prefix");
    g_autofree char *up = cg_git(NULL, NULL, "rev-parse", "--show-cdup");
    /* A repository may hold several projects. */
    g_autofree char *folder = inside && *inside ? g_strndup(inside, strlen(inside) - 1) : NULL;
    g_autofree char *word = folder ? cg_file_word(folder) : NULL;
    g_autofree char *name = g_strdup_printf("cgrig%s%s.yml", word ? "-" : "", word ? word : "");
    g_autofree char *path =
        g_build_filename(inside && up ? up : project_folder, ".github", "workflows", name, NULL);
    g_autofree char *commit = own_commit();
    g_autoptr(GString) text = workflow_text(inside ? inside : "", commit);
    if (!write_new(path, text, error))
        return false;
    cli_say(CLI_PLAIN,
            "On GitHub, set the repository variable CGRIG_URL to the git URL of cgrig%s.\n",
            commit ? "" : ", and CGRIG_COMMIT to the commit to use");
    return true;
}

int cli_init(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "GAME",
            .summary = "Write " CG_PROJECT_FILE " in the current folder, for verify and the other "
                       "commands.\nIn a project that has one, --github alone adds the workflow.",
            .examples = "  cgrig init chase --bot my_bot.py --rules both --github",
            .options = {options, cli_rules_option},
            .takes_both_rules = true},
        args);
    g_autoptr(GError) error = NULL;
    bool workflow_only =
        github && !words.operands[0] && !bot && !cases && !cli_any_given(cli_rules_option);
    if (workflow_only && cli_own_project())
        return write_workflow(cli_own_project()->folder, &error) ? CLI_OK : cli_fail(error);
    if (words.operands[0] && words.operands[1] && !bot)
        cli_usage_error("if %s is your bot, put --bot before it", words.operands[1]);
    cli_expect_operands(words.operands, 0, 1, "");
    bool has_languages =
        g_file_test(CG_PROJECT_FILE, G_FILE_TEST_EXISTS) && !cli_own_project()->game;
    g_autoptr(GString) text = project_text(words.operands[0]);
    if (has_languages ? !add_to_languages(text, &error) : !write_new(CG_PROJECT_FILE, text, &error))
        return cli_fail(error);
    if (github && !write_workflow(".", &error))
        return cli_fail(error);
    cli_say(CLI_PLAIN, "Next: %s verify\n", cli_program);
    return CLI_OK;
}
