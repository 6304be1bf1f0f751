/* Where pieces can go if rooms are rotated at will, which bounds the solver's search. */
#ifndef CG_CORE_FALL2_ROUTES_H
#define CG_CORE_FALL2_ROUTES_H

#include "core/fall2/position.h"
#include "core/fall2/set.h"

enum { CG_NO_ROUTE = 30000 };

/* What lies ahead of a piece that is about to enter a spot. Rocks are left out of account. */
typedef struct cg_fall_prospect {
    /* The unused turns that Indy needs to reach the exit, with the one on which he enters, and the
     * fewest rotations on any route there. Both are CG_NO_ROUTE if there is none. */
    int spare_turns, rotations;
    cg_fall_set rooms; /* the movable ones that the piece may come to, with this one */
} cg_fall_prospect;

typedef struct cg_fall_routes {
    const cg_fall_grid *grid;
    bool known[CG_FALL_SPOTS];
    cg_fall_prospect prospects[CG_FALL_SPOTS];
} cg_fall_routes;

/* Borrows the grid, which must not change. */
void cg_fall_routes_start(cg_fall_routes *routes, const cg_fall_grid *grid);

/* It is worked out when it is first asked for. `spot` may be 0, or off the grid. */
const cg_fall_prospect *cg_fall_prospect_of(cg_fall_routes *routes, cg_spot spot);

/* The `rocks`, and every other that may come to share a room with one of them. */
unsigned cg_fall_may_meet(const cg_fall_position *position, unsigned rocks);

#endif
