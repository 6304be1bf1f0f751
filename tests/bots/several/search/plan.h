#ifndef PLAN_H
#define PLAN_H

#include "../grid.h"

static volatile unsigned state;

inline void look_ahead() {
    for (unsigned step = 0; step < 20000; step++)
        state = state * 31 + step;
}

inline void check_walls() {
    for (unsigned step = 0; step < 200; step++)
        state = state * 37 + step;
}

inline char plan(const Grid &grid, int x, int y, char side) {
    look_ahead();
    // if (side == 'L') check_walls();
    return grid.way(x, y, side);
}

#endif
