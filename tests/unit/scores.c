/* The verdict on two bots' scores and times, on made-up games. */
#include "tests/unit/check.h"

#include "bench/compare/bot_rows.h"

static const cg_game more_is_better = {.name = "p"},
                     less_is_better = {.name = "p", .lower_score_is_better = true};

/* A score of NAN is a lost game. */
static cg_record *row_of(const cg_game *game, const double *base, const double *new, guint count) {
    cg_bot_totals totals = cg_bot_totals_new(game, (cg_limits){0});
    g_array_append_vals(totals.scores[CG_BASE], base, count);
    g_array_append_vals(totals.scores[CG_NEW], new, count);
    cg_record *row = cg_score_row(&totals, 0.02);
    cg_bot_totals_clear(&totals);
    return row;
}

/* Nearly normal, with a deviation of 2%. */
static double luck(cg_rng *rng) {
    return 1 + 0.02 *
                   (cg_between(rng, -1000, 1000) + cg_between(rng, -1000, 1000) +
                    cg_between(rng, -1000, 1000)) /
                   1000;
}

/* The new bot scores `share` of the base, on cases of very different sizes. */
static cg_record *noisy_row(cg_rng *rng, double share, guint count) {
    double base[400], new[400];
    for (guint i = 0; i < count; i++) {
        double size = cg_between(rng, 100, 10000);
        base[i] = size * luck(rng);
        new[i] = size *share *luck(rng);
    }
    return row_of(&more_is_better, base, new, count);
}

TEST(a_loss_of_five_percent_is_found_and_its_interval_agrees) {
    cg_rng rng = {.state = 1};
    for (int trial = 0; trial < 10; trial++) {
        g_autoptr(cg_record) same = noisy_row(&rng, 1, 40);
        g_autoptr(cg_record) worse = noisy_row(&rng, 0.95, 40);
        assert_true(same->comparison.verdict == CG_SAME || same->comparison.verdict == CG_UNSURE);
        assert_int_equal(worse->comparison.verdict, CG_SLOWER);
        assert_true(worse->comparison.low < 0.95 && 0.95 < worse->comparison.high &&
                    worse->comparison.high < 0.98);
    }
}

TEST(the_interval_narrows_with_the_data) {
    cg_rng rng = {.state = 2};
    g_autoptr(cg_record) few = noisy_row(&rng, 1, 25);
    g_autoptr(cg_record) many = noisy_row(&rng, 1, 400);
    assert_true(many->comparison.high - many->comparison.low <
                (few->comparison.high - few->comparison.low) / 2);
}

TEST(a_lost_game_never_improves_a_score) {
    double wins[12], losses[12];
    for (int i = 0; i < 12; i++) {
        wins[i] = 10 + i;
        losses[i] = NAN;
    }
    for (const cg_game *const *game = (const cg_game *[]){&more_is_better, &less_is_better, NULL};
         *game; game++) {
        g_autoptr(cg_record) mended = row_of(*game, losses, wins, 12);
        g_autoptr(cg_record) broken = row_of(*game, wins, losses, 12);
        assert_int_equal(mended->comparison.verdict, CG_FASTER);
        assert_int_equal(broken->comparison.verdict, CG_SLOWER);
    }
}

static cg_match *win_with_turns_of(uint32_t us) {
    cg_match *match = cg_match_new();
    match->outcome.verdict = CG_WIN;
    for (int turn = 0; turn < 2; turn++)
        g_array_append_vals(match->turns, &(cg_turn){.latency_us = us, .limit_ms = 10000}, 1);
    return match;
}

TEST(a_long_limit_hides_no_slowdown) {
    cg_game refereed = {
        .name = "p", .sets_limits = true, .first_turn_ms = 1000, .later_turn_ms = 50};
    cg_bot_totals totals = cg_bot_totals_new(&refereed, (cg_limits){0});
    g_autoptr(cg_match) base = win_with_turns_of(2000), new = win_with_turns_of(18000);
    for (int game = 0; game < 40; game++)
        cg_bot_totals_add(&totals, (cg_match *[]){base, new});
    g_autoptr(GPtrArray) rows =
        cg_bot_rows(&totals, (cg_row_plan){.threshold = 0.02,
                                           .advice = "",
                                           .sides = &(cg_sides){0},
                                           .places = (cg_turn_place[2]){{0}}});
    assert_string_equal(cg_record_at(rows, 2)->comparison.name, "p/later-turn/bot");
    assert_int_equal(cg_record_at(rows, 2)->comparison.verdict, CG_SLOWER);
    cg_bot_totals_clear(&totals);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_limit_hides_no_slowdown),
        cmocka_unit_test(a_loss_of_five_percent_is_found_and_its_interval_agrees),
        cmocka_unit_test(the_interval_narrows_with_the_data),
        cmocka_unit_test(a_lost_game_never_improves_a_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
