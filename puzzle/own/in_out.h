/* Plays an in/out test: one input, and an output that is compared or checked. */
#ifndef CG_PUZZLE_OWN_IN_OUT_H
#define CG_PUZZLE_OWN_IN_OUT_H

#include "core/game.h"

/* Fills in the functions of a puzzle's game. They run only in a host. */
void cg_make_in_out_game(cg_game *game);

#endif
