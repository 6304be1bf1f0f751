/* Whether a loss is real, and whether a warm runtime can be trusted: policy, on made-up games. */
#include "tests/unit/check.h"

#include "bench/compare/stats.h"
#include "runner/match/trust.h"

/* A letter stands for a game: w is a win, v a win by other answers, c a crash, t a timeout, and u a
 * game for which the runtime was unfit. */
static cg_match *game_of(char letter) {
    cg_match *match = cg_match_new();
    match->outcome.verdict = letter == 'c' ? CG_CRASH : letter == 't' ? CG_TIMEOUT : CG_WIN;
    match->outcome.news.event = letter == 'u' ? CG_WARM_UNFIT : CG_WARM_AS_USUAL;
    match->outcome.wall_us = 10000;
    g_ptr_array_add(match->transcript->answers, g_strnfill(1, letter));
    return match;
}

static void ignore(G_GNUC_UNUSED const char *format, ...) {
}

/* Gives each play that is asked for the next letter of `warm` or of `cold`, and the last one for
 * ever. Returns the match that counts. `*plays` is set to how many there were. */
static cg_match *play(cg_trust *trust, const char *warm, const char *cold, int *plays) {
    cg_warm_check check = cg_warm_check_begin(trust, CG_WARM);
    cg_match *counted = NULL;
    for (*plays = 0; !counted; ++*plays) {
        const char **letters = check.warm ? &warm : &cold;
        cg_match *match = game_of(**letters);
        *letters += (*letters)[1] != '\0';
        match->outcome.warm = check.warm;
        counted = cg_warm_check_take(&check, trust, match);
    }
    cg_warm_check_clear(&check);
    return counted;
}

static void assert_play(cg_trust *trust, const char *warm, const char *cold, const char *verdict,
                        bool is_warm, int plays) {
    int played;
    g_autoptr(cg_match) match = play(trust, warm, cold, &played);
    assert_string_equal(match->outcome.verdict, verdict);
    assert_int_equal(match->outcome.warm, is_warm);
    assert_int_equal(played, plays);
}

static cg_trust *trusted(void) {
    cg_trust *trust = cg_trust_new("bot", ignore);
    for (int trial = 0; trial < 3; trial++)
        assert_play(trust, "w", "w", CG_WIN, false, 2);
    return trust;
}

TEST(games_are_warm_once_three_have_agreed_with_cold_ones) {
    cg_trust *trust = trusted();
    assert_play(trust, "w", "c", CG_WIN, true, 1);
    cg_trust_free(trust);
}

TEST(a_search_starts_warm_beside_one_trial_and_spends_a_fifth_of_its_time_cold) {
    cg_trust *trust = cg_trust_new("bot", ignore);
    int trials = 0, cold = 0;
    for (int game = 0; game < 100; game++) {
        cg_warm_check check = cg_warm_check_begin(trust, CG_MOSTLY_WARM);
        if (!game)
            assert_true(!check.warm && cg_warm_check_begin(trust, CG_MOSTLY_WARM).warm);
        trials += check.stage == CG_COLD_TRIAL;
        cold += !check.warm;
        cg_match *counted = NULL;
        while (!counted)
            counted = cg_warm_check_take(&check, trust, game_of('w'));
        cg_match_free(counted);
    }
    assert_int_equal(trials, 3);
    assert_int_equal(cold, 20);
    cg_trust_free(trust);
}

TEST(a_trial_that_is_lost_only_warm_ends_all_trust) {
    cg_trust *trust = cg_trust_new("bot", ignore);
    assert_play(trust, "c", "w", CG_WIN, false, 2 + CG_CONFIRMING_PLAYS + 1);
    assert_non_null(cg_trust_why_cold(trust));
    assert_play(trust, "c", "w", CG_WIN, false, 1);
    cg_trust_free(trust);
}

TEST(a_warm_loss_gives_way_to_the_cold_game_that_repeats_it) {
    cg_trust *trust = trusted();
    assert_play(trust, "c", "wwc", CG_CRASH, false, 4);
    assert_null(cg_trust_why_cold(trust));
    cg_trust_free(trust);
}

TEST(a_skipped_verdict_outlasts_the_string_that_named_it) {
    cg_trust *trust = trusted();
    char verdict[] = CG_TIMEOUT;
    cg_trust_skip_confirming(trust, verdict, true);
    *verdict = '?';
    assert_play(trust, "t", "t", CG_TIMEOUT, true, 1);
    cg_trust_skip_confirming(trust, CG_TIMEOUT, false);
    assert_play(trust, "t", "t", CG_TIMEOUT, false, 2);
    cg_trust_free(trust);
}

TEST(three_losses_that_come_only_warm_end_all_trust) {
    cg_trust *trust = trusted();
    for (int loss = 0; loss < 3; loss++) {
        assert_null(cg_trust_why_cold(trust));
        assert_play(trust, "c", "w", CG_WIN, false, 1 + CG_CONFIRMING_PLAYS + 1);
    }
    assert_non_null(cg_trust_why_cold(trust));
    cg_trust_free(trust);
}

TEST(chance_gets_more_cold_plays_and_is_not_held_against_the_runtime) {
    cg_trust *trust = cg_trust_new("bot", ignore);
    assert_play(trust, "c", "wvw", CG_WIN, false, 2 + 100);
    assert_null(cg_trust_why_cold(trust));
    assert_play(trust, "c", "wvwwwwwwwwwwwwwc", CG_CRASH, false, 17);
    cg_trust_free(trust);
}

TEST(an_unfit_runtime_has_its_game_played_cold) {
    cg_trust *trust = trusted();
    assert_play(trust, "u", "w", CG_WIN, false, 2);
    assert_non_null(cg_trust_why_cold(trust));
    cg_trust_free(trust);
}

static cg_evidence evidence_from(const char *signature, const char *letters, cg_enough enough) {
    cg_evidence evidence = {.signature = signature};
    for (; *letters && !cg_is_enough(&evidence, enough); letters++) {
        g_autoptr(cg_match) match = game_of(*letters);
        cg_evidence_add(&evidence, &(cg_player){0}, match);
    }
    return evidence;
}

TEST(only_the_loss_in_question_confirms_it) {
    cg_evidence evidence = evidence_from(CG_TIMEOUT, "wctt", (cg_enough){.losses = 1});
    assert_true(evidence.played == 3 && evidence.lost == 2 && evidence.same == 1 &&
                evidence.varies);
    assert_int_equal(evidence_from(NULL, "wctt", (cg_enough){.losses = 1}).played, 2);
}

TEST(replays_end_at_the_first_bound_that_is_reached) {
    cg_enough by_chance = {.losses = 3, .misses = 2};
    assert_int_equal(evidence_from(NULL, "twttt", by_chance).played, 4);
    assert_int_equal(evidence_from(NULL, "twwtt", by_chance).played, 3);
    assert_int_equal(evidence_from(NULL, "ttttt", (cg_enough){.us = 1, .least_plays = 2}).played,
                     2);
    assert_false(evidence_from(NULL, "ttt", (cg_enough){.plays = 3}).varies);
}

TEST(a_case_is_held_against_a_new_bot_only_past_what_luck_gives) {
    assert_int_equal(cg_repeat_test((long[]){0, 0, 6}, 1, 0.002), CG_UNSURE);
    assert_int_equal(cg_repeat_test((long[]){0, 0, 7}, 1, 0.002), CG_SLOWER);
    assert_int_equal(cg_repeat_test((long[]){0, 0, 7}, 2, 0.002), CG_UNSURE);
    assert_int_equal(cg_repeat_test((long[]){1, 0, 7}, 1, 0.002), CG_SAME);
    assert_int_equal(cg_repeat_test((long[]){0, 3, 0}, 1, 0.002), CG_SAME);
    assert_int_equal(cg_slow_case_test((long[]){0, 1, 10}, 0.002), CG_UNSURE);
    assert_int_equal(cg_slow_case_test((long[]){0, 0, 10}, 0.002), CG_SLOWER);
    assert_int_equal(cg_slow_case_test((long[]){1, 0, 9}, 0.002), CG_SAME);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_are_warm_once_three_have_agreed_with_cold_ones),
        cmocka_unit_test(a_search_starts_warm_beside_one_trial_and_spends_a_fifth_of_its_time_cold),
        cmocka_unit_test(a_trial_that_is_lost_only_warm_ends_all_trust),
        cmocka_unit_test(a_warm_loss_gives_way_to_the_cold_game_that_repeats_it),
        cmocka_unit_test(a_skipped_verdict_outlasts_the_string_that_named_it),
        cmocka_unit_test(three_losses_that_come_only_warm_end_all_trust),
        cmocka_unit_test(chance_gets_more_cold_plays_and_is_not_held_against_the_runtime),
        cmocka_unit_test(an_unfit_runtime_has_its_game_played_cold),
        cmocka_unit_test(only_the_loss_in_question_confirms_it),
        cmocka_unit_test(replays_end_at_the_first_bound_that_is_reached),
        cmocka_unit_test(a_case_is_held_against_a_new_bot_only_past_what_luck_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
