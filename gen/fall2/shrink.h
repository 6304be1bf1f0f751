/* Simplifications of a case of either episode. */
#ifndef CG_GEN_FALL2_SHRINK_H
#define CG_GEN_FALL2_SHRINK_H

#include "gen/gen.h"

extern const cg_shrinker cg_fall_shrinker;

#endif
