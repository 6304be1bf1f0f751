/* The generator, and its mutations and simplifications of a maze. */
#ifndef CG_GEN_CHASE_EDIT_H
#define CG_GEN_CHASE_EDIT_H

#include "core/chase/maze.h"
#include "gen/gen.h"

/* Changes a wall or two, or moves a man. False if the maze is then not well formed. */
bool cg_maze_nudge(cg_maze *maze, cg_rng *rng);

cg_case *cg_chase_mutate(const cg_case *instance, cg_rng *rng);

extern const cg_shrinker cg_chase_shrinker;
extern const cg_generator cg_chase_generator;

#endif
