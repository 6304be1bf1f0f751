/* The cgrig.ini of the current folder or of one above, which fills in a command line. */
#include "cli/options/options.h"

#include "puzzle/casefile.h"
#include "runner/language/languages.h"

#include <string.h>

static gboolean ignored;
const GOptionEntry cli_project_option[] = {
    CLI_FLAG("no-ini", &ignored, "Take nothing from " CG_PROJECT_FILE), G_OPTION_ENTRY_NULL};

char *cli_find_project(void) {
    GError *error = NULL;
    char *file = cg_find_project(&error);
    if (error)
        cli_usage_error("%s", error->message);
    return file;
}

const cg_project *cli_own_project(void) {
    static cg_project *project;
    g_autofree char *file = project || ignored ? NULL : cli_find_project();
    GError *error = NULL;
    if (file)
        project = cg_read_project(file, &error);
    if (error)
        cli_leave(cli_fail(error));
    if (file)
        cg_add_languages(project->languages, file);
    return project;
}

static bool names_own_game(const cg_project *project, const char *word) {
    if (cg_game_named(word) || cg_game_named(project->game))
        return strcmp(word, project->game) == 0;
    g_autofree char *named = realpath(word, NULL);
    g_autofree char *own = realpath(project->game, NULL);
    return named && g_strcmp0(named, own) == 0;
}

/* Whether a first operand is a PATH, so that the GAME was left out. A folder that has no puzzle.ini
 * may also be another puzzle's tests. */
static bool is_path_of_cases(const cg_project *project, const char *word) {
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

static void fill_in_contest(const cg_project *project, GString *said) {
    g_autofree char *against = project->against ? g_strjoinv(" ", project->against) : NULL;
    if (against && cli_fill_in_flag("against", project->against))
        note_filled(said, "against", against);
    if (project->players && cli_fill_in_flag("players", (char *[]){project->players}))
        note_filled(said, "players", project->players);
    if (project->league && cli_fill_in_flag("league", (char *[]){project->league}))
        note_filled(said, "league", project->league);
}

void cli_choose_league(const cg_game *game, const char *path) {
    const cg_project *project = cli_own_project();
    if (project && project->league && names_own_game(project, path) &&
        cli_fill_in_flag("league", (char *[]){project->league}))
        cli_warn("from %s: league = %s", project->file, project->league);
    if (game->rivals || cli_any_given(cli_league_option()))
        cli_settings(game, 0);
}

void cli_fill_in(cli_words *words, cli_wanted wanted) {
    static char **operands;
    const cg_project *project = cli_own_project();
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
        cli_fill_in_bot(project->bot, project->build)) {
        note_filled(said, "bot", project->bot);
        if (project->build && !cli_build_command())
            note_filled(said, "build", project->build);
    }
    if (project->rules && cg_game_named(project->game) &&
        cli_fill_in_rules(cg_game_named(project->game), project->rules))
        note_filled(said, "rules", project->rules);
    if (wanted & CLI_WANTS_BOT)
        fill_in_contest(project, said);
    if ((wanted & CLI_WANTS_CASES) && project->cases && !operands[1]) {
        operands[1] = project->cases;
        note_filled(said, "cases", project->cases);
    }
    if (said->len)
        cli_warn("from %s: %s", project->file, said->str);
}
