/* What a referee says of the seats in a contest: their scores, and who was put out and why. */
#ifndef CG_PUZZLE_OWN_STANDINGS_H
#define CG_PUZZLE_OWN_STANDINGS_H

#include "core/game.h"

#include <glib.h>

typedef struct cg_standings {
    int players;
    double disqualified_score; /* NAN if no score means that */
    double scores[CG_MAX_SEATS];
    bool has_answered[CG_MAX_SEATS], is_named[CG_MAX_SEATS];
    char active[CG_MAX_SEATS +
                1]; /* from an SDK's host: '1' or '0' for each seat. It is otherwise empty */
    GString *reasons[CG_MAX_SEATS]; /* what was said of each seat since its last answer */
    const char *disqualifications[CG_MAX_SEATS];
} cg_standings;

/* The cause of a disqualification about which the referee said nothing. */
#define CG_NO_REASON                                                                               \
    "the referee gave it the score of a bot that was put out, and no reason. If that is an "       \
    "ordinary score in this game, set disqualified-score = none in its puzzle.ini"

cg_standings cg_standings_new(int players, double disqualified_score);
void cg_standings_clear(cg_standings *standings);

void cg_standings_note_answer(cg_standings *standings, int seat);

/* Each takes the body of a message. The first two return it as it is shown, with "seat 1" for "$1".
 */
char *cg_standings_hear(cg_standings *standings, const char *text);
char *cg_standings_hear_tooltips(cg_standings *standings, const char *pairs);
/* CGRIG_DISQUALIFIED has a seat and a reason, or nothing. From then on no score means that. False
 * if it is neither. */
bool cg_standings_hear_disqualification(cg_standings *standings, const char *body);

/* Fills in the ranking. False unless the body of SCORES has one line for each seat. */
bool cg_standings_rank(cg_standings *standings, const char *body, cg_step *step);

#endif
