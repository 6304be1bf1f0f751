#include "bench/compare/bot_rows.h"

enum { FEWEST_GAMES = 10, SUSPICIOUS_GAMES = 4 };

/* Where a turn takes microseconds, two runs of one program differ by more than any threshold. So a
 * difference counts only from these shares of the limit, for mean times and for the worst turn. */
static const double least_share_of_limit = 0.002, least_share_for_worst = 0.05;

cg_bot_totals cg_bot_totals_new(const cg_game *game, cg_limits limits) {
    return (cg_bot_totals){
        .game = game,
        .score_rounds = 1,
        .metrics = cg_metric_pairs_new(),
        .limit_us = {1000.0 * MIN(limits.first_turn_ms ? limits.first_turn_ms : G_MAXINT,
                                  game->first_turn_ms),
                     1000.0 * MIN(limits.later_turn_ms ? limits.later_turn_ms : G_MAXINT,
                                  game->later_turn_ms)},
        .new_losses = g_array_new(FALSE, FALSE, sizeof(cg_count)),
        .scores = {g_array_new(FALSE, FALSE, sizeof(double)),
                   g_array_new(FALSE, FALSE, sizeof(double))},
        .latency = {cg_pairs_new(), cg_pairs_new()}};
}

void cg_bot_totals_clear(cg_bot_totals *totals) {
    g_array_unref(totals->new_losses);
    g_tree_unref(totals->metrics);
    g_array_unref(totals->scores[CG_BASE]);
    g_array_unref(totals->scores[CG_NEW]);
    cg_pairs_clear(&totals->latency[CG_FIRST_TURN]);
    cg_pairs_clear(&totals->latency[CG_LATER_TURN]);
}

typedef struct turn_times {
    double mean_ns; /* at least the clock's one microsecond */
    double worst_us;
} turn_times;

static turn_times times_of(const cg_match *match, int which) {
    guint first = which == CG_FIRST_TURN ? 0 : 1,
          end = which == CG_FIRST_TURN ? 1 : match->turns->len;
    double sum = 0, worst = 0;
    for (guint turn = first; turn < end; turn++) {
        sum += g_array_index(match->turns, cg_turn, turn).latency_us;
        worst = MAX(worst, g_array_index(match->turns, cg_turn, turn).latency_us);
    }
    return (turn_times){.mean_ns = 1000 * MAX(sum / MAX(end - first, 1), 1), .worst_us = worst};
}

double cg_worst_turn_excess(const cg_bot_totals *totals, cg_match *const games[2], int which) {
    double excess =
        (times_of(games[CG_NEW], which).worst_us - times_of(games[CG_BASE], which).worst_us) /
        totals->limit_us[which];
    return fabs(excess) > least_share_for_worst ? excess : 0;
}

static void add_two_wins(cg_bot_totals *totals, cg_match *const games[2]) {
    guint before = games[CG_BASE]->turns->len, after = games[CG_NEW]->turns->len;
    totals->both_win++;
    totals->turns[CG_BASE] += before;
    totals->turns[CG_NEW] += after;
    totals->squared_differences += pow((double)after - before, 2);
    for (int which = CG_FIRST_TURN;
         which <= (MIN(before, after) > 1 ? CG_LATER_TURN : CG_FIRST_TURN); which++) {
        turn_times times[2] = {times_of(games[CG_BASE], which), times_of(games[CG_NEW], which)};
        cg_pairs_add(&totals->latency[which],
                     (double[]){times[CG_BASE].mean_ns, times[CG_NEW].mean_ns});
        for (int side = CG_BASE; side <= CG_NEW; side++)
            totals->worst_us[which][side] =
                MAX(totals->worst_us[which][side], times[side].worst_us);
        double excess = cg_worst_turn_excess(totals, games, which);
        totals->worse_games[which][CG_BASE] += excess < 0;
        totals->worse_games[which][CG_NEW] += excess > 0;
    }
}

/* A long limit, or a bank of time, must not hide a slowdown, so the limits are only ever lowered.
 */
static void take_limits(cg_bot_totals *totals, const GArray *turns) {
    for (guint which = CG_FIRST_TURN; which <= CG_LATER_TURN && which < turns->len; which++) {
        int limit_ms = g_array_index(turns, cg_turn, which).limit_ms;
        if (limit_ms > 0)
            totals->limit_us[which] = MIN(totals->limit_us[which], 1000.0 * limit_ms);
    }
}

double cg_counted_score(const cg_match *match) {
    bool counts = cg_match_ended_in(match, CG_WIN) || match->outcome.referee_calls_it_won;
    return counts && match->outcome.has_score ? match->outcome.score : NAN;
}

bool cg_is_sole_loss(cg_match *const games[2], int side) {
    return cg_match_is_finding(games[side]) && cg_match_ended_in(games[!side], CG_WIN);
}

void cg_bot_totals_add(cg_bot_totals *totals, cg_match *const games[2]) {
    bool wins[2] = {cg_match_ended_in(games[CG_BASE], CG_WIN),
                    cg_match_ended_in(games[CG_NEW], CG_WIN)};
    double scores[2] = {cg_counted_score(games[CG_BASE]), cg_counted_score(games[CG_NEW])};
    totals->games++;
    cg_add_metric_pairs(totals, games);
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        totals->wins[side] += wins[side];
        totals->only_wins[side] += cg_is_sole_loss(games, !side);
        totals->excused[side] += wins[!side] && games[side]->excuse->len;
        if (!isnan(scores[CG_BASE]) || !isnan(scores[CG_NEW]))
            g_array_append_val(totals->scores[side], scores[side]);
    }
    if (totals->game->sets_limits)
        take_limits(totals, games[CG_BASE]->turns);
    if (wins[CG_BASE] && wins[CG_NEW])
        add_two_wins(totals, games);
    else if (cg_is_sole_loss(games, CG_NEW))
        cg_counts_add(totals->new_losses, games[CG_NEW]->outcome.verdict);
    else if (cg_match_is_finding(games[CG_NEW]))
        totals->new_crashes += cg_match_ended_in(games[CG_NEW], CG_CRASH) &&
                               !cg_match_ended_in(games[CG_BASE], CG_CRASH);
}

static cg_record *new_row(const cg_bot_totals *totals, const char *what, const char *unit,
                          const double amounts[2], cg_estimate change, double threshold) {
    g_autofree char *name = g_strconcat(totals->game->name, what, NULL);
    return cg_comparison_record(name, unit, amounts, change, threshold);
}

/* The ratio of paired means, within three standard errors of their difference. By the rule of
 * three, a kind of game that has not come up in n may still have a chance of 3 / n. As it may
 * differ by `scale`, the margin is at least 3 * scale / n. */
static cg_estimate paired_means(const double sums[2], double squared_differences, long count,
                                double scale) {
    double games = (double)count, means[2] = {sums[CG_BASE] / games, sums[CG_NEW] / games};
    double variance = MAX(squared_differences / games - pow(means[CG_NEW] - means[CG_BASE], 2), 0);
    double margin = count > 1 ? MAX(3 * sqrt(variance / (games - 1)), 3 * scale / games) : INFINITY;
    return (cg_estimate){.median = log(means[CG_NEW] / means[CG_BASE]),
                         .low = log(MAX(means[CG_NEW] - margin, 0) / means[CG_BASE]),
                         .high = log((means[CG_NEW] + margin) / means[CG_BASE])};
}

static cg_record *wins_row(const cg_bot_totals *totals, double threshold) {
    double wins[2] = {(double)totals->wins[CG_BASE], (double)totals->wins[CG_NEW]};
    const long *only = totals->only_wins, *excused = totals->excused;
    double fair[2] = {wins[CG_BASE] + (double)excused[CG_BASE],
                      wins[CG_NEW] + (double)excused[CG_NEW]};
    cg_record *record = new_row(
        totals, "/wins", "wins", wins,
        paired_means(fair, (double)(only[CG_BASE] + only[CG_NEW]), totals->games, 1), threshold);
    cg_comparison *row = &record->comparison;
    row->verdict =
        cg_judge_signs((const long[]){[CG_BASE] = only[CG_NEW], [CG_NEW] = only[CG_BASE]},
                       row->verdict == CG_SAME);
    if (!only[CG_BASE] && !only[CG_NEW] && !totals->new_crashes && !excused[CG_BASE] &&
        !excused[CG_NEW])
        return record;
    g_autoptr(GString) verdicts = g_string_new("");
    for (guint i = 0; i < totals->new_losses->len; i++) {
        cg_count loss = g_array_index(totals->new_losses, cg_count, i);
        g_string_append_printf(verdicts, "%s%s %ld", i ? ", " : " (", loss.name, loss.count);
    }
    row->why =
        cg_record_printf(record, "only the new bot loses %ld%s%s, and only the base %ld",
                         only[CG_BASE], verdicts->str, verdicts->len ? ")" : "", only[CG_NEW]);
    if (totals->new_crashes)
        row->why = cg_record_printf(
            record, "%s; the new bot crashes in %ld that the base loses in another way", row->why,
            totals->new_crashes);
    if (excused[CG_BASE] || excused[CG_NEW])
        row->why = cg_record_printf(
            record,
            "%s; left out as unavoidable are %ld of the new bot's losses and %ld of the base's",
            row->why, excused[CG_NEW], excused[CG_BASE]);
    return record;
}

/* Most games take the same turns, which a median would not see past. */
static cg_record *turns_row(const cg_bot_totals *totals, double threshold) {
    double means[2] = {totals->turns[CG_BASE] / (double)totals->both_win,
                       totals->turns[CG_NEW] / (double)totals->both_win};
    return new_row(
        totals, "/turns/bot", "turns", means,
        paired_means(totals->turns, totals->squared_differences, totals->both_win, means[CG_BASE]),
        threshold);
}

static cg_record *latency_row(const cg_bot_totals *totals, int which, double threshold) {
    g_autofree char *name = g_strconcat(
        totals->game->name, which == CG_FIRST_TURN ? "/first-turn/bot" : "/later-turn/bot", NULL);
    cg_record *record = cg_pairs_record(&totals->latency[which], name, CG_BOT_TEST_RISK, threshold);
    cg_comparison *row = &record->comparison;
    double least_ns = 1000 * least_share_of_limit * totals->limit_us[which];
    double change =
        row->verdict == CG_UNSURE ? MAX(row->high - 1, 1 - row->low) : fabs(row->ratio - 1);
    row->clock = "real";
    if (row->verdict != CG_SAME && change * row->base_amount < least_ns) {
        row->verdict = CG_SAME;
        row->why = cg_record_printf(record, "they differ by less than %g ms", least_ns / 1e6);
    }
    return record;
}

static cg_change judge_worst_turn(const cg_bot_totals *totals, int which) {
    const long *worse = totals->worse_games[which];
    if (totals->worse_repeats[which])
        return CG_SLOWER;
    return cg_judge_signs(worse, totals->both_win >= FEWEST_GAMES &&
                                     worse[CG_NEW] - worse[CG_BASE] < SUSPICIOUS_GAMES);
}

/* First and later turns are judged apart, so that a gain on one cannot hide a loss on the other.
 * The row shows the kind with the graver verdict, and otherwise the later turns. */
static int graver_kind(const cg_bot_totals *totals) {
    static const int gravity[] = {[CG_SAME] = 0, [CG_FASTER] = 1, [CG_UNSURE] = 2, [CG_SLOWER] = 3};
    bool has_later = totals->latency[CG_LATER_TURN].log_ratios->len;
    return has_later && gravity[judge_worst_turn(totals, CG_LATER_TURN)] >=
                            gravity[judge_worst_turn(totals, CG_FIRST_TURN)]
               ? CG_LATER_TURN
               : CG_FIRST_TURN;
}

static cg_record *worst_turn_row(const cg_bot_totals *totals, int which, double threshold) {
    double ns[2] = {1000 * totals->worst_us[which][CG_BASE],
                    1000 * totals->worst_us[which][CG_NEW]};
    cg_record *record = new_row(
        totals, "/worst-turn", "ns", ns,
        (cg_estimate){.median = log(ns[CG_NEW] / ns[CG_BASE]), .low = -INFINITY, .high = INFINITY},
        threshold);
    cg_comparison *row = &record->comparison;
    const long *worse = totals->worse_games[which];
    row->clock = "real";
    row->verdict = judge_worst_turn(totals, which);
    row->why = cg_record_printf(
        record, "%s turn is over %g ms slower in %ld of %ld games, and as much faster in %ld%s",
        which == CG_FIRST_TURN ? "the first" : "the worst later",
        least_share_for_worst * totals->limit_us[which] / 1000, worse[CG_NEW], totals->both_win,
        worse[CG_BASE],
        totals->worse_repeats[which] ? "; the largest slowdown repeats when its case is replayed"
                                     : "");
    return record;
}

/* In an optimisation puzzle the time is there to be used. */
static void excuse_thinking(cg_record *record) {
    if (record->comparison.verdict != CG_SLOWER)
        return;
    record->comparison.verdict = CG_SAME;
    record->comparison.profile_command = NULL;
    record->comparison.why = "it thinks longer, within the limit, and scores better";
}

static void add_time_row(GPtrArray *rows, cg_record *row, int which, bool may_think,
                         const cg_row_plan *plan) {
    cg_point_row_at(row, &plan->places[which], plan->sides);
    if (may_think)
        excuse_thinking(row);
    g_ptr_array_add(rows, row);
}

/* A bot that wins under the limits in force was within them, but those may be easier than the
 * game's. */
static void add_cost_rows(GPtrArray *rows, const cg_bot_totals *totals, bool scores_better,
                          const cg_row_plan *plan) {
    g_autoptr(GPtrArray) eased = g_ptr_array_new_with_free_func(g_free);
    cg_settings limits = plan->sides->settings[CG_NEW];
    limits.cflags = NULL;
    cg_list_differences(&limits, eased);
    bool may_think[2];
    for (int which = CG_FIRST_TURN; which <= CG_LATER_TURN; which++)
        may_think[which] = scores_better && (!eased->len || totals->worst_us[which][CG_NEW] <=
                                                                totals->limit_us[which]);
    for (guint i = 0; plan->instructions && i < plan->instructions->len; i++) {
        cg_record *row = cg_record_at(plan->instructions, i);
        if (may_think[row->comparison.turn > 1])
            excuse_thinking(row);
        g_ptr_array_add(rows, cg_record_ref(row));
    }
    if (plan->instructions || !totals->both_win)
        return;
    for (int which = CG_FIRST_TURN; which <= CG_LATER_TURN; which++) {
        if (totals->latency[which].log_ratios->len)
            add_time_row(rows, latency_row(totals, which, plan->threshold), which, may_think[which],
                         plan);
    }
    int graver = graver_kind(totals);
    add_time_row(rows, worst_turn_row(totals, graver, plan->threshold), graver, may_think[graver],
                 plan);
}

static void advise(cg_record *record, const char *advice) {
    cg_comparison *row = &record->comparison;
    if (row->verdict == CG_UNSURE && !(row->why && strstr(row->why, "--metric")))
        row->why =
            cg_record_printf(record, "%s; %s",
                             row->why && !row->rounds ? row->why : "too few games to tell", advice);
}

/* Beside instructions there are too few games to call wins or turns the same, so those rows are
 * left out where no game differs. */
GPtrArray *cg_bot_rows(const cg_bot_totals *totals, cg_row_plan plan) {
    GPtrArray *rows = cg_records_new();
    if (!plan.instructions || totals->wins[CG_BASE] + totals->wins[CG_NEW] > 2 * totals->both_win)
        g_ptr_array_add(rows, wins_row(totals, plan.threshold));
    cg_record *score = totals->scores[CG_BASE]->len ? cg_score_row(totals, plan.threshold) : NULL;
    if (score)
        g_ptr_array_add(rows, score);
    if (totals->both_win && totals->game->has_choices &&
        (!plan.instructions || totals->squared_differences > 0))
        g_ptr_array_add(rows, turns_row(totals, plan.threshold));
    add_cost_rows(rows, totals, score && score->comparison.verdict == CG_FASTER, &plan);
    g_ptr_array_extend_and_steal(rows, cg_metric_rows(totals, plan.metrics, false, plan.threshold));
    for (guint i = 0; i < rows->len; i++)
        advise(cg_record_at(rows, i), plan.advice);
    return rows;
}
