#include "core/fall2/planner.h"

#include <string.h>

enum { LAST_RESORT_BUDGET = 20000 };

/* A bot is not told which rock is which. */
static cg_fall_pieces without_gaps(const cg_fall_pieces *pieces) {
    cg_fall_pieces packed = {.indy = pieces->indy};
    for (int rock = 0, count = 0; rock < CG_FALL_ROCKS; rock++) {
        if (pieces->rocks[rock])
            packed.rocks[count++] = pieces->rocks[rock];
    }
    return packed;
}

void cg_fall_planner_start(cg_fall_planner *planner, const cg_fall_grid *grid, unsigned unsettled) {
    planner->expected = (cg_fall_position){.grid = *grid, .turn = 1, .unsettled = unsettled};
    planner->plan.line.turns = planner->played = 0;
}

/* Says whether it has a plan that touches no unsettled rule, or else one from an earlier turn. */
static bool update_plan(cg_fall_planner *planner, const cg_fall_pieces *shown) {
    cg_fall_position *position = &planner->expected;
    cg_fall_pieces seen = without_gaps(shown), expected = without_gaps(&position->pieces);
    position->pieces = seen;
    if (planner->played < planner->plan.line.turns && memcmp(&seen, &expected, sizeof seen) == 0)
        return true;
    planner->played = 0;
    cg_fall_solve(position, position->unsettled, CG_FALL_TURN_BUDGET, &planner->plan);
    return planner->plan.line.turns > 0;
}

static cg_fall_move follow_plan(cg_fall_planner *planner) {
    cg_fall_move move = {.room = CG_FALL_WAIT};
    if (planner->played < planner->plan.line.turns)
        move = planner->plan.line.moves[planner->played++];
    cg_fall_play(&planner->expected, move, &(cg_fall_events){0});
    return move;
}

/* A rock that is yet to come may still destroy the one that would crush him. */
static void plan_one_move_of_the_route(cg_fall_planner *planner) {
    cg_fall_position alone = planner->expected;
    cg_fall_line *line = &planner->plan.line;
    alone.pieces = (cg_fall_pieces){.indy = alone.pieces.indy};
    cg_fall_solve(&alone, 0, CG_FALL_TURN_BUDGET, &planner->plan);
    line->turns = line->turns && line->moves[0].room != CG_FALL_WAIT &&
                  !cg_fall_refusal(&planner->expected, line->moves[0].room);
}

cg_fall_move cg_fall_planner_move(cg_fall_planner *planner, const cg_fall_pieces *shown) {
    if (!update_plan(planner, shown))
        cg_fall_solve(&planner->expected, 0, LAST_RESORT_BUDGET, &planner->plan);
    if (!planner->plan.line.turns)
        plan_one_move_of_the_route(planner);
    return follow_plan(planner);
}

static bool new_rock_crowds(const cg_fall_position *position) {
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++) {
        cg_fall_arrival arrival = position->arrivals[rock];
        if (arrival.turn == position->turn &&
            cg_fall_rocks_in(&position->pieces, CG_SPOT_ROOM(arrival.spot)) != 1U << rock)
            return true;
    }
    return false;
}

bool cg_fall_prove(const cg_fall_position *position, cg_fall_proof *proof) {
    cg_fall_position now = *position;
    cg_fall_planner planner;
    cg_fall_end end = CG_FALL_GOES_ON;
    cg_fall_planner_start(&planner, &now.grid, now.unsettled);
    *proof = (cg_fall_proof){0};
    while (end == CG_FALL_GOES_ON) {
        if (!update_plan(&planner, &now.pieces))
            return false;
        if (planner.plan.nodes > proof->most_nodes)
            proof->most_nodes = planner.plan.nodes;
        proof->rocks_crowd = proof->rocks_crowd || new_rock_crowds(&now);
        cg_fall_move move = proof->line.moves[proof->line.turns++] = follow_plan(&planner);
        end = cg_fall_play(&now, move, &proof->events);
    }
    return end == CG_FALL_WON;
}
