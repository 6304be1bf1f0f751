/* Runs the user's own command that makes a bot's file. */
#ifndef CG_JUDGE_BOT_FILE_H
#define CG_JUDGE_BOT_FILE_H

#include "judge/settings.h"
#include "results/sink.h"

/* Runs `settings->build`, if there is one, the first time that it is asked to for that file.
 * `folder` and `env` are as in cg_command. CG_ERROR_EXIT says that it failed, or left no such file.
 */
bool cg_make_bot_file(const cg_settings *settings, const char *folder, char **env, cg_sink sink,
                      GError **error);

#endif
