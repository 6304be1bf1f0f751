/* Decides from a stream of results whether one bot is stronger than another, as chess engines'
 * testers do: by generalised sequential probability ratio tests on normalised Elo (Van den Bergh).
 * It is pure. */
#ifndef CG_BENCH_CONTEST_SEQUENTIAL_H
#define CG_BENCH_CONTEST_SEQUENTIAL_H

#include "results/elo.h"
#include "results/record.h"

/* The log-likelihood ratio of the normalised Elo `elo1` against `elo0`. `games` is as for
 * cg_normalised_elo. */
double cg_log_likelihood_ratio(const GArray *counts, double games, double elo0, double elo1);

/* Two tests side by side: `least_elo` against 0, and its negative against 0. Each calls equal bots
 * different 1 time in 100, and misses that difference 5 times in 100. */
typedef struct cg_sequential_test {
    GArray *counts; /* cg_result_count */
    double games, least_elo;
    double ratios[2]; /* for stronger, and for weaker */
    bool has_accepted_zero[2];
    cg_change verdict; /* CG_UNSURE until it knows; CG_FASTER is stronger */
} cg_sequential_test;

cg_sequential_test cg_sequential_test_new(double games, double least_elo);
void cg_sequential_test_clear(cg_sequential_test *test);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_sequential_test, cg_sequential_test_clear)

/* Results are added in the order in which their cases were dealt, and not as their games end. */
void cg_sequential_test_add(cg_sequential_test *test, double result);

/* A 95% interval for the mean result, which holds whenever the test is stopped. */
cg_interval cg_sequential_interval(const cg_sequential_test *test);

/* About how many more results it needs, if they go on as they have. */
double cg_results_to_go(const cg_sequential_test *test);

#endif
