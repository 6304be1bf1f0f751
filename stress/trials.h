/* Plays the candidates of a shrink, on all jobs, and keeps the last loss among them. */
#ifndef CG_STRESS_TRIALS_H
#define CG_STRESS_TRIALS_H

#include "gen/shrink.h"
#include "stress/loss.h"

typedef struct cg_trials cg_trials;

struct cg_trials {
    const cg_stress *plan;
    cg_pool *pool;
    cg_match_request request; /* for every play, but for its case */
    const cg_loss *found;
    double deadline;
    double long_shots_until; /* it is moved on by each ordinary candidate */
    GHashTable *passed;      /* checksums of the candidates that need not be played again */

    cg_loss *least; /* NULL until a candidate is lost */
    bool out_of_time;
    GError *error;
};

/* Looks for a smaller case: among new ones if its source makes any, and then by editing it. */
void cg_trials_shrink(cg_trials *trials);

#endif
