/* Lays out the walls of a maze, and puts the two men in it. */
#ifndef CG_GEN_CHASE_LAYOUT_H
#define CG_GEN_CHASE_LAYOUT_H

#include "core/chase/maze.h"
#include "gen/rng.h"

enum { CG_MAZE_AREA = CG_MAZE_SIDE * CG_MAZE_SIDE };

typedef enum cg_maze_style {
    CG_SCATTERED,
    CG_CORRIDORS,
    CG_LOOPS,
    CG_ROOMS,
    CG_MIXED
} cg_maze_style;

static inline void cg_maze_set_floor(cg_maze *maze, int cell, bool floor) {
    cg_cells *cells = &maze->floor[cg_colour(cell)];
    *cells = floor ? *cells | cg_bit(cell) : *cells & ~cg_bit(cell);
}

static inline int cg_maze_floor_count(const cg_maze *maze) {
    return __builtin_popcountll(maze->floor[0]) + __builtin_popcountll(maze->floor[1]);
}

static inline int cg_maze_random_cell(cg_rng *rng) {
    int index = cg_below(rng, CG_MAZE_AREA);
    return index + index / CG_MAZE_SIDE;
}

/* There must be one. */
int cg_maze_random_floor(const cg_maze *maze, cg_rng *rng);

/* Makes a rectangle of cells floor or wall. */
void cg_maze_fill(cg_maze *maze, cg_point corner, cg_point size, bool floor);

/* Replaces the walls with a layout in that style. Scattered walls start from an open board. */
void cg_maze_lay_out(cg_maze *maze, cg_maze_style style, cg_rng *rng);

/* Adds or removes walls at random until there are that many. */
void cg_maze_set_wall_count(cg_maze *maze, int walls, cg_rng *rng);

/* Puts the two on different floor cells, side by side or not. False if this draw did not do so. */
bool cg_maze_place_men(cg_maze *maze, bool side_by_side, cg_rng *rng);

/* The fewest turns to win under the rule set that needs fewer, or 0 unless both can be won. */
int cg_maze_fewest_turns(const cg_maze *maze);

typedef enum cg_maze_goal {
    CG_LONGEST, /* the fastest win is as long as the search can make it */
    CG_TRAP     /* every shortest-path chaser loses; for K = 1 only */
} cg_maze_goal;

/* Anneals a maze that can be won under both rule sets towards the goal, keeping its K, keeping
 * the two apart, and keeping `min_walls` to `max_walls` walls. False if no trap was found. */
bool cg_maze_harden(cg_maze *maze, cg_maze_goal goal, int min_walls, int max_walls, cg_rng *rng);

#endif
