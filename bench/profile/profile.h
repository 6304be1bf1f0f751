/* Shows where one turn of a bot goes, by function. */
#ifndef CG_BENCH_PROFILE_PROFILE_H
#define CG_BENCH_PROFILE_PROFILE_H

#include "bench/revisions/sides.h"
#include "judge/cases.h"

typedef struct cg_profile_plan {
    cg_sides sides; /* with no players yet */
    bool has_base;  /* otherwise only the new bot's side is used */
    cg_cases *cases;
    long turn;          /* from 1; if it is 0, any turn may be the costliest */
    bool weighs_limits; /* the costliest turn is that which is nearest its own limit */
    cg_sink sink;
} cg_profile_plan;

/* Returns a `profile` record, and sets `*file` to that turn in callgrind's format. */
cg_record *cg_profile(const cg_profile_plan *plan, char **file, GError **error);

#endif
