/* Says whether a project's bot is ready to submit. */
#ifndef CG_VERIFY_VERIFY_H
#define CG_VERIFY_VERIFY_H

#include "judge/settings.h"
#include "results/sink.h"
#include "verify/project.h"

typedef struct cg_verify_plan {
    const cg_project *project;
    cg_settings settings;
    guint64 seed, count; /* of the generated cases */
    double seconds;      /* for the search */
    int jobs;
    /* Gets the `game` records, the `summary`, those of the search, and last the `verify` record. */
    cg_sink sink;
} cg_verify_plan;

bool cg_verify(cg_verify_plan plan, GError **error);

#endif
