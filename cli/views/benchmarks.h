/* Shows `benchmark` records in a terminal. */
#ifndef CG_CLI_VIEWS_BENCHMARKS_H
#define CG_CLI_VIEWS_BENCHMARKS_H

#include "results/record.h"

/* Passes over records of other types. `brief` keeps only the speed-ups over baselines, and each
 * game's turn that is nearest its limit. */
void cli_view_benchmarks(const GPtrArray *records, bool brief);

/* The width of the column that holds the names of these benchmarks or comparisons. */
int cli_name_width(const GPtrArray *records);

#endif
