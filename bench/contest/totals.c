#include "bench/contest/totals.h"

#include "results/standings.h"

enum { MOST_EVIDENCE_POINTS = 120 };

static const double least_share_of_limit = 0.05, opponent_risk = 0.05, suspicious_chance = 0.3;

static void clear_counts(void *counts) {
    g_array_unref(*(GArray **)counts);
}

cg_contest_totals *cg_contest_totals_new(const cg_match_result *plan) {
    cg_record *record = cg_record_new(&(cg_record){.type = CG_RECORD_MATCH, .match = *plan});
    cg_match_result *match = &record->match;
    match->deals = match->games = match->played_again = match->faults_left_out = 0;
    match->metrics = cg_record_strings(record);
    for (guint i = 0; i < plan->metrics->len; i++)
        g_ptr_array_add(match->metrics, g_strdup(plan->metrics->pdata[i]));
    match->opponents = cg_record_array(record, sizeof(cg_opponent_result));
    match->faults = cg_record_array(record, sizeof(cg_fault_result));
    match->evidence = cg_record_array(record, sizeof(cg_evidence_point));
    cg_contest_totals *totals = g_new(cg_contest_totals, 1);
    *totals = (cg_contest_totals){
        .match = record,
        .game.name = match->game,
        .test = cg_sequential_test_new((double)match->players, match->least_elo),
        .is_alike = true,
        .opponent_results = g_array_new(FALSE, FALSE, sizeof(GArray *)),
        .evidence_stride = 1};
    totals->figures = cg_bot_totals_new(&totals->game, (cg_limits){0});
    g_array_set_clear_func(totals->opponent_results, clear_counts);
    return totals;
}

void cg_contest_totals_free(cg_contest_totals *totals) {
    cg_record_unref(totals->match);
    cg_sequential_test_clear(&totals->test);
    cg_bot_totals_clear(&totals->figures);
    g_array_unref(totals->opponent_results);
    g_free(totals->turns[CG_FIRST_TURN].case_name);
    g_free(totals->turns[CG_LATER_TURN].case_name);
    g_free(totals);
}

static double share_of(cg_standing standing) {
    return standing.points / (double)MAX(standing.games, 1);
}

/* Against a pool, a half stands for as many points as the base had on the same seed. */
static double result_of(const cg_match_result *match, cg_standing new, cg_standing base) {
    return match->has_pool ? 0.5 + (share_of(new) - share_of(base)) / 2 : share_of(new);
}

/* The lead that a mean result stands for. Against a pool it is taken around the two bots' mean
 * share of the points. */
static double lead_of(const cg_match_result *match, cg_standing new, cg_standing base,
                      double mean) {
    if (!match->has_pool)
        return cg_elo_of(mean);
    double middle = (share_of(new) + share_of(base)) / 2;
    double lead = cg_elo_of(middle + (mean - 0.5)) - cg_elo_of(middle - (mean - 0.5));
    return CLAMP(lead, -CG_MOST_ELO, CG_MOST_ELO);
}

static cg_elo elo_of(const cg_match_result *match, cg_standing new, cg_standing base,
                     const GArray *counts, cg_interval interval) {
    return (cg_elo){.estimate = lead_of(match, new, base, cg_moments_of(counts).mean),
                    .low = lead_of(match, new, base, interval.low),
                    .high = lead_of(match, new, base, interval.high)};
}

cg_elo cg_contest_elo(const cg_contest_totals *totals) {
    return elo_of(&totals->match->match, totals->standings[CG_NEW], totals->standings[CG_BASE],
                  totals->test.counts, cg_sequential_interval(&totals->test));
}

static void add_opponent(cg_contest_totals *totals, cg_opponent_result played) {
    GArray *all = totals->match->match.opponents;
    guint at = 0;
    while (at < all->len &&
           strcmp(g_array_index(all, cg_opponent_result, at).name, played.name) != 0)
        at++;
    if (at == all->len) {
        g_array_append_vals(
            all, &(cg_opponent_result){.name = cg_record_text(totals->match, played.name)}, 1);
        g_array_append_vals(totals->opponent_results, &(GArray *){cg_result_counts_new(0)}, 1);
    }
    cg_standing_add(&g_array_index(all, cg_opponent_result, at).own, played.own);
    cg_standing_add(&g_array_index(all, cg_opponent_result, at).base, played.base);
    if (totals->varies || !totals->match->match.deals)
        cg_result_counts_add(g_array_index(totals->opponent_results, GArray *, at),
                             result_of(&totals->match->match, played.own, played.base));
}

/* The difference of two sides' games varies twice as much as one side's, and is halved. So against
 * a pool an observation is worth half as many games as one side plays. */
static void add_results(cg_contest_totals *totals, const cg_deal_result *deal) {
    cg_match_result *match = &totals->match->match;
    bool is_first_to_differ = match->deals && !totals->varies && deal->moves != totals->first_moves;
    for (long held_back = 1; is_first_to_differ && held_back < match->deals; held_back++)
        cg_sequential_test_add(&totals->test, totals->first_result);
    totals->varies |= is_first_to_differ;
    cg_standing sums[2] = {0};
    for (guint i = 0; i < deal->opponents->len; i++) {
        cg_opponent_result played = g_array_index(deal->opponents, cg_opponent_result, i);
        cg_standing_add(&sums[CG_NEW], played.own);
        cg_standing_add(&sums[CG_BASE], played.base);
        add_opponent(totals, played);
    }
    double result = result_of(match, sums[CG_NEW], sums[CG_BASE]);
    if (!match->deals) {
        totals->first_moves = deal->moves;
        totals->first_result = result;
        totals->test.games =
            match->has_pool ? (double)MAX(sums[CG_NEW].games, 2) / 2 : totals->test.games;
    }
    if (totals->varies || !match->deals)
        cg_sequential_test_add(&totals->test, result);
    for (int side = CG_BASE; side <= CG_NEW; side++)
        cg_standing_add(&totals->standings[side], sums[side]);
    match->games += sums[CG_NEW].games + (match->has_pool ? sums[CG_BASE].games : 0);
}

static double share_of_limit(cg_worst_turn turn) {
    return (double)turn.us / (double)MAX(turn.limit_us, 1);
}

static void add_turns(cg_turn_totals *totals, const cg_deal_result *deal, int which) {
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        cg_worst_turn own = deal->sides[side].worst[which], other = deal->sides[!side].worst[which];
        if (!own.turn)
            continue;
        totals->slower[side] +=
            other.turn && share_of_limit(own) - share_of_limit(other) > least_share_of_limit;
        totals->over[side] += share_of_limit(own) > 1 && share_of_limit(other) <= 1;
        if (totals->worst[side].turn && share_of_limit(own) <= share_of_limit(totals->worst[side]))
            continue;
        totals->worst[side] = own;
        if (side == CG_NEW) {
            g_free(totals->case_name);
            totals->case_name = g_strdup(deal->case_name);
        }
    }
}

static void add_metrics(cg_contest_totals *totals, const cg_deal_result *deal) {
    g_autoptr(GArray) base = g_array_new(FALSE, FALSE, sizeof(cg_metric_sum)),
                      new = g_array_copy(base);
    GArray *const sums[2] = {base, new};
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        const GArray *metrics = deal->sides[side].metrics;
        for (guint i = 0; metrics && i < metrics->len; i++) {
            cg_metric_sum sum = {.sum = g_array_index(metrics, cg_metric, i).value, .lines = 1};
            g_strlcpy(sum.name, g_array_index(metrics, cg_metric, i).name, sizeof sum.name);
            g_array_append_val(sums[side], sum);
        }
    }
    cg_add_metric_sums(&totals->figures, sums, true);
}

/* A fault's texts are its deal's. */
static void add_faults(cg_contest_totals *totals, cg_record *deal) {
    const GArray *faults = deal->deal.faults;
    for (guint i = 0; i < faults->len; i++) {
        cg_fault_result fault = g_array_index(faults, cg_fault_result, i);
        totals->has_repeating_fault |= fault.repeats;
        if (totals->faults_listed[fault.role] >= CG_FAULTS_LISTED && !fault.repeats)
            continue;
        totals->faults_listed[fault.role]++;
        g_array_append_val(totals->match->match.faults, fault);
        cg_record_own(totals->match, cg_record_ref(deal), (GDestroyNotify)cg_record_unref);
    }
}

static void add_evidence_point(const cg_contest_totals *totals) {
    cg_evidence_point point = {.games = totals->match->match.games, .elo = cg_contest_elo(totals)};
    g_array_append_val(totals->match->match.evidence, point);
}

/* Once there are too many points, every other one goes. */
static void note_evidence(cg_contest_totals *totals) {
    GArray *points = totals->match->match.evidence;
    if (totals->match->match.deals % totals->evidence_stride)
        return;
    add_evidence_point(totals);
    if (points->len < MOST_EVIDENCE_POINTS)
        return;
    for (guint i = 0; i < points->len; i++)
        g_array_remove_index(points, i);
    totals->evidence_stride *= 2;
}

void cg_contest_totals_add(cg_contest_totals *totals, cg_record *record) {
    const cg_deal_result *deal = &record->deal;
    add_results(totals, deal);
    totals->match->match.deals++;
    totals->match->match.played_again += deal->played_again;
    totals->is_alike = totals->is_alike && deal->is_alike;
    totals->faultless_games += deal->faultless_games;
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        totals->sole_faults[side] += deal->sides[side].sole_faults;
        totals->has_answered[side] |= deal->sides[side].has_answered;
    }
    for (int which = CG_FIRST_TURN; which <= CG_LATER_TURN; which++)
        add_turns(&totals->turns[which], deal, which);
    add_metrics(totals, deal);
    add_faults(totals, record);
    note_evidence(totals);
}

/* A stronger bot may have a new fault that is rare, and the games that showed its strength are too
 * few to prove that. So play goes on while the faults lean towards the new bot. */
static bool faults_are_in_doubt(const cg_contest_totals *totals) {
    double chance = cg_sign_test(totals->sole_faults[CG_NEW], totals->sole_faults[CG_BASE]);
    return !totals->has_repeating_fault && chance > CG_BOT_TEST_RISK && chance < suspicious_chance;
}

bool cg_contest_is_decided(const cg_contest_totals *totals) {
    if (totals->is_alike || !totals->varies)
        return totals->match->match.deals >= CG_TELLING_DEALS;
    return totals->test.verdict == CG_SLOWER ||
           (totals->test.verdict != CG_UNSURE && !faults_are_in_doubt(totals));
}

long cg_games_to_go(const cg_contest_totals *totals) {
    const cg_match_result *match = &totals->match->match;
    double deals = totals->is_alike || !totals->varies
                       ? (double)MAX(CG_TELLING_DEALS - match->deals, 0)
                       : cg_results_to_go(&totals->test);
    return lround(deals) * (match->games / MAX(match->deals, 1));
}

void cg_contest_totals_finish(cg_contest_totals *totals) {
    cg_match_result *match = &totals->match->match;
    for (guint i = 0; i < match->opponents->len; i++) {
        cg_opponent_result *against = &g_array_index(match->opponents, cg_opponent_result, i);
        const GArray *counts = g_array_index(totals->opponent_results, GArray *, i);
        against->elo = match->opponents->len == 1
                           ? cg_contest_elo(totals)
                           : elo_of(match, against->own, against->base, counts,
                                    cg_interval_of_mean(counts, opponent_risk));
    }
    if (match->deals % totals->evidence_stride)
        add_evidence_point(totals);
    const cg_standing *new = &totals->standings[CG_NEW], *base = &totals->standings[CG_BASE];
    match->faults_left_out = MAX(new->faults + new->opponent_faults +
                                     (match->has_pool ? base->faults + base->opponent_faults : 0) -
                                     (long)match->faults->len,
                                 0);
}
