/* Plays a case again until it is known whether a loss is real, and how often it comes. */
#ifndef CG_JUDGE_CONFIRM_H
#define CG_JUDGE_CONFIRM_H

#include "runner/match/evidence.h"
#include "runner/match/pool.h"

/* It starts as all zeroes, but for the evidence's signature. */
typedef struct cg_replays {
    cg_evidence evidence;
    GPtrArray *matches;   /* those that cg_confirm played */
    const cg_match *loss; /* the first that gave the loss in question, or NULL */
} cg_replays;

/* Counts a play that the caller has made, and keeps borrowing it. */
void cg_replays_add(cg_replays *replays, const cg_player *player, const cg_match *match);

/* Plays on, `at_once` games side by side, until there is enough evidence. */
bool cg_confirm(cg_pool *pool, cg_match_request request, cg_enough enough, int at_once,
                cg_replays *replays, GError **error);

void cg_replays_clear(cg_replays *replays);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_replays, cg_replays_clear)

#endif
