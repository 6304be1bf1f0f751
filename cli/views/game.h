/* Shows one game in a terminal. */
#ifndef CG_CLI_VIEWS_GAME_H
#define CG_CLI_VIEWS_GAME_H

#include "results/record.h"

/* "wall on turn 3" */
char *cli_loss_headline(const cg_game_result *game);

/* Lines that say what the bot was told, what it said, what was expected, its mistake, its last
 * messages, and how to replay it. */
char *cli_loss_details(const cg_game_result *game);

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

/* A note such as "3 games played again". Neither of these says anything for a count of 0. */
void cli_view_count(long count, const char *noun, const char *what);
void cli_view_doubts(long undecided, long lost_only_warm, long slow_starts);

/* Says that of `excused` turns, if there were any. Records that count no such turns may tell of
 * `unconfirmed` timeouts, which were dropped because they did not repeat. */
void cli_view_overruns(const char *indent, long excused, long unconfirmed);

#endif
