/* Measures a range of commits, or searches it for the one that brought a slowdown in. */
#ifndef CG_BENCH_HISTORY_HISTORY_H
#define CG_BENCH_HISTORY_HISTORY_H

#include "bench/compare/bot_runs.h"
#include "bench/revisions/builder.h"

/* What is measured at each commit: a benchmark program, or a bot. It starts as all zeroes. */
typedef struct cg_subject {
    /* Returns `comparison` records. With a NULL `base` each is "added". CG_ERROR_INVALID says that
     * the commit cannot be measured. */
    GPtrArray *(*compare)(const void *data, const cg_comparison_plan *how, const char *base,
                          const char *commit, GError **error);
    const void *data;
    char *key;          /* all that decides its results, the commits and the machine aside */
    char *toolchain;    /* may be NULL */
    const char *advice; /* how to measure more */
} cg_subject;

/* Each borrows its argument. The builder is open. */
void cg_subject_of_program(cg_subject *subject, const cg_builder *builder);
bool cg_subject_of_bot(cg_subject *subject, const cg_bot_runs *runs, GError **error);
void cg_subject_clear(cg_subject *subject);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_subject, cg_subject_clear)

typedef struct cg_history {
    const char *range;
    const cg_subject *subject;
    cg_comparison_plan comparison; /* for each pair of commits; its sink gets the records */
    const char *folder;            /* where measurements are stored, and found again */
} cg_history;

/* Compares each commit with the last one before it that builds, and puts out `history` records. */
bool cg_history_measure(const cg_history *history, GError **error);

/* Puts out one `bisect` record. */
bool cg_history_bisect(const cg_history *history, GError **error);

#endif
