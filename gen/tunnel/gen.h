/* The tunnel generator behind the common interface. */
#ifndef CG_GEN_TUNNEL_GEN_H
#define CG_GEN_TUNNEL_GEN_H

#include "gen/gen.h"

extern const cg_generator cg_tunnel_generator;

#endif
