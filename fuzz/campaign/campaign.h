/* Shares a time budget out over fuzz targets, engines and jobs. */
#ifndef CG_FUZZ_CAMPAIGN_CAMPAIGN_H
#define CG_FUZZ_CAMPAIGN_CAMPAIGN_H

#include "fuzz/campaign/engine.h"
#include "results/sink.h"

typedef struct cg_campaign {
    const GPtrArray *targets, *engines;
    double seconds;
    int jobs;
    uint64_t seed;
    bool fail_fast;
    const char *folder;  /* holds corpus/TARGET and findings */
    const char *program; /* how to start cgrig, for replay commands */
    cg_sink sink; /* gets `finding` records, and a `fuzz` record for each target and engine */
} cg_campaign;

/* The absolute path of a target's corpus. */
char *cg_campaign_corpus(const cg_campaign *campaign, const cg_target *target);

/* Returns the number of distinct causes found, or -1 on an error. An engine that does not start,
 * runs nothing or ends without a reason is an error. */
int cg_campaign_run(const cg_campaign *campaign, GError **error);

/* Runs the campaign's inputs and those that ship with cgrig, writes llvm-cov's pages under the
 * campaign's folder, and returns a `source_coverage` record. */
cg_record *cg_measure_coverage(const cg_campaign *campaign, GError **error);

/* Removes the inputs that reach nothing of their own, and returns a `corpus` record. Files whose
 * names are not a SHA-1 are left alone. */
cg_record *cg_corpus_minimise(const char *corpus, const cg_target *target, GError **error);

#endif
