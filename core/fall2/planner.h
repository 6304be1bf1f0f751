/* How our bot chooses its moves. It sees only what a bot is shown. */
#ifndef CG_CORE_FALL2_PLANNER_H
#define CG_CORE_FALL2_PLANNER_H

#include "core/fall2/solve.h"

/* The nodes for one turn's search for a line that touches no unsettled rule. */
enum { CG_FALL_TURN_BUDGET = 2500 };

typedef struct cg_fall_planner {
    cg_fall_position expected; /* its rocks are in the order shown, and none are yet to come */
    cg_fall_solution plan;
    int played; /* of the plan's moves */
} cg_fall_planner;

void cg_fall_planner_start(cg_fall_planner *planner, const cg_fall_grid *grid, unsigned unsettled);

/* It plans again whenever it is shown what it did not expect. Where it finds no line free of
 * unsettled rules it takes any win, and where it finds none it mends the route. */
cg_fall_move cg_fall_planner_move(cg_fall_planner *planner, const cg_fall_pieces *shown);

/* A whole game of our bot's. */
typedef struct cg_fall_proof {
    cg_fall_line line;
    cg_fall_events events;
    long most_nodes;  /* in one turn */
    bool rocks_crowd; /* a rock appeared in a room that had something in it */
} cg_fall_proof;

/* Whether it wins from here, on every turn with a plan that touches no unsettled rule. */
bool cg_fall_prove(const cg_fall_position *position, cg_fall_proof *proof);

#endif
