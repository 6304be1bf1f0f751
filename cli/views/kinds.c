/* How the terminal shows each kind of game. No other view asks which kind it has. */
#include "cli/views/views.h"

static void view_turns_and_boards(const cg_game_result *game) {
    cli_view_trace(game);
    cli_view_boards(game);
}

#define TURNS .first = "first turn", .first_warm = "first, warm", .later = "later turns"
static const cli_kind kinds[] = {
    [CG_BUILT_IN] = {.view_loss = cli_view_boards, .view_trace = view_turns_and_boards, TURNS},
    [CG_REFEREED] = {.view_loss = cli_view_last_turns, .view_trace = cli_view_all_turns, TURNS},
    [CG_CONTEST] = {.view_loss = cli_view_last_moves, .view_trace = cli_view_all_moves, TURNS},
    [CG_IN_OUT] = {.view_loss = cli_view_test_texts,
                   .view_trace = cli_view_whole_test,
                   .view_in_list = cli_view_test,
                   .first = "a test",
                   .first_warm = "test, warm"}};

const cli_kind *cli_kind_of(const cg_game *game) {
    return &kinds[game->kind];
}
