#include "gen/fall2/layout.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_BRANCH = 6 };

static void scatter_decoys(cg_fall_draft *draft, cg_fall_layout layout, cg_rng *rng) {
    for (cg_point at = {0}; at.y < layout.height; at.y++) {
        for (at.x = 0; at.x < layout.width; at.x++) {
            int room = cg_fall_room(at);
            if (!cg_in_quarters(rng, layout.decoys))
                continue;
            int type = cg_between(rng, 1, CG_ROOM_TYPES - 1);
            cg_fall_draft_put(draft, room, type, cg_in_quarters(rng, layout.locks));
            draft->taken[room] = false;
        }
    }
}

static void dig_route(cg_fall_draft *draft, cg_fall_layout layout, cg_rng *rng) {
    cg_indy indy = {.at.x = cg_below(rng, layout.width)};
    if (layout.side_start) {
        indy.from = cg_one_in(rng, 2) ? CG_FROM_LEFT : CG_FROM_RIGHT;
        indy.at.x = indy.from == CG_FROM_LEFT ? 0 : layout.width - 1;
    }
    cg_tunnel *tunnel = cg_tunnel_new(layout.width, layout.height);
    cg_tunnel_dig(tunnel, indy, layout.shape, -1, rng);
    int exit = cg_fall_room((cg_point){.x = tunnel->exit_x, .y = layout.height - 1});
    draft->fall.grid.exit = draft->mended.exit = exit;
    draft->fall.start = CG_SPOT(cg_fall_room(indy.at), indy.from);
    for (cg_spot spot = draft->fall.start;; spot = cg_fall_next(&draft->mended, spot)) {
        int room = CG_SPOT_ROOM(spot);
        cg_fall_draft_put(draft, room, *cg_tunnel_room(tunnel, cg_fall_place(room)), true);
        draft->route.spots[draft->route.count++] = spot;
        if (room == exit)
            break;
    }
    free(tunnel);
}

static void dig_dead_end(cg_fall_draft *draft, cg_spot spot, int locks, cg_rng *rng) {
    for (int left = cg_between(rng, 1, LONGEST_BRANCH);
         cg_fall_draft_is_free(draft, CG_SPOT_ROOM(spot)); left--) {
        int type = 0;
        while (left && !cg_fall_way(type, spot))
            type = cg_between(rng, 1, CG_ROOM_TYPES - 1);
        cg_fall_draft_put(draft, CG_SPOT_ROOM(spot), type, cg_in_quarters(rng, locks));
        spot = cg_fall_onward(spot, type);
    }
}

/* Returns the clockwise rotations that send Indy into the branch, or 0 if none can be dug. */
static int dig_branch(cg_fall_draft *draft, cg_spot spot, int locks, cg_rng *rng) {
    int type = draft->mended.types[CG_SPOT_ROOM(spot)];
    for (int quarters = 1; quarters < cg_fall_period(type); quarters++) {
        cg_spot branch = cg_fall_onward(spot, cg_fall_rotated(type, quarters));
        if (cg_fall_draft_is_free(draft, CG_SPOT_ROOM(branch))) {
            dig_dead_end(draft, branch, locks, rng);
            return quarters;
        }
    }
    return 0;
}

/* The fewest rotations after which a room of this type leads from the spot to `next`. */
static int cost_to_mend(cg_spot spot, int type, cg_spot next) {
    int least = 2;
    for (int quarters = 0; quarters < 4; quarters++) {
        if (cg_fall_onward(spot, cg_fall_rotated(type, quarters)) == next &&
            cg_fall_cost(quarters) < least)
            least = cg_fall_cost(quarters);
    }
    return least;
}

/* Makes it a room that can need two rotations, if there is one that leads the same way. */
static bool retype_for_half_turn(cg_fall_draft *draft, cg_spot spot, cg_spot next) {
    for (int type = 0; type < CG_ROOM_TYPES; type++) {
        if (cg_fall_onward(spot, type) == next &&
            cost_to_mend(spot, cg_fall_rotated(type, 2), next) == 2) {
            cg_fall_draft_put(draft, CG_SPOT_ROOM(spot), type, false);
            return true;
        }
    }
    return false;
}

/* Each room of the route gains Indy a turn, and `spare` counts those that no rotation needs. */
static void break_route(cg_fall_draft *draft, cg_fall_layout layout, cg_rng *rng) {
    const cg_fall_path *route = &draft->route;
    int whole = layout.breaks_late ? cg_between(rng, route->count / 4, route->count / 2) : 0;
    for (int i = 1, spare = 1; i + 1 < route->count; i++, spare++) {
        cg_spot spot = route->spots[i];
        bool costly = layout.breaks_late && i > whole && spare >= 2 &&
                      retype_for_half_turn(draft, spot, route->spots[i + 1]);
        int room = CG_SPOT_ROOM(spot), type = draft->mended.types[room];
        int branch =
            cg_in_quarters(rng, layout.branches) ? dig_branch(draft, spot, layout.locks, rng) : 0;
        int quarters = costly ? 2 : branch && cg_one_in(rng, 2) ? branch : cg_between(rng, 1, 3);
        uint8_t broken = cg_fall_rotated(type, quarters);
        int cost = cost_to_mend(spot, broken, route->spots[i + 1]);
        bool breaks = i > whole && cost <= spare && (costly || cg_in_quarters(rng, layout.broken));
        if (breaks) {
            draft->fall.grid.types[room] = broken;
            spare -= cost;
        }
        draft->fall.grid.locked[room] = !breaks && !branch && cg_in_quarters(rng, layout.locks);
    }
}

bool cg_fall_lay_out(cg_fall_draft *draft, const cg_game *game, cg_fall_layout layout,
                     cg_rng *rng) {
    memset(draft, 0, sizeof *draft);
    cg_fall_clear(&draft->fall, game);
    draft->fall.grid.width = draft->mended.width = layout.width;
    draft->fall.grid.height = draft->mended.height = layout.height;
    scatter_decoys(draft, layout, rng);
    dig_route(draft, layout, rng);
    break_route(draft, layout, rng);
    return draft->route.count > 1;
}
