#include "results/elo.h"

#include <math.h>

enum { HALVINGS = 24 };

GArray *cg_result_counts_new(int steps) {
    GArray *counts = g_array_new(FALSE, FALSE, sizeof(cg_result_count));
    for (int step = 0; steps && step <= steps; step++)
        g_array_append_vals(counts, &(cg_result_count){.result = (double)step / steps}, 1);
    return counts;
}

void cg_result_counts_add(GArray *counts, double result) {
    guint at = 0;
    while (at < counts->len &&
           fabs(g_array_index(counts, cg_result_count, at).result - result) > 1e-9)
        at++;
    if (at == counts->len)
        g_array_append_vals(counts, &(cg_result_count){.result = result}, 1);
    g_array_index(counts, cg_result_count, at).count++;
}

cg_moments cg_moments_of(const GArray *counts) {
    double number = 0, sum = 0, squares = 0;
    for (guint i = 0; i < counts->len; i++) {
        cg_result_count each = g_array_index(counts, cg_result_count, i);
        double count = fmax(each.count, CG_LEAST_COUNT);
        number += count;
        sum += count * each.result;
        squares += count * each.result * each.result;
    }
    double mean = sum / number;
    return (cg_moments){
        .count = number, .mean = mean, .variance = fmax(squares / number - mean * mean, 0)};
}

double cg_elo_of(double mean) {
    if (fabs(mean - 0.5) < 1e-9)
        return 0;
    double elo = mean <= 0 ? -INFINITY : mean >= 1 ? INFINITY : -400 * log10(1 / mean - 1);
    return CLAMP(elo, -CG_MOST_ELO, CG_MOST_ELO);
}

double cg_normalised_elo(const GArray *counts, double games) {
    cg_moments moments = cg_moments_of(counts);
    return (moments.mean - 0.5) / sqrt(games * moments.variance) / CG_NORMALISED_UNIT;
}

/* What is left of a stake of 1 that was bet on results above `mean`, or with a `sign` of -1 below
 * it. It is split among gamblers who each risk a fixed share of what they have on every
 * observation, from a bold one for a large lead to a wary one for a small lead. */
static double capital(const GArray *counts, double mean, int sign) {
    static const double shares[] = {0.95, 0.7, 0.45, 0.25, 0.14, 0.08, 0.04, 0.015};
    size_t gamblers = G_N_ELEMENTS(shares);
    double most_lost = sign > 0 ? mean : 1 - mean, sum = 0;
    for (size_t gambler = 0; gambler < gamblers; gambler++) {
        double growth = 0;
        for (guint i = 0; i < counts->len; i++) {
            cg_result_count each = g_array_index(counts, cg_result_count, i);
            if (each.count > 0)
                growth +=
                    each.count * log1p(shares[gambler] * sign * (each.result - mean) / most_lost);
        }
        sum += exp(fmin(growth, 100));
    }
    return sum / (double)gamblers;
}

/* A confidence sequence by betting (Waudby-Smith and Ramdas, 2024). At the true mean each bet is
 * fair, so by Ville's inequality the capital on one side ever reaches 2 / risk with a chance of at
 * most half the risk. A mean at which it has is ruled out. The capital falls as the mean nears the
 * results, so each end is found by bisection. */
cg_interval cg_interval_of_mean(const GArray *counts, double risk) {
    double ends[2] = {0, 1};
    for (int end = 0; end < 2; end++) {
        double inside = cg_moments_of(counts).mean;
        for (int i = 0; i < HALVINGS && fabs(inside - ends[end]) > 1e-9; i++) {
            double middle = (inside + ends[end]) / 2;
            if (capital(counts, middle, end ? -1 : 1) >= 2 / risk)
                ends[end] = middle;
            else
                inside = middle;
        }
    }
    return (cg_interval){.low = ends[0], .high = ends[1]};
}

cg_elo cg_estimate_elo(const GArray *counts, double risk) {
    cg_interval interval = cg_interval_of_mean(counts, risk);
    return (cg_elo){.estimate = cg_elo_of(cg_moments_of(counts).mean),
                    .low = cg_elo_of(interval.low),
                    .high = cg_elo_of(interval.high)};
}
