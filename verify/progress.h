/* Remembers which of a project's cases a bot lost the last time, and says what has changed. */
#ifndef CG_VERIFY_PROGRESS_H
#define CG_VERIFY_PROGRESS_H

#include "base/error.h"
#include "results/record.h"

typedef struct cg_progress cg_progress;

/* Starts from what `path` holds, or if there is no such file from what `earlier_path` does. A
 * regression that is not in that file counts as lost before, and any other case as won. */
cg_progress *cg_progress_open(const char *path, const char *earlier_path);

bool cg_progress_was_lost(const cg_progress *progress, const cg_case *instance, bool is_regression);

/* A case is lost if any of its games is. `file` holds it. For a case that a search has just found,
 * that and `instance` are NULL. */
void cg_progress_add(cg_progress *progress, const cg_game_result *game, const cg_case *instance,
                     const char *file, bool is_regression);

/* Sets the lists of cases in a `verify` record, and saves the file. */
bool cg_progress_finish(const cg_progress *progress, cg_record *record, GError **error);

void cg_progress_free(cg_progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_progress, cg_progress_free)

#endif
