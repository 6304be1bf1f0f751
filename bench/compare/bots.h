/* Plays two bots on the same cases, and compares their wins, scores, turns, figures and cost. */
#ifndef CG_BENCH_COMPARE_BOTS_H
#define CG_BENCH_COMPARE_BOTS_H

#include "bench/compare/programs.h"
#include "bench/revisions/sides.h"

typedef struct cg_bot_comparison cg_bot_comparison;

typedef struct cg_bots_plan {
    const cg_game *game;
    const cg_sides *sides;
    const char *folder;     /* for the cases that only the new one loses */
    bool has_all_cases;     /* they are the tests that matter, and no sample of generated ones */
    bool takes_silent_base; /* one that never answers is no error */
    const cg_comparison_plan *how;
    /* Adds its commands to the record of a game by the bot of that side, on the current case. */
    void (*add_commands)(cg_record *game, int side, void *data);
    void *data;
} cg_bots_plan;

cg_bot_comparison *cg_bot_comparison_new(cg_bots_plan plan, GError **error);
void cg_bot_comparison_free(cg_bot_comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_bot_comparison, cg_bot_comparison_free)

/* `place` names the case, and has the rules to play it under. */
bool cg_bot_comparison_play(cg_bot_comparison *comparison, const cg_case *instance,
                            const cg_turn_place *place, GError **error);

/* Call once, after the last case. Returns `comparison` and `game_pair` records, and last a `duel`
 * record. `advice` says how to get more games. CG_ERROR_INVALID says that nothing could be
 * compared. */
GPtrArray *cg_bot_comparison_finish(cg_bot_comparison *comparison, const char *advice,
                                    GError **error);

#endif
