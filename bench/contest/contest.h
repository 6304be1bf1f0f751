/* Compares two bots at a game with several players, and merges the shards of such a comparison. */
#ifndef CG_BENCH_CONTEST_CONTEST_H
#define CG_BENCH_CONTEST_CONTEST_H

#include "bench/compare/bot_runs.h"
#include "results/merge.h"

/* Plays until it knows, or the cases or the time have run out. Returns the `comparison` records,
 * some `match_game` records, for a shard its `deal` records, and last a `match` record. */
GPtrArray *cg_compare_at_contest(const cg_bot_runs *runs, GError **error);

/* Call before cg_results_finish. Replaces the shards of each such comparison by one result, and
 * adds a problem if one is missing, repeated or cut off. */
void cg_merge_matches(cg_results *results);

#endif
