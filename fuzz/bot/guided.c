/* The slower way to fuzz a bot: the search of `stress --guided`, with a process for each game. */

#include "fuzz/bot/parts.h"

#include "stress/guide.h"

typedef struct search {
    cg_fuzz_target *target;
    const cg_player *traced;
    cg_guide *guide;
    const char *corpus;
    cg_fuzz_result *result;
    GQueue suspects;
    GHashTable *met;
} search;

static bool take_match(const cg_match_request *request, const cg_match *match, void *data,
                       GError **error) {
    search *s = data;
    s->result->execs++;
    s->result->games++;
    s->result->turns += match->turns->len;
    g_autofree char *kind = cg_loss_kind(request->player, match);
    if (kind && !g_hash_table_contains(s->target->causes, kind))
        g_queue_push_tail(&s->suspects, cg_case_copy(request->instance));
    bool is_new = cg_guide_learn(s->guide, request->instance, match);
    return is_new ? cg_corpus_add_case(s->corpus, request->instance, error) : true;
}

static bool confirm_suspects(search *s, GError **error) {
    while (s->suspects.length) {
        g_autoptr(cg_case) instance = g_queue_pop_head(&s->suspects);
        if (!cg_confirm_case(s->target, instance, s->met, error))
            return false;
    }
    return true;
}

/* The corpus comes first, for at most half of the time. */
static bool play_rounds(search *s, cg_pool *pool, double deadline, GError **error) {
    const cg_fuzzed_bot *bot = s->target->data;
    const cg_campaign *campaign = bot->plan.campaign;
    g_autoptr(GPtrArray) known = cg_fair_cases_in(bot->game, s->corpus, campaign->seed);
    uint64_t rule_sets = (uint64_t)cg_rule_sets_to_play(bot->plan.settings);
    for (uint64_t round = 0; !round || cg_now() < deadline; round++) {
        if (campaign->fail_fast && g_hash_table_size(s->target->causes))
            break;
        double left = (deadline - cg_now()) / campaign->seconds;
        cg_sink_progress(campaign->sink, 1 - left, "%ld games, %u findings", s->result->games,
                         g_hash_table_size(s->target->causes));
        g_autoptr(cg_case) fresh =
            cg_source_of(bot->game)->search(bot->game, campaign->seed, round, error);
        if (!fresh)
            return false;
        g_autoptr(cg_case) next = round < known->len && left > 0.5
                                      ? cg_case_copy(known->pdata[round])
                                      : cg_guide_next(s->guide, fresh, error);
        cg_match_request request = {.player = s->traced,
                                    .instance = next,
                                    .rules =
                                        cg_nth_rules(bot->plan.settings, (int)(round % rule_sets)),
                                    .warmth = CG_WARM_UNCHECKED,
                                    .seeks_loss = true};
        if (!next || !cg_pool_submit(pool, request, error))
            return false;
        /* A suspect is played for real while nothing else runs. */
        if (s->suspects.length && !(cg_pool_drain(pool, error) && confirm_suspects(s, error)))
            return false;
    }
    return cg_pool_drain(pool, error) && confirm_suspects(s, error);
}

bool cg_search_in_processes(const cg_campaign *campaign, cg_fuzz_target *target, double deadline,
                            cg_fuzz_result *result, GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    g_autoptr(cg_guide) guide = cg_guide_new(campaign->seed);
    g_autofree char *corpus = cg_campaign_folder(campaign, "corpus", target);
    g_autoptr(GHashTable) met = cg_causes_new();
    search s = {.target = target,
                .traced = bot->traced,
                .guide = guide,
                .corpus = corpus,
                .result = result,
                .met = met};
    g_autoptr(cg_pool) pool =
        cg_pool_new(bot->game, MIN(campaign->jobs, cg_stress_jobs()), take_match, &s, error);
    result->engine = "guided";
    bool is_done = pool && play_rounds(&s, pool, deadline, error);
    g_queue_clear_full(&s.suspects, free);
    if (is_done && !cg_guide_blocks(guide) && !g_hash_table_size(target->causes))
        return cg_throw(error,
                        "the bot's build reported no coverage, so nothing guided the search");
    return is_done && cg_play_corpus(campaign, target, met, error);
}
