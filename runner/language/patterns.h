/* Fills in the {placeholders} of a language's settings. `values` maps their names to strings. */
#ifndef CG_RUNNER_LANGUAGE_PATTERNS_H
#define CG_RUNNER_LANGUAGE_PATTERNS_H

#include <glib.h>
#include <stdbool.h>

/* Whether each placeholder is one of `names`, which are separated by bars. A shell's ${NAME} is
 * none. */
bool cg_names_only(const char *text, const char *names);

/* In one pass, so that braces in a user's file name stay as they are. */
char *cg_fill_text(const char *pattern, GHashTable *values);

/* For a shell. Each value is quoted, but for {flags}, which holds quoted words already. */
char *cg_fill_script(const char *pattern, GHashTable *values);

/* The pattern is split as a shell would, and is valid. A word {memory} gives any number of words.
 */
char **cg_fill_words(const char *pattern, GHashTable *values);

#endif
