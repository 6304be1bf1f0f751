#include "stress/loss.h"

#include "puzzle/casefile.h"
#include "puzzle/own/puzzle.h"
#include "results/game.h"
#include "runner/match/recorder.h"
#include "runner/process/interrupt.h"
#include "stress/own.h"

/* Every play that times out waits for the limit, so timeouts get less time than the rest. */
enum {
    REPEATS = 10,
    FIRST_REPEATS = 2,
    LEAST_SHRINK_SECONDS = 5,
    TIMEOUT_SHRINK_SECONDS = 3,
    TIMEOUT_SHARE = 6,
    TIMEOUT_REPEAT_SECONDS = 1
};

cg_loss *cg_loss_new(const cg_match_request *request, const cg_match *match) {
    cg_loss *loss = g_new(cg_loss, 1);
    *loss = (cg_loss){.instance = cg_case_copy(request->instance),
                      .record = cg_game_record(request, match),
                      .game = {.rules = request->rules,
                               .answers = cg_transcript_answers(match->transcript),
                               .turn = (int)match->turns->len},
                      .provisional = match->outcome.warm || request->player->traced};
    return loss;
}

void cg_loss_free(cg_loss *loss) {
    free(loss->instance);
    cg_record_unref(loss->record);
    g_free(loss);
}

typedef struct shrink_run {
    const cg_stress *plan;
    cg_pool *pool;
    cg_rules rules;
    const char *verdict;
    bool timeout; /* whether that verdict is CG_TIMEOUT */
    bool out_of_time;
    const cg_game_result *repeating; /* the game that is being played again, or NULL */
    bool referee_varies;
    cg_loss *repeated; /* the first of those plays that gave the verdict, or NULL */
    GError *error;
} shrink_run;

typedef struct repeats {
    int played, lost;
    int same; /* losses with the verdict in question */
} repeats;

static void count_repeat(shrink_run *run, const cg_match_request *request, const cg_match *match,
                         repeats *seen) {
    bool same = cg_match_ended_in(match, run->verdict) && cg_match_is_finding(match);
    seen->played++;
    seen->lost += !cg_match_ended_in(match, CG_WIN);
    seen->same += same;
    if (run->repeating && same && !run->repeated)
        run->repeated = cg_loss_new(request, match);
    if (run->repeating && request->instance->game->kind == CG_REFEREED)
        run->referee_varies = run->referee_varies || cg_referee_varied(run->repeating, match);
}

/* Plays a case again, and counts each verdict in `verdicts` unless that is NULL. A timeout is
 * played while nothing else runs. */
static repeats repeat(shrink_run *run, cg_match_request request, int most, GArray *verdicts) {
    repeats seen = {0};
    cg_match_request requests[REPEATS];
    request.player = run->plan->player;
    for (int i = 0; i < REPEATS; i++)
        requests[i] = request;
    double deadline = run->timeout ? cg_now() + TIMEOUT_REPEAT_SECONDS : G_MAXDOUBLE;
    /* The deadline saves time only on a timeout that keeps coming. */
    while (!run->error && seen.played < most &&
           (seen.same < FIRST_REPEATS || cg_now() < deadline)) {
        g_autoptr(GPtrArray) matches =
            cg_pool_play_all(run->pool, requests, run->timeout ? 1 : most, &run->error);
        for (guint i = 0; matches && i < matches->len; i++) {
            const cg_match *match = matches->pdata[i];
            count_repeat(run, &request, match, &seen);
            if (verdicts)
                cg_counts_add(verdicts, match->outcome.verdict);
        }
    }
    return seen;
}

static cg_loss *loss_in(const cg_trials *trials, const cg_match_request *request,
                        const cg_match *match) {
    bool same = cg_match_ended_in(match, trials->found->record->game.verdict);
    return same && cg_match_is_finding(match) ? cg_loss_new(request, match) : NULL;
}

static bool can_play_warm(const cg_stress *plan) {
    return plan->player->trust && !cg_trust_why_cold(plan->player->trust);
}

/* Returns the loss of a smaller case, or NULL. */
static cg_loss *shrink(shrink_run *run, const cg_loss *found, bool warm) {
    cg_match_request request = {.player = run->plan->player,
                                .instance = found->instance,
                                .rules = run->rules,
                                .warmth = warm ? CG_WARM_UNCONFIRMED : CG_COLD};
    int plays = run->timeout ? warm : FIRST_REPEATS;
    int same = repeat(run, request, plays, NULL).same;
    /* The loss may need a runtime that has only just started. */
    if (warm && !same)
        return shrink(run, found, false);
    g_autoptr(GHashTable) passed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    double seconds = run->timeout ? MAX(run->plan->seconds / TIMEOUT_SHARE, TIMEOUT_SHRINK_SECONDS)
                                  : MAX(run->plan->seconds, LEAST_SHRINK_SECONDS);
    /* A bot that chooses at random must lose a candidate twice, or the case would drift towards
     * one that it hardly ever loses. */
    cg_trials trials = {.plan = run->plan,
                        .pool = run->pool,
                        .request = request,
                        .found = found,
                        .loss_in = loss_in,
                        .complete = cg_case_copy,
                        .wanted = same == plays ? 1 : 2,
                        .deadline = cg_now() + seconds,
                        .passed = passed};
    if (run->error)
        return NULL;
    if (cg_own_puzzle_of(run->plan->game))
        cg_own_shrink(&trials);
    else
        cg_trials_shrink(&trials);
    run->error = trials.error;
    run->out_of_time = trials.out_of_time;
    return trials.least;
}

/* Plays the case under the next of the game's rule sets. One play can show that they give the same
 * loss. That they do not is claimed only if it comes in none of their plays, and came in all of the
 * repeats; a bot that plays at random does that less than once in a million times. */
static void try_other_rules(shrink_run *run, const cg_loss *loss, repeats own) {
    const cg_game *game = run->plan->game;
    if (!game->rules_differ)
        return;
    cg_rules other = (run->rules + 1) % cg_game_rules_count(game);
    g_autoptr(GArray) verdicts = g_array_new(FALSE, FALSE, sizeof(cg_count));
    int plays = 0, same = 0;
    for (; plays < REPEATS && !same; plays++)
        same =
            repeat(run, (cg_match_request){.instance = loss->instance, .rules = other}, 1, verdicts)
                .same;
    if (!same && (own.same < REPEATS || verdicts->len != 1))
        return;
    loss->record->game.other_rules = cg_game_rules_name(game, other);
    loss->record->game.other_verdict = same ? cg_record_text(loss->record, run->verdict)
                                            : g_array_index(verdicts, cg_count, 0).name;
    loss->record->game.other_plays = plays;
}

/* Plays the case cold. A provisional loss gives way to the first of those plays that repeats it. */
static repeats repeat_for_record(shrink_run *run, cg_loss *loss) {
    g_autoptr(GArray) verdicts = g_array_new(FALSE, FALSE, sizeof(cg_count));
    run->repeating = &loss->record->game;
    repeats seen = repeat(run, (cg_match_request){.instance = loss->instance, .rules = run->rules},
                          REPEATS, verdicts);
    run->repeating = NULL;
    g_autoptr(cg_loss) repeated = g_steal_pointer(&run->repeated);
    if (loss->provisional && repeated) {
        cg_loss replaced = *loss;
        *loss = *repeated;
        *repeated = replaced;
    }
    cg_game_result *game = &loss->record->game;
    game->referee_varies = run->referee_varies;
    game->replay_verdicts = g_array_append_vals(cg_record_array(loss->record, sizeof(cg_count)),
                                                verdicts->data, verdicts->len);
    game->replays = seen.played;
    game->replays_lost = seen.lost;
    return seen;
}

/* Returns a smaller loss that has come again in a cold replay, or NULL. After an error it is
 * returned as it is. */
static cg_loss *shrink_and_repeat(shrink_run *run, const cg_loss *found, bool warm, repeats *seen) {
    g_autoptr(cg_loss) least = shrink(run, found, warm);
    if (!least)
        return NULL;
    *seen = repeat_for_record(run, least);
    if (seen->same || run->error)
        return g_steal_pointer(&least);
    if (least->provisional)
        return shrink_and_repeat(run, found, false, seen);
    run->out_of_time = true; /* The smaller case was lost only by chance. */
    return NULL;
}

cg_record *cg_loss_examine(cg_loss *found, const cg_stress *plan, cg_pool *pool, GError **error) {
    const char *verdict = cg_game_verdict_named(plan->game, found->record->game.verdict);
    shrink_run run = {.plan = plan,
                      .pool = pool,
                      .rules = found->game.rules,
                      .verdict = verdict,
                      .timeout = strcmp(verdict, CG_TIMEOUT) == 0};
    const cg_shrinker *shrinker = cg_generator_of(plan->game)->shrinker;
    repeats seen = {0};
    g_autoptr(cg_loss) least =
        shrinker ? shrink_and_repeat(&run, found, can_play_warm(plan), &seen) : NULL;
    const cg_loss *kept = least ? least : found;
    if (!least)
        seen = repeat_for_record(&run, found);
    try_other_rules(&run, kept, seen);
    /* The case is saved even after Ctrl-C, as far as it was shrunk. */
    g_autofree char *path =
        cg_case_save(kept->instance, plan->folder, verdict, run.error ? NULL : &run.error);
    if (run.error) {
        if (path)
            plan->sink.warn("a lost case, not fully shrunk, is saved as %s", path);
        g_propagate_error(error, run.error);
        return NULL;
    }
    cg_game_result *game = &kept->record->game;
    game->case_name = game->path = cg_record_text(kept->record, path);
    if (shrinker) {
        game->found_size = shrinker->size(found->instance);
        game->size = shrinker->size(kept->instance);
        game->shrink_complete = !run.out_of_time;
        game->size_unit = shrinker->size_unit;
    }
    if (cg_own_puzzle_of(plan->game)) {
        game->text_kept = cg_own_why_text_is_kept(plan->game);
        game->shrunk_by = game->text_kept ? "size" : "text";
    }
    return cg_record_ref(kept->record);
}
