/* Whose fault a late turn is, and what limit a referee means: policy, on made-up readings. */
#include "tests/unit/check.h"

#include "puzzle/own/clock.h"
#include "runner/match/soundness.h"
#include <math.h>

enum { LIMIT_MS = 100 };

/* In milliseconds: a turn's wall time, and the parts of it that the bot waited and computed. */
typedef struct reading {
    uint32_t wall, waited, computed;
} reading;

/* A game whose first turn is quick. `score` is NAN for none. */
static cg_match *game_of(const char *verdict, reading second, double score, const char *answer) {
    cg_match *match = cg_match_new();
    cg_turn turns[] = {{.latency_us = 1000, .own_us = 1000, .limit_ms = 1000},
                       {.latency_us = 1000 * second.wall,
                        .own_us = 1000 * (second.wall - second.waited),
                        .delay_us = 1000 * second.waited,
                        .cpu_us = 1000 * second.computed,
                        .late = second.wall > LIMIT_MS && second.wall - second.waited <= LIMIT_MS,
                        .limit_ms = LIMIT_MS}};
    g_array_append_vals(match->turns, turns, 2);
    g_ptr_array_add(match->transcript->answers, g_strdup(answer));
    match->outcome = (cg_outcome){.verdict = verdict,
                                  .has_score = !isnan(score),
                                  .score = score,
                                  .wall_us = 1000L * second.wall,
                                  .delay_us = 1000L * second.waited};
    return match;
}

static cg_match *won(reading second) {
    return game_of(CG_WIN, second, NAN, "");
}

/* Takes the plays, which end with NULL. */
static int verdict_on(cg_match **plays) {
    int count = 0;
    while (plays[count])
        count++;
    int sound = cg_choose_reliable_play(plays, count);
    while (count--)
        cg_match_free(plays[count]);
    return sound;
}
#define SOUND_PLAY(...) verdict_on((cg_match *[]){__VA_ARGS__, NULL})

static const reading calm = {.wall = 80, .computed = 80},
                     held_up = {.wall = 130, .waited = 60, .computed = 70},
                     halved = {.wall = 90, .waited = 45, .computed = 45};

TEST(a_game_on_time_counts_at_once) {
    assert_int_equal(SOUND_PLAY(won(calm)), 0);
    assert_int_equal(SOUND_PLAY(won(halved)), 0);
    assert_int_equal(SOUND_PLAY(game_of(CG_TIMEOUT, (reading){.wall = 101}, NAN, "")), 0);
}

TEST(a_late_turn_is_excused_only_by_a_play_that_is_on_time) {
    assert_int_equal(SOUND_PLAY(won(held_up)), CG_PLAY_AGAIN);
    assert_int_equal(SOUND_PLAY(won(held_up), won(held_up)), CG_PLAY_AGAIN);
    assert_int_equal(SOUND_PLAY(won(held_up), won(calm)), 0);
}

TEST(a_bot_that_is_late_on_a_quiet_machine_too_has_timed_out) {
    reading over = {.wall = 120, .computed = 120};
    assert_int_equal(SOUND_PLAY(won(held_up), game_of(CG_TIMEOUT, over, NAN, "")), 1);
}

TEST(a_play_that_did_far_less_work_excuses_nothing) {
    assert_int_equal(SOUND_PLAY(won(held_up), won((reading){.wall = 1})), CG_PLAY_AGAIN);
}

TEST(a_bot_that_is_late_every_time_ends_as_too_busy_to_tell) {
    cg_match *plays[64];
    int count = 0, sound = CG_PLAY_AGAIN;
    while (sound == CG_PLAY_AGAIN && count < 64) {
        plays[count++] = won(held_up);
        sound = cg_choose_reliable_play(plays, count);
    }
    assert_int_equal(sound, CG_TOO_BUSY);
    while (count--)
        cg_match_free(plays[count]);
}

TEST(the_score_of_a_search_that_lost_much_of_its_time_does_not_count) {
    assert_int_equal(SOUND_PLAY(game_of(CG_WIN, halved, 5, "a")), CG_PLAY_AGAIN);
    assert_int_equal(SOUND_PLAY(game_of(CG_WIN, halved, 5, "a"), game_of(CG_WIN, calm, 9, "b")), 1);
}

TEST(nor_does_its_loss_unless_it_is_a_crash) {
    assert_int_equal(SOUND_PLAY(game_of("lost", halved, NAN, "")), CG_PLAY_AGAIN);
    assert_int_equal(SOUND_PLAY(game_of("lost", halved, NAN, ""), won(halved)), CG_PLAY_AGAIN);
    assert_int_equal(SOUND_PLAY(game_of("lost", halved, NAN, ""), won(calm)), 1);
    assert_int_equal(SOUND_PLAY(game_of(CG_CRASH, halved, NAN, "")), 0);
}

TEST(a_slowed_bot_that_answers_the_same_twice_keeps_its_score) {
    reading slowed = {.wall = 45, .waited = 40, .computed = 5};
    assert_int_equal(SOUND_PLAY(game_of(CG_WIN, slowed, 5, "a"), game_of(CG_WIN, slowed, 6, "b")),
                     CG_PLAY_AGAIN);
    assert_int_equal(SOUND_PLAY(game_of(CG_WIN, slowed, 5, "a"), game_of(CG_WIN, slowed, 5, "a")),
                     0);
}

TEST(the_allowance_comes_off_only_where_the_sdk_adds_it) {
    assert_int_equal(cg_referee_limit(&(cg_referee_clock){0}, 150), 150);
    assert_int_equal(cg_referee_limit(&(cg_referee_clock){.monitored = true}, 150), 100);
    assert_int_equal(
        cg_referee_limit(&(cg_referee_clock){.monitored = true, .adds_nothing = true}, 150), 150);
}

TEST(a_bank_falls_by_the_time_used_and_may_run_out) {
    cg_referee_clock clock = {.monitored = true};
    int bank = 1000;
    for (int turn = 0; turn < 1000; turn++) {
        assert_int_equal(cg_referee_limit(&clock, bank), bank);
        bank -= cg_referee_time(&clock, 100, bank);
    }
    assert_in_range(bank, 899, 900);
    assert_true(cg_referee_limit(&clock, -1) < 1 && clock.has_bank);
}

/* The first seat is the bot under test. */
static cg_match *contest_of(const char *verdict, reading own, const char *rivals_verdict,
                            reading rivals, const char *answer) {
    cg_match *seats[] = {game_of(verdict, own, 1, answer),
                         game_of(rivals_verdict, rivals, 1, answer)};
    for (int seat = 0; seat < 2; seat++) {
        seats[seat]->outcome.seat = seat;
        seats[seat]->outcome.late_turns = g_array_index(seats[seat]->turns, cg_turn, 1).late;
    }
    g_ptr_array_add(seats[0]->rivals, seats[1]);
    return seats[0];
}

TEST(a_contest_counts_only_if_the_machine_hindered_no_seat_whoever_won) {
    assert_int_equal(SOUND_PLAY(contest_of(CG_WIN, calm, CG_DEFEAT, calm, "a")), 0);
    for (const reading *bad = (const reading[]){halved, held_up, {0}}; bad->wall; bad++) {
        assert_int_equal(SOUND_PLAY(contest_of(CG_WIN, calm, CG_DEFEAT, *bad, "a")), CG_PLAY_AGAIN);
        assert_int_equal(SOUND_PLAY(contest_of(CG_WIN, *bad, CG_DEFEAT, calm, "a")), CG_PLAY_AGAIN);
        assert_int_equal(SOUND_PLAY(contest_of(CG_WIN, calm, CG_DEFEAT, *bad, "a"),
                                    contest_of(CG_DEFEAT, calm, CG_WIN, calm, "b")),
                         1);
    }
}

TEST(a_fault_in_a_contest_stands_unless_it_came_for_want_of_time) {
    assert_int_equal(SOUND_PLAY(contest_of(CG_CRASH, halved, CG_WIN, held_up, "a")), 0);
    assert_int_equal(SOUND_PLAY(contest_of(CG_WIN, halved, CG_DISQUALIFIED, calm, "a")), 0);
    assert_int_equal(SOUND_PLAY(contest_of(CG_WIN, calm, CG_DISQUALIFIED, halved, "a")),
                     CG_PLAY_AGAIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contest_counts_only_if_the_machine_hindered_no_seat_whoever_won),
        cmocka_unit_test(a_fault_in_a_contest_stands_unless_it_came_for_want_of_time),
        cmocka_unit_test(a_game_on_time_counts_at_once),
        cmocka_unit_test(a_late_turn_is_excused_only_by_a_play_that_is_on_time),
        cmocka_unit_test(a_bot_that_is_late_on_a_quiet_machine_too_has_timed_out),
        cmocka_unit_test(a_play_that_did_far_less_work_excuses_nothing),
        cmocka_unit_test(a_bot_that_is_late_every_time_ends_as_too_busy_to_tell),
        cmocka_unit_test(the_score_of_a_search_that_lost_much_of_its_time_does_not_count),
        cmocka_unit_test(nor_does_its_loss_unless_it_is_a_crash),
        cmocka_unit_test(a_slowed_bot_that_answers_the_same_twice_keeps_its_score),
        cmocka_unit_test(the_allowance_comes_off_only_where_the_sdk_adds_it),
        cmocka_unit_test(a_bank_falls_by_the_time_used_and_may_run_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
