/* Makes the two players of a comparison, from files or from revisions, and plays them. */
#ifndef CG_BENCH_COMPARE_BOT_RUNS_H
#define CG_BENCH_COMPARE_BOT_RUNS_H

#include "judge/cases.h"
#include "judge/settings.h"

typedef struct cg_bot_runs {
    /* By side: the base, and the new bot. A revision is NULL for the file as it is now. */
    cg_settings settings[2];
    const char *revisions[2];
    cg_cases *cases;
    double threshold;
    const char *folder; /* for the cases that only the new bot loses; if NULL, .cgrig/compare */
    cg_sink sink;
} cg_bot_runs;

/* Returns the records of cg_bot_comparison_finish. */
GPtrArray *cg_compare_bots(const cg_bot_runs *runs, GError **error);

#endif
