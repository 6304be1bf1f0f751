/* Judges two bots' scores, or other figures, on the same cases. */
#include "bench/compare/bot_rows.h"

#include "gen/rng.h"

enum { SUBSETS = 20000 };

/* What the new bot scored over the base in one game, and the size of score that this is a part of.
 */
typedef struct difference {
    double amount, scale;
} difference;

/* The relative change over all the games, with the interval that a sign-flip permutation test
 * gives.
 *
 * Were the true change c, each game's `amount - c * scale` would be as likely to be above 0 as
 * below, whatever the scores' distribution. Flipping the signs of a subset of the games raises the
 * sum just when the change within that subset is below c. So the values of c that the test cannot
 * rule out lie between two quantiles of the changes within random subsets (Hartigan, 1969). The
 * empty subset rules out nothing, which leaves fewer than nine games with no interval. */
static cg_estimate estimate_change(const difference *games, guint count) {
    g_autofree double *changes = g_new(double, SUBSETS);
    cg_rng rng = {.state = 1};
    difference all = {0};
    for (guint i = 0; i < count; i++) {
        all.amount += games[i].amount;
        all.scale += games[i].scale;
    }
    for (int found = 0; found < SUBSETS;) {
        difference sum = {0};
        uint64_t chosen = 0;
        for (guint i = 0; i < count; i++) {
            chosen = i % 64 ? chosen >> 1 : cg_rng_next(&rng);
            sum.amount += chosen & 1 ? games[i].amount : 0;
            sum.scale += chosen & 1 ? games[i].scale : 0;
        }
        if (sum.scale > 0)
            changes[found++] = sum.amount / sum.scale;
    }
    cg_median(changes, SUBSETS); /* which sorts them */
    double tail = CG_BOT_TEST_RISK - pow(0.5, count);
    int rank = (int)(MAX(tail, 0) * SUBSETS);
    return (cg_estimate){.median = all.amount / all.scale,
                         .low = tail < 0 ? -INFINITY : changes[rank],
                         .high = tail < 0 ? INFINITY : changes[SUBSETS - 1 - rank]};
}

/* With a fixed set of tests, only the variation between plays of one case is noise. So each
 * difference becomes the mean of all, plus its residual from its own case's mean. That is scaled
 * up by Bessel's correction, as the case's mean was taken from the same plays. */
static void keep_only_noise(difference *games, guint count, guint rounds) {
    guint cases = count / rounds;
    difference mean = {0};
    for (guint i = 0; i < count; i++) {
        mean.amount += games[i].amount / count;
        mean.scale += games[i].scale / count;
    }
    for (guint first = 0; first < cases; first++) {
        double own_mean = 0;
        for (guint i = first; i < count; i += cases)
            own_mean += games[i].amount / rounds;
        for (guint i = first; i < count; i += cases)
            games[i] = (difference){.amount = mean.amount + (games[i].amount - own_mean) *
                                                                sqrt(rounds / (rounds - 1.0)),
                                    .scale = mean.scale};
    }
}

/* What a lost game counts as: no better than any score of either bot, or than 0 where more is
 * better. */
static double worst_score(const cg_bot_totals *totals) {
    bool lower = totals->game->lower_score_is_better;
    double worst = lower ? NAN : 0;
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        for (guint i = 0; i < totals->scores[side]->len; i++)
            worst = (lower ? fmax : fmin)(worst, g_array_index(totals->scores[side], double, i));
    }
    return worst;
}

cg_record *cg_means_row(const char *name, const char *unit, cg_paired_values values,
                        double threshold) {
    guint count = values.count;
    bool all_positive = true;
    g_autofree difference *games = g_new(difference, count);
    double means[2] = {0}, sizes[2] = {0};
    for (guint i = 0; i < count; i++) {
        for (int side = CG_BASE; side <= CG_NEW; side++) {
            means[side] += values.sides[side][i] / count;
            sizes[side] += fabs(values.sides[side][i]) / count;
        }
        double base = values.sides[CG_BASE][i];
        games[i] = (difference){.amount = values.sides[CG_NEW][i] - base, .scale = base};
        all_positive = all_positive && base > 0;
    }
    double size = sizes[CG_BASE] > 0 ? sizes[CG_BASE] : sizes[CG_NEW] > 0 ? sizes[CG_NEW] : 1;
    for (guint i = 0; !all_positive && i < count; i++)
        games[i].scale = size;
    if (values.rounds > 1)
        keep_only_noise(games, count, (guint)values.rounds);
    cg_estimate change = estimate_change(games, count);

    cg_record *record = cg_comparison_record(name, unit, means, (cg_estimate){0}, threshold);
    cg_comparison *row = &record->comparison;
    /* A ratio means something only if the base is above 0. */
    double to_ratio = means[CG_BASE] > 0 ? size / means[CG_BASE] : NAN;
    row->ratio = 1 + change.median * to_ratio;
    row->low = isinf(change.low) ? NAN : 1 + change.low * to_ratio;
    row->high = isinf(change.high) ? NAN : 1 + change.high * to_ratio;
    if (change.low > threshold || change.high < -threshold)
        row->verdict = (change.median > 0) == values.lower_is_better ? CG_SLOWER : CG_FASTER;
    else
        row->verdict = change.low >= -threshold && change.high <= threshold ? CG_SAME : CG_UNSURE;
    return record;
}

cg_record *cg_score_row(const cg_bot_totals *totals, double threshold) {
    guint count = totals->scores[CG_BASE]->len, better = 0, worse = 0, lost = 0;
    bool lower = totals->game->lower_score_is_better;
    g_autofree double *base = g_new(double, count), *new = g_new(double, count);
    double worst = worst_score(totals), *scores[2] = {base, new};
    for (guint i = 0; i < count; i++) {
        for (int side = CG_BASE; side <= CG_NEW; side++) {
            double score = g_array_index(totals->scores[side], double, i);
            lost += isnan(score) != 0;
            scores[side][i] = isnan(score) ? worst : score;
        }
        better += lower ? new[i] < base[i] : new[i] > base[i];
        worse += lower ? new[i] > base[i] : new[i] < base[i];
    }
    g_autofree char *name = g_strconcat(totals->game->name, "/score", NULL);
    cg_paired_values values = {.sides = {base, new},
                               .count = count,
                               .rounds = totals->score_rounds,
                               .lower_is_better = lower};
    cg_record *record = cg_means_row(name, "points", values, threshold);
    cg_comparison *row = &record->comparison;
    row->why = cg_record_printf(
        record, "%s is better, and of %u games the new bot scores worse in %u and better in %u",
        lower ? "lower" : "higher", count, worse, better);
    if (totals->score_rounds > 1)
        row->why = cg_record_printf(record, "%s; each case was played %d times", row->why,
                                    totals->score_rounds);
    if (lost)
        row->why = cg_record_printf(record, "%s; a lost game counts as %.15g", row->why, worst);
    return record;
}
