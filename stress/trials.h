/* Plays the candidates of a shrink, on all jobs, and keeps the last loss among them. */
#ifndef CG_STRESS_TRIALS_H
#define CG_STRESS_TRIALS_H

#include "gen/shrink.h"
#include "stress/loss.h"

typedef struct cg_trials {
    const cg_stress *plan;
    cg_pool *pool;
    cg_match_request request; /* for every play, but for its case */
    const cg_loss *found;
    double deadline;
    /* Long shots are candidates that seldom lose. They get a second after each other one. */
    double long_shots_until;
    GHashTable *rejected; /* checksums of the candidates that need not be played again */

    cg_loss *least; /* NULL until a candidate is lost */
    bool is_incomplete;
    GError *error;
} cg_trials;

/* Looks for a smaller case: among new ones if its source makes any, and then by editing it. */
void cg_trials_shrink(cg_trials *trials);

#endif
