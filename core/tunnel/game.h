/* The tunnel game behind the common interface. */
#ifndef CG_CORE_TUNNEL_GAME_H
#define CG_CORE_TUNNEL_GAME_H

#include "core/game.h"

extern const cg_game cg_tunnel_game;

#endif
