#include "stress/trials.h"

#include "puzzle/registry.h"
#include "runner/process/interrupt.h"

enum { LONG_SHOT_SECONDS = 1 };

static char *checksum_of(const cg_case *instance) {
    g_autofree char *text = cg_case_print(instance, CG_FORM_CASE);
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
}

/* Plays on from `first` until the case has been lost often enough, or not lost often enough. */
static cg_loss *settle(cg_trials *trials, const cg_match_request *request, const cg_match *first) {
    for (int losses = 0, others = 0; others < trials->wanted;) {
        g_autoptr(cg_match) again =
            losses + others ? cg_pool_play(trials->pool, *request, &trials->error) : NULL;
        if (trials->error)
            break;
        g_autoptr(cg_loss) loss = trials->loss_in(trials, request, again ? again : first);
        others += !loss;
        if (loss && ++losses == trials->wanted)
            return g_steal_pointer(&loss);
    }
    return NULL;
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
    cg_match_request requests[CG_MOST_CANDIDATES];
    for (int i = 0; i < candidates->count; i++) {
        g_autofree char *checksum = checksum_of(candidates->cases[i]);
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

void cg_trials_shrink(cg_trials *trials) {
    const cg_loss *from = trials->least ? trials->least : trials->found;
    trials->out_of_time = false;
    trials->long_shots_until = cg_now() + LONG_SHOT_SECONDS;
    free(cg_shrink(cg_generator_of(trials->plan->game), from->instance, &from->game,
                   (cg_shrink_test){.first_failing = cg_first_lost,
                                    .data = trials,
                                    .width = trials->plan->jobs}));
}
