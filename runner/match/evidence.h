/* Whether a loss is real: counts the plays of one case, and says when they are enough.
 *
 * cg_confirm plays a case until then, and so does the pool for a loss on a warm runtime. */
#ifndef CG_RUNNER_MATCH_EVIDENCE_H
#define CG_RUNNER_MATCH_EVIDENCE_H

#include "runner/match/match.h"
#include "runner/match/player.h"

/* How often a case is played to show that a loss comes again, or that it no longer does. */
enum { CG_CONFIRMING_PLAYS = 10 };

/* What makes two losses the same; NULL if the match is no finding. One loss of each kind is
 * reported: that is the verdict, and for a crash its place. A shrink keeps the signature, which
 * also has the referee's reason. */
char *cg_loss_kind(const cg_player *player, const cg_match *match);
char *cg_loss_signature(const cg_player *player, const cg_match *match);

/* The plays are enough as soon as one of these is reached. A bound of 0 is none. */
typedef struct cg_enough {
    int plays;
    int losses; /* plays that gave the loss in question */
    int misses; /* plays that did not */
    gint64 us;  /* spent on the plays, once there are `least_plays` */
    int least_plays;
} cg_enough;

/* It starts as all zeroes, but for its signature. */
typedef struct cg_evidence {
    const char *signature; /* of the loss in question, or NULL for any finding */
    int played, lost;      /* `lost` counts every loss or fault, excused or not */
    int same;              /* losses that are the one in question */
    bool varies;           /* the bot's answers were not the same in all the plays */
    guint answers;         /* a hash of those in the last */
    gint64 spent_us;
} cg_evidence;

/* Returns whether the play gave the loss in question. `player` may be NULL if there is no
 * signature. */
bool cg_evidence_add(cg_evidence *evidence, const cg_player *player, const cg_match *match);

bool cg_is_enough(const cg_evidence *evidence, cg_enough enough);

/* Whether it is a crash with a sanitizer's report. `plain_failed` says that the site's build lost
 * the case too. */
bool cg_has_sanitizer_report(const cg_match *match, bool plain_failed);

#endif
