/* The figures that a bot reports: reading them, adding them up, and the verdicts on them. */
#include "tests/unit/check.h"

#include "bench/compare/bot_rows.h"
#include "results/metrics.h"

/* Feeds the text in pieces of that size, and returns the debug output. */
static char *read_in_pieces(const char *text, size_t piece, cg_metric_reader *reader) {
    GString *debug = g_string_new("");
    g_autoptr(GString) fresh = g_string_new("");
    for (size_t at = 0, length = strlen(text); at < length; at += piece) {
        g_string_append_len(fresh, text + at, (gssize)MIN(piece, length - at));
        size_t size = cg_take_metrics(reader, fresh, at + piece >= length);
        g_string_append_len(debug, fresh->str, (gssize)size);
        g_string_erase(fresh, 0, (gssize)size);
    }
    return g_string_free(debug, FALSE);
}

static GArray *new_sums(void) {
    return g_array_new(FALSE, FALSE, sizeof(cg_metric_sum));
}

#define NO_FIGURES                                                                                 \
    "[x] a = 1\nsee [PDATA] a = 1\n[PDATA] a = nan\n[PDATA] a = 1e999\n[DATA] a = b\n[PDATA] = "   \
    "1\n[PDATA] a = 1 ms\n"

TEST(lines_are_read_however_they_are_cut_and_all_else_stays) {
    static const char text[] =
        "[PDATA] depth = 2\n" NO_FIGURES "[PDATA][7] depth=5\r\n[PDATA+] all nodes = 1e3\n"
        "[PDATA+][2] all nodes = -.5\n[TDATA] size = 9\n[PDATA] depth = 12";
    for (size_t piece = 1; piece <= sizeof text; piece++) {
        g_autoptr(GArray) sums = new_sums();
        g_autofree char *debug = read_in_pieces(text, piece, &(cg_metric_reader){.sums = sums});
        const cg_metric_sum *read = &g_array_index(sums, cg_metric_sum, 0);
        assert_string_equal(debug, NO_FIGURES "[PDATA] depth = 12");
        assert_int_equal(sums->len, 3);
        assert_true(cg_metric_value(&read[0]) == 3.5 && !read[0].is_of_case);
        assert_string_equal(read[1].name, "all nodes");
        assert_true(cg_metric_value(&read[1]) == 999.5);
        assert_true(cg_metric_value(&read[2]) == 9 && read[2].is_of_case);
    }
}

TEST(names_past_the_limit_stay_in_the_debug_output) {
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i <= CG_MOST_METRICS; i++)
        g_string_append_printf(text, "[PDATA] n%d = 1\n", i);
    g_autoptr(GArray) sums = new_sums();
    cg_metric_reader reader = {.sums = sums};
    g_autofree char *debug = read_in_pieces(text->str, 100, &reader);
    assert_string_equal(debug, "[PDATA] n32 = 1\n");
    assert_true(reader.has_left_some_out);
}

TEST(a_figure_of_the_case_groups_the_games_into_ranges) {
    g_autoptr(GTree) tally = cg_metric_tally_new();
    g_autoptr(GArray) metrics = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(cg_metric)), 1);
    for (int size = 40; size > 0; size--) {
        g_array_index(metrics, cg_metric, 0) =
            (cg_metric){.name = "size", .value = size, .is_of_case = true};
        cg_metric_tally_add(tally, &(cg_game_result){.metrics = metrics,
                                                     .score = size,
                                                     .verdict = size > 35 ? CG_TIMEOUT : CG_WIN});
    }
    g_autoptr(cg_record) summary = cg_record_new(&(cg_record){.type = CG_RECORD_OTHER});
    cg_metric_figures figures =
        g_array_index(cg_metric_tally_figures(tally, summary), cg_metric_figures, 0);
    assert_true(figures.mean == 20.5 && figures.min == 1 && figures.max == 40);
    assert_int_equal(figures.groups->len, 4);
    cg_metric_group last = g_array_index(figures.groups, cg_metric_group, 3);
    assert_true(last.low == 31 && last.high == 40 && last.games == 10 && last.wins == 5 &&
                last.mean_score == 33);
}

typedef struct made_up {
    double nodes; /* NAN if it reports none */
    double score;
    uint32_t turn_us;
    const char *verdict; /* NULL for a win */
} made_up;

static cg_match *match_of(made_up game) {
    cg_match *match = cg_match_new();
    match->outcome = (cg_outcome){.verdict = game.verdict ? game.verdict : CG_WIN,
                                  .has_score = game.score > 0,
                                  .score = game.score};
    for (int turn = 0; turn < 2; turn++)
        g_array_append_vals(match->turns, &(cg_turn){.latency_us = game.turn_us}, 1);
    if (!isnan(game.nodes))
        g_array_append_vals(match->metrics,
                            &(cg_metric_sum){.name = "nodes", .sum = game.nodes, .lines = 1}, 1);
    return match;
}

/* The verdict of one row after 40 such pairs of games. */
static cg_change verdict_on(const char *name, made_up before, made_up after, const char *metric,
                            int turn_ms) {
    static const cg_game game = {.name = "p", .first_turn_ms = 1000, .later_turn_ms = 50};
    cg_bot_totals totals = cg_bot_totals_new(&game, (cg_limits){0});
    g_autoptr(cg_match) base = match_of(before), new = match_of(after);
    for (int i = 0; i < 40; i++)
        cg_bot_totals_add(&totals, (cg_match *[]){base, new});
    cg_sides sides = {.settings[CG_NEW] = {.game = &game, .turn_ms = turn_ms}};
    g_autoptr(GPtrArray) rows =
        cg_bot_rows(&totals, (cg_row_plan){.threshold = 0.02,
                                           .metrics = (char *[]){(char *)metric, NULL},
                                           .advice = "",
                                           .sides = &sides,
                                           .places = (cg_turn_place[2]){{0}}});
    cg_bot_totals_clear(&totals);
    for (guint i = 0; i < rows->len; i++) {
        if (strcmp(cg_record_at(rows, i)->comparison.name, name) == 0)
            return cg_record_at(rows, i)->comparison.verdict;
    }
    fail_msg("there is no row %s", name);
    return CG_UNSURE;
}

TEST(a_figure_decides_only_if_it_is_asked_to_and_cannot_pass_by_being_absent) {
    made_up many = {.nodes = 100}, few = {.nodes = 90}, none = {.nodes = NAN},
            crashed = {.nodes = 1, .verdict = CG_CRASH};
    const char *row = "p/metric/nodes";
    assert_int_equal(verdict_on(row, many, few, "nodes:higher", 0), CG_SLOWER);
    assert_int_equal(verdict_on(row, many, few, "nodes:lower", 0), CG_FASTER);
    assert_int_equal(verdict_on(row, many, many, "nodes:lower", 0), CG_SAME);
    assert_int_equal(verdict_on(row, many, few, NULL, 0), CG_UNSURE);
    assert_int_equal(verdict_on(row, many, none, NULL, 0), CG_REMOVED);
    assert_int_equal(verdict_on(row, many, none, "nodes:higher", 0), CG_SKIPPED);
    assert_int_equal(verdict_on(row, none, none, "nodes:higher", 0), CG_SKIPPED);
    assert_int_equal(verdict_on(row, none, many, "nodes:higher", 0), CG_ADDED);
    assert_int_equal(verdict_on(row, many, crashed, "nodes:lower", 0), CG_SKIPPED);
}

TEST(thinking_longer_is_no_finding_only_for_a_better_score_within_the_limit) {
    made_up quick = {.nodes = NAN, .score = 100, .turn_us = 1000};
    made_up wasteful = {.nodes = NAN, .score = 100, .turn_us = 40000};
    made_up thoughtful = {.nodes = NAN, .score = 110, .turn_us = 40000};
    made_up late = {.nodes = NAN, .score = 110, .turn_us = 90000};
    for (const char *const *row = (const char *[]){"p/later-turn/bot", "p/worst-turn", NULL}; *row;
         row++) {
        assert_int_equal(verdict_on(*row, quick, wasteful, NULL, 0), CG_SLOWER);
        assert_int_equal(verdict_on(*row, quick, thoughtful, NULL, 0), CG_SAME);
        assert_int_equal(verdict_on(*row, quick, late, NULL, 100), CG_SLOWER);
    }
}

TEST(a_score_is_a_fraction_of_the_best_whichever_way_is_better) {
    assert_true(cg_relative_score(80, 100) == 0.8 && cg_relative_score(100, 80) == 0.8 &&
                cg_relative_score(-100, -80) == 0.8);
    assert_true(cg_relative_score(0, 0) == 1 && cg_relative_score(5, 0) == 0 &&
                cg_relative_score(-5, 5) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_read_however_they_are_cut_and_all_else_stays),
        cmocka_unit_test(names_past_the_limit_stay_in_the_debug_output),
        cmocka_unit_test(a_figure_of_the_case_groups_the_games_into_ranges),
        cmocka_unit_test(a_figure_decides_only_if_it_is_asked_to_and_cannot_pass_by_being_absent),
        cmocka_unit_test(thinking_longer_is_no_finding_only_for_a_better_score_within_the_limit),
        cmocka_unit_test(a_score_is_a_fraction_of_the_best_whichever_way_is_better),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
