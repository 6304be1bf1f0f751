/* The variables that a bot and its compiler get, whatever the user's shell has. */
#ifndef CG_RUNNER_LANGUAGE_ENVIRONMENT_H
#define CG_RUNNER_LANGUAGE_ENVIRONMENT_H

#include "runner/language/languages.h"

/* Changes, as for cg_environment: those for every bot, then the language's, then `more`. Either may
 * be NULL. */
char **cg_bot_environment(const cg_language *language, bool limits_memory, const char *const *more);

/* Further changes, which hide the libraries that this machine has and CodinGame lacks. */
char **cg_site_environment(const cg_language *language);

#endif
