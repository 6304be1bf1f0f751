/* Makes a finding of a lost game: shrinks its case, plays it again, and saves it. */
#ifndef CG_STRESS_LOSS_H
#define CG_STRESS_LOSS_H

#include "judge/confirm.h"
#include "stress/search.h"

/* In the name of a case on which a build with sanitizers crashed. It tells `verify` to use one too.
 */
#define CG_SANITIZER_LABEL "sanitizer"

typedef struct cg_loss {
    cg_case *instance;
    cg_record *record;
    cg_transcript *transcript;
    cg_lost_game game;      /* borrows from the transcript */
    char *kind, *signature; /* see runner/match/evidence.h */
    bool provisional;       /* it was played warm */
    bool is_quick;          /* the game took under a tenth of a second */

    /* cg_loss_measure sets these. */
    bool was_tried, needs_cold;
    bool by_chance;    /* the bot does not play the case the same way each time */
    double recurrence; /* the share of its replays that gave this loss */
} cg_loss;

/* The match is a finding. */
cg_loss *cg_loss_new(const cg_match_request *request, const cg_match *match);
void cg_loss_free(cg_loss *loss);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_loss, cg_loss_free)

/* Plays its case a few times more, unless that has been done, to see how often the loss comes. */
bool cg_loss_measure(cg_loss *loss, const cg_stress *plan, cg_pool *pool, GError **error);

/* After that: whether it comes often enough to be shrunk well. If not, look for another. */
bool cg_loss_is_steady(const cg_loss *loss);

/* Whether, of two of one kind, it is the one to report. A contest cannot be shrunk, so there that
 * is the one on an earlier turn. Otherwise it comes more often. */
bool cg_loss_is_better(const cg_loss *loss, const cg_loss *other);

/* The first of these cg_loss that is steady, or else the one that comes most often. */
cg_loss *cg_steadiest_loss(const GPtrArray *losses, const cg_stress *plan, cg_pool *pool,
                           GError **error);

/* Returns the `game` record of the smallest case found that gives the same loss. The record is of a
 * cold game. */
cg_record *cg_loss_examine(cg_loss *found, const cg_stress *plan, cg_pool *pool, GError **error);

#endif
