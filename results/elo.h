/* Elo from observations, with an interval that holds whenever the games are stopped.
 *
 * An observation is a result from 0 to 1, such as the mean of a seed's games in all the seats.
 * These are pure functions of how often each result came. */
#ifndef CG_RESULTS_ELO_H
#define CG_RESULTS_ELO_H

#include "results/contest_parts.h"

typedef struct cg_result_count {
    double result, count;
} cg_result_count;

/* An array of cg_result_count. It starts with a count of 0 for each of 0, 1/steps, ... 1, or empty
 * if `steps` is 0. */
GArray *cg_result_counts_new(int steps);
void cg_result_counts_add(GArray *counts, double result);

/* Their number, and the results' mean and variance. As in fishtest, a count of 0 is taken as
 * CG_LEAST_COUNT. */
typedef struct cg_moments {
    double count, mean, variance;
} cg_moments;

#define CG_LEAST_COUNT 0.001

cg_moments cg_moments_of(const GArray *counts);

/* It is kept within CG_MOST_ELO either way, which stands for no bound. */
double cg_elo_of(double mean);

enum { CG_MOST_ELO = 1600 };

/* One unit of normalised Elo, in standard deviations of a game's result. */
#define CG_NORMALISED_UNIT (G_LN10 / 800)

/* `games` is how many an observation is worth: 2 for a pair. */
double cg_normalised_elo(const GArray *counts, double games);

typedef struct cg_interval {
    double low, high;
} cg_interval;

/* For the true mean. The chance that it ever misses, however often it is asked for, is at most
 * `risk`. */
cg_interval cg_interval_of_mean(const GArray *counts, double risk);

/* The two together. */
cg_elo cg_estimate_elo(const GArray *counts, double risk);

#endif
