/* Plays a case again until it is known whether a loss is real, and how often it comes. */
#ifndef CG_STRESS_CONFIRM_H
#define CG_STRESS_CONFIRM_H

#include "runner/match/pool.h"

/* What makes two losses the same. NULL if the match is no finding. A kind is the verdict, and for a
 * crash its place. A signature also tells apart the reasons that a referee gives. */
char *cg_loss_kind(const cg_player *player, const cg_match *match);
char *cg_loss_signature(const cg_player *player, const cg_match *match);

/* Playing ends as soon as one of the counts is reached. A count of 0 is no bound. */
typedef struct cg_confirmation {
    const char *signature; /* of the loss in question, or NULL for any finding */
    int most_plays, enough_losses, most_misses;
    int at_once;           /* plays side by side; 0 is 1 */
    double deadline;       /* unless it is 0, two losses are enough from then on */
    const cg_match *first; /* a play that counts as the first, or NULL */
} cg_confirmation;

typedef struct cg_replays {
    GPtrArray *matches;   /* those that were played here */
    int played, lost;     /* `lost` counts every verdict but a win */
    int same;             /* losses that are the one in question */
    const cg_match *loss; /* the first of those, or NULL */
} cg_replays;

/* `replays` starts as all zeroes, or goes on from an earlier call. */
bool cg_confirm(cg_pool *pool, cg_match_request request, cg_confirmation until, cg_replays *replays,
                GError **error);

void cg_replays_clear(cg_replays *replays);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_replays, cg_replays_clear)

#endif
