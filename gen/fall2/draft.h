/* A case that is being made or changed, with the route that it is meant to have. */
#ifndef CG_GEN_FALL2_DRAFT_H
#define CG_GEN_FALL2_DRAFT_H

#include "core/fall2/facts.h"
#include "gen/rng.h"

/* A piece's spots, one for each turn. */
typedef struct cg_fall_path {
    int count;
    cg_spot spots[CG_FALL_TURNS];
} cg_fall_path;

typedef struct cg_fall_draft {
    cg_fall fall;
    cg_fall_grid mended;       /* the case's grid, with each room as a piece goes through it */
    cg_fall_path route;        /* from his start to the exit */
    bool taken[CG_FALL_ROOMS]; /* the rooms that have a purpose, unlike decoys */
} cg_fall_draft;

/* The draft of a case, whose route is our bot's. False if that does not win it. */
bool cg_fall_draft_of(const cg_fall *fall, cg_fall_draft *draft);

/* Sets a room in both grids, and takes it. */
void cg_fall_draft_put(cg_fall_draft *draft, int room, int type, bool locked);

/* Whether the room is inside the grid, and not taken. */
bool cg_fall_draft_is_free(const cg_fall_draft *draft, int room);

/* The index in the route of that room, or -1. */
int cg_fall_route_index(const cg_fall_draft *draft, int room);

/* Where a rock rolls in the mended grid, until it is gone or has entered the route. */
void cg_fall_trace_rock(const cg_fall_draft *draft, cg_spot start, cg_fall_path *path);

static inline cg_way cg_fall_way(int type, cg_spot spot) {
    return (cg_way)cg_tunnel_exit_side[type][CG_SPOT_FROM(spot)];
}

/* Where a piece comes to that leaves the room that way. */
cg_spot cg_fall_spot_beyond(int room, cg_way way);

int cg_fall_random_room(const cg_fall_grid *grid, cg_rng *rng);

void cg_fall_drop_rock(cg_fall *fall, int rock);

/* Locks the start, the exit and the rocks' first rooms, and no room of type 0. Returns a copy to
 * free(), or NULL if Indy starts in the exit. */
cg_case *cg_fall_finish(cg_fall *fall);

/* `size.x` columns from `corner.x`, and `size.y` rows from `corner.y`. */
typedef struct cg_fall_cut {
    cg_point corner, size;
} cg_fall_cut;

/* The case without them, or NULL. A rock that came to the route still comes as long before or after
 * Indy as it did, where there is time for that. */
cg_case *cg_fall_cut_out(const cg_fall_draft *draft, cg_fall_cut cut);

/* These return false if they find no place, and the draft is then spoilt. It must have room for the
 * rocks. Nothing checks that the case can still be won. */

/* One that comes to the route when Indy does, or about then, unless a room is rotated. */
bool cg_fall_add_threat(cg_fall_draft *draft, cg_rng *rng);

/* Two: one whose rooms are all locked, and one that can be sent into it. */
bool cg_fall_add_pair(cg_fall_draft *draft, cg_rng *rng);

/* One that goes wherever the rooms lead. */
bool cg_fall_add_stray(cg_fall_draft *draft, cg_rng *rng);

#endif
