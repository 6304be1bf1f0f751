/* Shares a time budget out over fuzz targets, engines and jobs. */
#ifndef CG_FUZZ_CAMPAIGN_CAMPAIGN_H
#define CG_FUZZ_CAMPAIGN_CAMPAIGN_H

#include "fuzz/campaign/target.h"

struct cg_campaign {
    const GPtrArray *targets;
    /* Bit i asks for engine i of cg_fuzz_build. With none, a target gets all that it can have. */
    unsigned engines;
    double seconds;
    int jobs;
    uint64_t seed;
    bool fail_fast;
    const char *folder;  /* holds corpus/TARGET and findings */
    const char *program; /* how to start cgrig, for replay commands */
    cg_sink sink;        /* gets the findings, and a `fuzz` record for each target and engine */
};

/* The absolute path of a target's own folder under one of the campaign's, such as "corpus". */
char *cg_campaign_folder(const cg_campaign *campaign, const char *part,
                         const cg_fuzz_target *target);

/* Builds the targets, and then fuzzes them. Returns the number of distinct causes found, or -1 on
 * an error. An engine that does not start, runs nothing or ends without a reason is an error. */
int cg_campaign_run(const cg_campaign *campaign, GError **error);

/* Removes the inputs that reach nothing of their own, and returns a `corpus` record. Files whose
 * names are not a SHA-1 are left alone. */
cg_record *cg_corpus_minimise(const cg_campaign *campaign, cg_fuzz_target *target, GError **error);

#endif
