/* Reads and prints the cases of any game. */
#ifndef CG_CORE_CASE_H
#define CG_CORE_CASE_H

#include "core/game.h"

/* The games that a text may belong to. */
typedef struct cg_candidates {
    const cg_game *const *games; /* NULL-terminated */
    const cg_game *named;        /* the one that a command or a record names, or NULL */
} cg_candidates;

/* The game of the case that starts at the reader, or NULL. A first line that is a game's name
 * decides, and the reader moves past it. Otherwise it is the named game, unless that is one that
 * recognises its cases; then it is whichever game recognises the line. */
const cg_game *cg_case_game(cg_candidates candidates, cg_reader *reader);

/* Reads the next case. Only another case, or the end, may follow it. */
cg_case *cg_case_read(cg_candidates candidates, cg_reader *reader, cg_error *error);

/* Reads a case that only the end may follow. */
cg_case *cg_case_read_last(cg_candidates candidates, cg_reader *reader, cg_error *error);

/* Parses a text that holds exactly one case. */
cg_case *cg_case_parse(cg_candidates candidates, const char *text, size_t size, cg_error *error);

/* A text to free(). A built-in game's case starts with its name, unless it recognises its own. */
char *cg_case_print(const cg_case *instance, cg_form form);

cg_case *cg_case_copy(const cg_case *instance);

/* All zeroes for a game that tells none. */
cg_facts cg_case_facts(const cg_case *instance);

#endif
