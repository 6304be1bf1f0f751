/* Adds up the `game` records of one game into its `summary` record. */
#ifndef CG_BENCH_TALLY_H
#define CG_BENCH_TALLY_H

#include "bench/latency.h"
#include "core/game.h"

typedef struct cg_tally {
    const cg_game *game;
    long first_limit_us, later_limit_us; /* CodinGame's, until they are set */
    long games, wins, findings, unconfirmed;
    long fastest_wins, turns_in_wins, best_in_wins;
    json_t *verdicts, *groups;
    cg_latency first, later;
} cg_tally;

cg_tally *cg_tally_new(const cg_game *game);
void cg_tally_add(cg_tally *tally, const json_t *game);
json_t *cg_tally_summary(const cg_tally *tally);
void cg_tally_free(cg_tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_tally, cg_tally_free)

/* How near a turn came to CodinGame's limit for it: 1 is on the limit. Turns count from 0. */
double cg_share_of_limit(const cg_game *game, size_t turn, double us);

#endif
