/* Shows one game in a terminal. */
#ifndef CG_CLI_VIEWS_GAME_H
#define CG_CLI_VIEWS_GAME_H

#include "results/record.h"

/* "wall on turn 3" */
char *cli_loss_headline(const cg_game_result *game);

/* Lines that say what the bot was told, what it said, what was expected, its mistake, its last
 * messages, and how to replay it. */
char *cli_loss_details(const cg_game_result *game);

/* Shows the headline and the details. */
void cli_view_loss(const cg_game_result *game);

/* Shows loss number `ordinal`, from 0, of a run. The first few are shown in full, the next get a
 * headline and a command each, and the rest nothing. */
void cli_view_nth_loss(const cg_game_result *game, long ordinal, bool names_bot);

/* Whether a turn, counted from 1, is one of those that only repeat the game's loop. */
bool cli_is_folded(const cg_game_result *game, long turn);

/* The one line that stands for those turns, if `turn` is the first of them. */
void cli_view_fold(const cg_game_result *game, long turn);

/* Shows every turn of a game that was traced. */
void cli_view_trace(const cg_game_result *game);

/* A sentence on turns that were past the limit only by the machine's doing. */
char *cli_describe_overruns(long count);

/* Says that so many games needed the allowance for start-up, if any did. */
void cli_view_slow_starts(long games);

/* Says nothing for 0. */
void cli_view_unconfirmed_warm_losses(long games);
void cli_view_undecided_losses(long games);

/* Says that of `excused` turns, if there were any. Records that count no such turns may tell of
 * `unconfirmed` timeouts, which were dropped because they did not repeat. */
void cli_view_overruns(const char *indent, long excused, long unconfirmed);

#endif
