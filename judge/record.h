/* Turns a match into a `game` record, and explains a loss. */
#ifndef CG_JUDGE_RECORD_H
#define CG_JUDGE_RECORD_H

#include "results/merge.h"
#include "results/record.h"
#include "runner/match/pool.h"

/* A lost game's record has its replay, and what the match says of the loss. */
cg_record *cg_game_record(const cg_match_request *request, const cg_match *match);

/* An array of cg_metric for one of cg_metric_sum, or NULL if that is empty. */
GArray *cg_metrics_of(cg_record *owner, const GArray *sums);

/* The end of the bot's standard error, with its own path for that of the copy which was built. */
const char *cg_last_errors(cg_record *owner, const cg_match *match);

/* Adds the replay, if the record has none yet. */
void cg_game_add_replay(cg_record *record, const cg_match_request *request, const cg_match *match);

/* Adds the replay, with each turn's standard error even if there was none. */
void cg_game_add_trace(cg_record *record, const cg_match_request *request, const cg_match *match);

/* For a record with a replay: adds a way to win, and for a loss the answer to blame. This runs the
 * game's solver or the puzzle's reference, so it may take long, or fail. */
bool cg_explain(cg_record *record, const cg_case *instance, cg_rules rules, GError **error);

/* The part of that which takes only the solver, if the game has one. */
void cg_add_solution(cg_record *record, const cg_case *instance, cg_rules rules);

/* The loop at the end of a transcript, if there is one of at most 50 turns. */
cg_loop cg_find_loop(const cg_transcript *played);

/* Sets `mistake` in a lost game's record, whose `played` and `loop` are set. It stays unset if the
 * loss is excused, the game's solver does not win the case, or its `blame` names no turn. */
void cg_find_mistake(cg_record *record, const cg_case *instance, cg_rules rules);

/* A record that lacks its inputs, frames or mistake, as those of format 1 may, gets them by playing
 * its answers on its case. */
void cg_load_replay(cg_record *record);

/* The same for each game that finished results may show. */
void cg_load_replays(const cg_results *results);

#endif
