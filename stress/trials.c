#include "stress/trials.h"

#include "puzzle/casefile.h"
#include "runner/process/interrupt.h"

enum { LONG_SHOT_SECONDS = 1 };

/* Plays on from `first`, and returns the candidate's loss if it is to be kept. A bot that chooses
 * at random replays it until it has lost three times, and the candidate is kept, or has twice not
 * lost, and it is dropped. Otherwise the case would drift towards one that the bot hardly ever
 * loses. */
static cg_loss *confirm_candidate(cg_trials *trials, const cg_match_request *request,
                                  const cg_match *first) {
    const cg_case_source *source = cg_source_of(trials->plan->game);
    bool by_chance = trials->found->by_chance, is_fair = true;
    cg_enough enough = {.losses = by_chance ? 3 : 1, .misses = by_chance ? 2 : 1};
    g_auto(cg_replays) seen = {.evidence.signature = trials->found->signature};
    cg_replays_add(&seen, request->player, first);
    if (!cg_confirm(trials->pool, *request, enough, 1, &seen, &trials->error) ||
        seen.evidence.same < enough.losses)
        return NULL;
    /* An edited case can crash the validator or the reference. Treat it as invalid, not as an
     * error. */
    if (source->judge_fairness && !source->judge_fairness(request->instance, &is_fair, NULL))
        return NULL;
    return is_fair ? cg_loss_new(request, seen.loss) : NULL;
}

static bool may_go_on(cg_trials *trials, bool long_shots) {
    if (!long_shots)
        trials->long_shots_until = cg_now() + LONG_SHOT_SECONDS;
    trials->is_incomplete = !long_shots && cg_now() > trials->deadline;
    return !trials->error && cg_now() <= MIN(trials->deadline, trials->long_shots_until) &&
           cg_not_interrupted(&trials->error);
}

/* A cg_shrink_test's function, whose data is the cg_trials. */
static int first_lost(const cg_candidate_list *candidates, const cg_lost_game **lost, void *data) {
    cg_trials *trials = data;
    if (!may_go_on(trials, candidates->long_shots))
        return CG_STOP_SHRINKING;
    const cg_shrinker *shrinker = cg_generator_of(trials->plan->game)->shrinker;
    cg_sink_progress(trials->plan->sink, -1, "%s: shrinking, trying %d %s",
                     trials->found->record->game.verdict, shrinker->size(candidates->cases[0]),
                     shrinker->size_unit);
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(free);
    g_autoptr(GPtrArray) checksums = g_ptr_array_new_with_free_func(g_free);
    cg_match_request requests[CG_MOST_CANDIDATES] = {0};
    for (int i = 0; i < candidates->count; i++) {
        g_autofree char *checksum = g_strdup(cg_case_checksum(candidates->cases[i]).text);
        if (g_hash_table_contains(trials->rejected, checksum))
            continue;
        cg_case *instance = cg_source_of(trials->plan->game)->read(candidates->cases[i], "", NULL);
        if (!instance) {
            g_hash_table_add(trials->rejected, g_steal_pointer(&checksum));
            continue;
        }
        requests[cases->len] = trials->request;
        requests[cases->len].instance = instance;
        requests[cases->len].index = (uint64_t)i;
        g_ptr_array_add(cases, instance);
        g_ptr_array_add(checksums, g_steal_pointer(&checksum));
    }
    g_autoptr(GPtrArray) matches =
        cg_pool_play_all(trials->pool, requests, (int)cases->len, &trials->error);
    for (guint i = 0; !trials->error && i < cases->len; i++) {
        cg_loss *loss = confirm_candidate(trials, &requests[i], matches->pdata[i]);
        if (loss) {
            g_clear_pointer(&trials->least, cg_loss_free);
            trials->least = loss;
            *lost = &loss->game;
            return (int)requests[i].index;
        }
        g_hash_table_add(trials->rejected, g_steal_pointer(&checksums->pdata[i]));
    }
    return trials->error ? CG_STOP_SHRINKING : CG_NONE_FAILS;
}

/* Returns whether it found a smaller case. */
static bool shrink_once(cg_trials *trials) {
    const cg_generator *generator = cg_generator_of(trials->plan->game);
    const cg_loss *from = trials->least ? trials->least : trials->found;
    long weight = generator->shrinker->weight(from->instance);
    int jobs = trials->plan->jobs;
    trials->long_shots_until = cg_now() + LONG_SHOT_SECONDS;
    g_autoptr(cg_case) least =
        cg_shrink(generator, from->instance, &from->game,
                  (cg_shrink_test){.first_failing = first_lost,
                                   .data = trials,
                                   .width = jobs,
                                   .long_shot_width = from->is_quick ? 4 * jobs : jobs});
    return generator->shrinker->weight(least) < weight;
}

/* Stops at the first new case that is lighter and lost. */
static void try_new_cases(cg_trials *trials, double deadline) {
    const cg_case *found = trials->found->instance;
    const cg_case_source *source = cg_source_of(found->game);
    const cg_shrinker *shrinker = source->generator->shrinker;
    long weight = shrinker->weight(found);
    cg_rng rng = cg_rng_at(trials->plan->seed, 0);
    for (int attempt = 0; cg_now() < deadline; attempt++) {
        g_autoptr(cg_case) candidate = source->shrink(found, attempt, &rng, &trials->error);
        const cg_lost_game *lost;
        if (!candidate || (shrinker->weight(candidate) < weight &&
                           first_lost(&(cg_candidate_list){.cases = {candidate}, .count = 1}, &lost,
                                      trials) != CG_NONE_FAILS))
            return;
    }
    trials->is_incomplete = true;
}

void cg_trials_shrink(cg_trials *trials) {
    const cg_case_source *source = cg_source_of(trials->plan->game);
    g_autoptr(GHashTable) rejected = trials->rejected =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    trials->is_incomplete = false;
    if (source->shrink)
        try_new_cases(trials, source->cannot_edit ? trials->deadline
                                                  : cg_now() + (trials->deadline - cg_now()) / 4);
    if (source->cannot_edit || trials->error)
        return;
    trials->is_incomplete = false;
    /* A bot that chooses at random may have won a candidate by luck, so all get another chance. */
    while (shrink_once(trials) && trials->found->by_chance && !trials->error &&
           !trials->is_incomplete)
        g_hash_table_remove_all(rejected);
}
