/* Exact percentiles of any number of turns, in memory that grows only with the distinct values. */
#ifndef CG_RESULTS_LATENCY_H
#define CG_RESULTS_LATENCY_H

#include "results/record.h"

typedef struct cg_latency {
    GHashTable *counts; /* microseconds -> turns */
    long turns;
    long worst_us, worst_index, worst_turn;
    char *worst_case;
    long limit_us; /* of the worst turn, which is the one nearest its own limit */
} cg_latency;

cg_latency cg_latency_new(void);
void cg_latency_clear(cg_latency *latency);

/* Counts a turn, numbered from 1, of that game. `us` is from 0 to G_MAXINT32. */
void cg_latency_add(cg_latency *latency, long us, const cg_game_result *game, long turn);

/* Adds all the turns of `other`. */
void cg_latency_merge(cg_latency *latency, const cg_latency *other);

/* Nearest-rank p50 and p99, max and where it was, and a histogram. It borrows `worst_case`. */
cg_latency_figures cg_latency_summarise(const cg_latency *latency);

/* Sorts the values, of which there is at least one. */
double cg_median(double *values, size_t count);

#endif
