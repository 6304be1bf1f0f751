/* Judges a comparison at a contest: strength, faults, worst turns and the bots' own figures. */
#include "bench/contest/totals.h"

/* Where the games were limited to fewer than CG_TELLING_DEALS, so many show that two bots play
 * alike. */
enum { FEWEST_ALIKE = 5 };

static cg_record *new_row(const cg_contest_totals *totals, const char *what, const char *unit,
                          const double amounts[2]) {
    g_autofree char *name = g_strconcat(totals->game.name, "/", what, NULL);
    cg_estimate change = {.median =
                              amounts[CG_BASE] > 0 ? log(amounts[CG_NEW] / amounts[CG_BASE]) : NAN,
                          .low = -INFINITY,
                          .high = INFINITY};
    return cg_comparison_record(name, unit, amounts, change, totals->match->match.threshold);
}

/* As a row's ratio, Elo is the odds of a win. */
static double odds_of(double elo) {
    return pow(10, elo / 400);
}

static bool pool_tells_nothing(const cg_contest_totals *totals) {
    double points = totals->standings[CG_BASE].points + totals->standings[CG_NEW].points;
    return totals->match->match.has_pool &&
           (points < 1e-6 || points > (double)totals->match->match.games - 1e-6);
}

static void explain_strength(const cg_contest_totals *totals, cg_record *record,
                             const char *advice) {
    const cg_match_result *match = &totals->match->match;
    cg_comparison *row = &record->comparison;
    if (totals->is_alike && match->deals >= FEWEST_ALIKE) {
        row->verdict = CG_SAME;
        row->why = cg_record_printf(record, "they play alike: the same answers in all %ld games",
                                    match->games);
    } else if (!totals->varies && match->deals > 1) {
        row->why = cg_record_printf(
            record,
            "all %ld cases gave the same games, which count once: the referee "
            "seems to ignore its seed, or gets only one, and neither bot chooses at random",
            match->deals);
    } else if (pool_tells_nothing(totals)) {
        row->verdict = CG_UNSURE;
        row->why = cg_record_printf(
            record,
            "both bots %s every game against this pool, which therefore cannot tell them apart",
            totals->standings[CG_NEW].points > 0 ? "win" : "lose");
    } else if (row->verdict == CG_SAME) {
        row->why =
            cg_record_printf(record, "any difference is below %g normalised Elo", match->least_elo);
    } else if (row->verdict == CG_UNSURE) {
        row->more_games = totals->varies && !totals->is_alike ? cg_games_to_go(totals) : 0;
        row->why = row->more_games ? cg_record_printf(record, "about %ld more games are needed; %s",
                                                      row->more_games, advice)
                                   : cg_record_printf(record, "too few games to tell; %s", advice);
    }
}

static cg_record *strength_row(const cg_contest_totals *totals, const char *advice) {
    const cg_match_result *match = &totals->match->match;
    double shares[2];
    for (int side = CG_BASE; side <= CG_NEW; side++)
        shares[side] =
            100 * totals->standings[side].points / (double)MAX(totals->standings[side].games, 1);
    cg_record *record = new_row(totals, "strength", CG_ELO, shares);
    cg_comparison *row = &record->comparison;
    row->verdict = totals->test.verdict;
    row->elo = cg_contest_elo(totals);
    row->ratio = odds_of(row->elo.estimate);
    row->low = odds_of(row->elo.low);
    row->high = odds_of(row->elo.high);
    row->threshold = odds_of(match->least_elo) - 1;
    row->normalised_elo = cg_normalised_elo(totals->test.counts, totals->test.games);
    row->games = totals->varies || totals->is_alike ? match->games : match->games / match->deals;
    for (size_t i = 0; match->players == 2 && !match->has_pool && i < G_N_ELEMENTS(row->pairs); i++)
        row->pairs[i] = lround(g_array_index(totals->test.counts, cg_result_count, i).count);
    explain_strength(totals, record, advice);
    return record;
}

/* Met alone, the base's faults are those of the new bot's rivals. */
static long faults_of(const cg_contest_totals *totals, int side) {
    return side == CG_NEW || totals->match->match.has_pool
               ? totals->standings[side].faults
               : totals->standings[CG_NEW].opponent_faults;
}

static const cg_fault_result *repeating_fault(const cg_match_result *match) {
    for (guint i = 0; i < match->faults->len; i++) {
        if (g_array_index(match->faults, cg_fault_result, i).repeats)
            return &g_array_index(match->faults, cg_fault_result, i);
    }
    return NULL;
}

static cg_record *faults_row(const cg_contest_totals *totals) {
    const long *sole = totals->sole_faults;
    cg_record *record = new_row(totals, "faults", "faults",
                                (double[]){(double)totals->standings[CG_BASE].faults,
                                           (double)totals->standings[CG_NEW].faults});
    cg_comparison *row = &record->comparison;
    const cg_fault_result *fault = repeating_fault(&totals->match->match);
    row->verdict = fault ? CG_SLOWER : cg_judge_signs(sole, sole[CG_NEW] <= sole[CG_BASE]);
    if (fault)
        row->why = cg_record_printf(
            record,
            "only the new bot has this one, each time its game is replayed: %s on turn %ld of %s",
            fault->verdict, fault->turn, fault->path);
    else if (sole[CG_BASE] || sole[CG_NEW])
        row->why = cg_record_printf(record,
                                    "on the same seed and seat, only the new bot has one %ld "
                                    "times, and only the base %ld%s",
                                    sole[CG_NEW], sole[CG_BASE],
                                    row->verdict == CG_UNSURE ? "; stress looks for more" : "");
    return record;
}

/* The time is there to be used, so only a turn past its limit can be a finding. Flags such as
 * --grace let one pass. */
static cg_record *worst_turn_row(const cg_contest_totals *totals, int which) {
    const cg_turn_totals *turns = &totals->turns[which];
    cg_record *record =
        new_row(totals, which == CG_FIRST_TURN ? "worst-first-turn" : "worst-turn", "ns",
                (double[]){1000.0 * (double)turns->worst[CG_BASE].us,
                           1000.0 * (double)turns->worst[CG_NEW].us});
    cg_comparison *row = &record->comparison;
    cg_change change = cg_judge_signs(turns->slower, true);
    double limit_ms = (double)turns->worst[CG_NEW].limit_us / 1000;
    row->clock = "real";
    row->case_name = cg_record_text(record, turns->case_name);
    row->turn = turns->worst[CG_NEW].turn;
    row->verdict = cg_judge_signs(turns->over, true) == CG_SLOWER ? CG_SLOWER
                   : change == CG_FASTER                          ? CG_FASTER
                                                                  : CG_SAME;
    if (row->verdict == CG_SLOWER)
        row->why =
            cg_record_printf(record, "only the new bot is past the limit of %g ms on %ld seeds",
                             limit_ms, turns->over[CG_NEW]);
    else if (change == CG_SLOWER)
        row->why = cg_record_printf(
            record, "it thinks longer, which is no finding within the limit of %g ms", limit_ms);
    else
        row->why = cg_record_printf(record, "the limit is %g ms", limit_ms);
    return record;
}

/* Games that all end in a fault compare two bots only if the faults are all one side's. */
static bool games_show_something(const cg_contest_totals *totals, GError **error) {
    const cg_match_result *match = &totals->match->match;
    bool base_fails = faults_of(totals, CG_BASE) > 0, new_fails = faults_of(totals, CG_NEW) > 0;
    if (totals->faultless_games || base_fails != new_fails || totals->has_repeating_fault ||
        !match->faults->len)
        return true;
    cg_fault_result first = g_array_index(match->faults, cg_fault_result, 0);
    return cg_throw_invalid(error,
                            "every game has a fault, of %s, so there is nothing to compare. The "
                            "first is a %s of %s on turn %ld: %s\n%s%s%s",
                            new_fails ? "either bot" : "an opponent", first.verdict, first.bot,
                            first.turn, first.cause, first.errors,
                            first.replay_command ? "\nReplay it with: " : "",
                            first.replay_command ? first.replay_command : "");
}

GPtrArray *cg_contest_rows(const cg_contest_totals *totals, const char *advice, GError **error) {
    const cg_match_result *match = &totals->match->match;
    if (!games_show_something(totals, error))
        return NULL;
    GPtrArray *rows = cg_records_new();
    g_ptr_array_add(rows, strength_row(totals, advice));
    g_ptr_array_add(rows, faults_row(totals));
    for (int which = CG_FIRST_TURN; which <= CG_LATER_TURN; which++) {
        if (totals->turns[which].worst[CG_BASE].turn && totals->turns[which].worst[CG_NEW].turn)
            g_ptr_array_add(rows, worst_turn_row(totals, which));
    }
    g_autofree char **decide = g_new0(char *, match->metrics->len + 1);
    for (guint i = 0; i < match->metrics->len; i++)
        decide[i] = match->metrics->pdata[i];
    g_ptr_array_extend_and_steal(rows,
                                 cg_metric_rows(&totals->figures, decide, false, match->threshold));
    return cg_name_sides(rows, match->base_bot, match->new_bot);
}
