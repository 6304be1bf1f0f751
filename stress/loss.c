#include "stress/loss.h"

#include "judge/record.h"
#include "puzzle/case_source.h"
#include "puzzle/casefile.h"
#include "runner/match/transcript.h"
#include "runner/process/interrupt.h"
#include "stress/trials.h"

/* Every play that times out waits for the limit, so timeouts get less time than the rest. */
enum {
    REPEATS = CG_CONFIRMING_PLAYS,
    FIRST_REPEATS = 2,
    LEAST_SHRINK_SECONDS = 5,
    TIMEOUT_SHRINK_SECONDS = 3,
    TIMEOUT_SHARE = 6,
    TIMEOUT_REPEAT_US = G_USEC_PER_SEC
};

static const double steady_recurrence = 0.7;

cg_loss *cg_loss_new(const cg_match_request *request, const cg_match *match) {
    cg_loss *loss = g_new(cg_loss, 1);
    *loss = (cg_loss){.instance = cg_case_of_match(request->instance, match),
                      .record = cg_game_record(request, match),
                      .transcript = cg_transcript_ref(match->transcript),
                      .game = {.rules = request->rules,
                               .answers = cg_transcript_answers(match->transcript),
                               .turn = (int)match->turns->len},
                      .kind = cg_loss_kind(request->player, match),
                      .signature = cg_loss_signature(request->player, match),
                      .provisional = match->outcome.warm,
                      .is_quick = match->outcome.wall_us < G_USEC_PER_SEC / 10};
    loss->record->game.checksum =
        cg_record_text(loss->record, cg_case_checksum(loss->instance).text);
    return loss;
}

void cg_loss_free(cg_loss *loss) {
    free(loss->instance);
    cg_record_unref(loss->record);
    cg_transcript_free(loss->transcript);
    g_free(loss->kind);
    g_free(loss->signature);
    g_free(loss);
}

static bool is_timeout(const cg_loss *loss) {
    return strcmp(loss->record->game.verdict, CG_TIMEOUT) == 0;
}

static cg_match_request request_for(const cg_loss *loss, const cg_stress *plan, bool warm) {
    return (cg_match_request){.player = plan->player,
                              .instance = loss->instance,
                              .rules = loss->game.rules,
                              .warmth = warm ? CG_WARM_UNCHECKED : CG_COLD,
                              .seeks_loss = true};
}

/* A timeout is played while nothing else runs, and less often if it keeps coming. */
static bool play_so_often(cg_pool *pool, const cg_loss *loss, cg_match_request request, int plays,
                          cg_replays *seen, GError **error) {
    cg_enough enough = {.plays = plays};
    if (is_timeout(loss))
        enough = (cg_enough){.plays = plays, .us = TIMEOUT_REPEAT_US, .least_plays = FIRST_REPEATS};
    seen->evidence.signature = loss->signature;
    return cg_confirm(pool, request, enough, is_timeout(loss) ? 1 : plays, seen, error);
}

static bool can_play_warm(const cg_loss *loss, const cg_stress *plan) {
    return !loss->needs_cold && plan->player->trust && !cg_trust_why_cold(plan->player->trust);
}

/* Replays the case twice, and ten times in all if the bot's answers vary or the loss fails to come.
 * Each timeout costs the whole limit, so it gets one replay if it came warm, and otherwise none. */
bool cg_loss_measure(cg_loss *loss, const cg_stress *plan, cg_pool *pool, GError **error) {
    if (loss->was_tried)
        return true;
    bool warm = can_play_warm(loss, plan);
    g_auto(cg_replays) seen = {0};
    cg_match_request request = request_for(loss, plan, warm);
    int plays = !is_timeout(loss) ? FIRST_REPEATS : warm ? 1 : 0;
    if (plays && !play_so_often(pool, loss, request, plays, &seen, error))
        return false;
    loss->by_chance =
        !is_timeout(loss) && (seen.evidence.same < seen.evidence.played || seen.evidence.varies);
    if (loss->by_chance && !play_so_often(pool, loss, request, REPEATS, &seen, error))
        return false;
    /* The loss may need a runtime that has only just started. */
    if (warm && !seen.evidence.same && !seen.evidence.varies) {
        loss->needs_cold = true;
        return cg_loss_measure(loss, plan, pool, error);
    }
    loss->was_tried = true;
    loss->recurrence = seen.evidence.played ? (double)seen.evidence.same / seen.evidence.played : 1;
    return true;
}

bool cg_loss_is_steady(const cg_loss *loss) {
    return loss->recurrence >= steady_recurrence;
}

bool cg_loss_is_better(const cg_loss *loss, const cg_loss *other) {
    if (loss->instance->game->rivals && cg_loss_is_steady(loss) == cg_loss_is_steady(other))
        return loss->game.turn < other->game.turn;
    return loss->recurrence > other->recurrence;
}

/* Returns the loss of a smaller case, or NULL. */
static cg_loss *shrink(cg_trials *run, cg_loss *found) {
    if (!cg_loss_measure(found, run->plan, run->pool, &run->error))
        return NULL;
    double seconds = is_timeout(found)
                         ? MAX(run->plan->seconds / TIMEOUT_SHARE, TIMEOUT_SHRINK_SECONDS)
                         : MAX(run->plan->seconds, LEAST_SHRINK_SECONDS);
    run->request = request_for(found, run->plan, can_play_warm(found, run->plan));
    run->request.tolerance = CG_ANY_BREAK;
    run->found = found;
    run->deadline = cg_now() + seconds;
    cg_trials_shrink(run);
    return g_steal_pointer(&run->least);
}

/* Plays the case under the next of the game's rule sets. One loss there shows that both give it. A
 * difference is reported only if all ten replays were lost under the first rules, and none of ten
 * under the others. A bot that plays at random does that less than once in a million times. */
static void try_other_rules(cg_trials *run, const cg_loss *loss, int times_repeated) {
    const cg_game *game = run->plan->game;
    if (!game->rules_differ || run->error)
        return;
    cg_match_request request =
        request_for(loss, run->plan, !is_timeout(loss) && can_play_warm(loss, run->plan));
    request.rules = (request.rules + 1) % cg_game_rules_count(game);
    g_auto(cg_replays) seen = {.evidence.signature = loss->signature};
    if (!cg_confirm(run->pool, request, (cg_enough){.plays = REPEATS, .losses = 1},
                    is_timeout(loss) ? 1 : run->plan->jobs, &seen, &run->error))
        return;
    const cg_match *last = seen.loss ? seen.loss : seen.matches->pdata[0];
    for (int i = 0; !seen.evidence.same && i < seen.evidence.played; i++) {
        if (times_repeated < REPEATS ||
            !cg_match_ended_in(seen.matches->pdata[i], last->outcome.verdict))
            return;
    }
    loss->record->game.shrink.other_rules = cg_game_rules_name(game, request.rules);
    loss->record->game.shrink.other_verdict = last->outcome.verdict;
    loss->record->game.shrink.other_plays = seen.evidence.played;
}

/* Whether the game did something else after the same answers. */
static bool referee_varied(const cg_game_result *first, const cg_match *again) {
    const cg_transcript *a = first->replay.played, *b = again->transcript;
    for (guint turn = 0;; turn++) {
        if (g_strcmp0(cg_string_at(a->inputs, turn), cg_string_at(b->inputs, turn)) != 0)
            return true;
        if (turn == a->inputs->len)
            return strcmp(first->verdict, CG_LOST_VERDICT) == 0 && cg_match_ended_in(again, CG_WIN);
        const char *answer = cg_string_at(a->answers, turn);
        if (!answer || g_strcmp0(answer, cg_string_at(b->answers, turn)) != 0)
            return false;
    }
}

/* Plays the case cold, and returns how often the loss came. A provisional loss gives way to the
 * first of those plays that repeats it. */
static int repeat_for_record(cg_trials *run, cg_loss *loss) {
    g_auto(cg_replays) seen = {0};
    cg_match_request request = request_for(loss, run->plan, false);
    if (run->error || !play_so_often(run->pool, loss, request, REPEATS, &seen, &run->error))
        return 0;
    if (loss->provisional && seen.loss) {
        g_autoptr(cg_loss) cold = cg_loss_new(&request, seen.loss);
        cg_loss warm = *loss;
        *loss = *cold;
        *cold = warm;
    }
    cg_game_result *game = &loss->record->game;
    game->shrink.replay_verdicts = cg_record_array(loss->record, sizeof(cg_count));
    for (guint i = 0; i < seen.matches->len; i++) {
        const cg_match *match = seen.matches->pdata[i];
        cg_counts_add(game->shrink.replay_verdicts, match->outcome.verdict);
        game->shrink.referee_varies = game->shrink.referee_varies || referee_varied(game, match);
    }
    game->shrink.replays = seen.evidence.played;
    game->shrink.replays_lost = seen.evidence.lost;
    return seen.evidence.same;
}

/* Returns a smaller loss that has come again in a cold replay, or NULL. After an error it is
 * returned as it is. */
static cg_loss *shrink_and_repeat(cg_trials *run, cg_loss *found, int *times_repeated) {
    g_autoptr(cg_loss) least = shrink(run, found);
    if (!least)
        return NULL;
    *times_repeated = repeat_for_record(run, least);
    if (*times_repeated || run->error)
        return g_steal_pointer(&least);
    if (least->provisional) {
        found->needs_cold = true;
        return shrink_and_repeat(run, found, times_repeated);
    }
    run->is_incomplete = true; /* The smaller case was lost only by chance. */
    return NULL;
}

cg_loss *cg_steadiest_loss(const GPtrArray *losses, const cg_stress *plan, cg_pool *pool,
                           GError **error) {
    cg_loss *best = losses->pdata[0];
    for (guint i = 0; i < losses->len; i++) {
        cg_loss *loss = losses->pdata[i];
        if (!cg_loss_measure(loss, plan, pool, error))
            return NULL;
        if (cg_loss_is_steady(loss))
            return loss;
        best = loss->recurrence > best->recurrence ? loss : best;
    }
    return best;
}

cg_record *cg_loss_examine(cg_loss *found, const cg_stress *plan, cg_pool *pool, GError **error) {
    cg_trials run = {.plan = plan, .pool = pool};
    const cg_shrinker *shrinker = cg_generator_of(plan->game)->shrinker;
    int times_repeated = 0;
    g_autoptr(cg_loss) least = shrinker ? shrink_and_repeat(&run, found, &times_repeated) : NULL;
    const cg_loss *kept = least ? least : found;
    if (!least)
        times_repeated = repeat_for_record(&run, found);
    try_other_rules(&run, kept, times_repeated);
    if (!run.error)
        cg_explain(kept->record, kept->instance, kept->game.rules, &run.error);
    cg_game_result *game = &kept->record->game;
    /* The case is saved even after Ctrl-C, as far as it was shrunk. */
    g_autofree char *path = cg_case_save(
        kept->instance, plan->folder,
        plan->player->sanitized && strcmp(game->verdict, CG_CRASH) == 0 ? CG_SANITIZER_LABEL
                                                                        : game->verdict,
        run.error ? NULL : &run.error);
    if (run.error) {
        if (path)
            plan->sink.warn("a lost case, not fully shrunk, is saved as %s", path);
        g_propagate_error(error, run.error);
        return NULL;
    }
    game->case_name = game->path = cg_record_text(kept->record, path);
    game->run = cg_record_text(kept->record, plan->run);
    if (shrinker) {
        game->shrink.found_size = shrinker->size(found->instance);
        game->shrink.size = shrinker->size(kept->instance);
        game->shrink.is_complete = !run.is_incomplete;
        game->shrink.size_unit = shrinker->size_unit;
    }
    const cg_case_source *source = cg_source_of(plan->game);
    game->shrink.text_kept = source->cannot_edit;
    game->shrink.shrunk_by = !source->shrink ? NULL : source->cannot_edit ? "size" : "text";
    cg_add_commands(plan->replayer, kept->record, NULL);
    return cg_record_ref(kept->record);
}
