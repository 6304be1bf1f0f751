/* The chase generator behind the common interface. */
#ifndef CG_GEN_CHASE_GEN_H
#define CG_GEN_CHASE_GEN_H

#include "gen/gen.h"

extern const cg_generator cg_chase_generator;

#endif
