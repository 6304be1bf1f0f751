/* A project's cgrig.ini. */
#ifndef CG_VERIFY_PROJECT_H
#define CG_VERIFY_PROJECT_H

#include "base/error.h"

#define CG_PROJECT_FILE "cgrig.ini"

/* Its paths lead from the current folder. `bot`, `rules` and `cases` may be NULL, and so may `game`
 * in a file that has only languages. */
typedef struct cg_project {
    char *file, *folder;
    char *game, *bot, *rules, *cases, *regressions;
    GPtrArray *languages;
} cg_project;

/* The path of the one in the current folder or the nearest above. NULL, with or without an error,
 * if there is none to use. */
char *cg_find_project(GError **error);

cg_project *cg_read_project(const char *file, GError **error);
void cg_project_free(cg_project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_project, cg_project_free)

#endif
