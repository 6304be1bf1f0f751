/* Copies a revision, or the work tree, out of its repository, with its submodules. */
#ifndef CG_BENCH_REVISIONS_EXPORT_H
#define CG_BENCH_REVISIONS_EXPORT_H

#include "base/error.h"
#include "runner/language/languages.h"

/* Writes a commit's files, or with a NULL commit the work tree's, into the new folder `to`. */
bool cg_export_tree(const char *commit, const char *to, GError **error);

typedef struct cg_exported_file {
    char *path;   /* the file in the copy */
    char *folder; /* the current folder's place in the copy, or NULL if it is outside the repository
                   */
    char *top;    /* the work tree that the copy stands for */
    char *copy;   /* of that work tree */
} cg_exported_file;

/* Writes the whole revision that `file` belongs to below `scratch`, so that what the file starts or
 * links to is that revision's as well. */
bool cg_export_file(const char *revision, const char *file, const char *scratch,
                    cg_exported_file *exported, GError **error);
/* Whether the file is there, and links to nothing outside the copy. `name` is for the error. */
bool cg_check_exported_file(const cg_exported_file *exported, const char *name, GError **error);
void cg_exported_file_clear(cg_exported_file *exported);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_exported_file, cg_exported_file_clear)

/* The names of the variables in which languages look for code. It ends with NULL. */
extern const char *const cg_search_path_names[];

/* A "NAME=VALUE" for each search path of the environment that has to move. */
char **cg_moved_search_paths(const cg_exported_file *exported);

/* A copy of the language, whose builds get those search paths too. */
cg_language *cg_moved_language(const cg_language *language, const cg_exported_file *exported);

#endif
