#include "bench/profile/choice.h"

#include "bench/turns/probe.h"
#include <math.h>

typedef struct candidate {
    char *name;
    cg_recording *recording;
} candidate;

static void clear_candidate(void *data) {
    g_free(((candidate *)data)->name);
    g_free(((candidate *)data)->recording);
}

typedef struct search {
    const cg_profile_plan *plan;
    const cg_sides *sides;
    cg_pool *pool;
    GArray *candidates;
    guint longest; /* of the games, in turns */
    char *failure; /* how the last game with no turn to profile ended */
} search;

/* Of a turn that had no answer, only one that timed out has a profile. */
static bool record_case(const cg_listed_case *one, void *data, GError **error) {
    search *s = data;
    cg_match_request request = {.player = s->sides->players[CG_NEW],
                                .instance = one->instance,
                                .rules = one->rules,
                                .name = one->name,
                                .seeks_loss = true};
    s->plan->sink.progress(cg_cases_fraction(s->plan->cases, one->index), one->name);
    g_autoptr(cg_match) match = cg_pool_play(s->pool, request, error);
    if (!match)
        return false;
    g_autoptr(cg_recording) recording = cg_recording_of(one->instance->game, match);
    if (!cg_match_ended_in(match, CG_TIMEOUT))
        recording->count = cg_answered_turns(match);
    if (cg_match_ended_in(match, CG_CRASH) || cg_match_ended_in(match, CG_MEMORY))
        s->plan->sink.warn("note: %s ends in %s on turn %u, which has no profile", one->name,
                           match->outcome.verdict, match->turns->len);
    s->longest = MAX(s->longest, recording->count);
    if (recording->count < MAX(s->plan->turn, 1)) {
        g_free(s->failure);
        s->failure = g_strchomp(g_strdup_printf("%s\n%s", match->cause->str, match->errors->str));
        return true;
    }
    recording->count = s->plan->turn ? (guint)s->plan->turn : recording->count;
    g_array_append_vals(
        s->candidates,
        &(candidate){.name = g_strdup(one->name), .recording = g_steal_pointer(&recording)}, 1);
    return true;
}

static bool record_cases(search *s, GError **error) {
    g_autoptr(cg_pool) pool = s->pool = cg_pool_new(s->plan->cases->game, 1, NULL, NULL, error);
    if (!pool || !cg_cases_each(s->plan->cases, record_case, s, error))
        return false;
    if (s->plan->cases->unreadable)
        return cg_throw(error, "not every case could be read");
    if (s->candidates->len)
        return true;
    if (s->longest)
        return cg_throw(error, "there is no turn %ld to profile: the longest game has %u",
                        s->plan->turn, s->longest);
    return cg_throw(error, "%s answered no turn, so there is none to profile%s%s",
                    s->sides->players[CG_NEW]->name, s->failure ? ": " : "",
                    s->failure ? s->failure : "");
}

/* `readings` are the new bot's, and then the base's if there is one. Any rise beats all turns that
 * have none. */
static double weight_of(const search *s, const GPtrArray *readings, const cg_recording *recording,
                        guint turn) {
    double cost = (double)cg_cost_of(readings->pdata[0], turn);
    if (!s->plan->has_base)
        return s->plan->weighs_limits ? cost / MAX(recording->turns[turn].limit_ms, 1) : cost;
    double rise = cost - (double)cg_cost_of(readings->pdata[1], turn);
    return rise > 0 ? rise : -1 / MAX(cost, 1);
}

/* A small rise in Python would be lost in the noise of its times, so it is looked for in its
 * counts. */
static candidate *costliest(const search *s, GError **error) {
    const cg_player *bot = s->sides->players[CG_NEW];
    cg_probe_kind kind = cg_player_is_python(bot) && !s->plan->has_base ? CG_CALLS : CG_COUNTS;
    g_autoptr(cg_probe) new = cg_probe_new(bot, kind, error);
    g_autoptr(cg_probe) base =
        new && s->plan->has_base ? cg_probe_new(s->sides->players[CG_BASE], kind, error) : NULL;
    if (!new || (s->plan->has_base && !base))
        return NULL;
    g_autoptr(cg_pool) pool =
        cg_pool_new(cg_game_of_recordings(s->plan->cases->game), base ? 2 : 1, NULL, NULL, error);
    candidate *best = NULL;
    double most = -INFINITY;
    guint best_turn = 0;
    for (guint i = 0; pool && i < s->candidates->len; i++) {
        candidate *one = &g_array_index(s->candidates, candidate, i);
        cg_sink_progress(s->plan->sink, (double)i / s->candidates->len,
                         "looking for the costliest turn in %s", one->name);
        g_autoptr(GPtrArray) readings =
            cg_probes_play(pool, (cg_probe *[]){new, base}, base ? 2 : 1, one->recording, error);
        if (!readings || !cg_reading_is_whole(readings->pdata[0], bot, one->recording, error))
            return NULL;
        guint end = ((cg_reading *)readings->pdata[readings->len - 1])->costs->len;
        for (guint turn = s->plan->turn ? (guint)s->plan->turn - 1 : 0; turn < end; turn++) {
            double weight = weight_of(s, readings, one->recording, turn);
            if (weight <= most)
                continue;
            most = weight;
            best = one;
            best_turn = turn;
        }
    }
    if (best)
        best->recording->count = best_turn + 1;
    else if (pool)
        cg_set_error(
            error,
            "the base answers none of those turns, so there is nothing to hold them against");
    return best;
}

/* A turn that timed out costs more than any other. */
static candidate *choose(const search *s, GError **error) {
    for (guint i = 0; i < s->candidates->len; i++) {
        candidate *one = &g_array_index(s->candidates, candidate, i);
        if (one->recording->turns[one->recording->count - 1].timed_out ||
            (s->candidates->len == 1 && (s->plan->turn || one->recording->count == 1)))
            return one;
    }
    return costliest(s, error);
}

cg_recording *cg_choose_turn(const cg_profile_plan *plan, const cg_sides *sides, char **case_name,
                             GError **error) {
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    search s = {.plan = plan, .sides = sides, .candidates = candidates};
    candidate *chosen = record_cases(&s, error) ? choose(&s, error) : NULL;
    g_free(s.failure);
    if (!chosen)
        return NULL;
    *case_name = g_steal_pointer(&chosen->name);
    return g_steal_pointer(&chosen->recording);
}
