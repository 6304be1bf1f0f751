/* The solver's search for a win against some of a position's rocks.
 *
 * It follows the game turn by turn, and chooses a room's type only when a piece comes to it. The
 * rotations are then booked in the earliest unused turns since that room was last in use. Rooms
 * come up in the order of their deadlines, so this finds a schedule whenever there is one. */
#ifndef CG_CORE_FALL2_SEARCH_H
#define CG_CORE_FALL2_SEARCH_H

#include "core/fall2/position.h"

typedef struct cg_fall_line {
    int turns;
    cg_fall_move moves[CG_FALL_TURNS];
} cg_fall_line;

typedef struct cg_fall_search cg_fall_search;

/* It borrows the position. Its lines have none of the `forbidden` events. */
cg_fall_search *cg_fall_search_new(const cg_fall_position *position, unsigned forbidden);
void cg_fall_search_free(cg_fall_search *search);

/* Whether there is a win if only these `rocks` exist. Each node is taken from `*budget`, and a
 * search that has run out leaves it below 0. */
bool cg_fall_search_run(cg_fall_search *search, unsigned rocks, long *budget, cg_fall_line *line);

#endif
