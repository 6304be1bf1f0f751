/* Makes a finding of a lost game: shrinks its case, plays it again, and saves it. */
#ifndef CG_STRESS_LOSS_H
#define CG_STRESS_LOSS_H

#include "gen/gen.h"
#include "stress/search.h"

typedef struct cg_loss {
    cg_case *instance;
    cg_record *record;
    cg_lost_game game; /* borrows from the record */
    bool provisional;  /* it was played warm, or traced */
} cg_loss;

cg_loss *cg_loss_new(const cg_match_request *request, const cg_match *match);
void cg_loss_free(cg_loss *loss);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_loss, cg_loss_free)

/* Returns the `game` record of the smallest case found that gives the same verdict. The
 * record is of a cold game. */
cg_record *cg_loss_examine(cg_loss *found, const cg_stress *plan, cg_pool *pool, GError **error);

#endif
