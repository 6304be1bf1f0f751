/* The plain twins of the chase's distance, flee rule and solver: queues over an array of cells. */
#ifndef CG_CORE_CHASE_PLAIN_H
#define CG_CORE_CHASE_PLAIN_H

#include "core/chase/maze.h"

/* A ring of wall round the board spares every bounds check. */
enum { CG_GRID_SIDE = CG_SIDE + 2, CG_GRID_CELLS = CG_GRID_SIDE * CG_GRID_SIDE };

typedef struct cg_grid {
    bool open[CG_GRID_CELLS];
    int player, sus, k;
} cg_grid;

static inline int cg_grid_index(cg_point place) {
    return (place.y + 1) * CG_GRID_SIDE + place.x + 1;
}

cg_grid cg_grid_of(const cg_maze *maze);

/* As cg_chase_distance, cg_chase_flee and cg_chase_solve, with grid indices for cells. */
int cg_chase_distance_plain(const cg_grid *grid, int from, int to);
int cg_chase_flee_plain(const cg_grid *grid);
int cg_chase_solve_plain(const cg_grid *grid, cg_rules rules, int played, uint8_t *moves);

#endif
