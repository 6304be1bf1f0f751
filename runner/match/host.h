/* A host is the supervisor that plays a pool's games, one at a time, and holds their clocks. It has
 * a seat for each bot, and each seat has its own child, so no bot can take another's processes with
 * it. Nothing that cgrig itself does meanwhile is timed. */
#ifndef CG_RUNNER_MATCH_HOST_H
#define CG_RUNNER_MATCH_HOST_H

#include "core/game.h"

#include <glib.h>

/* A floating value that asks for one game. `players` has one value from cg_player_value for each
 * seat. With none, the game is only started. It is cut short after `most_turns`, unless that is 0.
 */
GVariant *cg_game_order(const cg_case *instance, cg_rules rules, int most_turns,
                        GVariant *const *players, size_t count);

/* A supervisor's body, whose data is the cg_game. It answers each order with an array of values
 * from cg_match_value: one for each seat, and at least one. */
void cg_host(int socket, const void *game);

#endif
