/* Shows a game of a user's puzzle, whose turns have any number of lines. */
#ifndef CG_CLI_VIEWS_TRANSCRIPT_H
#define CG_CLI_VIEWS_TRANSCRIPT_H

#include "results/record.h"

/* One line: the verdict of an in/out test, and its time and memory against the limits. */
void cli_view_test(const cg_game_result *game, int limit_ms);

/* An in/out test's input, output and expected output. The second adds its name and standard error.
 */
void cli_view_test_texts(const cg_game_result *game);
void cli_view_whole_test(const cg_game_result *game);

/* A game's turns with the referee's messages and frames: its case and the last few, or all of them.
 */
void cli_view_last_turns(const cg_game_result *game);
void cli_view_all_turns(const cg_game_result *game);

/* Appends the first `most` lines of a text under a label, and says how many more it has. */
void cli_append_block(GString *out, const char *label, const char *text, int most);

#endif
