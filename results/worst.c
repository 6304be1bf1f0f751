/* Picks the games that the summaries' worst figures come from. */
#include "results/merge.h"

static bool has_turn(const cg_game_result *game, const cg_latency_figures *figures) {
    return g_strcmp0(game->case_name, figures->worst_case) == 0 && figures->worst_turn >= 1 &&
           figures->worst_turn <= game->latency_us->len &&
           g_array_index(game->latency_us, long, figures->worst_turn - 1) == figures->worst_us;
}

/* Whether one of a summary's worst figures comes from this game. */
static bool is_worst_in(const cg_summary *summary, const cg_game_result *game) {
    bool worst = has_turn(game, &summary->first_turn) || has_turn(game, &summary->later_turns);
    for (guint i = 0; summary->by_limits && i < summary->by_limits->len; i++) {
        const cg_limits_group *group = &g_array_index(summary->by_limits, cg_limits_group, i);
        worst = worst || has_turn(game, &group->first_turn) || has_turn(game, &group->later_turns);
    }
    return worst && summary->game == game->game;
}

GPtrArray *cg_worst_games(const cg_results *results, const GPtrArray *summaries) {
    GPtrArray *worst = cg_records_new();
    for (guint i = 0; i < summaries->len; i++) {
        const GPtrArray *bots = cg_record_at(summaries, i)->summary.bots;
        for (guint bot = 0; bot < bots->len; bot++) {
            for (GTreeNode *node = g_tree_node_first(results->slowest); node;
                 node = g_tree_node_next(node)) {
                cg_record *record = g_tree_node_value(node);
                if (is_worst_in(&cg_record_at(bots, bot)->summary, &record->game) &&
                    !g_ptr_array_find(worst, record, NULL))
                    g_ptr_array_add(worst, cg_record_ref(record));
            }
        }
    }
    return worst;
}
