/* Keeps a change to a bot's files in the middle of a run from being blamed on the bot. */
#ifndef CG_RUNNER_MATCH_BOT_FILES_H
#define CG_RUNNER_MATCH_BOT_FILES_H

#include "base/files.h"

typedef struct cg_bot_files cg_bot_files;

cg_bot_files *cg_bot_files_new(void);
void cg_bot_files_free(cg_bot_files *files);

/* Keeps a snapshot of the bot's executable. */
bool cg_bot_files_snapshot(cg_bot_files *files, const char *program, GError **error);

/* Notes how a file stands that the bot needs, and that cannot be put back. */
void cg_bot_files_watch(cg_bot_files *files, const char *path);

/* Takes a folder that must last as long as the bot does. */
void cg_bot_files_keep(cg_bot_files *files, cg_scratch *folder);

/* Whether it has taken a folder, so that the bot's program goes when cgrig ends. */
bool cg_bot_files_are_temporary(const cg_bot_files *files);

/* The path to start now: `program` for as long as it is unchanged, and from then on a hidden copy
 * of the snapshot. That lies beside it, so that it finds its neighbours. */
const char *cg_bot_files_program(cg_bot_files *files, const char *program, GError **error);

/* Whether that copy has been needed. */
bool cg_bot_files_replaced(const cg_bot_files *files);

/* False, with an error, if a watched file has changed. */
bool cg_bot_files_unchanged(const cg_bot_files *files, GError **error);

#endif
