/* Holds an in/out puzzle's reference against the puzzle's own tests, before anything rests on it.
 */
#ifndef CG_PUZZLE_OWN_REFERENCE_H
#define CG_PUZZLE_OWN_REFERENCE_H

#include "puzzle/own/puzzle.h"

/* False, with an error, if it fails one. It is tried only once. */
bool cg_own_trust_reference(cg_own_puzzle *puzzle, GError **error);

#endif
