/* A user's puzzle as a source of cases. */
#ifndef CG_PUZZLE_OWN_SOURCE_H
#define CG_PUZZLE_OWN_SOURCE_H

#include "puzzle/own/puzzle.h"

/* It borrows from the puzzle. */
cg_case_source cg_own_source(const cg_own_puzzle *puzzle);

#endif
