/* Lays out a grid with no rocks: a broken route, branches into dead ends, and decoys. */
#ifndef CG_GEN_FALL2_LAYOUT_H
#define CG_GEN_FALL2_LAYOUT_H

#include "gen/fall2/draft.h"
#include "gen/tunnel/dig.h"

/* The shares are in quarters, from 0 to 4. */
typedef struct cg_fall_layout {
    int width, height;
    cg_route_shape shape;
    bool side_start;
    int decoys, locks, branches, broken;
    /* The first part of the route is whole, and the rest needs the turns that this saves. */
    bool breaks_late;
} cg_fall_layout;

/* Indy has the turns to mend the route. False if it would have no turn. */
bool cg_fall_lay_out(cg_fall_draft *draft, const cg_game *game, cg_fall_layout layout, cg_rng *rng);

static inline bool cg_in_quarters(cg_rng *rng, int share) {
    return cg_below(rng, 4) < share;
}

#endif
