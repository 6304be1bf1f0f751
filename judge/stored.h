/* Completes the replays of games that were read from saved results. */
#ifndef CG_JUDGE_STORED_H
#define CG_JUDGE_STORED_H

#include "results/merge.h"

/* A record that lacks its inputs, frames or mistake, as those of format 1 may, gets them by playing
 * its answers on its case. */
void cg_load_replay(cg_record *record);

/* The same for each game that finished results may show. */
void cg_load_replays(const cg_results *results);

#endif
