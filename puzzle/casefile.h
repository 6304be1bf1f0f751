/* Reads and writes case files: text, JSON Lines and CodinGame's test JSON. */
#ifndef CG_PUZZLE_CASEFILE_H
#define CG_PUZZLE_CASEFILE_H

#include "puzzle/case_source.h"

/* One case met on a walk, or one thing wrong. All of it is borrowed for the visit. */
typedef struct cg_entry {
    const char *name; /* its record's name, or where it is */
    const char *file;
    long line;
    /* Exactly one of these three is set. */
    const cg_case *instance;
    const GError *error;     /* CG_ERROR_INVALID if it was read and is malformed */
    const char *passed_over; /* why a file in a folder is plainly no case */

    const json_t *record;    /* the JSON that held the case, or NULL */
    const char *rules;       /* the rule set that a saved game was played under, or NULL */
    const char *warning;     /* what looks like a slip in its text, or NULL */
    bool looks_like_no_case; /* with an error: nothing in the file is like a case */
    const char
        *answer_to; /* the input of which a file that is passed over is the expected output */
} cg_entry;

/* Returns false to end the walk. */
typedef bool (*cg_visitor)(const cg_entry *entry, void *data);

/* Visits every case in a stream, in flat memory. `named` is the game that the command names, or
 * NULL. False if the visitor ended the walk. */
bool cg_walk_stream(FILE *in, const char *name, const cg_game *named, cg_visitor visit, void *data);

/* The same for a file, a folder with all below it, or "-". */
bool cg_walk_path(const char *path, const cg_game *named, cg_visitor visit, void *data);

/* The source of a `named` game that reads its cases itself, or else NULL. */
static inline const cg_case_source *cg_own_reader(const cg_game *named) {
    return named && !named->parse ? cg_source_of(named) : NULL;
}

/* Whether it is named as JSON or YAML. */
bool cg_is_document_name(const char *path);

/* Whether that walk meets a case of the game, or with a NULL game of any built-in one. For a user's
 * puzzle a damaged case counts too. */
bool cg_holds_case(const char *path, const cg_game *named);

/* Whether an entry's case is valid by all that its game has to check it with, and any answers that
 * came with it win as fast as the solver's. It may set `*warning`. */
bool cg_check_entry(const cg_entry *entry, char **warning, GError **error);

/* Appends a `case` record, with its line end. It makes no JSON tree, because that would take as
 * long as generating and solving the case. */
void cg_append_case_record(GString *lines, const cg_case *instance, const char *name,
                           cg_rules rules, cg_solution solution);

json_t *cg_codingame_test(const cg_case *instance, const char *name);

/* What names a case everywhere: a hash of its text and of any expected output, in hexadecimal. */
typedef struct cg_checksum {
    char text[17];
} cg_checksum;
cg_checksum cg_case_checksum(const cg_case *instance);

/* Whether a name is one that cgrig gives to a case of the game which it has generated or saved. */
bool cg_is_cgrigs_name(const cg_game *game, const char *name);

/* The label of a case that is saved for being slow, where a lost one has its verdict. */
#define CG_SLOWEST_LABEL "slowest"

/* Whether a file has the name of a case that was saved for another game. */
bool cg_is_saved_for_other_game(const char *path, const cg_game *game);

/* Saves a case as FOLDER/GAME-LABEL-CHECKSUM and an extension, and returns that path. */
char *cg_case_save(const cg_case *instance, const char *folder, const char *label, GError **error);

#endif
