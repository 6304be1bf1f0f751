/* Runs `verify` again whenever something that it depends on changes. */
#ifndef CG_CLI_COMMANDS_WATCH_H
#define CG_CLI_COMMANDS_WATCH_H

/* `args` are those of `verify --watch`. Its bot's `command` and its `junit` file may be NULL. It
 * ends on Ctrl-C. */
int cli_watch(const char *project_file, char **args, char **command, const char *junit);

#endif
