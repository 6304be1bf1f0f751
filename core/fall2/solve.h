/* Solves any position exactly, or gives up.
 *
 * The generators keep a case only if our bot wins it within its budget. A change to which line is
 * found, or to how nodes are counted, would therefore change what a seed generates. */
#ifndef CG_CORE_FALL2_SOLVE_H
#define CG_CORE_FALL2_SOLVE_H

#include "core/fall2/search.h"

/* In nodes. A node is one turn of one line. */
enum { CG_FALL_BUDGET = 200000 };

typedef enum cg_fall_outlook { CG_FALL_UNKNOWN, CG_FALL_LOST, CG_FALL_WINNABLE } cg_fall_outlook;

typedef struct cg_fall_solution {
    cg_fall_outlook outlook;
    long nodes;
    cg_fall_line line; /* of 0 turns, unless it is winnable */
} cg_fall_solution;

/* Knows the rocks that are yet to come. The line has none of the `forbidden` events. */
void cg_fall_solve(const cg_fall_position *position, unsigned forbidden, long budget,
                   cg_fall_solution *solution);

#endif
