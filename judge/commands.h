/* Writes the commands that play a recorded game again, or take its crash to a debugger. */
#ifndef CG_JUDGE_COMMANDS_H
#define CG_JUDGE_COMMANDS_H

#include "judge/settings.h"
#include "results/record.h"

typedef struct cg_replayer {
    const cg_settings *settings;
    const cg_player *player;
    int inputs_saved;
} cg_replayer;

/* The record has a replay. `case_words` are from cg_case_words, and are used if the record has no
 * `path`; they may be NULL. For the first few native crashes this saves the bot's input. */
void cg_add_commands(cg_replayer *replayer, cg_record *record, const char *case_words);

/* "cgrig judge" with these options, for the case in a file. */
const char *cg_judge_command(const cg_settings *settings, cg_record *owner, const char *rules,
                             const char *case_words, const char *options);

/* Saves the game in `folder` for the bot in a seat that has a fault, and returns the path, which
 * `owner` keeps. */
const char *cg_save_fault(cg_record *owner, const cg_case *instance, const cg_match *match,
                          int seat, const char *folder, GError **error);

/* The command that replays a saved game for the bot of these settings, which had that seat. A game
 * that was too long to save is played anew from its seed, against the same rival. NULL if that
 * rival is no file, but a revision or a command. */
const char *cg_saved_game_command(const cg_settings *settings, cg_record *owner, const char *path,
                                  const cg_match *match, int seat);

/* A path as one word of a command. */
char *cg_path_word(const char *path);

/* The command that profiles that turn, or NULL if there can be none. `case_words` may be NULL.
 * `more` is empty, or has options, each after a space. */
const char *cg_profile_command(const cg_replayer *replayer, cg_record *owner, const char *rules,
                               const char *case_words, long turn, const char *more);

#endif
