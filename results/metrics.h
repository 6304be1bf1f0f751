/* Adds up the figures that a bot reported in its games, and moves them to and from JSON. */
#ifndef CG_RESULTS_METRICS_H
#define CG_RESULTS_METRICS_H

#include "base/json.h"
#include "results/record.h"

/* A table that keeps the first CG_MOST_METRICS names that it meets. */
GTree *cg_metric_tally_new(void);
void cg_metric_tally_add(GTree *tally, const cg_game_result *game);
/* For a summary's `metrics`. */
GArray *cg_metric_tally_figures(GTree *tally, cg_record *summary);

void cg_write_game_metrics(const cg_game_result *game, json_t *object);
GArray *cg_read_game_metrics(const json_t *object, cg_record *game);
void cg_write_summary_metrics(const cg_summary *summary, json_t *object);

#endif
