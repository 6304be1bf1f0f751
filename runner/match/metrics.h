/* The figures that a bot reports on standard error, in lines such as "[PDATA] depth = 7". */
#ifndef CG_RUNNER_MATCH_METRICS_H
#define CG_RUNNER_MATCH_METRICS_H

#include <glib.h>
#include <stdbool.h>

enum { CG_MOST_METRICS = 32, CG_METRIC_NAME_BYTES = 40 };

/* All the lines of one name in one game. */
typedef struct cg_metric_sum {
    char name[CG_METRIC_NAME_BYTES + 1];
    double sum;
    long lines;
    bool adds_up;    /* its tag ends in + */
    bool is_of_case; /* its tag is DATA or TDATA */
} cg_metric_sum;

static inline double cg_metric_value(const cg_metric_sum *metric) {
    return metric->adds_up ? metric->sum : metric->sum / (double)metric->lines;
}

/* It starts as all zeroes, but for `sums`, an array of cg_metric_sum. */
typedef struct cg_metric_reader {
    GArray *sums;
    bool is_in_line;
    bool has_left_some_out; /* as there were too many names; their lines stay in the text */
} cg_metric_reader;

/* Takes the lines with figures out of the next piece of standard error. Returns how many bytes at
 * the start of what is left are debug output. The rest may still become such a line, and is to
 * begin the next piece. */
size_t cg_take_metrics(cg_metric_reader *reader, GString *text, bool is_last);

#endif
