/* Three bots at one game, as real processes. The game exists only here: in each of three rounds
 * every seat is told the round and answers a number, and the highest total wins. */
#include "tests/unit/check.h"

#include "core/alloc.h"
#include "runner/match/pool.h"
#include "runner/process/tool.h"

#include <signal.h>
#include <unistd.h>

enum { SEATS = 3, ROUNDS = 3, AMPLE_MS = 20000 };

struct cg_play {
    int turn;
    double totals[SEATS];
    char input[16];
};

static void show(cg_play *play, cg_step *step) {
    snprintf(play->input, sizeof play->input, "%d\n", play->turn / SEATS);
    *step = play->turn < SEATS * ROUNDS
                ? (cg_step){.seat = play->turn % SEATS, .input = play->input, .answer_lines = 1}
                : (cg_step){.status = CG_RANKED, .scores = play->totals};
}

static cg_play *start(G_GNUC_UNUSED const cg_case *instance, G_GNUC_UNUSED cg_rules rules,
                      cg_step *step) {
    cg_play *play = g_new0(cg_play, 1);
    show(play, step);
    return play;
}

static void answer(cg_play *play, const char *text, G_GNUC_UNUSED size_t size, cg_step *step) {
    play->totals[play->turn++ % SEATS] += g_ascii_strtod(text, NULL);
    show(play, step);
}

/* A seat that is out keeps its total. */
static void forfeit(cg_play *play, cg_step *step) {
    answer(play, "0", 1, step);
}

static void end(cg_play *play) {
    g_free(play);
}

static char *print(G_GNUC_UNUSED const cg_case *instance, G_GNUC_UNUSED cg_form form) {
    return memset(cg_alloc(1), 0, 1);
}

static cg_seating in_the_middle(G_GNUC_UNUSED const cg_case *instance) {
    return (cg_seating){.players = SEATS, .seat = 1};
}

static const cg_game totals = {.name = "totals",
                               .rivals = SEATS - 1,
                               .print = print,
                               .start = start,
                               .answer = answer,
                               .forfeit = forfeit,
                               .seating = in_the_middle,
                               .end = end};

/* In `deed`, $round is the round, and $IDS a file for the ids of the processes that it starts. */
static cg_player *bot(int number, const char *deed, int limit_ms) {
    g_autofree char *script =
        g_strdup_printf("echo $$ >>$IDS; while read round; do %s; echo I am %d >&2; echo %d; done",
                        deed, number, number);
    cg_limits limits = {
        .first_turn_ms = AMPLE_MS, .later_turn_ms = limit_ms, .memory_mb = CG_MEMORY_MB};
    return cg_player_new("bot", NULL, CG_WORDS("sh", "-c", script), NULL, limits, NULL);
}

/* The bot under test has the middle seat. Takes the players, and checks that no process outlives
 * the game, though its pool does. */
static cg_match *play(int numbers[SEATS], const char *deeds[SEATS], int limit_ms) {
    g_autofree char *ids = NULL, *listed = NULL;
    close(g_file_open_tmp(NULL, &ids, NULL));
    g_setenv("IDS", ids, TRUE);
    g_autoptr(cg_player) first = bot(numbers[0], deeds[0], AMPLE_MS),
                         second = bot(numbers[1], deeds[1], limit_ms),
                         third = bot(numbers[2], deeds[2], AMPLE_MS);
    g_autoptr(cg_pool) pool = cg_pool_new(&totals, 1, NULL, NULL, NULL);
    cg_case instance = {.game = &totals, .size = sizeof instance};
    cg_match *match = cg_pool_play(
        pool, (cg_match_request){.player = second, .rivals = {first, third}, .instance = &instance},
        NULL);
    assert_non_null(match);
    assert_true(g_file_get_contents(ids, &listed, NULL, NULL));
    g_auto(GStrv) pids = g_strsplit(g_strstrip(listed), "\n", -1);
    assert_true(g_strv_length(pids) >= SEATS);
    for (char **pid = pids; *pid; pid++)
        assert_int_equal(kill((pid_t)g_ascii_strtoll(*pid, NULL, 10), 0), -1);
    remove(ids);
    return match;
}

static void assert_seat(const cg_match *match, int number, const char *verdict, int rank,
                        guint turns) {
    assert_string_equal(cg_match_in_seat(match, number)->outcome.verdict, verdict);
    assert_int_equal(cg_match_in_seat(match, number)->outcome.rank, rank);
    assert_int_equal(cg_match_in_seat(match, number)->turns->len, turns);
}

static cg_turn turn_of(const cg_match *match, int number, guint round) {
    return g_array_index(cg_match_in_seat(match, number)->turns, cg_turn, round);
}

TEST(each_seat_has_its_own_answers_standard_error_and_rank) {
    g_autoptr(cg_match) match = play((int[]){5, 2, 5}, (const char *[]){":", ":", ":"}, AMPLE_MS);
    assert_seat(match, 0, CG_DRAW, 1, ROUNDS);
    assert_seat(match, 1, CG_DEFEAT, 3, ROUNDS);
    assert_seat(match, 2, CG_DRAW, 1, ROUNDS);
    assert_false(cg_match_is_finding(match));
    assert_string_equal(match->errors->str, "I am 2\nI am 2\nI am 2\n");
    assert_string_equal(cg_match_in_seat(match, 2)->transcript->answers->pdata[2], "5");
    assert_int_equal(turn_of(match, 2, 1).number, 5);
}

TEST(a_crash_takes_out_one_seat_and_the_game_decides_what_follows) {
    g_autoptr(cg_match) match = play(
        (int[]){1, 9, 2}, (const char *[]){":", "[ $round = 1 ] && kill -SEGV $$", ":"}, AMPLE_MS);
    assert_seat(match, 1, CG_CRASH, 1, 2);
    assert_true(cg_match_is_finding(match) && strstr(match->cause->str, "SIGSEGV"));
    assert_seat(match, 0, CG_DEFEAT, 3, ROUNDS);
    assert_seat(match, 2, CG_DEFEAT, 2, ROUNDS);
}

TEST(a_bot_that_spins_is_stopped_and_the_others_keep_their_own_times) {
    g_autoptr(cg_match) match =
        play((int[]){1, 1, 2},
             (const char *[]){":", "while [ $round = 1 ]; do :; done", "sleep 0.05"}, 300);
    assert_seat(match, 1, CG_TIMEOUT, 3, 2);
    assert_seat(match, 2, CG_WIN, 1, ROUNDS);
    assert_true(turn_of(match, 1, 1).latency_us >= 300000);
    assert_in_range(turn_of(match, 2, 1).own_us, 25000, 290000);
    assert_true(turn_of(match, 0, 2).own_us < 290000);
}

/* Each of the two leaves an orphan in a session of its own. The first seat answers its last turn
 * only if its own is still there, and the crashed bot's is not. */
TEST(ending_a_seat_ends_its_orphans_and_no_other_seats) {
    const char *keeps =
        "[ $round = 0 ] && own=$(setsid sleep 99 >/dev/null & echo $!) && echo $own >>$IDS;"
        "[ $round = 2 ] && { kill -0 $own && ! kill -0 $(tail -n 1 $IDS) || exit; }";
    const char *crashes = "[ $round = 1 ] && (setsid sleep 99 & echo $! >>$IDS) && exit 3";
    g_autoptr(cg_match) match =
        play((int[]){3, 1, 2}, (const char *[]){keeps, crashes, ":"}, AMPLE_MS);
    assert_seat(match, 1, CG_CRASH, 3, 2);
    assert_seat(match, 0, CG_WIN, 1, ROUNDS);
}

TEST(memory_is_counted_by_seat) {
    const char *hog = "[ $round = 1 ] && head -c 100M /dev/zero | tail >/dev/null";
    g_autoptr(cg_match) match = play((int[]){1, 2, 3}, (const char *[]){hog, ":", ":"}, AMPLE_MS);
    assert_true(cg_match_in_seat(match, 0)->outcome.peak_kb > 100L * 1024);
    assert_true(cg_match_in_seat(match, 0)->outcome.peak_kb > match->outcome.peak_kb + 50L * 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_seat_has_its_own_answers_standard_error_and_rank),
        cmocka_unit_test(a_crash_takes_out_one_seat_and_the_game_decides_what_follows),
        cmocka_unit_test(a_bot_that_spins_is_stopped_and_the_others_keep_their_own_times),
        cmocka_unit_test(ending_a_seat_ends_its_orphans_and_no_other_seats),
        cmocka_unit_test(memory_is_counted_by_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
