/* Compares two bots, from files or from revisions, on a set of cases. */
#ifndef CG_BENCH_COMPARE_BOT_RUNS_H
#define CG_BENCH_COMPARE_BOT_RUNS_H

#include "bench/compare/programs.h"
#include "bench/revisions/sides.h"
#include "judge/cases.h"

typedef struct cg_bot_runs {
    cg_sides sides; /* with no players yet */
    cg_cases *cases;
    cg_comparison_plan how; /* of which `filter`, `only` and `timeout` are not used */
    const char *folder;     /* for the cases that only the new bot loses; if NULL, .cgrig/compare */
    bool is_step;           /* of a history, in which the base may be a commit that never answers */
} cg_bot_runs;

bool cg_make_compared_sides(cg_sides *sides, const cg_comparison_plan *how, GError **error);

/* At a solo game. Returns the records of cg_bot_comparison_finish. */
GPtrArray *cg_compare_bots(const cg_bot_runs *runs, GError **error);

#endif
