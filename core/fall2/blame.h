/* Finds out whose fault a lost game is, from what the bot was shown on each turn. */
#ifndef CG_CORE_FALL2_BLAME_H
#define CG_CORE_FALL2_BLAME_H

#include "core/fall2/case.h"

typedef enum cg_fall_cause {
    CG_FALL_OWN,       /* an answer gave up a position that was winnable against the rocks shown */
    CG_FALL_AMBUSH,    /* a new rock did that */
    CG_FALL_UNDECIDED, /* the solver cannot tell these two apart */
    CG_FALL_HOPELESS,  /* no position was winnable */
    CG_FALL_UNSETTLED /* it is the bot's own as we play, and not with another outcome of an event */
} cg_fall_cause;

typedef struct cg_fall_blame {
    cg_fall_cause cause;
    int turn;            /* of the answer or the new rock; 0 if it is not known */
    cg_fall_move better; /* for that answer */
    cg_spot rock;        /* of an ambush */
    unsigned event;      /* the unsettled one */
} cg_fall_blame;

typedef struct cg_fall_history {
    const cg_fall *fall;
    int turns;    /* the last is the one that lost */
    bool forfeit; /* that turn has no move */
    cg_fall_move moves[CG_FALL_TURNS];
} cg_fall_history;

/* `budget` is for each of the positions that it solves. */
cg_fall_blame cg_fall_find_blame(const cg_fall_history *history, long budget);

#endif
