/* Tells a loss that is the bot's from one that its toolchain, its shell or its file's encoding
 * caused. */
#ifndef CG_RUNNER_MATCH_START_FAILURE_H
#define CG_RUNNER_MATCH_START_FAILURE_H

#include "runner/match/match.h"
#include "runner/match/player.h"

/* False, with an error, if the match shows that the bot did not get its chance. */
bool cg_bot_started(const cg_player *player, const cg_match *match, GError **error);

#endif
