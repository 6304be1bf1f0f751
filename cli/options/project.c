#include "cli/options/project.h"

#include "base/escape.h"
#include "base/ini.h"
#include "cli/options/bot.h"
#include "cli/views/output.h"
#include "puzzle/casefile.h"
#include "results/game.h"
#include "runner/language/languages.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GAME, BOT, RULES, CASES, REGRESSIONS, SETTINGS };

static gboolean ignored;
const GOptionEntry cli_project_option[] = {
    CLI_FLAG("no-ini", &ignored, "Take nothing from " CLI_PROJECT_FILE), G_OPTION_ENTRY_NULL};

/* The file names commands to run, and anyone can leave one in a shared folder above. */
static void refuse_if_foreign(const char *file) {
    struct stat status;
    if (lstat(file, &status) == 0 && status.st_uid != geteuid() && status.st_uid != 0)
        cli_usage_error("%s belongs to another user: run cgrig in that folder to use it, or give "
                        "--no-ini",
                        file);
}

char *cli_find_project(void) {
    g_autofree char *current = realpath(".", NULL);
    g_autoptr(GString) up = g_string_new("");
    for (const char *slash = current; slash; slash = strchr(slash + 1, '/')) {
        g_string_append(up, CLI_PROJECT_FILE);
        if (slash != current)
            refuse_if_foreign(up->str);
        if (g_file_test(up->str, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return g_strdup(up->str);
        g_string_append(g_string_truncate(up, up->len - strlen(CLI_PROJECT_FILE)), "../");
    }
    return NULL;
}

/* Takes the path, which may be NULL. */
static char *from_here(const cli_project *project, char *path) {
    if (!path || g_path_is_absolute(path) || strcmp(project->folder, ".") == 0)
        return path;
    g_autofree char *relative = path;
    return g_build_filename(project->folder, relative, NULL);
}

static bool check_project(const cg_ini *ini, const cli_project *project, GError **error) {
    if (!cg_check_languages(project->languages, ini->file, error))
        return false;
    if (!project->game && project->languages->len && !project->bot && !project->rules &&
        !project->cases)
        return true;
    if (!project->game)
        return cg_ini_refuse(ini->file, 1, error, "expected a line such as %s", "game = chase");
    const cg_game *game = cg_game_named(project->game);
    const char *const paths[SETTINGS] = {
        [GAME] = game ? NULL : project->game, [BOT] = project->bot, [CASES] = project->cases};
    for (int i = 0; i < SETTINGS; i++) {
        if (paths[i] && !g_file_test(paths[i], G_FILE_TEST_EXISTS))
            return cg_ini_refuse(
                ini->file, ini->group.lines[i], error, "%s is \"%s\", which %s", ini->group.keys[i],
                paths[i], i == GAME ? "is neither a built-in game nor a path" : "does not exist");
    }
    if (project->rules && strcmp(project->rules, CG_BOTH_RULES) != 0 &&
        (!game || cg_rules_named(game->rule_sets, project->rules) < 0))
        return cg_ini_refuse(ini->file, ini->group.lines[RULES], error,
                             "rules is \"%.40s\", expected %s", project->rules,
                             game && game->rule_sets ? "statement, referee or both"
                                                     : "none, as this game has no rule sets");
    return true;
}

cli_project *cli_read_project(const char *file, GError **error) {
    static const char *const keys[SETTINGS + 1] = {[GAME] = "game",
                                                   [BOT] = "bot",
                                                   [RULES] = "rules",
                                                   [CASES] = "cases",
                                                   [REGRESSIONS] = "regressions"};
    g_autofree char *text = NULL;
    gsize size;
    if (!g_file_get_contents(file, &text, &size, error))
        return NULL;
    char *values[SETTINGS] = {0};
    int lines[SETTINGS] = {0};
    g_autoptr(cli_project) project = g_new0(cli_project, 1);
    project->languages = cg_language_groups_new();
    cg_ini ini = {.file = file,
                  .name = "project",
                  .group = {.keys = keys, .values = values, .lines = lines},
                  .other_group = cg_language_group,
                  .other_heading = "[language NAME]",
                  .data = project->languages};
    bool parsed = cg_ini_parse(&ini, text, size, error);
    project->file = g_strdup(file);
    project->folder = g_path_get_dirname(file);
    project->game = values[GAME] && cg_game_named(values[GAME]) ? values[GAME]
                                                                : from_here(project, values[GAME]);
    project->bot = from_here(project, values[BOT]);
    project->rules = values[RULES];
    project->cases = from_here(project, values[CASES]);
    project->regressions =
        from_here(project, values[REGRESSIONS] ? values[REGRESSIONS] : g_strdup("regressions"));
    if (!parsed || !check_project(&ini, project, error))
        return NULL;
    return g_steal_pointer(&project);
}

void cli_project_free(cli_project *project) {
    char *parts[] = {project->file,  project->folder, project->game,       project->bot,
                     project->rules, project->cases,  project->regressions};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_free(parts[i]);
    g_ptr_array_unref(project->languages);
    g_free(project);
}

const cli_project *cli_own_project(void) {
    static cli_project *project;
    g_autofree char *file = project || ignored ? NULL : cli_find_project();
    GError *error = NULL;
    if (file)
        project = cli_read_project(file, &error);
    if (error)
        cli_leave(cli_fail(error));
    if (file)
        cg_add_languages(project->languages, file);
    return project;
}

static bool names_own_game(const cli_project *project, const char *word) {
    if (cg_game_named(word) || cg_game_named(project->game))
        return strcmp(word, project->game) == 0;
    g_autofree char *named = realpath(word, NULL);
    g_autofree char *own = realpath(project->game, NULL);
    return named && g_strcmp0(named, own) == 0;
}

/* Whether a first operand is a PATH, so that the GAME was left out. A folder that has no puzzle.ini
 * may also be another puzzle's tests. */
static bool is_path_of_cases(const cli_project *project, const char *word) {
    const cg_game *game = cg_game_named(project->game);
    if (cg_game_named(word) || cg_has_manifest(word) || names_own_game(project, word))
        return false;
    if (!g_file_test(word, G_FILE_TEST_EXISTS))
        return strcmp(word, "-") == 0;
    return !game || !g_file_test(word, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_REGULAR) ||
           (g_file_test(word, G_FILE_TEST_IS_REGULAR) && !g_str_has_suffix(word, ".json")) ||
           cg_holds_case(word, game);
}

static void note_filled(GString *said, const char *setting, const char *value) {
    g_string_append_printf(said, "%s%s = %s", said->len ? ", " : "", setting, value);
}

void cli_fill_in(cli_words *words, cli_wanted wanted) {
    static char **operands;
    const cli_project *project = cli_own_project();
    if (!project || !project->game)
        return;
    guint count = g_strv_length(words->operands);
    const char *first = words->operands[0];
    bool lacks_game = (wanted & CLI_WANTS_GAME) && (!first || is_path_of_cases(project, first));
    if ((wanted & CLI_WANTS_GAME) && !lacks_game && !names_own_game(project, first))
        return;
    g_autoptr(GString) said = g_string_new("");
    operands = g_new0(char *, count + 3);
    memcpy(operands + lacks_game, words->operands, count * sizeof *operands);
    words->operands = operands;
    if (lacks_game) {
        operands[0] = project->game;
        note_filled(said, "game", project->game);
    }
    /* A source among the operands is a slip, which the command will point out. */
    bool names_source = false;
    for (char **word = operands; *word; word++)
        names_source =
            names_source || (cg_language_of(*word) && !g_file_test(*word, G_FILE_TEST_IS_DIR));
    if ((wanted & CLI_WANTS_BOT) && project->bot && !words->command && !names_source &&
        cli_fill_in_bot(project->bot))
        note_filled(said, "bot", project->bot);
    if (project->rules && cg_game_named(project->game) &&
        cli_fill_in_rules(cg_game_named(project->game), project->rules))
        note_filled(said, "rules", project->rules);
    if ((wanted & CLI_WANTS_CASES) && project->cases && !operands[1]) {
        operands[1] = project->cases;
        note_filled(said, "cases", project->cases);
    }
    if (said->len)
        cli_warn("from %s: %s", project->file, said->str);
}

void cli_project_repeat(GString *command) {
    if (ignored)
        cg_append_word(command, "--no-ini");
}
