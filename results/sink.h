/* Where a long job sends each record as it is made, its progress and its warnings. */
#ifndef CG_RESULTS_SINK_H
#define CG_RESULTS_SINK_H

#include "base/error.h"
#include "results/record.h"

/* The functions borrow their arguments. */
typedef struct cg_sink {
    bool (*record)(cg_record *record, void *data, GError **error);
    void (*progress)(double fraction, const char *text);
    void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
    void (*problem)(const char *message); /* something was left undone */
    void *data;
} cg_sink;

/* Takes the record. */
bool cg_sink_put(cg_sink sink, cg_record *record, GError **error);

void cg_sink_problem(cg_sink sink, const char *format, ...) G_GNUC_PRINTF(2, 3);
void cg_sink_progress(cg_sink sink, double fraction, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
