#include "verify/sanitized.h"

#include "judge/player.h"
#include "stress/loss.h"

bool cg_play_sanitized(cg_stress plan, const GArray *requests, cg_pool *pool, GError **error) {
    if (!requests->len)
        return true;
    cg_settings settings = *plan.settings;
    settings.sanitize = true;
    settings.warm = false;
    g_autoptr(cg_player) player =
        cg_make_player((cg_player_plan){.settings = &settings, .sink = plan.sink}, error);
    if (!player)
        return false;
    cg_replayer replayer = {.settings = &settings, .player = player};
    plan.settings = &settings;
    plan.player = player;
    plan.replayer = &replayer;
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < requests->len; i++) {
        cg_match_request request = g_array_index(requests, cg_match_request, i);
        request.player = player;
        g_auto(cg_replays) replays = {0};
        cg_enough enough = {
            .plays = CG_CONFIRMING_PLAYS, .losses = 1, .us = G_USEC_PER_SEC, .least_plays = 1};
        if (!cg_confirm(pool, request, enough, 1, &replays, error))
            return false;
        if (!replays.loss || !cg_has_sanitizer_report(replays.loss, false) ||
            !g_hash_table_add(reported, g_strdup(cg_case_checksum(request.instance).text)))
            continue;
        g_autoptr(cg_loss) loss = cg_loss_new(&request, replays.loss);
        cg_record *record = cg_loss_examine(loss, &plan, pool, error);
        if (!record || !cg_sink_put(plan.sink, record, error))
            return false;
    }
    return true;
}
