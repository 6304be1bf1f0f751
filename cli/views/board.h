/* Draws a game in a terminal. */
#ifndef CG_CLI_VIEWS_BOARD_H
#define CG_CLI_VIEWS_BOARD_H

#include "results/record.h"

/* For a game that has a replay: its start, the position of its mistake or else its end, and a win.
 */
void cli_view_boards(const cg_game_result *game);

#endif
