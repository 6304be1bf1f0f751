#include "core/fall2/routes.h"

#include <string.h>

/* Fills in where a piece may go from the spot, for each number of clockwise rotations. Returns how
 * many there are. */
static int ways_on(const cg_fall_grid *grid, cg_spot spot, cg_spot ways[4]) {
    int room = CG_SPOT_ROOM(spot), type = grid->types[room];
    int count = cg_fall_is_movable(grid, room) ? cg_fall_period(type) : 1;
    for (int quarters = 0; quarters < count; quarters++)
        ways[quarters] = cg_fall_onward(spot, cg_fall_rotated(type, quarters));
    return count;
}

void cg_fall_routes_start(cg_fall_routes *routes, const cg_fall_grid *grid) {
    routes->grid = grid;
    memset(routes->known, 0, sizeof routes->known);
}

static void add_way(cg_fall_prospect *here, const cg_fall_prospect *next, int cost) {
    /* Each room gains him a turn. */
    int spare_turns = cost + (next->spare_turns ? next->spare_turns - 1 : 0);
    cg_fall_set_join(&here->rooms, &next->rooms);
    if (next->rotations == CG_NO_ROUTE)
        return;
    if (spare_turns < here->spare_turns)
        here->spare_turns = spare_turns;
    if (cost + next->rotations < here->rotations)
        here->rotations = cost + next->rotations;
}

const cg_fall_prospect *cg_fall_prospect_of(cg_fall_routes *routes, cg_spot spot) {
    cg_fall_prospect *here = &routes->prospects[spot];
    if (routes->known[spot])
        return here;
    routes->known[spot] = true;
    *here = (cg_fall_prospect){.spare_turns = CG_NO_ROUTE, .rotations = CG_NO_ROUTE};
    cg_spot ways[4];
    int count = ways_on(routes->grid, spot, ways);
    cg_fall_set_put(&here->rooms, CG_SPOT_ROOM(spot), count > 1);
    for (int quarters = 0; quarters < count; quarters++) {
        if (ways[quarters])
            add_way(here, cg_fall_prospect_of(routes, ways[quarters]), cg_fall_cost(quarters));
    }
    if (CG_SPOT_ROOM(spot) == routes->grid->exit && ways[0])
        here->spare_turns = here->rotations = 0;
    return here;
}

/* Where rocks may be on one turn. */
typedef struct spread {
    uint16_t rocks[CG_FALL_SPOTS];
    cg_spot spots[CG_FALL_SPOTS]; /* those that have any */
    int count;
} spread;

static void spread_to(spread *to, cg_spot spot, unsigned rocks) {
    if (!spot)
        return;
    if (!to->rocks[spot])
        to->spots[to->count++] = spot;
    to->rocks[spot] |= (uint16_t)rocks;
}

/* Leaves `now` empty. */
static void spread_onward(const cg_fall_grid *grid, spread *now, spread *next) {
    while (now->count) {
        cg_spot spot = now->spots[--now->count], ways[4] = {0};
        for (int way = ways_on(grid, spot, ways); way--;)
            spread_to(next, ways[way], now->rocks[spot]);
        now->rocks[spot] = 0;
    }
}

static unsigned rocks_beside(const cg_fall_grid *grid, const spread *now, unsigned rocks) {
    unsigned found = 0;
    for (int i = 0; i < now->count; i++) {
        int room = CG_SPOT_ROOM(now->spots[i]);
        const uint16_t *sides = &now->rocks[CG_SPOT(room, 0)];
        unsigned here = sides[CG_FROM_TOP] | sides[CG_FROM_LEFT] | sides[CG_FROM_RIGHT];
        if (here & rocks && cg_fall_is_inside(grid, cg_fall_place(room)))
            found |= here;
    }
    return found;
}

unsigned cg_fall_may_meet(const cg_fall_position *position, unsigned rocks) {
    spread both[2] = {0};
    unsigned found = rocks;
    bool more_come = true;
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++)
        spread_to(&both[0], position->pieces.rocks[rock], 1U << rock);
    for (int step = 0; step < CG_FALL_TURNS && (more_come || both[step & 1].count); step++) {
        spread *now = &both[step & 1], *next = &both[~step & 1];
        found |= rocks_beside(&position->grid, now, rocks);
        spread_onward(&position->grid, now, next);
        more_come = false;
        for (int rock = 0; rock < CG_FALL_ROCKS; rock++) {
            int wait = position->arrivals[rock].turn - (position->turn + step + 1);
            more_come = more_come || wait > 0;
            if (!wait)
                spread_to(next, position->arrivals[rock].spot, 1U << rock);
        }
    }
    return found;
}
