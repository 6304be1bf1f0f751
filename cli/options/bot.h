/* Reads the bot that a command line names, and the flags that say how it is played. */
#ifndef CG_CLI_OPTIONS_BOT_H
#define CG_CLI_OPTIONS_BOT_H

#include "cli/options/game.h"
#include "judge/settings.h"

/* --bot, and an option for each of cg_play_flags. */
const GOptionEntry *cli_bot_options(void);

/* Every --bot given, NULL-terminated. */
char **cli_bot_files(void);

/* Makes this file the --bot, if none was given. It borrows the name. */
bool cli_fill_in_bot(char *file);

/* The settings for --bot number `nth`, if there is one. Their texts last. */
cg_settings cli_settings(const cg_game *game, guint nth);

/* The same for a command that plays one bot. A source among its operands is a slip. */
cg_settings cli_settings_for_one(cli_words words);

#endif
