/* Writes the commands that play a recorded game again, or take its crash to a debugger. */
#ifndef CG_CLI_OPTIONS_REPLAY_H
#define CG_CLI_OPTIONS_REPLAY_H

#include "cli/options/bot.h"
#include "results/record.h"

typedef struct cli_replayer {
    cli_bot bot;
    const cg_player *player;
    int inputs_saved;
} cli_replayer;

/* The record has a replay. `case_words` are from cli_case_words, and are used if the record has no
 * `path`; they may be NULL. For the first few native crashes this saves the bot's input. */
void cli_add_commands(cli_replayer *replayer, cg_record *record, const char *case_words);

/* Adds to a `stress` record the command that replays its slowest case. */
void cli_add_slowest_command(cli_replayer *replayer, cg_record *record, const cg_game *game);

#endif
