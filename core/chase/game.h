/* The chase game behind the common interface. */
#ifndef CG_CORE_CHASE_GAME_H
#define CG_CORE_CHASE_GAME_H

#include "core/game.h"

extern const cg_game cg_chase_game;

#endif
