/* Keeps a sample of any number of lost games, and of the contests that have a replay, in which each
 * kind of loss has its share. */
#ifndef CG_RESULTS_LOSSES_H
#define CG_RESULTS_LOSSES_H

#include "results/record.h"

enum { CG_LOSSES_KEPT = 200, CG_LOSSES_NAMED = 10000 };

/* A kind is one verdict of one bot at one game, excused or not. */
typedef struct cg_losses {
    GPtrArray *kinds; /* for each, an array of its first records */
    GPtrArray *named; /* a cg_loss_in_brief for the first losses that are not kept */
    long count;       /* kept or not */
    int kept;
} cg_losses;

cg_losses cg_losses_new(void);
void cg_losses_clear(cg_losses *losses);
void cg_losses_add(cg_losses *losses, cg_record *record);

/* A new `game` record that only says which game was lost, why, and how to replay it. */
cg_record *cg_loss_in_brief(const cg_game_result *game);

/* Findings come before the rest. Within each of the two, the kinds take turns. */
GPtrArray *cg_losses_list(const cg_losses *losses);

#endif
