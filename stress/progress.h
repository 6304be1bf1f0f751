/* Remembers which of a project's cases a bot lost the last time, and says what has changed. */
#ifndef CG_STRESS_PROGRESS_H
#define CG_STRESS_PROGRESS_H

#include "base/error.h"
#include "results/record.h"

typedef struct cg_progress cg_progress;

/* Starts from what `path` holds. That file is only a memory: without it, each regression counts as
 * lost before and every other case as won. */
cg_progress *cg_progress_open(const char *path);

/* A case is lost if any of its games is. */
void cg_progress_add(cg_progress *progress, const cg_game_result *game, bool is_regression);

/* Sets the three lists of a `verify` record, and saves the file. */
bool cg_progress_finish(const cg_progress *progress, cg_record *record, GError **error);

void cg_progress_free(cg_progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_progress, cg_progress_free)

#endif
