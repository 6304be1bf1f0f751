/* The generator, and its mutations and simplifications of a tunnel. */
#ifndef CG_GEN_TUNNEL_EDIT_H
#define CG_GEN_TUNNEL_EDIT_H

#include "gen/gen.h"

cg_case *cg_tunnel_mutate(const cg_case *instance, cg_rng *rng);

extern const cg_shrinker cg_tunnel_shrinker;
extern const cg_generator cg_tunnel_generator;

#endif
