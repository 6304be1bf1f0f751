/* Makes compilers' messages and stack traces name the user's file, and not the copy that was built.
 */
#ifndef CG_RUNNER_LANGUAGE_TRACES_H
#define CG_RUNNER_LANGUAGE_TRACES_H

#include <glib.h>

/* Matches a path to a copy of that name, or the name alone. */
GRegex *cg_copy_finder(const char *copy_name);

/* `finder` may be NULL, which changes nothing. The result is valid UTF-8. */
char *cg_with_own_path(const GRegex *finder, const char *own_path, const char *text, gssize size);

#endif
