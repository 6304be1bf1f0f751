/* The game that a command line names: a built-in one, or the path of a user's puzzle. */
#ifndef CG_CLI_OPTIONS_GAME_H
#define CG_CLI_OPTIONS_GAME_H

#include "cli/options/options.h"
#include "puzzle/own/puzzle.h"

/* A puzzle lasts until cli_close_puzzle. One that cannot be opened ends the program. */
const cg_game *cli_game(const char *name);

/* Opens a puzzle in place of the last. */
const cg_game *cli_open_puzzle(const char *path, GError **error);
void cli_close_puzzle(void);

/* Has the open puzzle, if there is one, ignore blanks at the ends of lines. */
void cli_be_lenient(bool lenient);

#endif
