/* Climbs towards the case whose slowest turn is nearest its limit. */
#ifndef CG_STRESS_CLIMB_H
#define CG_STRESS_CLIMB_H

#include "runner/match/match.h"
#include "stress/search.h"

typedef struct cg_climb cg_climb;

/* An array of cg_given_case, which owns their cases. */
GArray *cg_given_cases_new(void);

/* What a climb needs of its search. */
typedef struct cg_climb_search {
    const cg_stress *plan;
    cg_pool *pool;
    cg_match_request request; /* for every play, but for its case, rules, warmth and turns */
    /* Returns the next ordinary case, and sets the rules to play it under. */
    cg_case *(*next_case)(void *data, cg_rules *rules, GError **error);
    cg_match_handler take_match; /* gets every game */
    void *data;
} cg_climb_search;

cg_climb *cg_climb_new(cg_climb_search search);
void cg_climb_free(cg_climb *climb);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_climb, cg_climb_free)

/* Copies a case that the climb may start from. It does not count as an ordinary one. */
void cg_climb_add_start(cg_climb *climb, const cg_case *instance, cg_rules rules);

/* Plays a few cases. */
bool cg_climb_step(cg_climb *climb, GError **error);

/* The highest share of its limit that a turn has taken so far. */
double cg_climb_height(const cg_climb *climb);

/* Times the slowest cases in new processes, and fills in the `slowest` of a `stress` record. With
 * `saves`, the slowest case is saved. */
bool cg_climb_finish(cg_climb *climb, cg_record *record, bool saves, GError **error);

/* Among the first turn alone, or the `later` ones. Each turn counts with its least time. */
cg_turn_time cg_least_time(const cg_game *game, cg_match *const *plays, int count, bool later);

/* Among all turns. Each counts with its median time. */
cg_turn_time cg_median_time(const cg_game *game, cg_match *const *plays, int count);

/* One turn of a play, counted from 0. */
cg_turn_time cg_time_of_turn(const cg_game *game, const cg_match *play, guint turn);

#endif
