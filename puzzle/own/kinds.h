/* What all users' puzzles of one kind have in common, which is all that a view needs of them. */
#ifndef CG_PUZZLE_OWN_KINDS_H
#define CG_PUZZLE_OWN_KINDS_H

#include "core/game.h"

/* A game that has its verdicts and its usual limits, and cannot be played. It borrows the name. */
cg_game cg_game_of_kind(cg_game_kind kind, const char *name);

/* How records name a kind: "in-out", "referee" or "contest", and NULL for a built-in game. */
const char *cg_kind_name(const cg_game *game);

/* Such a game for a record, which lasts until the program ends. NULL if the kind is unknown. */
const cg_game *cg_recorded_game(const char *kind, const char *name, bool lower_score_is_better);

#endif
