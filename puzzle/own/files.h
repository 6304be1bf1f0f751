/* Reads and writes the cases of a user's puzzle, in the forms that only such cases have. */
#ifndef CG_PUZZLE_OWN_FILES_H
#define CG_PUZZLE_OWN_FILES_H

#include "puzzle/case_source.h"
#include "puzzle/casefile.h"

/* What a file that is met in a folder is. `*why` is set for one that is passed over. */
cg_file_kind cg_own_file_kind_of(const cg_game *game, const char *path, const char **why);

/* Reads a file of the kind CG_FILE_TEXT. */
cg_case *cg_own_read_text(const cg_game *game, const char *path, GError **error);

/* The case in a test or a record of `file`. Errors start with `place`. */
cg_case *cg_own_read_record(const cg_game *game, const json_t *record, const char *file,
                            const char *place, GError **error);

/* Saves STEM.txt, or for an in/out puzzle STEM.in and STEM.out, and returns the first path. */
char *cg_own_save(const cg_case *instance, const char *stem, GError **error);

#endif
