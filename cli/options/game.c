/* The game that a command line names: a built-in one, or the path of a user's puzzle. */
#include "cli/options/options.h"

static cg_own_puzzle *puzzle;

const cg_game *cli_open_puzzle(const char *path, GError **error) {
    cli_close_puzzle();
    puzzle = cg_own_puzzle_open(path, error);
    if (!puzzle)
        return NULL;
    puzzle->warn = cli_warn;
    return &puzzle->game;
}

void cli_close_puzzle(void) {
    g_clear_pointer(&puzzle, cg_own_puzzle_close);
}

G_NORETURN static void refuse_name(const char *name) {
    g_autoptr(GString) names = g_string_new("");
    for (const cg_game *const *each = cg_games; *each; each++)
        g_string_append_printf(names, "%s%s", names->len ? " or " : "", (*each)->name);
    if (name)
        cli_usage_error("there is no game \"%s\": expected %s, or the path of a puzzle", name,
                        names->str);
    cli_usage_error("expected a game: %s, or the path of a puzzle", names->str);
}

const cg_game *cli_game(const char *name) {
    const cg_game *game = name ? cg_game_named(name) : NULL;
    if (!game && (!name || !(strchr(name, '/') || g_file_test(name, G_FILE_TEST_EXISTS))))
        refuse_name(name);
    GError *error = NULL;
    if (!game)
        game = cli_open_puzzle(name, &error);
    if (!game)
        cli_leave(cli_fail(error));
    return game;
}

void cli_be_lenient(bool lenient) {
    if (puzzle)
        puzzle->lenient = lenient;
}

void cli_choose(const cg_settings *settings) {
    const cg_game *game = settings->game;
    if (!game->rivals && (settings->players > 1 || settings->parameters ||
                          (settings->against && *settings->against)))
        cli_usage_error("--against, --players and --set are for contests, and %s has one player",
                        game->name);
    if (settings->league && !game->sets_limits)
        cli_usage_error("--league is for games with a referee of their own");
    for (char **file = settings->against; file && *file; file++) {
        if (!**file)
            cli_usage_error("--against '' means no opponent, so it cannot stand beside one");
        if (g_strv_contains((const char *const *)file + 1, *file))
            cli_usage_error("--against names %s twice", *file);
    }
    cg_game_choice choice = {.players = game->rivals ? settings->players : 0,
                             .league = settings->league,
                             .parameters = settings->parameters,
                             .opponents = settings->against};
    GError *error = NULL;
    if (puzzle && game == &puzzle->game && !cg_own_choose(puzzle, choice, &error))
        cli_usage_error("%s", error->message);
}

bool cli_lacks_league(int *highest) {
    bool lacks = puzzle && cg_own_lacks_league(puzzle);
    *highest = lacks ? cg_own_highest_league(puzzle) : 0;
    return lacks;
}
