/* Shows a `summary` record in a terminal. */
#ifndef CG_CLI_VIEWS_SUMMARY_H
#define CG_CLI_VIEWS_SUMMARY_H

#include "results/record.h"

void cli_view_summary(const cg_record *record);

/* For one bot in each game. Where it won every game, only its latencies are shown. */
void cli_view_summaries_briefly(const GPtrArray *records);

/* Shows nothing for a record of another type. */
void cli_view_win_rate(const cg_record *record);

/* Seven columns wide, and coloured by how near the limit is. */
void cli_view_margin(long margin_us, long limit_us);

#endif
