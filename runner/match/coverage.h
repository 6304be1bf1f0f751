/* The counters in which a traced bot notes the blocks of its code that run. */
#ifndef CG_RUNNER_MATCH_COVERAGE_H
#define CG_RUNNER_MATCH_COVERAGE_H

#include "base/files.h"

#include <stdint.h>

/* It starts as all zeroes, and lasts as long as its process. */
typedef struct cg_counters {
    cg_memory_file file;
    uint64_t *words; /* eight counters to each; NULL until they are shared */
    char setting[64];
} cg_counters;

/* The "NAME=VALUE" by which a bot finds them, or NULL if they cannot be made. */
const char *cg_share_counters(cg_counters *counters);

/* Appends a cg_block_count for each counter that is not 0, and sets it back. */
void cg_collect_counters(const cg_counters *counters, GArray *blocks);

#endif
