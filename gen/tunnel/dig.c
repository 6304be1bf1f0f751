#include "gen/tunnel/dig.h"

#include <stdlib.h>

uint8_t cg_room_for(cg_entrance from, cg_way way, cg_rng *rng) {
    uint8_t types[CG_ROOM_TYPES] = {0};
    int count = 0;
    for (int type = 0; type < CG_ROOM_TYPES; type++) {
        if (cg_tunnel_exit_side[type][from] == way)
            types[count++] = (uint8_t)type;
    }
    if (rng)
        return types[cg_below(rng, count)];
    /* The plainest room is type 3 going down, type 2 going across, and otherwise the last one. */
    return from == CG_FROM_TOP && way == CG_GO_DOWN ? 3 : types[0] == 2 ? 2 : types[count - 1];
}

/* The column in which the route leaves the row that Indy has entered. */
static int drop_column(const cg_tunnel *tunnel, cg_indy indy, cg_route_shape shape, cg_rng *rng) {
    int x = indy.at.x;
    int low = indy.from == CG_FROM_LEFT ? x : 0;
    int high = indy.from == CG_FROM_RIGHT ? x : tunnel->width - 1;
    switch (shape) {
    case CG_STRAIGHT:
        return x;
    case CG_WANDER:
        return cg_between(rng, x - 2 > low ? x - 2 : low, x + 2 < high ? x + 2 : high);
    case CG_SNAKE:
        return x - low > high - x ? low : high;
    default:
        return cg_between(rng, low, high);
    }
}

static bool place_pair(uint8_t *room, cg_entrance from, cg_way way, int pair) {
    for (int type = 0; pair >= 0 && type < CG_ROOM_TYPES; type++) {
        if (cg_tunnel_exit_side[type][from] == way && cg_tunnel_pair(type, from) == pair) {
            *room = (uint8_t)type;
            return true;
        }
    }
    return false;
}

bool cg_tunnel_dig(cg_tunnel *tunnel, cg_indy indy, cg_route_shape shape, int wanted, cg_rng *rng) {
    bool placed = false;
    while (indy.at.y < tunnel->height) {
        int drop = drop_column(tunnel, indy, shape, rng);
        for (cg_way way = CG_BLOCKED; way != CG_GO_DOWN; indy = cg_indy_go(indy, way)) {
            way = indy.at.x < drop ? CG_GO_RIGHT : indy.at.x > drop ? CG_GO_LEFT : CG_GO_DOWN;
            uint8_t *room = cg_tunnel_room(tunnel, indy.at);
            *room = cg_room_for(indy.from, way, rng);
            bool is_exit = way == CG_GO_DOWN && indy.at.y == tunnel->height - 1;
            if (!placed && !is_exit)
                placed = place_pair(room, indy.from, way, wanted);
        }
        tunnel->exit_x = drop;
    }
    return placed;
}

cg_case *cg_tunnel_with_pair(int type, cg_entrance from) {
    cg_way way = (cg_way)cg_tunnel_exit_side[type][from];
    cg_way lead_in = from == CG_FROM_TOP ? way : from == CG_FROM_LEFT ? CG_GO_RIGHT : CG_GO_LEFT;
    int width = 1 + (from != CG_FROM_TOP) + (way != CG_GO_DOWN);
    cg_tunnel *tunnel = cg_tunnel_new(width, 2);
    cg_indy indy = {.at = {.x = lead_in == CG_GO_LEFT ? width - 1 : 0}, .from = CG_FROM_TOP};
    tunnel->start = indy;
    if (from != CG_FROM_TOP) {
        *cg_tunnel_room(tunnel, indy.at) = cg_room_for(indy.from, lead_in, NULL);
        indy = cg_indy_go(indy, lead_in);
    }
    *cg_tunnel_room(tunnel, indy.at) = (uint8_t)type;
    for (indy = cg_indy_go(indy, way); indy.at.y < 2; indy = cg_indy_go(indy, CG_GO_DOWN))
        *cg_tunnel_room(tunnel, indy.at) = cg_room_for(indy.from, CG_GO_DOWN, NULL);
    return cg_tunnel_finish(tunnel);
}

cg_case *cg_tunnel_finish(cg_tunnel *tunnel) {
    cg_route to_the_end = cg_tunnel_route(cg_tunnel_rooms(tunnel), tunnel->start, -1);
    if (to_the_end.last.at.y == tunnel->height - 1)
        tunnel->exit_x = to_the_end.last.at.x;
    if (tunnel->exit_x < tunnel->width && cg_tunnel_find_route(tunnel))
        return &tunnel->head;
    free(tunnel);
    return NULL;
}
