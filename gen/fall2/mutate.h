/* Mutations of a case of either episode, as cg_generator describes them. */
#ifndef CG_GEN_FALL2_MUTATE_H
#define CG_GEN_FALL2_MUTATE_H

#include "gen/gen.h"

cg_case *cg_fall_mutate(const cg_case *instance, cg_rng *rng);

#endif
