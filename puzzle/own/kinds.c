#include "puzzle/own/kinds.h"

#include "puzzle/own/puzzle.h"

cg_game cg_game_of_kind(cg_game_kind kind, const char *name) {
    static const char *const of_tests[] = {CG_WRONG_ANSWER, NULL};
    static const char *const of_referees[] = {CG_LOST_VERDICT, NULL};
    static const char *const of_contests[] = {CG_DRAW, CG_DEFEAT, CG_DISQUALIFIED, NULL};
    /* A referee gives each turn's limit. These are the SDK's defaults. */
    return (cg_game){.name = name,
                     .kind = kind,
                     .rivals = kind == CG_CONTEST ? CG_MAX_SEATS - 1 : 0,
                     .sets_limits = kind != CG_IN_OUT,
                     .has_no_turns = kind == CG_IN_OUT,
                     .first_turn_ms = kind == CG_IN_OUT ? 5000 : 1000,
                     .later_turn_ms = 50,
                     .verdicts = kind == CG_IN_OUT    ? of_tests
                                 : kind == CG_CONTEST ? of_contests
                                                      : of_referees};
}

static const char *const names[] = {
    [CG_IN_OUT] = "in-out", [CG_REFEREED] = "referee", [CG_CONTEST] = "contest"};

const char *cg_kind_name(const cg_game *game) {
    return names[game->kind];
}

const cg_game *cg_recorded_game(const char *kind_name, const char *name,
                                bool lower_score_is_better) {
    static GHashTable *known;
    cg_game_kind kind = CG_IN_OUT;
    while (kind < CG_CONTEST && strcmp(kind_name, names[kind]) != 0)
        kind++;
    if (strcmp(kind_name, names[kind]) != 0)
        return NULL;
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *key = g_strdup_printf("%d%d%s", kind, lower_score_is_better, name);
    cg_game *game = g_hash_table_lookup(known, key);
    if (!game) {
        game = g_new(cg_game, 1);
        *game = cg_game_of_kind(kind, g_strdup(name));
        game->lower_score_is_better = lower_score_is_better;
        g_hash_table_insert(known, g_steal_pointer(&key), game);
    }
    return game;
}
