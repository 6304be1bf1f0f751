/* Turns measurements of two sides into `comparison` records. */
#ifndef CG_BENCH_COMPARE_PAIRS_H
#define CG_BENCH_COMPARE_PAIRS_H

#include "bench/compare/stats.h"

/* The chance that a whole run's intervals are not all right. */
#define CG_RUN_RISK 0.01

/* A `comparison` record for an estimate of log(new / base). `amounts` are the two sides' own. */
cg_record *cg_comparison_record(const char *name, const char *unit, const double amounts[2],
                                cg_estimate change, double threshold);

/* Says in each of these `comparison` records what was compared. Returns them, or NULL for NULL. */
GPtrArray *cg_name_sides(GPtrArray *rows, const char *base, const char *new);

/* Paired measurements of two sides. */
typedef struct cg_pairs {
    GArray *sides[2], *log_ratios;
} cg_pairs;

cg_pairs cg_pairs_new(void);
void cg_pairs_add(cg_pairs *pairs, const double ns[2]);
/* A `comparison` record of their medians. There is at least one pair. */
cg_record *cg_pairs_record(const cg_pairs *pairs, const char *name, double risk, double threshold);
void cg_pairs_clear(cg_pairs *pairs);

#endif
