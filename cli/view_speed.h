/* Shows `benchmark`, `comparison` and `history` records in a terminal. */
#ifndef CG_CLI_VIEW_SPEED_H
#define CG_CLI_VIEW_SPEED_H

#include "base/json.h"

/* Each takes an array, and passes over the records in it that are of other types. */

/* `brief` keeps only the turns and the speed-ups over plain twins. */
void cli_view_benchmarks(const json_t *records, bool brief);
void cli_view_comparisons(const json_t *records, bool markdown);
void cli_view_history(const json_t *records);

#endif
