/* Makes a puzzle's cases with its generator, and holds them against its validator and its
 * reference. */
#ifndef CG_PUZZLE_OWN_MAKING_H
#define CG_PUZZLE_OWN_MAKING_H

#include "puzzle/own/case.h"
#include "puzzle/own/puzzle.h"

/* What the generator prints, with the reference's output as the expected one for an in/out puzzle.
 */
cg_case *cg_own_generate(cg_own_puzzle *puzzle, cg_rng *rng, int size, GError **error);

/* A copy that is ready to play. The validator has accepted it, or the error is CG_ERROR_INVALID. An
 * in/out test has the reference's output if it had none, and also if `name` shows that cgrig made
 * its output: the reference may have been mended since. */
cg_case *cg_own_complete(const cg_case *instance, const char *name, GError **error);

/* The reference's game on the case, with no limit that matters. It lasts until the next call, and
 * has no verdict if the game broke. The puzzle must have a reference. */
const cg_match *cg_own_reference_game(const cg_case *instance, GError **error);

/* Sets `*fair` to whether the reference wins a generated case, or there is none to say. It is an
 * error if the validator refuses the case, or the reference fails in another way than by the rules.
 */
bool cg_own_is_fair(const cg_case *instance, bool *fair, GError **error);

/* Starts a game and plays nothing. CG_ERROR_INVALID says that the game refuses the case. */
bool cg_own_try_start(const cg_case *instance, const char *name, GError **error);

#endif
