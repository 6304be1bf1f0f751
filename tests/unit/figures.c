/* Percentiles, intervals and the cutting of answers: the arithmetic behind the verdicts. */
#include "tests/unit/check.h"

#include "bench/compare/stats.h"
#include "bench/measure/gbench.h"
#include "results/latency.h"
#include "runner/match/answers.h"

#include <math.h>

TEST(percentiles_are_nearest_rank) {
    cg_latency latency = cg_latency_new();
    cg_latency_figures none = cg_latency_summarise(&latency);
    assert_true(none.p50 == CG_NO_NUMBER && none.max == CG_NO_NUMBER);
    cg_game_result game = {.case_name = "one"};
    for (long i = 0; i < 201; i++)
        cg_latency_add(&latency, i * 7 % 201 + 1, &game, i + 1);
    cg_latency_figures figures = cg_latency_summarise(&latency);
    assert_int_equal(figures.p50, 101);
    assert_int_equal(figures.p99, 199);
    assert_int_equal(figures.max, 201);
    assert_int_equal((figures.worst_turn - 1) * 7 % 201, 200);
    cg_latency_clear(&latency);
}

/* How many of 300 series of Cauchy noise round `centre` ever get `verdict` in 200 looks. */
static int series_called(cg_change verdict, double centre, double threshold) {
    cg_rng rng = {.state = 7};
    int called = 0;
    for (int series = 0; series < 300; series++) {
        double values[200];
        bool hit = false;
        for (size_t count = 1; count <= 200 && !hit; count++) {
            values[count - 1] =
                centre + 0.02 * tan(G_PI * (cg_between(&rng, 1, 99999) / 1e5 - 0.5));
            hit = cg_judge_change(cg_estimate_median(values, count, 0.05), threshold) == verdict;
        }
        called += hit;
    }
    return called;
}

TEST(repeated_looks_stay_within_the_risk) {
    assert_in_range(series_called(CG_SLOWER, 0, 0) + series_called(CG_FASTER, 0, 0), 1, 15);
}

TEST(changes_are_told_apart_under_heavy_tailed_noise) {
    assert_int_equal(series_called(CG_SLOWER, log(1.05), 0.02), 300);
    assert_int_equal(series_called(CG_FASTER, -log(1.05), 0.02), 300);
    assert_int_equal(series_called(CG_SAME, log(1.05), 0.02), 0);
    assert_in_range(series_called(CG_SAME, 0, 0.02), 290, 300);
}

TEST(a_few_rounds_prove_nothing) {
    double values[] = {1, 1, 1, 1, 1};
    assert_int_equal(cg_judge_change(cg_estimate_median(values, 5, 0.05), 0.02), CG_UNSURE);
}

TEST(benchmark_output_is_read_in_any_unit_and_with_bare_nans) {
    static const char text[] =
        "{\"benchmarks\": [{\n\"name\": \"a\", \"iterations\": 3, \"cpu_time\": 2.5,\n"
        "\"zero\": -NaN,\n\"time_unit\": \"ms\"}]}";
    g_autoptr(GPtrArray) runs = cg_gbench_parse("out", text, strlen(text), NULL);
    assert_int_equal((long)((cg_gbench_result *)runs->pdata[0])->cpu_ns, 2500000);
}

typedef struct referee {
    cg_position position;
    cg_answer_reader reader;
    GString *answers;
} referee;

static referee referee_of(const cg_case *instance) {
    return (referee){.position = cg_position_start(instance, CG_STATEMENT),
                     .reader = cg_answer_reader_new(),
                     .answers = g_string_new("")};
}

static void referee_clear(referee *game) {
    cg_position_end(&game->position);
    cg_answer_reader_clear(&game->reader);
    g_string_free(game->answers, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(referee, referee_clear)

static const char *hear_and_play(referee *game, const char *bytes) {
    cg_answer_reader_add(&game->reader, bytes, strlen(bytes));
    assert_true(cg_answer_is_ready(&game->reader, 1));
    cg_answer answer = cg_answer_take(&game->reader, &game->position);
    g_string_append_printf(game->answers, "%s\n", answer.text);
    if (game->position.step.status == CG_CONTINUE)
        cg_position_answer(&game->position, answer.text, answer.size);
    return standing(&game->position);
}

TEST(cr_lf_and_crlf_each_end_one_answer) {
    g_autoptr(cg_case) instance = maze_of(1, "P-------E");
    g_auto(referee) game = referee_of(instance);
    assert_string_equal(hear_and_play(&game, "R\r"), PLAYING);
    assert_string_equal(hear_and_play(&game, "\nR\rR\nR\r\nR"), PLAYING);
    assert_string_equal(hear_and_play(&game, ""), PLAYING);
    assert_string_equal(hear_and_play(&game, ""), PLAYING);
    assert_false(cg_answer_is_ready(&game.reader, 1));
    assert_string_equal(game.answers->str, "R\nR\nR\nR\n");
}

TEST(an_answer_is_at_most_10000_bytes_with_its_end) {
    g_autoptr(cg_case) instance = parsed("1 2\n3\n3\n0\n0 0 TOP");
    for (int width = 9999; width <= 10000; width++) {
        g_auto(referee) game = referee_of(instance);
        g_autofree char *line = g_strdup_printf("%*s\n", width, "0 1");
        assert_string_equal(hear_and_play(&game, line), width == 9999 ? CG_WIN : CG_BAD_OUTPUT);
    }
}

TEST(an_answer_of_several_lines_waits_for_its_last) {
    g_auto(cg_answer_reader) reader = cg_answer_reader_new();
    g_autoptr(GString) rest = g_string_new("");
    cg_answer_reader_add(&reader, "a\r\n\nb", 5);
    assert_false(cg_answer_is_ready(&reader, 3));
    cg_answer_reader_rest(&reader, rest, 99);
    assert_string_equal(rest->str, "a\n\nb");
    cg_answer_reader_add(&reader, "\rc\n", 3);
    assert_true(cg_answer_is_ready(&reader, 3));
    assert_string_equal(cg_answer_take(&reader, NULL).text, "a\n\nb");
    assert_true(cg_answer_is_ready(&reader, 1));
    assert_string_equal(cg_answer_take(&reader, NULL).text, "c");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_are_nearest_rank),
        cmocka_unit_test(repeated_looks_stay_within_the_risk),
        cmocka_unit_test(changes_are_told_apart_under_heavy_tailed_noise),
        cmocka_unit_test(a_few_rounds_prove_nothing),
        cmocka_unit_test(benchmark_output_is_read_in_any_unit_and_with_bare_nans),
        cmocka_unit_test(cr_lf_and_crlf_each_end_one_answer),
        cmocka_unit_test(an_answer_is_at_most_10000_bytes_with_its_end),
        cmocka_unit_test(an_answer_of_several_lines_waits_for_its_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
