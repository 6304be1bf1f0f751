/* Picks the games that the summaries' worst figures come from. */
#ifndef CG_RESULTS_WORST_H
#define CG_RESULTS_WORST_H

#include "results/merge.h"

/* `summaries` are those of the results.  */
GPtrArray *cg_worst_games(const cg_results *results, const GPtrArray *summaries);

#endif
