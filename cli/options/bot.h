/* The bot that a command line names. */
#ifndef CG_CLI_OPTIONS_BOT_H
#define CG_CLI_OPTIONS_BOT_H

#include "cli/options/game.h"
#include "cli/options/play.h"
#include "runner/language/site.h"

extern const GOptionEntry cli_bot_options[];

/* One of `file` and `command` is set, or neither for our own bot. */
typedef struct cli_bot {
    const char *file;
    char **command;
    cli_play play;
    const char *name;     /* what records call it; if NULL, the file or the command */
    bool shows_cflags;    /* in its name, as the other bot has others */
    bool warm;            /* it is to have a warm runtime, if its language has one */
    cg_site_report *site; /* unless NULL, this gets what would be different on CodinGame */
    /* These are for a file from a revision, and may be NULL. */
    const char *folder; /* the current folder in that revision */
    const cg_language *language;
    char **env; /* "NAME=VALUE" */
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

/* The id of a run, from the `identity` that cli_player began. */
typedef struct cli_run_id {
    char text[13];
} cli_run_id;
cli_run_id cli_run_id_of(const GString *identity);

/* Appends the bot's options and the bot, as another command would need them. */
void cli_bot_repeat(cli_bot bot, GString *command);

#endif
