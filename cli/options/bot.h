/* The bot that a command line names, and the limits under which it plays. */
#ifndef CG_CLI_OPTIONS_BOT_H
#define CG_CLI_OPTIONS_BOT_H

#include "cli/options/game.h"
#include "runner/match/player.h"

extern const GOptionEntry cli_bot_options[];

/* One of `file` and `command` is set, or neither for our own bot. */
typedef struct cli_bot {
    const char *file;
    char **command;
    const char *name;   /* what records call it; if NULL, the file or the command */
    const char *folder; /* for a file from a revision: the current folder in that revision */
    bool warm;          /* it is to have a warm runtime, if its language has one */
} cli_bot;

/* Every --bot given, NULL-terminated. */
char **cli_bot_files(void);

/* Makes this file the --bot, if none was given. It borrows the name. */
bool cli_fill_in_bot(char *file);

/* The one bot of a command that plays one. A source among the `operands` is a slip. */
cli_bot cli_bot_asked(char **command, char **operands);

/* Builds the bot if it is a source. `identity`, unless NULL, gets what tells it from another. */
cg_player *cli_player(cli_bot bot, const cg_game *game, bool coverage, GString *identity,
                      GError **error);

/* Call after the last game. */
void cli_warn_if_replaced(const cg_player *player);

/* Whether an option allows a bot more than CodinGame does. */
bool cli_limits_are_eased(const cg_game *game);

/* The limits that latency is shown against: those in force, or else CodinGame's. */
cg_limits cli_shown_limits(const cg_game *game);

/* Appends the bot's options and the bot, as another command would need them. */
void cli_bot_repeat(cli_bot bot, GString *command);

#endif
