#include "stress/confirm.h"

#include "puzzle/own/puzzle.h"
#include "runner/match/crash_place.h"
#include "runner/process/pause.h"

char *cg_loss_kind(const cg_player *player, const cg_match *match) {
    if (!match->outcome.verdict || !cg_match_is_finding(match))
        return NULL;
    g_autofree char *place = cg_crash_place(player, match);
    return g_strjoin("\n", match->outcome.verdict, place, NULL);
}

/* The numbers, quotations and plurals in a referee's message change with the case. */
char *cg_loss_signature(const cg_player *player, const cg_match *match) {
    if (!cg_match_ended_in(match, CG_LOST_VERDICT) || !cg_match_is_finding(match))
        return cg_loss_kind(player, match);
    g_autoptr(GRegex) varying =
        g_regex_new("\"[^\"]*\"|(?<!\\w)'[^']*'|-?\\d+|s\\b|[^A-Za-z]", G_REGEX_RAW, 0, NULL);
    const char *last_line = strrchr(match->cause->str, '\n');
    return g_regex_replace_literal(varying, last_line ? last_line : match->cause->str, -1, 0, "", 0,
                                   NULL);
}

static void count(cg_replays *replays, const char *wanted, const cg_player *player,
                  const cg_match *match) {
    g_autofree char *signature = cg_loss_signature(player, match);
    bool same = signature && (!wanted || strcmp(signature, wanted) == 0);
    replays->played++;
    replays->lost += !cg_match_ended_in(match, CG_WIN);
    replays->same += same;
    if (same && !replays->loss)
        replays->loss = match;
}

static bool reaches(int count, int bound) {
    return bound && count >= bound;
}

static bool is_known(const cg_replays *replays, cg_confirmation until) {
    return reaches(replays->played, until.most_plays) ||
           reaches(replays->same, until.enough_losses) ||
           reaches(replays->played - replays->same, until.most_misses) ||
           (until.deadline > 0 && replays->same >= 2 && cg_now() > until.deadline);
}

bool cg_confirm(cg_pool *pool, cg_match_request request, cg_confirmation until, cg_replays *replays,
                GError **error) {
    if (!replays->matches)
        replays->matches = g_ptr_array_new_with_free_func((GDestroyNotify)cg_match_free);
    if (until.first)
        count(replays, until.signature, request.player, until.first);
    int width = MAX(until.at_once, 1);
    request.seeks_loss = true;
    g_autofree cg_match_request *requests = g_new(cg_match_request, (gsize)width);
    for (int i = 0; i < width; i++)
        requests[i] = request;
    while (!is_known(replays, until)) {
        int plays = until.most_plays ? MIN(width, until.most_plays - replays->played) : width;
        GPtrArray *matches = cg_pool_play_all(pool, requests, plays, error);
        if (!matches)
            return false;
        for (guint i = 0; i < matches->len; i++)
            count(replays, until.signature, request.player, matches->pdata[i]);
        g_ptr_array_extend_and_steal(replays->matches, matches);
    }
    return true;
}

void cg_replays_clear(cg_replays *replays) {
    g_clear_pointer(&replays->matches, g_ptr_array_unref);
    *replays = (cg_replays){0};
}
