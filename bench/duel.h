/* Plays two bots on the same cases, and compares their wins, turns and latency. */
#ifndef CG_BENCH_DUEL_H
#define CG_BENCH_DUEL_H

#include "base/json.h"
#include "runner/match.h"

typedef struct cg_duel cg_duel;

/* `players` are the base and the new one. Cases that only the new one loses are saved in `folder`.
 */
cg_duel *cg_duel_new(const cg_game *game, cg_rules rules, const cg_player *const players[2],
                     const char *folder, GError **error);
void cg_duel_free(cg_duel *duel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_duel, cg_duel_free)

bool cg_duel_play(cg_duel *duel, const cg_case *of, const char *name, GError **error);

/* An array of `comparison` records, and last a `duel` record. An error if neither bot won a game.
 */
json_t *cg_duel_records(const cg_duel *duel, double threshold, GError **error);

#endif
