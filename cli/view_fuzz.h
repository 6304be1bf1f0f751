/* Shows the records of a fuzz campaign in a terminal. */
#ifndef CG_CLI_VIEW_FUZZ_H
#define CG_CLI_VIEW_FUZZ_H

#include "base/json.h"

/* A `fuzz`, `finding`, `corpus` or `source_coverage` record. Others are passed over. */
void cli_view_fuzz(const json_t *record);

/* Of an array of records: the findings, and one line for all the `fuzz` records. */
void cli_view_fuzz_total(const json_t *records);

#endif
