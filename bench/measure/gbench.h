/* Runs any Google Benchmark program and reads what it measured. */
#ifndef CG_BENCH_MEASURE_GBENCH_H
#define CG_BENCH_MEASURE_GBENCH_H

#include "base/error.h"

/* What one run of one benchmark measured. Times are for one iteration. */
typedef struct cg_gbench_result {
    char *name;
    char *skipped; /* why it skipped itself, or NULL; the rest is then unused */
    bool is_mean;  /* of its repetitions; `iterations` then counts those */
    double cpu_ns, real_ns;
    double limit_ns; /* the counter of that name, or 0 */
    long iterations;
} cg_gbench_result;

void cg_gbench_result_free(cg_gbench_result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_gbench_result, cg_gbench_result_free)

/* Reads Google Benchmark's JSON into an array of cg_gbench_result. A benchmark that failed is an
 * error. */
GPtrArray *cg_gbench_parse(const char *name, const char *text, size_t size, GError **error);

/* The library adds a benchmark's settings to its name. These read them from there. */

/* "cpu", "real" or "manual". */
const char *cg_gbench_clock(const char *name);
/* The number after "/SETTING:", or else `fallback`. */
long cg_gbench_setting(const char *name, const char *setting, long fallback);

/* The time of an iteration on the benchmark's own clock. */
double cg_gbench_ns(const cg_gbench_result *result);

enum { CG_GBENCH_TIMEOUT_SECONDS = 40 };

/* The names of the benchmarks that match `filter`, which may be NULL. There may be none. Two of
 * one name are an error, since neither can be run without the other. */
char **cg_gbench_list(const char *program, const char *filter, double timeout, GError **error);

typedef struct cg_gbench_request {
    const char *const *command; /* the program, after any wrapper */
    const char *name;           /* exactly */
    double seconds;             /* the least time to measure for */
    double timeout;             /* seconds, after which it is taken to hang */
    bool cold;                  /* it is not called once before it is measured */
    bool fixed_addresses;
} cg_gbench_request;

/* Returns the last repetition, or their mean if the benchmark reports nothing else. */
cg_gbench_result *cg_gbench_run(cg_gbench_request request, GError **error);

/* The path of one of cgrig's own benchmark programs. */
char *cg_gbench_own(const char *name, GError **error);

/* Sets `*count` to the instructions of one iteration, inside the timed loop. Pauses are left out,
 * unless the benchmark has several threads. Returns the run, which may have been skipped. */
cg_gbench_result *cg_count_instructions(const char *program, const char *name, double timeout,
                                        double *count, GError **error);

#endif
