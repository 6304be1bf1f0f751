#include "bench/contest/sequential.h"

#define ALPHA 0.01
#define BETA 0.05
#define UPPER log((1 - BETA) / ALPHA)
#define LOWER log(BETA / (1 - ALPHA))

/* From about 0.94, no distribution on 0 to 1 that the fit can reach lies so many deviations from a
 * half. */
#define MOST_EFFECT 0.85

enum { STRONGER, WEAKER };
enum { PAIR_STEPS = 4, MOST_ROUNDS = 30, MOST_STEPS = 100 };

/* How many standard deviations of one observation that normalised Elo is. */
static double effect_of(double elo, double games) {
    return CLAMP(sqrt(games) * elo * CG_NORMALISED_UNIT, -MOST_EFFECT, MOST_EFFECT);
}

/* One possible result, with its observed share, and its term in the constraint of a fit. */
typedef struct bin {
    double result, share, term;
} bin;

/* The x at which the sum of share * term / (1 + x * term) is 0, by Newton's method within a
 * bracket. NAN unless the terms have both signs. */
static double multiplier(const bin *bins, guint count) {
    double least = 0, most = 0, x = 0;
    for (guint i = 0; i < count; i++) {
        least = MIN(least, bins[i].term);
        most = MAX(most, bins[i].term);
    }
    if (least >= 0 || most <= 0)
        return NAN;
    double low = -1 / most, high = -1 / least;
    for (int step = 0; step < MOST_STEPS; step++) {
        double sum = 0, slope = 0;
        for (guint i = 0; i < count; i++) {
            double part = bins[i].term / (1 + x * bins[i].term);
            sum += bins[i].share * part;
            slope += bins[i].share * part * part;
        }
        if (fabs(sum) < 1e-10)
            break;
        *(sum > 0 ? &low : &high) = x;
        x += sum / slope;
        x = x > low && x < high ? x : (low + high) / 2;
    }
    return x;
}

/* The mean log-likelihood of the likeliest distribution with that effect, less that of the observed
 * one. The constraint is not linear, so each round makes it so around the last round's mean and
 * deviation. The first takes those of a uniform distribution on a pair's five results. */
static double fit(bin *bins, guint count, double effect) {
    double mean = 0.5, deviation = sqrt(0.125), x = 0, likelihood = 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (guint i = 0; i < count; i++) {
            double z = (bins[i].result - mean) / deviation;
            bins[i].term = bins[i].result - 0.5 - effect * deviation / 2 * (1 + z * z);
        }
        x = multiplier(bins, count);
        if (isnan(x))
            return -INFINITY;
        double sum = 0, squares = 0;
        for (guint i = 0; i < count; i++) {
            double chance = bins[i].share / (1 + x * bins[i].term);
            sum += chance * bins[i].result;
            squares += chance * bins[i].result * bins[i].result;
        }
        double change = fabs(sum - mean) + fabs(sqrt(squares - sum * sum) - deviation);
        mean = sum;
        deviation = sqrt(squares - sum * sum);
        if (change < 1e-6 || effect == 0)
            break;
    }
    for (guint i = 0; i < count; i++)
        likelihood -= bins[i].share * log1p(x * bins[i].term);
    return likelihood;
}

static double log_likelihood(const GArray *counts, double effect) {
    double number = cg_moments_of(counts).count;
    g_autofree bin *bins = g_new(bin, counts->len);
    for (guint i = 0; i < counts->len; i++) {
        cg_result_count each = g_array_index(counts, cg_result_count, i);
        bins[i] = (bin){.result = each.result, .share = fmax(each.count, CG_LEAST_COUNT) / number};
    }
    return number * fit(bins, counts->len, effect);
}

double cg_log_likelihood_ratio(const GArray *counts, double games, double elo0, double elo1) {
    return log_likelihood(counts, effect_of(elo1, games)) -
           log_likelihood(counts, effect_of(elo0, games));
}

cg_sequential_test cg_sequential_test_new(double games, double least_elo) {
    return (cg_sequential_test){
        .counts = cg_result_counts_new(PAIR_STEPS), .games = games, .least_elo = least_elo};
}

void cg_sequential_test_clear(cg_sequential_test *test) {
    g_clear_pointer(&test->counts, g_array_unref);
}

/* A fit that fails decides nothing. */
void cg_sequential_test_add(cg_sequential_test *test, double result) {
    cg_result_counts_add(test->counts, result);
    double at_zero = log_likelihood(test->counts, 0),
           effect = effect_of(test->least_elo, test->games);
    for (int way = STRONGER; way <= WEAKER; way++) {
        double ratio = log_likelihood(test->counts, way == STRONGER ? effect : -effect) - at_zero;
        test->ratios[way] = isfinite(ratio) ? ratio : test->ratios[way];
        test->has_accepted_zero[way] |= test->ratios[way] <= LOWER;
        if (test->ratios[way] >= UPPER)
            test->verdict = way == STRONGER ? CG_FASTER : CG_SLOWER;
    }
    if (test->verdict == CG_UNSURE && test->has_accepted_zero[STRONGER] &&
        test->has_accepted_zero[WEAKER])
        test->verdict = CG_SAME;
}

/* The tests take 1% of the risk each, and the confidence sequence the other 3%. So the interval can
 * leave out what a verdict has ruled out. */
cg_interval cg_sequential_interval(const cg_sequential_test *test) {
    cg_interval interval = cg_interval_of_mean(test->counts, 0.05 - 2 * ALPHA);
    double mean = cg_moments_of(test->counts).mean;
    if (test->verdict == CG_FASTER && mean > 0.5)
        interval.low = fmax(interval.low, 0.5);
    if (test->verdict == CG_SLOWER && mean < 0.5)
        interval.high = fmin(interval.high, 0.5);
    return interval;
}

/* Wald's approximation: the ratio is a random walk with this drift and variance a step, which ends
 * at either bound. */
static double steps_to_a_bound(double ratio, double drift, double variance) {
    double up = UPPER - ratio, down = ratio - LOWER, rate = CLAMP(2 * drift / variance, -20, 20);
    if (fabs(rate) < 1e-3)
        return up * down / variance;
    double chance_up = expm1(-rate * down) / expm1(-rate * (up + down));
    return (chance_up * up - (1 - chance_up) * down) / drift;
}

/* The first few results say little of the drift, so they are mixed with some that show no
 * difference. */
double cg_results_to_go(const cg_sequential_test *test) {
    double variance = pow(effect_of(test->least_elo, test->games), 2), prior = 0.5 / variance;
    double count = cg_moments_of(test->counts).count, most = 0;
    for (int way = STRONGER; test->verdict == CG_UNSURE && way <= WEAKER; way++) {
        double drift = (test->ratios[way] - prior * variance / 2) / (count + prior);
        if (!test->has_accepted_zero[way])
            most = fmax(most, fmax(steps_to_a_bound(test->ratios[way], drift, variance), 1));
    }
    return most;
}
