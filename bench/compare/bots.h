/* Plays two bots on the same cases, and compares their wins, turns and latency. */
#ifndef CG_BENCH_COMPARE_BOTS_H
#define CG_BENCH_COMPARE_BOTS_H

#include "results/record.h"
#include "runner/match/player.h"

typedef struct cg_bot_comparison cg_bot_comparison;

typedef struct cg_bots_plan {
    const cg_game *game;
    const cg_player *players[2]; /* the base and the new bot */
    const char *folder;          /* for the cases that only the new one loses */
    bool has_all_cases; /* they are the tests that matter, and no sample of generated ones */
    double threshold;
    /* Adds its commands to the record of a game by the bot of that side, on the current case. */
    void (*add_commands)(cg_record *game, int side, void *data);
    void *data;
} cg_bots_plan;

cg_bot_comparison *cg_bot_comparison_new(cg_bots_plan plan, GError **error);
void cg_bot_comparison_free(cg_bot_comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_bot_comparison, cg_bot_comparison_free)

bool cg_bot_comparison_play(cg_bot_comparison *comparison, const cg_case *instance, cg_rules rules,
                            const char *name, GError **error);

/* Call once, after the last case. Returns `comparison` and `game_pair` records, and last a `duel`
 * record. `advice` says how to get more games. It is an error if nothing could be compared. */
GPtrArray *cg_bot_comparison_finish(cg_bot_comparison *comparison, const char *advice,
                                    GError **error);

#endif
