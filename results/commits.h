/* Puts `history` records in the order of their commits, whatever files they came from. */
#ifndef CG_RESULTS_COMMITS_H
#define CG_RESULTS_COMMITS_H

#include "results/record.h"

/* Those among `records` that are of that type, oldest commit first. */
GPtrArray *cg_history_in_order(const GPtrArray *records);

#endif
