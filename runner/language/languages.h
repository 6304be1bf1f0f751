/* How CodinGame builds and runs a bot in each language. */
#ifndef CG_RUNNER_LANGUAGE_LANGUAGES_H
#define CG_RUNNER_LANGUAGE_LANGUAGES_H

#include "base/error.h"

/* In the patterns, {dir} is the build's folder, {file} the source's name in it, {stem} the user's
 * file name without its extension, {flags} the C compiler's extra flags, and {main} and {unit}
 * what the two functions find. */
typedef struct cg_language {
    const char *name;
    const char *extensions; /* separated by spaces */
    const char *package;
    const char *file, *build, *run;
    bool native;         /* the build gives machine code */
    const char *locate;  /* an argument with which the interpreter prints its own path, or NULL */
    const char *prelude; /* saved as {dir}/prelude.cjs */
    /* The name that the compiler demands for the file, if it does. */
    char *(*unit)(const char *source);
    /* What to start, among the things built in `folder`. */
    char *(*main)(const char *folder, GError **error);
} cg_language;

/* The language that a path's extension stands for, or NULL. Capitals make no difference, except
 * that .C is C++ and that an executable script named with them runs as it is. */
const cg_language *cg_language_of(const char *path);

/* "C, C++, ...", for messages. */
char *cg_language_names(void);

#endif
