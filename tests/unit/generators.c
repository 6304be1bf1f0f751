/* What generated, hard and shrunk cases are promised to be. */
#include "tests/unit/check.h"

#include "core/chase/case.h"
#include "core/chase/plain.h"

#include "fuzz/inputs/mutator.h"
#include "fuzz/targets/oracle.h"
#include "gen/shrink.h"

TEST(any_100_tunnels_in_a_row_use_all_pairs) {
    static const char *const options[] = {"", "width 3 height 2", "width 20 height 20"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        cg_recipe recipe = recipe_of("tunnel", UINT64_MAX - i, options[i]);
        int last_use[22] = {0};
        for (int number = 1; number <= 2000; number++) {
            g_autoptr(cg_case) instance = generated(&recipe, (uint64_t)number - 1);
            assert_true(cg_case_is_fair(instance));
            for (int pair = 0; pair < 22; pair++) {
                last_use[pair] =
                    cg_case_facts(instance).features >> pair & 1 ? number : last_use[pair];
                assert_true(number - last_use[pair] < 100);
            }
        }
    }
}

TEST(tunnels_run_from_the_smallest_to_the_longest_snake) {
    cg_recipe recipe = recipe_of("tunnel", 0, "");
    int least_rooms = 999, most_turns = 0;
    for (uint64_t index = 0; index < 100; index++) {
        g_autoptr(cg_case) instance = generated(&recipe, index);
        least_rooms = MIN(least_rooms, recipe.generator->shrinker->size(instance));
        most_turns = MAX(most_turns, best_turns(instance, CG_STATEMENT));
    }
    assert_int_equal(least_rooms, 2);
    assert_int_equal(most_turns, 399);
}

TEST(mazes_come_in_thirds_and_some_start_on_the_border) {
    cg_recipe recipe = recipe_of("chase", 5, "");
    int features[6] = {0}, highest = 0;
    for (uint64_t index = 0; index < 3000; index++) {
        g_autoptr(cg_case) instance = generated(&recipe, index);
        assert_true(cg_case_is_fair(instance));
        highest = MAX(highest, cg_maze_of(instance)->k);
        for (int i = 0; i < 6; i++)
            features[i] += (int)(cg_case_facts(instance).features >> i & 1);
    }
    assert_true(features[0] == 1000 && features[1] + features[2] == 1000 && features[3] == 1000);
    assert_true(features[4] > 300 && features[5] > 300 && highest == 99);
}

TEST(walls_and_k_are_exact_in_every_style) {
    static const struct {
        const char *options;
        int floor;
    } asked[] = {{.options = "k 7 walls 0", .floor = 100},
                 {.options = "k 7 walls 97", .floor = 3},
                 {.options = "k 7 walls 50 style corridors", .floor = 50},
                 {.options = "k 7 walls 40 style loops", .floor = 60},
                 {.options = "k 7 walls 30 style rooms", .floor = 70}};
    for (size_t i = 0; i < G_N_ELEMENTS(asked) * 20; i++) {
        cg_recipe recipe = recipe_of("chase", 1, asked[i / 20].options);
        g_autoptr(cg_case) instance = generated(&recipe, i);
        assert_int_equal(recipe.generator->shrinker->size(instance), asked[i / 20].floor);
        assert_true(cg_maze_of(instance)->k == 7 && cg_case_is_fair(instance));
    }
}

TEST(unusual_cases_come_only_when_asked_for) {
    for (const cg_generator *const *generator = cg_generators; *generator; generator++) {
        cg_recipe recipe = {.generator = *generator, .unusual = true};
        int unusual = 0;
        for (uint64_t index = 0; index < 200; index++) {
            g_autoptr(cg_case) instance = generated(&recipe, index);
            g_autoptr(cg_case) stress_case = cg_stress_case(*generator, 1, index);
            unusual += cg_case_facts(instance).unusual != NULL;
            assert_true(cg_case_is_fair(stress_case));
        }
        assert_int_equal(unusual, 100);
    }
}

TEST(options_that_cannot_be_met_are_refused) {
    static const char *const refused[][2] = {{"tunnel", "width 1 height 1"},
                                             {"chase", "walls 98"},
                                             {"chase", "walls 5 style corridors"},
                                             {"chase", "goal trap"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        cg_recipe recipe = recipe_of(refused[i][0], 1, refused[i][1]);
        cg_error error;
        assert_null(cg_generate(&recipe, 0, &error));
        assert_non_null(strstr(error.message, "--"));
    }
}

/* Tries every shortest-path move, with the plain twins. At K = 1 a position that recurs is lost. */
static bool some_chaser_wins(cg_plain_maze grid,
                             bool seen[CG_PLAIN_MAZE_CELLS][CG_PLAIN_MAZE_CELLS]) {
    static const int steps[] = {-CG_PLAIN_MAZE_SIDE, CG_PLAIN_MAZE_SIDE, -1, 1};
    int distance = cg_chase_distance_plain(&grid, grid.player, grid.sus);
    if (distance == 2 || seen[grid.player][grid.sus])
        return distance == 2;
    seen[grid.player][grid.sus] = true;
    for (int move = 0; move < 4; move++) {
        cg_plain_maze next = grid;
        next.player += steps[move];
        if (!grid.open[next.player] ||
            cg_chase_distance_plain(&grid, next.player, grid.sus) > distance)
            continue;
        next.sus = cg_chase_flee_plain(&next);
        if (some_chaser_wins(next, seen))
            return true;
    }
    return false;
}

TEST(hard_mazes_are_long_or_beat_every_greedy_chaser) {
    cg_recipe recipe = recipe_of("chase", 1, "");
    recipe.hard = true;
    for (uint64_t index = 0; index < 8; index++) {
        g_autoptr(cg_case) instance = generated(&recipe, index);
        bool seen[CG_PLAIN_MAZE_CELLS][CG_PLAIN_MAZE_CELLS] = {0};
        assert_true(cg_case_is_fair(instance));
        if (index % 2)
            assert_false(some_chaser_wins(cg_plain_maze_of(cg_maze_of(instance)), seen));
        else
            assert_int_equal(plain_turns(instance, CG_STATEMENT), 100);
    }
}

static int first_to_last_five_turns(const cg_candidate_list *candidates,
                                    const cg_lost_game **lost G_GNUC_UNUSED,
                                    void *data G_GNUC_UNUSED) {
    for (int i = 0; i < candidates->count; i++) {
        assert_true(cg_case_is_fair(candidates->cases[i]));
        if (best_turns(candidates->cases[i], CG_STATEMENT) >= 5)
            return i;
    }
    return CG_NONE_FAILS;
}

static cg_case *least_to_last_five_turns(const cg_generator *generator, int width) {
    g_autoptr(cg_case) large = cg_stress_case(generator, 1, 0);
    return cg_shrink(generator, large, NULL,
                     (cg_shrink_test){.first_failing = first_to_last_five_turns, .width = width});
}

TEST(shrinking_reaches_the_least_case_that_still_fails) {
    for (const cg_generator *const *generator = cg_generators; *generator; generator++) {
        g_autoptr(cg_case) least = least_to_last_five_turns(*generator, 1);
        assert_true(best_turns(least, CG_STATEMENT) >= 5);
        assert_in_range((*generator)->shrinker->size(least), 6, 7);
    }
}

TEST(shrinking_on_more_jobs_reaches_the_same_case) {
    for (const cg_generator *const *generator = cg_generators; *generator; generator++) {
        g_autoptr(cg_case) alone = least_to_last_five_turns(*generator, 1);
        g_autoptr(cg_case) together = least_to_last_five_turns(*generator, 5);
        g_autofree char *expected = cg_case_print(alone, CG_FORM_CASE);
        g_autofree char *found = cg_case_print(together, CG_FORM_CASE);
        assert_string_equal(found, expected);
    }
}

TEST(a_tunnel_is_first_cut_to_the_room_of_a_turn_that_got_no_answer) {
    g_autoptr(cg_case) tunnel = parsed("1 4\n3\n7\n9\n3\n0\n0 0 TOP\n");
    g_autoptr(cg_case) room = parsed("1 2\n9\n3\n0\n0 0 TOP\n");
    cg_solution win = cg_case_solve(tunnel, 0, true);
    cg_lost_game crash = {.answers = {.answers = win.answers, .count = 2}, .turn = 3};
    g_autoptr(cg_case) cut = cg_generator_of(tunnel->game)->shrinker->simplify(tunnel, &crash, 0);
    free(win.answers);
    assert_true(same_case(cut, room));
}

TEST(the_fuzzers_mutator_mostly_gives_valid_cases_even_from_rubbish) {
    cg_mutator *mutator = cg_mutator_new("library");
    g_autoptr(GHashTable) valid = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char bytes[4096] = "";
    for (guint i = 0; i < 1000; i++) {
        cg_error error;
        if (i % 4 == 0)
            g_strlcpy(bytes, "3 rubbish", sizeof bytes);
        bytes[cg_mutate_input(mutator, (uint8_t *)bytes, strlen(bytes), sizeof bytes - 1, i)] =
            '\0';
        g_autoptr(cg_case) instance =
            cg_case_parse(cg_any_game(NULL), bytes, strlen(bytes), &error);
        if (instance)
            g_hash_table_add(valid, g_strdup(bytes));
    }
    assert_true(g_hash_table_size(valid) > 500);
    cg_mutator_free(mutator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_100_tunnels_in_a_row_use_all_pairs),
        cmocka_unit_test(tunnels_run_from_the_smallest_to_the_longest_snake),
        cmocka_unit_test(mazes_come_in_thirds_and_some_start_on_the_border),
        cmocka_unit_test(walls_and_k_are_exact_in_every_style),
        cmocka_unit_test(unusual_cases_come_only_when_asked_for),
        cmocka_unit_test(options_that_cannot_be_met_are_refused),
        cmocka_unit_test(hard_mazes_are_long_or_beat_every_greedy_chaser),
        cmocka_unit_test(shrinking_reaches_the_least_case_that_still_fails),
        cmocka_unit_test(shrinking_on_more_jobs_reaches_the_same_case),
        cmocka_unit_test(a_tunnel_is_first_cut_to_the_room_of_a_turn_that_got_no_answer),
        cmocka_unit_test(the_fuzzers_mutator_mostly_gives_valid_cases_even_from_rubbish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
