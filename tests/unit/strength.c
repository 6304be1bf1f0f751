/* The statistics of contests: known values, and simulated comparisons. */
#include "tests/unit/check.h"

#include "bench/contest/sequential.h"
#include "results/latency.h"

#include <stdio.h>

enum { COMPARISONS = 1000 };

static GArray *pairs_of(const double counts[5]) {
    GArray *pairs = cg_result_counts_new(4);
    for (guint i = 0; i < pairs->len; i++)
        g_array_index(pairs, cg_result_count, i).count = counts[i];
    return pairs;
}

TEST(ratios_and_elo_are_those_of_fishtest) {
    static const struct {
        double pairs[5], elo0, elo1, ratio, elo;
    } rows[] = {{{365, 16618, 36229, 16974, 390}, 0, 2, 2.2504, 1.00},
                {{127, 4883, 10712, 5150, 104}, -1.75, 0.25, 3.0102, 1.83},
                {{199, 1517, 3095, 1685, 234}, 0, 3, 2.8922, 6.14},
                {{0, 0, 0, 0, 5550}, 0, 5, 111.80, CG_MOST_ELO},
                {{100, 10, 280, 12, 130}, 0, 20, 2.0348, 20.27},
                {{130, 12, 280, 10, 100}, 0, 20, -5.5478, -20.27},
                {{0, 0, 100, 0, 0}, 0, 20, -0.6539, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GArray) pairs = pairs_of(rows[i].pairs);
        assert_true(
            fabs(cg_log_likelihood_ratio(pairs, 2, rows[i].elo0, rows[i].elo1) / rows[i].ratio -
                 1) < 0.01);
        assert_true(fabs(cg_elo_of(cg_moments_of(pairs).mean) - rows[i].elo) < 0.006);
    }
}

TEST(a_bot_that_wins_every_game_is_stronger_at_any_bound_and_with_any_number_of_seats) {
    for (int games = 2; games <= 64; games *= 2) {
        for (int result = 0; result <= 1; result++) {
            g_auto(cg_sequential_test) test = cg_sequential_test_new(games, CG_MOST_LEAST_ELO);
            for (int deal = 0; deal < 20; deal++)
                cg_sequential_test_add(&test, result);
            assert_int_equal(test.verdict, result ? CG_FASTER : CG_SLOWER);
        }
    }
}

/* A game is won if a logistic draw is below the lead less `margin`, and drawn within that of it. */
typedef struct world {
    const char *name;
    double margin, seat_advantage;
} world;

/* The chances of a pair's five results. */
static void chances_at(world w, double lead, double chances[5]) {
    double games[2][3];
    for (int seat = 0; seat < 2; seat++) {
        double edge = lead + (seat ? -w.seat_advantage : w.seat_advantage);
        games[seat][2] = 1 / (1 + exp(w.margin - edge));
        games[seat][0] = 1 / (1 + exp(w.margin + edge));
        games[seat][1] = 1 - games[seat][0] - games[seat][2];
    }
    for (int sum = 0; sum < 5; sum++) {
        chances[sum] = 0;
        for (int first = MAX(sum - 2, 0); first <= MIN(sum, 2); first++)
            chances[sum] += games[0][first] * games[1][sum - first];
    }
}

/* Finds the lead that gives that normalised Elo, and returns the mean result. */
static double chances_for(world w, double normalised_elo, double chances[5]) {
    double low = -5, high = 5, mean = 0;
    for (int step = 0; step < 50; step++) {
        double counts[5];
        chances_at(w, (low + high) / 2, chances);
        for (int i = 0; i < 5; i++)
            counts[i] = 1e12 * chances[i];
        g_autoptr(GArray) pairs = pairs_of(counts);
        *(cg_normalised_elo(pairs, 2) < normalised_elo ? &low : &high) = (low + high) / 2;
        mean = cg_moments_of(pairs).mean;
    }
    return mean;
}

typedef struct findings {
    int weaker, stronger, held;
    double median_games, median_forecast; /* the second is made after 20 pairs */
} findings;

static findings simulate(world w, double normalised_elo) {
    double chances[5], games[COMPARISONS], forecasts[COMPARISONS];
    double truth = chances_for(w, normalised_elo, chances);
    findings found = {0};
    for (int run = 0; run < COMPARISONS; run++) {
        cg_rng rng = cg_rng_at(24, (uint64_t)run);
        g_auto(cg_sequential_test) test = cg_sequential_test_new(2, 30);
        forecasts[run] = 0;
        for (games[run] = 0; test.verdict == CG_UNSURE; games[run] += 2) {
            int sum = 0;
            for (double left = cg_below(&rng, 1 << 30) / (double)(1 << 30);
                 sum < 4 && (left -= chances[sum]) >= 0;)
                sum++;
            forecasts[run] = games[run] == 40 ? 40 + 2 * cg_results_to_go(&test) : forecasts[run];
            cg_sequential_test_add(&test, sum / 4.0);
        }
        cg_interval interval = cg_sequential_interval(&test);
        found.weaker += test.verdict == CG_SLOWER;
        found.stronger += test.verdict == CG_FASTER;
        found.held += interval.low <= truth + 1e-9 && truth - 1e-9 <= interval.high &&
                      (normalised_elo || test.verdict == CG_SAME);
    }
    found.median_games = cg_median(games, COMPARISONS);
    found.median_forecast = cg_median(forecasts, COMPARISONS);
    printf("| %s | %g | %d | %d | %d | %g | %.0f |\n", w.name, normalised_elo, found.weaker,
           found.stronger, found.held, found.median_games, found.median_forecast);
    return found;
}

TEST(simulated_comparisons_keep_their_risks_and_their_interval) {
    static const world worlds[] = {
        {"Neither", 0, 0}, {"Draws", 0.85, 0}, {"A seat's advantage", 0, 1}, {"Both", 0.85, 1}};
    puts("| Games with | True normalised Elo | Weaker | Stronger | Interval holds | Median games | "
         "Forecast |");
    for (const world *w = worlds; w < worlds + G_N_ELEMENTS(worlds); w++) {
        findings equal = simulate(*w, 0), slight = simulate(*w, -30), gross = simulate(*w, -200);
        assert_true(equal.weaker <= 20 && equal.stronger <= 20);
        assert_true(slight.weaker >= 930);
        assert_true(gross.weaker == COMPARISONS && gross.median_games <= 150);
        assert_true(MIN(equal.held, MIN(slight.held, gross.held)) >= 950);
        assert_true(equal.median_forecast > equal.median_games / 2 &&
                    equal.median_forecast < equal.median_games * 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ratios_and_elo_are_those_of_fishtest),
        cmocka_unit_test(
            a_bot_that_wins_every_game_is_stronger_at_any_bound_and_with_any_number_of_seats),
        cmocka_unit_test(simulated_comparisons_keep_their_risks_and_their_interval),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
