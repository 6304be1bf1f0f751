#include "bench/compare/stats.h"

#include <math.h>

/* The log of how much likelier a split of `below` against `above` is for a coin of unknown bias,
 * with a Beta(2, 2) prior, than for a fair one. At the true median the coin is fair and this ratio
 * is a martingale, so by Ville's inequality it ever reaches 1 / risk with a chance of at most risk.
 */
static double evidence(double below, double above) {
    return lgamma(below + 2) + lgamma(above + 2) - lgamma(below + above + 4) + log(6) +
           (below + above) * log(2);
}

cg_estimate cg_estimate_median(double *values, size_t count, double risk) {
    cg_estimate estimate = {.median = cg_median(values, count), .low = -INFINITY, .high = INFINITY};
    /* A median with only `few` values on one side of it is ruled out. */
    for (size_t few = 0;
         few < count / 2 && evidence((double)few, (double)(count - few)) >= -log(risk); few++) {
        estimate.low = values[few];
        estimate.high = values[count - 1 - few];
    }
    return estimate;
}

double cg_sign_test(long heads, long tails) {
    double throws = (double)(heads + tails), chance = 0;
    for (long few = 0; few <= tails; few++)
        chance += exp(lgamma(throws + 1) - lgamma((double)few + 1) -
                      lgamma(throws - (double)few + 1) - throws * log(2));
    return MIN(chance, 1);
}

cg_change cg_judge_signs(const long worse[2], bool alike) {
    if (cg_sign_test(worse[1], worse[0]) <= CG_BOT_TEST_RISK)
        return CG_SLOWER;
    if (cg_sign_test(worse[0], worse[1]) <= CG_BOT_TEST_RISK)
        return CG_FASTER;
    return alike ? CG_SAME : CG_UNSURE;
}

cg_change cg_judge_change(cg_estimate log_ratio, double threshold) {
    double bound = log1p(threshold);
    if (log_ratio.low > bound)
        return CG_SLOWER;
    if (log_ratio.high < -bound)
        return CG_FASTER;
    return log_ratio.low >= -bound && log_ratio.high <= bound ? CG_SAME : CG_UNSURE;
}

/* A sequential test by betting. The null hypothesis is that both bots lose the case equally often.
 * Then "only the new bot loses" has a chance of at most a quarter, and its reverse the same chance.
 * A stake that is tripled by the first, lost by the second and halved by a tie thus cannot grow on
 * average, and by Ville's inequality it ever reaches 1 / r with a chance of at most r. The nth case
 * gets the share 1 / n(n + 1) of the risk, and those shares add up to 1. A stake that has fallen
 * far is given up. */
cg_change cg_repeat_test(const long counts[3], long nth, double risk) {
    double stake = counts[0] ? 0 : pow(0.5, (double)counts[1]) * pow(3, (double)counts[2]);
    if (stake >= (double)nth * (double)(nth + 1) / risk)
        return CG_SLOWER;
    return stake > 0.2 ? CG_UNSURE : CG_SAME;
}

/* The same test, but under its null hypothesis either bot can be the slower one time in two, so a
 * win only doubles the stake. First and later turns each get half the risk. */
cg_change cg_slow_case_test(const long counts[3], double risk) {
    double stake = counts[0] ? 0 : pow(2, (double)(counts[2] - counts[1]));
    return stake >= 2 / risk ? CG_SLOWER : stake > 0.2 ? CG_UNSURE : CG_SAME;
}
