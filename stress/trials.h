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
    bool needs_proof; /* a loss counts only on a case that the reference wins */
                      /* Returns the case to play for a candidate, or NULL if it is none. */
    cg_case *(*complete)(const cg_case *candidate);
    double deadline;
    double long_shots_until; /* it is moved on by each ordinary candidate */
    GHashTable *passed;      /* checksums of the candidates that need not be played again */

    cg_loss *least; /* NULL until a candidate is lost */
    bool out_of_time;
    GError *error;
};

/* As a cg_shrink_test's function, with a cg_trials as its data. */
int cg_first_lost(const cg_candidate_list *candidates, const cg_lost_game **lost, void *data);

/* Shrinks the least case so far, by its game's shrinker. */
void cg_trials_shrink(cg_trials *trials);

#endif
