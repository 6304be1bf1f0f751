/* The flags that change how a bot is played. Each is one row of a table, from which follow the
 * command that replays a game, the identity of a run, and whether a bot can be called ready. */
#ifndef CGRIG_CLI_OPTIONS_PLAY_H
#define CGRIG_CLI_OPTIONS_PLAY_H

#include "cli/options/options.h"
#include "runner/match/player.h"

/* A text is NULL if its flag was not given. */
typedef struct cli_play {
    const char *cflags, *first_turn_ms, *turn_ms;
    gboolean sanitize, no_limits, grace, lenient, empty_folder;
} cli_play;

const GOptionEntry *cli_play_options(void);

/* What was asked for bot number `nth` of `bots`. Its texts last. */
cli_play cli_play_asked(guint nth, guint bots);

/* Whether each of so many bots was given --cflags of its own. */
bool cli_cflags_pair_up(guint bots);

/* The limits under which the bot plays. */
cg_limits cli_play_limits(const cli_play *play, const cg_game *game);

/* The limits that its times are shown against: those that were chosen, or else CodinGame's. */
cg_limits cli_play_shown_limits(const cli_play *play, const cg_game *game);

/* Appends the flags, as another command would need them. */
void cli_play_repeat(const cli_play *play, GString *command);

/* Adds a sentence for each flag that lets the bot win where on CodinGame it might not. */
void cli_play_differences(const cli_play *play, const cg_game *game, GPtrArray *sentences);

#endif
