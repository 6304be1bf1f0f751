/* Compares two Google Benchmark programs, benchmark by benchmark. */
#ifndef CG_BENCH_COMPARE_PROGRAMS_H
#define CG_BENCH_COMPARE_PROGRAMS_H

#include "results/sink.h"

typedef struct cg_comparison_plan {
    const char *filter; /* may be NULL */
    const char *only;   /* one benchmark's exact name, or NULL */
    double threshold;   /* the smallest change that counts, such as 0.02 */
    double seconds;     /* for all the benchmarks together */
    double timeout;     /* seconds for one run of one benchmark */
    bool instructions;  /* count them under callgrind, and time nothing */
    /* For bots: the figures that decide the verdict, as "NAME:higher" or "NAME:lower". May be NULL.
     */
    char **metrics;
    long most_counted; /* for bots: of how many cases the instructions are counted; 0 is all */
    double least_elo;  /* for a contest: the smallest difference that counts, in normalised Elo */
    int jobs;          /* for a contest */
    cg_sink sink;
} cg_comparison_plan;

/* Returns an array of `comparison` records. With a NULL `base`, every benchmark is "added". */
GPtrArray *cg_compare_programs(const cg_comparison_plan *plan, const char *base, const char *new,
                               GError **error);

#endif
