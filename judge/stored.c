/* Completes the replays of games that were read from saved results. */
#include "judge/record.h"

#include "puzzle/registry.h"
#include "results/json.h"
#include "runner/match/transcript.h"

void cg_load_replay(cg_record *record) {
    cg_game_result *game = &record->game;
    if (game->replay.played)
        return;
    const char *text = cg_replay_read(record) || !game->game->parse ? NULL : game->replay.text;
    cg_error error;
    g_autoptr(cg_case) instance =
        text ? cg_case_parse(cg_any_game(game->game), text, strlen(text), &error) : NULL;
    bool rebuilds = instance && instance->game == game->game;
    cg_rules rules = game->rules ? MAX(cg_rules_named(game->game->rule_sets, game->rules), 0) : 0;
    if (rebuilds) {
        game->replay.played = cg_record_transcript(
            record, cg_transcribe(instance, rules, cg_transcript_answers(game->replay.played)));
        cg_add_solution(record, instance, rules);
    }
    game->why.loop = !cg_game_is_lost(game) || !game->replay.played->inputs->len
                         ? (cg_loop){0}
                         : cg_find_loop(game->replay.played);
    if (rebuilds && !cg_game_is_won(game))
        cg_find_mistake(record, instance, rules);
}

void cg_load_replays(const cg_results *results) {
    for (guint i = 0; i < results->losses->len; i++)
        cg_load_replay(cg_record_at(results->losses, i));
    for (GTreeNode *node = g_tree_node_first(results->slowest); node; node = g_tree_node_next(node))
        cg_load_replay(g_tree_node_value(node));
    for (guint i = 0; i < results->others->len; i++) {
        const cg_record *other = cg_record_at(results->others, i);
        for (int side = 0; other->type == CG_RECORD_PAIR && side < 2; side++)
            cg_load_replay(other->pair.games[side]);
        if (other->type == CG_RECORD_MATCH_GAME)
            cg_load_replay(other->match_game);
        if (other->type == CG_RECORD_STRESS && other->stress.slowest.game)
            cg_load_replay(other->stress.slowest.game);
    }
}
