/* The counters in which a traced bot notes the blocks of its code that run. A supervisor has one
 * set.
 */
#ifndef CG_RUNNER_MATCH_COVERAGE_H
#define CG_RUNNER_MATCH_COVERAGE_H

#include "runner/match/player.h"

/* A copy of `envp`. For a traced player, CGRIG_COUNTERS in it names the file of counters. */
char **cg_with_counters(const cg_player *player, char **envp);

/* Appends a cg_block_count for each counter that is not 0, and sets it back. */
void cg_collect_counters(GArray *blocks);

#endif
