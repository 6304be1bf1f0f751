#include "stress/trials.h"

#include "puzzle/casefile.h"
#include "puzzle/registry.h"
#include "runner/process/interrupt.h"

enum { LONG_SHOT_SECONDS = 1 };

/* Plays on from `first`, and returns the candidate's loss if it is to be kept. A bot that chooses
 * at random must lose it three times before it twice fails to, or the case would drift towards one
 * that the bot hardly ever loses. */
static cg_loss *settle(cg_trials *trials, const cg_match_request *request, const cg_match *first) {
    bool by_chance = trials->found->by_chance;
    cg_confirmation until = {.signature = trials->found->signature,
                             .enough_losses = by_chance ? 3 : 1,
                             .most_misses = by_chance ? 2 : 1,
                             .first = first};
    g_auto(cg_replays) seen = {0};
    if (!cg_confirm(trials->pool, *request, until, &seen, &trials->error) ||
        seen.same < until.enough_losses)
        return NULL;
    g_autoptr(cg_loss) loss = cg_loss_new(request, seen.loss);
    return !trials->needs_proof || loss->record->game.winnable == CG_IS_WINNABLE
               ? g_steal_pointer(&loss)
               : NULL;
}

static bool may_go_on(cg_trials *trials, bool long_shots) {
    if (!long_shots)
        trials->long_shots_until = cg_now() + LONG_SHOT_SECONDS;
    trials->out_of_time = !long_shots && cg_now() > trials->deadline;
    return !trials->error && cg_now() <= MIN(trials->deadline, trials->long_shots_until) &&
           cg_not_interrupted(&trials->error);
}

int cg_first_lost(const cg_candidate_list *candidates, const cg_lost_game **lost, void *data) {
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
        if (g_hash_table_contains(trials->passed, checksum))
            continue;
        cg_case *instance = trials->complete(candidates->cases[i]);
        if (!instance) {
            g_hash_table_add(trials->passed, g_steal_pointer(&checksum));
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
        cg_loss *loss = settle(trials, &requests[i], matches->pdata[i]);
        if (loss) {
            g_clear_pointer(&trials->least, cg_loss_free);
            trials->least = loss;
            *lost = &loss->game;
            return (int)requests[i].index;
        }
        g_hash_table_add(trials->passed, g_steal_pointer(&checksums->pdata[i]));
    }
    return trials->error ? CG_STOP_SHRINKING : CG_NONE_FAILS;
}

/* Returns whether it found a smaller case. */
static bool shrink_once(cg_trials *trials) {
    const cg_generator *generator = cg_generator_of(trials->plan->game);
    const cg_loss *from = trials->least ? trials->least : trials->found;
    long weight = generator->shrinker->weight(from->instance);
    trials->long_shots_until = cg_now() + LONG_SHOT_SECONDS;
    g_autoptr(cg_case) least =
        cg_shrink(generator, from->instance, &from->game,
                  (cg_shrink_test){
                      .first_failing = cg_first_lost, .data = trials, .width = trials->plan->jobs});
    return generator->shrinker->weight(least) < weight;
}

/* A bot that chooses at random may have won a candidate by luck, so all get another chance. */
void cg_trials_shrink(cg_trials *trials) {
    trials->out_of_time = false;
    while (shrink_once(trials) && trials->found->by_chance && !trials->error &&
           !trials->out_of_time)
        g_hash_table_remove_all(trials->passed);
}
