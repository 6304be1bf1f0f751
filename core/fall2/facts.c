#include "core/fall2/facts.h"

#include "core/alloc.h"
#include "core/fall2/routes.h"

enum { FEW_ROCKS = 3, FAR_AHEAD_TURNS = 4 };

#define COMMON_FEATURES                                                                            \
    "no rocks", "1 to 3 rocks", "4 to 10 rocks", "a dead end", "a half turn",                      \
        "a rotation 3 turns ahead", "a rock to stop", "a rock that competes with the route"

const char *const cg_fall2_features[] = {COMMON_FEATURES, NULL};
const char *const cg_fall3_features[] = {COMMON_FEATURES, "a rock that only a rock stops", NULL};

bool cg_fall_is_at_edge(const cg_fall_grid *grid, cg_spot spot) {
    cg_point at = cg_fall_place(CG_SPOT_ROOM(spot));
    if (CG_SPOT_FROM(spot) == CG_FROM_TOP)
        return at.y == 0;
    return at.x == (CG_SPOT_FROM(spot) == CG_FROM_LEFT ? 0 : grid->width - 1);
}

static const char *why_unusual(const cg_fall *fall) {
    if (CG_SPOT_FROM(fall->start) != CG_FROM_TOP)
        return "Indy starts from a side";
    if (!cg_fall_is_at_edge(&fall->grid, fall->start))
        return "Indy starts below row 0";
    for (int rock = 0; rock < fall->rock_count; rock++) {
        if (!cg_fall_is_at_edge(&fall->grid, fall->arrivals[rock].spot))
            return "a rock does not come through the grid's edge";
    }
    return NULL;
}

static const char *slip_in(const cg_fall *fall) {
    if (!cg_fall_next(&fall->grid, fall->start))
        return "Indy's first room has no way on from his side";
    if (!fall->grid.types[fall->grid.exit])
        return "the exit room has no entrance";
    for (int rock = 0; rock < fall->rock_count; rock++) {
        if (!cg_fall_next(&fall->grid, fall->arrivals[rock].spot))
            return "a rock's first room has no way on from its side";
    }
    return NULL;
}

bool cg_fall_is_sound(const cg_fall *fall, cg_fall_proof *proof) {
    cg_fall_position opening = cg_fall_opening(fall);
    return !slip_in(fall) && cg_fall_prove(&opening, proof) && !proof->rocks_crowd;
}

bool cg_fall_is_fair(const cg_case *instance) {
    cg_fall_proof proof;
    return !why_unusual(cg_as_fall(instance)) && cg_fall_is_sound(cg_as_fall(instance), &proof);
}

/* Whether Indy could be sent from this spot through another room, and then get no farther. */
static bool branches_into_dead_end(cg_fall_routes *routes, cg_spot spot) {
    const cg_fall_grid *grid = routes->grid;
    int room = CG_SPOT_ROOM(spot);
    for (int quarters = 0; cg_fall_is_movable(grid, room) && quarters < 4; quarters++) {
        cg_spot branch = cg_fall_onward(spot, cg_fall_rotated(grid->types[room], quarters));
        if (cg_fall_next(grid, branch) &&
            cg_fall_prospect_of(routes, branch)->rotations == CG_NO_ROUTE)
            return true;
    }
    return false;
}

/* Fills in the rooms that Indy enters. */
static uint32_t route_features(cg_fall_position position, const cg_fall_line *line,
                               cg_fall_set *route) {
    cg_fall_grid first = position.grid;
    cg_fall_routes *routes = cg_alloc(sizeof *routes);
    uint32_t features = 0;
    cg_fall_routes_start(routes, &first);
    for (int turn = 0; turn < line->turns; turn++) {
        cg_fall_play(&position, line->moves[turn], &(cg_fall_events){0});
        cg_spot spot = position.pieces.indy;
        int room = CG_SPOT_ROOM(spot);
        cg_fall_set_put(route, room, true);
        if (branches_into_dead_end(routes, spot))
            features |= 1U << CG_FALL_DEAD_END;
        if (abs(position.grid.types[room] - first.types[room]) == 2)
            features |= 1U << CG_FALL_HALF_TURN;
        if (cg_fall_prospect_of(routes, spot)->spare_turns >= FAR_AHEAD_TURNS)
            features |= 1U << CG_FALL_FAR_AHEAD;
    }
    free(routes);
    return features;
}

/* A rock competes if it takes a turn from a route that is still being mended. */
static uint32_t rock_features(cg_fall_position position, const cg_fall_proof *proof,
                              const cg_fall_set *route) {
    uint32_t features = 0;
    for (int turn = 0; turn < proof->line.turns; turn++) {
        int room = proof->line.moves[turn].room;
        if (room != CG_FALL_WAIT && !cg_fall_set_has(route, room))
            features |= 1U << CG_FALL_ROCK_TO_STOP;
        else if (room != CG_FALL_WAIT && features)
            features |= 1U << CG_FALL_ROCK_COMPETES;
    }
    if (!proof->events.met)
        return features;
    cg_fall_solution if_rocks_go_on;
    position.reading = CG_ROCKS_MEET;
    cg_fall_solve(&position, 0, CG_FALL_TURN_BUDGET, &if_rocks_go_on);
    return features | (uint32_t)(if_rocks_go_on.outlook == CG_FALL_LOST) << CG_FALL_ROCK_NEEDS_ROCK;
}

cg_facts cg_fall_facts(const cg_case *instance) {
    const cg_fall *fall = cg_as_fall(instance);
    int group = CG_FALL_NO_ROCKS + (fall->rock_count > 0) + (fall->rock_count > FEW_ROCKS);
    cg_facts facts = {.features = 1U << group,
                      .group = instance->game->features[group],
                      .unusual = why_unusual(fall),
                      .warning = slip_in(fall)};
    cg_fall_position opening = cg_fall_opening(fall);
    cg_fall_proof proof;
    cg_fall_set route = {0};
    if (cg_fall_prove(&opening, &proof)) {
        facts.features |= route_features(opening, &proof.line, &route);
        facts.features |= rock_features(opening, &proof, &route);
    }
    return facts;
}
