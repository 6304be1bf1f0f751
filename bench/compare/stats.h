/* Decides from paired measurements whether something got slower, however often it is asked. */
#ifndef CG_BENCH_COMPARE_STATS_H
#define CG_BENCH_COMPARE_STATS_H

#include "results/latency.h"

/* A median, and an interval that may be unbounded (infinite) for want of values. */
typedef struct cg_estimate {
    double median, low, high;
} cg_estimate;

/* A confidence sequence: the chance that the interval ever misses the true median, however often it
 * is asked for, is at most `risk`. It sorts the values, and assumes only that they are independent.
 */
cg_estimate cg_estimate_median(double *values, size_t count, double risk);

/* The chance that a fair coin, thrown `heads` + `tails` times, gives at least that many heads. */
double cg_sign_test(long heads, long tails);

/* The chance of a false alarm that each of the tests on bots may take. */
#define CG_BOT_TEST_RISK 0.002

/* A sign test: were two bots alike, a coin would decide which does worse where they differ. `worse`
 * counts that for the base, and for the new bot. If the test finds nothing, `alike` chooses between
 * the same and unsure. */
cg_change cg_judge_signs(const long worse[2], bool alike);

/* Judges an estimate of log(new / base) as slower, faster, the same or unsure. `threshold` is the
 * smallest change that counts, such as 0.02. */
cg_change cg_judge_change(cg_estimate log_ratio, double threshold);

/* Whether a new bot really is worse on the `nth` case that only it lost. `counts` are of the
 * replays in which it did better than the base, the same, and worse. CG_UNSURE asks for another
 * replay. */
cg_change cg_repeat_test(const long counts[3], long nth, double risk);

/* The same for a case on which the new bot's worst turn was far slower than the base's. */
cg_change cg_slow_case_test(const long counts[3], double risk);

#endif
