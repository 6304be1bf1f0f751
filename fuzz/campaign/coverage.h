/* Turns the counts of a program that clang built for coverage into pages and a record, with
 * llvm-cov. */
#ifndef CG_FUZZ_CAMPAIGN_COVERAGE_H
#define CG_FUZZ_CAMPAIGN_COVERAGE_H

#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/engine.h"

/* What clang needs for that. The counts go straight into a mapped file, so a program that crashes
 * or is killed loses none. */
#define CG_COVERAGE_FLAGS                                                                          \
    "-fprofile-instr-generate -fcoverage-mapping -mllvm -runtime-counter-relocation"

typedef struct cg_coverage_plan {
    const char *program;
    const char *scratch; /* a folder whose "raw" holds the counts */
    const char *pages;   /* the folder that gets them */
    /* The rest may be NULL. */
    const char *target;
    const char *clang_version; /* the major one that built the program, if not this machine's */
    const char *source_folder; /* that the program's relative paths start from */
    const char *ignored;       /* a regular expression for the files to leave out */
    const char *shown_as;      /* the name to give to a program's only source */
} cg_coverage_plan;

/* The setting that makes a program leave its counts where a plan with this `scratch` has them. */
char *cg_coverage_setting(const cg_plain_folder *folder);

/* Returns a `source_coverage` record. Without a `target` it is of cgrig's own code, and has the
 * figures of core/ in place of the lines that were not reached. */
cg_record *cg_report_coverage(const cg_coverage_plan *plan, GError **error);

#endif
