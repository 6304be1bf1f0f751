/* A cold game starts a new process. A warm one reuses a runtime that has started already, which is
 * faster but may behave differently. This compares the two, and stops playing warm if they differ.
 */
#ifndef CG_RUNNER_MATCH_TRUST_H
#define CG_RUNNER_MATCH_TRUST_H

#include "runner/match/evidence.h"

/* How a game may be played. A bot with no warm runtime, or one that has failed, is played cold. */
typedef enum cg_warmth {
    CG_COLD, /* in a new process */
    CG_WARM, /* warm once cold games have agreed, and a finding always comes from a cold one */
    CG_MOSTLY_WARM, /* the same, but for a fifth of the time cold, so that start-up is tried too */
    CG_WARM_UNCHECKED /* for a caller that confirms what it finds */
} cg_warmth;

/* `warn` gets the notes on this bot. */
cg_trust *cg_trust_new(const char *bot, void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2));
void cg_trust_free(cg_trust *trust);

/* Sets whether a warm loss with this verdict is left unconfirmed.  */
void cg_trust_skip_confirming(cg_trust *trust, const char *verdict, bool skips);

/* Why all games are now played cold, or NULL. */
const char *cg_trust_why_cold(const cg_trust *trust);

typedef enum cg_check_stage {
    CG_ONLY_PLAY,
    CG_COLD_TRIAL,
    CG_WARM_TRIAL,
    CG_CONFIRMING,
    CG_WARM_AGAIN
} cg_check_stage;

/* The warm and cold plays behind one match. */
typedef struct cg_warm_check {
    cg_warmth asked;
    bool warm; /* whether the next play is */
    cg_check_stage stage;
    cg_evidence evidence;     /* of the cold plays after a warm loss */
    const char *warm_verdict; /* of a trial in which the two plays differed, or NULL */
    cg_match *cold;           /* the last cold play */
} cg_warm_check;

/* `trust` is NULL for a bot that has no warm runtime. */
cg_warm_check cg_warm_check_begin(cg_trust *trust, cg_warmth asked);

/* Takes the match of the last play. Returns the one that counts, or NULL to have another play. */
cg_match *cg_warm_check_take(cg_warm_check *check, cg_trust *trust, cg_match *match);

void cg_warm_check_clear(cg_warm_check *check);

#endif
