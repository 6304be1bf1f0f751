/* Judges two bots' scores on the same cases. */
#ifndef CG_BENCH_COMPARE_SCORES_H
#define CG_BENCH_COMPARE_SCORES_H

#include "bench/compare/bot_rows.h"

/* The row GAME/score, in which `slower` means worse. There is at least one score. */
cg_record *cg_score_row(const cg_bot_totals *totals, double threshold);

#endif
