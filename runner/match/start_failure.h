/* Tells a loss that is the bot's from one that its toolchain, its shell or its file's encoding
 * caused. */
#ifndef CG_RUNNER_MATCH_START_FAILURE_H
#define CG_RUNNER_MATCH_START_FAILURE_H

#include "runner/match/match.h"
#include "runner/match/player.h"

/* False, with an error that names the cause, if the match must not be held against the bot. */
bool cg_bot_had_its_chance(const cg_player *player, const cg_match *match, GError **error);

#endif
