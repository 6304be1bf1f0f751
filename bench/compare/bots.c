#include "bench/compare/bots.h"

#include "bench/compare/bot_rows.h"
#include "bench/compare/instructions.h"
#include "judge/record.h"
#include "puzzle/casefile.h"
#include "runner/match/pool.h"

enum { MOST_REPEATS = 40, PAIRS_EACH_WAY = 100 };

/* Up to FEW_TESTS cases that leave a score or a figure unsure are played again, until there are
 * LEAST_ROUNDS rounds and LEAST_SCORES values. */
enum { FEW_TESTS = 50, LEAST_ROUNDS = 3, LEAST_SCORES = 24 };

typedef struct scored_case {
    cg_case *instance;
    cg_rules rules;
    bool has_score;
} scored_case;

static void clear_scored_case(void *one) {
    free(((scored_case *)one)->instance);
}

/* The case on which the new bot's worst turn of one kind fell farthest behind the base's. */
typedef struct slowest_case {
    cg_case *instance;
    cg_rules rules;
    double excess;
} slowest_case;

struct cg_bot_comparison {
    cg_bots_plan plan;
    GPtrArray *pairs;      /* `game_pair` records */
    const char *case_name; /* of the one being played, or NULL */
    cg_pool *pool;
    cg_record *record;
    cg_bot_totals totals;
    slowest_case slowest[2];
    GArray *scored;                  /* a scored_case for each of the first games */
    cg_instruction_counter *counter; /* NULL unless instructions are compared */
    cg_turn_place places[2];         /* by kind of turn: where the new bot fell farthest behind */
    double behind_us[2];
    char *base_failure; /* why the base lost its last game, for as long as it has never answered */
    bool base_has_answered;
};

typedef struct pair {
    cg_match *games[2];
} pair;

static void pair_clear(pair *played) {
    g_clear_pointer(&played->games[CG_BASE], cg_match_free);
    g_clear_pointer(&played->games[CG_NEW], cg_match_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pair, pair_clear)

cg_bot_comparison *cg_bot_comparison_new(cg_bots_plan plan, GError **error) {
    const cg_game *game = plan.game;
    cg_player *const *players = plan.sides->players;
    cg_pool *pool = cg_pool_new(game, 1, NULL, NULL, error);
    if (!pool)
        return NULL;
    cg_bots_result result = {
        .game = game->name, .base_bot = players[CG_BASE]->name, .new_bot = players[CG_NEW]->name};
    cg_record *record = cg_record_new(&(cg_record){.type = CG_RECORD_BOTS, .bots = result});
    record->bots.only_new_loses = cg_record_array(record, sizeof(cg_sole_loss));
    record->bots.only_new_wins = cg_record_array(record, sizeof(cg_sole_loss));
    cg_bot_comparison *comparison = g_new(cg_bot_comparison, 1);
    *comparison = (cg_bot_comparison){.plan = plan,
                                      .pairs = cg_records_new(),
                                      .pool = pool,
                                      .record = record,
                                      .totals = cg_bot_totals_new(game, players[CG_NEW]->limits),
                                      .scored = g_array_new(FALSE, FALSE, sizeof(scored_case))};
    g_array_set_clear_func(comparison->scored, clear_scored_case);
    if (!plan.how->instructions)
        return comparison;
    comparison->counter = cg_instruction_counter_new(plan.sides, plan.how->threshold, error);
    if (!comparison->counter)
        g_clear_pointer(&comparison, cg_bot_comparison_free);
    return comparison;
}

void cg_bot_comparison_free(cg_bot_comparison *comparison) {
    cg_pool_free(comparison->pool);
    g_clear_pointer(&comparison->counter, cg_instruction_counter_free);
    cg_turn_place_clear(&comparison->places[CG_FIRST_TURN]);
    cg_turn_place_clear(&comparison->places[CG_LATER_TURN]);
    cg_record_unref(comparison->record);
    g_ptr_array_unref(comparison->pairs);
    g_array_unref(comparison->scored);
    cg_bot_totals_clear(&comparison->totals);
    free(comparison->slowest[CG_FIRST_TURN].instance);
    free(comparison->slowest[CG_LATER_TURN].instance);
    g_free(comparison->base_failure);
    g_free(comparison);
}

/* The order is random, so that whatever depends on it favours neither. */
static bool play_pair(cg_bot_comparison *comparison, const cg_case *instance, cg_rules rules,
                      pair *played, GError **error) {
    for (int i = 0, first = g_random_boolean(); i < 2; i++) {
        cg_match_request request = {.player = comparison->plan.sides->players[first ^ i],
                                    .instance = instance,
                                    .rules = rules,
                                    .name = comparison->case_name};
        cg_match *match = played->games[first ^ i] = cg_pool_play(comparison->pool, request, error);
        if (!match)
            return false;
        comparison->record->bots.excused_overruns += match->outcome.late_turns;
        comparison->record->bots.unconfirmed_timeouts += match->outcome.late_turns > 0;
    }
    return true;
}

/* 1 if only the new bot lost, -1 if only the base did, and otherwise 0. */
static int new_is_worse(const pair *played) {
    return cg_is_sole_loss(played->games, CG_NEW) - cg_is_sole_loss(played->games, CG_BASE);
}

/* Has both bots play a case that only the new one lost again, until cg_repeat_test knows. Once one
 * case has passed, the comparison is a finding anyway, and an exact repeat of both games is enough
 * to list another. */
static bool loss_repeats(cg_bot_comparison *comparison, const cg_case *instance, cg_rules rules,
                         const pair *first, bool *repeats, GError **error) {
    long counts[3] = {0}; /* of pairs in which the new bot was better, the same, and worse */
    cg_change verdict = CG_UNSURE;
    for (int i = 0; i < MOST_REPEATS && verdict == CG_UNSURE; i++) {
        g_auto(pair) again = {0};
        if (!play_pair(comparison, instance, rules, &again, error))
            return false;
        counts[1 + new_is_worse(&again)]++;
        bool exact = !i && cg_same_answers(first->games[CG_BASE], again.games[CG_BASE]) &&
                     cg_same_answers(first->games[CG_NEW], again.games[CG_NEW]);
        verdict =
            exact && comparison->record->bots.findings
                ? CG_SLOWER
                : cg_repeat_test(counts, comparison->totals.only_wins[CG_BASE], CG_BOT_TEST_RISK);
    }
    *repeats = verdict == CG_SLOWER;
    return true;
}

/* `path` is where the case was saved, if the new bot's loss of it is a finding. */
static bool note_difference(cg_bot_comparison *comparison, const cg_case *instance, cg_rules rules,
                            const pair *played, const char *path, GError **error) {
    g_autoptr(cg_record) both = cg_record_new(&(cg_record){.type = CG_RECORD_PAIR});
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        cg_match_request request = {.player = comparison->plan.sides->players[side],
                                    .instance = instance,
                                    .rules = rules,
                                    .name = comparison->case_name};
        cg_record *game = cg_game_record(&request, played->games[side]);
        cg_game_add_replay(game, &request, played->games[side]);
        both->pair.games[side] = cg_record_own(both, game, (GDestroyNotify)cg_record_unref);
        if (!cg_explain(game, instance, rules, error))
            return false;
        game->game.path = path ? cg_record_text(game, path) : game->game.path;
        comparison->plan.add_commands(game, side, comparison->plan.data);
    }
    int loser = new_is_worse(played) > 0 ? CG_NEW : CG_BASE;
    cg_record *record = comparison->record;
    if (comparison->totals.only_wins[!loser] <= PAIRS_EACH_WAY)
        g_ptr_array_add(comparison->pairs, cg_record_ref(both));
    else
        record->bots.pairs_left_out++;
    const cg_game_result *lost = &both->pair.games[loser]->game;
    cg_sole_loss loss = {.case_name = cg_record_text(record, lost->case_name),
                         .verdict = cg_record_text(record, lost->verdict),
                         .path = cg_record_text(record, path),
                         .replay_command = cg_record_text(record, lost->commands.trace),
                         .turns = lost->turns};
    if (loser == CG_BASE)
        g_array_append_val(record->bots.only_new_wins, loss);
    else if (path)
        g_array_append_val(record->bots.only_new_loses, loss);
    return true;
}

static void note_slowest(cg_bot_comparison *comparison, const cg_case *instance, cg_rules rules,
                         const pair *played) {
    for (int which = CG_FIRST_TURN; which <= CG_LATER_TURN; which++) {
        slowest_case *slowest = &comparison->slowest[which];
        double excess = cg_worst_turn_excess(&comparison->totals, played->games, which);
        if (excess > slowest->excess) {
            free(slowest->instance);
            *slowest = (slowest_case){
                .instance = cg_case_copy(instance), .rules = rules, .excess = excess};
        }
    }
}

static void note_places(cg_bot_comparison *comparison, const cg_turn_place *place,
                        const pair *played) {
    const GArray *base = played->games[CG_BASE]->turns, *new = played->games[CG_NEW]->turns;
    for (guint turn = 0; turn < MIN(base->len, new->len); turn++) {
        int which = turn ? CG_LATER_TURN : CG_FIRST_TURN;
        double behind = (double)g_array_index(new, cg_turn, turn).own_us -
                        g_array_index(base, cg_turn, turn).own_us;
        if (comparison->places[which].turn && behind <= comparison->behind_us[which])
            continue;
        comparison->behind_us[which] = behind;
        cg_turn_place_set(&comparison->places[which], place, turn + 1);
    }
}

static void note_base(cg_bot_comparison *comparison, const cg_match *base) {
    comparison->base_has_answered = comparison->base_has_answered || base->transcript->answers->len;
    g_free(comparison->base_failure);
    comparison->base_failure =
        comparison->base_has_answered
            ? NULL
            : g_strchomp(g_strdup_printf("%s\n%s", base->cause->str, base->errors->str));
}

bool cg_bot_comparison_play(cg_bot_comparison *comparison, const cg_case *instance,
                            const cg_turn_place *place, GError **error) {
    g_auto(pair) played = {0};
    cg_rules rules = place->rules;
    comparison->case_name = place->case_name;
    if (!play_pair(comparison, instance, rules, &played, error))
        return false;
    long most_counted = comparison->plan.how->most_counted;
    bool is_counted =
        comparison->counter && (!most_counted || comparison->totals.games < most_counted);
    if (is_counted && !cg_count_case(comparison->counter, played.games, place, error))
        return false;
    guint scores = comparison->totals.scores[CG_BASE]->len;
    cg_bot_totals_add(&comparison->totals, played.games);
    bool has_score = comparison->totals.scores[CG_BASE]->len > scores;
    if (comparison->scored->len < FEW_TESTS)
        g_array_append_vals(comparison->scored,
                            &(scored_case){.instance = cg_case_copy(instance),
                                           .rules = rules,
                                           .has_score = has_score},
                            1);
    cg_bots_result *result = &comparison->record->bots;
    result->rules = cg_rules_of_games(result->rules, instance->game, rules);
    note_base(comparison, played.games[CG_BASE]);
    if (cg_match_ended_in(played.games[CG_BASE], CG_WIN) &&
        cg_match_ended_in(played.games[CG_NEW], CG_WIN) && !comparison->counter) {
        note_slowest(comparison, instance, rules, &played);
        note_places(comparison, place, &played);
    }
    if (!new_is_worse(&played))
        return true;
    bool new_lost = new_is_worse(&played) > 0, repeats = false;
    if (new_lost && !loss_repeats(comparison, instance, rules, &played, &repeats, error))
        return false;
    result->by_chance += new_lost && !repeats;
    result->findings += repeats;
    g_autofree char *path = repeats ? cg_case_save(instance, comparison->plan.folder,
                                                   played.games[CG_NEW]->outcome.verdict, error)
                                    : NULL;
    if (repeats && !path)
        return false;
    return note_difference(comparison, instance, rules, &played, path, error);
}

/* One slow case among many would not show in the test on all the games, so it is played again. */
static bool test_slowest(cg_bot_comparison *comparison, int which, GError **error) {
    const slowest_case *slowest = &comparison->slowest[which];
    long counts[3] = {0};
    cg_change verdict = CG_UNSURE;
    for (int i = 0; slowest->instance && i < MOST_REPEATS && verdict == CG_UNSURE; i++) {
        g_auto(pair) again = {0};
        if (!play_pair(comparison, slowest->instance, slowest->rules, &again, error))
            return false;
        double excess = cg_worst_turn_excess(&comparison->totals, again.games, which);
        counts[1 + (excess > 0) - (excess < 0)]++;
        verdict = cg_slow_case_test(counts, CG_BOT_TEST_RISK);
    }
    comparison->totals.worse_repeats[which] = verdict == CG_SLOWER;
    return true;
}

static bool is_unsure_of_figures(const cg_bot_comparison *comparison) {
    const cg_bot_totals *totals = &comparison->totals;
    const cg_comparison_plan *how = comparison->plan.how;
    g_autoptr(cg_record) score =
        totals->scores[CG_BASE]->len ? cg_score_row(totals, how->threshold) : NULL;
    g_autoptr(GPtrArray) metrics = cg_metric_rows(totals, how->metrics, true, how->threshold);
    bool is_unsure = score && score->comparison.verdict == CG_UNSURE;
    for (guint i = 0; i < metrics->len; i++)
        is_unsure = is_unsure || cg_record_at(metrics, i)->comparison.verdict == CG_UNSURE;
    return is_unsure;
}

static bool repeat_scored_cases(cg_bot_comparison *comparison, GError **error) {
    cg_bot_totals *totals = &comparison->totals;
    if (!comparison->plan.has_all_cases || totals->games > FEW_TESTS ||
        !is_unsure_of_figures(comparison))
        return true;
    long cases = totals->scores[CG_BASE]->len ? totals->scores[CG_BASE]->len : totals->games;
    for (; totals->score_rounds < LEAST_ROUNDS || totals->score_rounds * cases < LEAST_SCORES;
         totals->score_rounds++) {
        for (guint i = 0; i < comparison->scored->len; i++) {
            scored_case one = g_array_index(comparison->scored, scored_case, i);
            g_auto(pair) again = {0};
            if (!play_pair(comparison, one.instance, one.rules, &again, error))
                return false;
            cg_add_metric_pairs(totals, again.games);
            for (int side = CG_BASE; one.has_score && side <= CG_NEW; side++)
                g_array_append_vals(totals->scores[side],
                                    &(double){cg_counted_score(again.games[side])}, 1);
        }
    }
    return true;
}

static GPtrArray *all_rows(const cg_bot_comparison *comparison, const char *advice,
                           GError **error) {
    const cg_bots_plan *plan = &comparison->plan;
    cg_row_plan how = {.threshold = plan->how->threshold,
                       .metrics = plan->how->metrics,
                       .advice = advice,
                       .sides = plan->sides,
                       .places = comparison->places};
    g_autoptr(GPtrArray) counts =
        comparison->counter ? cg_instruction_rows(comparison->counter, error) : NULL;
    if (comparison->counter && !counts)
        return NULL;
    how.instructions = counts;
    return cg_bot_rows(&comparison->totals, how);
}

GPtrArray *cg_bot_comparison_finish(cg_bot_comparison *comparison, const char *advice,
                                    GError **error) {
    const cg_bot_totals *totals = &comparison->totals;
    comparison->case_name = NULL;
    if (!totals->wins[CG_BASE] && !totals->wins[CG_NEW] && !totals->scores[CG_BASE]->len) {
        cg_set_invalid(error, "%s, so there is nothing to compare",
                       totals->games ? "neither bot wins any game (`cgrig judge` says why)"
                                     : "the shard is empty");
        return NULL;
    }
    if (!comparison->base_has_answered && !comparison->plan.takes_silent_base) {
        cg_set_error(error, "the base, %s, never answered, so there is nothing to compare: %s",
                     comparison->plan.sides->players[CG_BASE]->name, comparison->base_failure);
        return NULL;
    }
    for (int which = CG_FIRST_TURN; which <= CG_LATER_TURN; which++) {
        if (!test_slowest(comparison, which, error))
            return NULL;
    }
    if (!repeat_scored_cases(comparison, error))
        return NULL;
    cg_bots_result *result = &comparison->record->bots;
    result->games = totals->games;
    result->base_wins = totals->wins[CG_BASE];
    result->new_wins = totals->wins[CG_NEW];
    GPtrArray *records = all_rows(comparison, advice, error);
    if (!records)
        return NULL;
    cg_name_sides(records, result->base_bot, result->new_bot);
    for (guint i = 0; i < comparison->pairs->len; i++)
        g_ptr_array_add(records, cg_record_ref(cg_record_at(comparison->pairs, i)));
    g_ptr_array_add(records, cg_record_ref(comparison->record));
    return records;
}
