#include "judge/confirm.h"

void cg_replays_add(cg_replays *replays, const cg_player *player, const cg_match *match) {
    if (cg_evidence_add(&replays->evidence, player, match) && !replays->loss)
        replays->loss = match;
}

bool cg_confirm(cg_pool *pool, cg_match_request request, cg_enough enough, int at_once,
                cg_replays *replays, GError **error) {
    if (!replays->matches)
        replays->matches = g_ptr_array_new_with_free_func((GDestroyNotify)cg_match_free);
    request.seeks_loss = true;
    g_autofree cg_match_request *requests = g_new(cg_match_request, (gsize)at_once);
    for (int i = 0; i < at_once; i++)
        requests[i] = request;
    while (!cg_is_enough(&replays->evidence, enough)) {
        int plays = enough.plays ? MIN(at_once, enough.plays - replays->evidence.played) : at_once;
        GPtrArray *matches = cg_pool_play_all(pool, requests, plays, error);
        if (!matches)
            return false;
        for (guint i = 0; i < matches->len; i++)
            cg_replays_add(replays, request.player, matches->pdata[i]);
        g_ptr_array_extend_and_steal(replays->matches, matches);
    }
    return true;
}

void cg_replays_clear(cg_replays *replays) {
    g_clear_pointer(&replays->matches, g_ptr_array_unref);
}
