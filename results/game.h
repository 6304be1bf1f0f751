/* Turns a match into a `game` record. */
#ifndef CG_RESULTS_GAME_H
#define CG_RESULTS_GAME_H

#include "results/record.h"
#include "runner/match/pool.h"

/* A lost game's record has its replay. */
cg_record *cg_game_record(const cg_match_request *request, const cg_match *match);

/* Adds the replay, if the record has none yet. */
void cg_game_add_replay(cg_record *record, const cg_match_request *request, const cg_match *match);

/* Adds the replay, with each turn's standard error even if there was none. */
void cg_game_add_trace(cg_record *record, const cg_match_request *request, const cg_match *match);

/* All the input of a bot that a signal killed, or whose player keeps it. */
char *cg_match_input(const cg_match_request *request, const cg_match *match);

/* Ranks the games of one run by how near its limit their first turn came, or any later one. It is
 * -1 if there is no such turn. */
double cg_worst_share(const cg_game_result *game, bool later);

/* The name for the rules of some games, which so far had the name `so_far` (NULL at first), and now
 * include `rules`. It is CG_BOTH_RULES once they differ. */
const char *cg_rules_of_games(const char *so_far, const cg_game *game, cg_rules rules);
#define CG_BOTH_RULES "both"

#endif
