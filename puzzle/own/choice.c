/* Holds what a command chooses of a game against what the game allows. */
#include "puzzle/own/puzzle.h"

#include "puzzle/own/contest.h"

bool cg_own_lacks_league(const cg_own_puzzle *puzzle) {
    return puzzle->game.kind == CG_CONTEST && cg_manifest_is_sdk(&puzzle->manifest) &&
           !puzzle->choice.league;
}

int cg_own_highest_league(const cg_own_puzzle *puzzle) {
    for (int league = 0;; league++) {
        g_autofree char *next = g_strdup_printf(
            "%s/config/level%d", puzzle->programs[CG_REFEREE_PROGRAM]->folder, league + 1);
        if (!g_file_test(next, G_FILE_TEST_IS_DIR))
            return league;
    }
}

static bool ask_for_league(const cg_own_puzzle *puzzle, GError **error) {
    int highest = cg_own_highest_league(puzzle);
    g_autofree char *known =
        highest ? g_strdup_printf(
                      " Its config folder shows leagues 1 to %d, and the last has all the rules.",
                      highest)
                : g_strdup("");
    return cg_throw(error,
                    "%s needs a league, or its referee would play only the tutorial: give --league "
                    "N, or league = N in cgrig.ini or puzzle.ini.%s",
                    puzzle->path, known);
}

bool cg_own_choose(cg_own_puzzle *puzzle, cg_game_choice choice, GError **error) {
    const cg_manifest *manifest = &puzzle->manifest;
    if (choice.players && manifest->least_players == manifest->most_players &&
        choice.players != manifest->most_players)
        return cg_throw(error, "%d players were asked for, and %s takes %d", choice.players,
                        puzzle->path, manifest->most_players);
    if (choice.players &&
        (choice.players < manifest->least_players || choice.players > manifest->most_players))
        return cg_throw(error, "%d players were asked for, and %s takes %d to %d", choice.players,
                        puzzle->path, manifest->least_players, manifest->most_players);
    for (char **line = choice.parameters; line && *line; line++) {
        const char *flaw = strchr(*line, '\n') || !strchr(*line, '=') ? "expected KEY=VALUE"
                                                                      : cg_flaw_in_parameter(*line);
        if (flaw)
            return cg_throw(error, "--set is \"%s\": %s", *line, flaw);
    }
    choice.players = choice.players ? choice.players : manifest->least_players;
    choice.league = choice.league ? choice.league : manifest->league;
    puzzle->choice = choice;
    puzzle->source.players = choice.players;
    return !cg_own_lacks_league(puzzle) || ask_for_league(puzzle, error);
}
