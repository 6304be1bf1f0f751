/* Plays a game whose rules are in a referee's process. */
#ifndef CG_PUZZLE_OWN_REFEREED_H
#define CG_PUZZLE_OWN_REFEREED_H

#include "core/game.h"

/* Fills in the functions of a puzzle's game. They run only in a host. */
void cg_make_refereed_game(cg_game *game);

#endif
