/* A case of a user's puzzle: a text, and for an in/out puzzle the output that is expected. */
#ifndef CG_PUZZLE_OWN_CASE_H
#define CG_PUZZLE_OWN_CASE_H

#include "base/error.h"
#include "core/game.h"

typedef struct cg_own_text {
    const char *bytes; /* NULL if there is none */
    size_t size;
} cg_own_text;
cg_own_text cg_own_text_in(const GString *string);

typedef struct cg_own_parts {
    cg_own_text input, expected;
    const char *path; /* the file that it came from, or NULL */
    int size;         /* what the generator was asked for, or 0 */
} cg_own_parts;

/* Copies the parts. A byte order mark is dropped, line ends become LF, and the input gets a last
 * one. An error starts with `name`. */
cg_case *cg_own_case_new(const cg_game *game, cg_own_parts parts, const char *name, GError **error);

/* The parts are borrowed, and each text is NUL-terminated. */
cg_own_parts cg_own_case_parts(const cg_case *instance);

/* Whether it is too large for a record to carry. */
bool cg_own_case_is_large(const cg_case *instance);

/* The limit on each of a case's texts. */
size_t cg_own_case_limit_mib(const cg_game *game);

/* The game's `print`. */
char *cg_own_case_print(const cg_case *instance, cg_form form);

#endif
