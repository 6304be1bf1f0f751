/* The plain twins: a referee written straight from the rules, and a search through every answer. */
#ifndef CG_CORE_FALL2_PLAIN_H
#define CG_CORE_FALL2_PLAIN_H

#include "core/fall2/case.h"
#include "core/fall2/solve.h"

typedef struct cg_plain_piece {
    int x, y;
    char side; /* 'T', 'L' or 'R'; 0 for a rock that is not on the grid */
} cg_plain_piece;

typedef struct cg_plain_fall {
    const cg_fall *fall;
    int turn;
    short rooms[CG_FALL_SIDE][CG_FALL_SIDE]; /* by row, as in the set-up */
    cg_plain_piece indy, rocks[CG_FALL_ROCKS];
} cg_plain_fall;

/* Borrows the case. */
cg_plain_fall cg_plain_fall_start(const cg_fall *fall);

/* Plays a turn. `direction` is 'L' or 'R' for that room, or 0 to wait. */
cg_fall_end cg_plain_fall_play(cg_plain_fall *game, cg_point room, char direction);

/* It is unknown if more than `most_positions` come up. */
cg_fall_outlook cg_plain_fall_solve(const cg_plain_fall *game, int most_positions);

#endif
