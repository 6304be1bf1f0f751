/* The generator of The Fall, Episode 3. */
#include "gen/fall2/gen.h"

static cg_case *stress_case(uint64_t index, cg_rng *rng) {
    return cg_fall_stress_case(&cg_fall3_generator, index, rng);
}

const cg_generator cg_fall3_generator = {
    .game = &cg_fall3_game, .stress_case = stress_case, CG_FALL_GENERATOR};
