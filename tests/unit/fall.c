/* The Fall's episodes 2 and 3. The argument is the number of small cases for brute force. */
#include "tests/unit/check.h"

#include "core/fall2/facts.h"
#include "fuzz/targets/fall_oracle.h"

static long small_cases = 1500;

/* The lines of a case are joined by "/". */
static cg_case *fall_of(const char *lines) {
    g_autofree char *text = g_strdelimit(g_strdup(lines), "/", '\n');
    return parsed(text);
}

/* Plays the answers, which are joined by ",", and then waits until the game is over. */
static cg_position played(const cg_case *instance, const char *answers) {
    g_auto(GStrv) split = g_strsplit(answers, ",", -1);
    cg_position position = cg_position_start(instance, 0);
    for (char **next = split; position.step.status == CG_CONTINUE; next += *next != NULL)
        cg_position_answer(&position, *next ? *next : "WAIT", strlen(*next ? *next : "WAIT"));
    return position;
}

#define EXAMPLE "fall2/2 4/4 -3/11 -10/11 5/2 3/1/1 0 TOP/1/0 2 TOP 1"
/* A shaft, which a corridor joins from the left in row 3. The last number is the rock's turn. */
#define SIDE_ROCK "3 5/0 0 -3/0 0 3/0 0 3/-2 2 -9/0 0 3/2/2 0 TOP/1/0 3 LEFT "
/* The same with a locked corridor, so that nothing can stop the rock. */
#define LOCKED_ROCK "3 5/0 0 -3/0 0 3/0 0 3/-2 -2 -9/0 0 3/2/2 0 TOP/1/0 3 LEFT "

typedef struct example {
    const char *name, *text, *answers, *verdict;
    int turns;
    const char *unsettled; /* part of the label */
} example;

static const example examples[] = {
    {"the manual's example", EXAMPLE, "0 1 RIGHT", CG_WIN, 5, NULL},
    {"a rotation in time for that turn's move", "fall2/1 3/-3/2/-3/0/0 0 TOP/0", "0 1 LEFT", CG_WIN,
     2, NULL},
    {"a wall", "fall2/1 3/-3/2/-3/0/0 0 TOP/0", "", "wall", 1, NULL},
    {"the grid's edge", "fall2/1 3/-3/10/-3/0/0 0 TOP/0", "", "wall", 2, NULL},
    {"a room with no way on", "fall2/1 3/-3/6/-3/0/0 0 TOP/0", "", "wall", 1, NULL},
    {"an exit that is closed on his side", "fall2/1 2/-3/2/0/0 0 TOP/0", "", "wall", 1, NULL},
    {"an exit entered from the side", "fall2/2 1/-11 2/1/0 0 TOP/0", "", CG_WIN, 1, NULL},
    {"RIGHT is clockwise", "fall2/2 2/-3 0/10 -13/1/0 0 TOP/0", "0 1 RIGHT", CG_WIN, 2, NULL},
    {"LEFT is not", "fall2/2 2/-3 0/10 -13/1/0 0 TOP/0", "0 1 LEFT", "wall", 1, NULL},
    {"a room of type 0 may be rotated", "fall2/" SIDE_ROCK "9", "0 0 LEFT", CG_WIN, 4, NULL},
    {"a locked room", "fall2/" SIDE_ROCK "9", "2 3 LEFT", "illegal-move", 1, NULL},
    {"Indy's room", "fall2/" SIDE_ROCK "9", "WAIT,2 1 LEFT", "illegal-move", 2, NULL},
    {"a rock's room", "fall2/" SIDE_ROCK "1", "WAIT,1 3 LEFT", "illegal-move", 2, NULL},
    {"an exit that is not locked", "fall2/" SIDE_ROCK "9", "2 4 LEFT", "illegal-move", 1, NULL},
    {"off the grid", "fall2/" SIDE_ROCK "9", "3 0 LEFT", "illegal-move", 1, NULL},
    {"left of the grid", "fall2/" SIDE_ROCK "9", "-1 1 LEFT", "illegal-move", 1, NULL},
    {"no answer", "fall2/" SIDE_ROCK "9", "1 3", CG_BAD_OUTPUT, 1, NULL},
    {"lower case", "fall2/" SIDE_ROCK "9", "wait", CG_BAD_OUTPUT, 1, "spelling"},
    {"a trailing blank", "fall2/" SIDE_ROCK "9", "1 3 LEFT ", CG_BAD_OUTPUT, 1, "spelling"},
    {"the fatal position is answered first", "fall2/" SIDE_ROCK "2", "", "crushed", 4, NULL},
    {"whatever that answer is", "fall2/" SIDE_ROCK "2", "WAIT,WAIT,WAIT,oops", "crushed", 4, NULL},
    {"a rock that is stopped", "fall2/" SIDE_ROCK "2", "WAIT,1 3 LEFT", CG_WIN, 4, NULL},
    {"a rock one room ahead", "fall2/" SIDE_ROCK "1", "", CG_WIN, 4, NULL},
    {"a rock one room behind", "fall2/" SIDE_ROCK "3", "", CG_WIN, 4, NULL},
    {"rocks meet in episode 3",
     "fall3/3 4/0 0 -3/-13 0 -3/-7 -2 -9/0 0 -3/2/2 0 TOP/2/0 1 LEFT 1/0 1 LEFT 1", "", CG_WIN, 3,
     NULL},
    {"rocks meet in episode 2",
     "fall2/3 4/0 0 -3/-13 0 -3/-7 -2 -9/0 0 -3/2/2 0 TOP/2/0 1 LEFT 1/0 1 LEFT 1", "", CG_WIN, 3,
     "meet"},
    {"Indy swaps with a rock", "fall3/4 1/-11 -2 -2 -2/3/0 0 TOP/1/3 0 RIGHT 1", "", CG_WIN, 3,
     "Indy and a rock swap"},
    {"rocks swap", "fall3/3 3/-2 -2 -3/0 0 -3/0 0 -3/2/2 0 TOP/2/0 0 LEFT 1/1 0 RIGHT 1", "",
     CG_WIN, 2, "two rocks swap"},
    {"a rock with no way on crushes him", "fall3/2 3/0 -3/-2 -4/-12 0/0/1 0 TOP/1/0 1 LEFT 1", "",
     "crushed", 2, "enters 4"},
    {"a corner is a wall to a rock", "fall3/2 2/0 -3/-2 -10/0/1 0 TOP/1/0 1 LEFT 1", "", CG_WIN, 2,
     "enters 10"},
    {"they enter the exit together", "fall3/2 2/0 -3/-2 -9/1/1 0 TOP/1/0 1 LEFT 1", "", CG_WIN, 1,
     "together"},
};

TEST(each_rule_holds_in_its_example) {
    for (const example *one = examples; one < examples + G_N_ELEMENTS(examples); one++) {
        g_autoptr(cg_case) instance = fall_of(one->text);
        g_auto(cg_position) end = played(instance, one->answers);
        const char *label = end.step.unsettled;
        if (strcmp(standing(&end), one->verdict) != 0 || end.turns != one->turns ||
            (one->unsettled ? !label || !strstr(label, one->unsettled) : label != NULL))
            fail_msg("%s: %s on turn %d, %s", one->name, standing(&end), end.turns, label);
    }
}

TEST(rocks_are_listed_in_the_cases_order_and_not_by_age) {
    g_autoptr(cg_case) instance =
        fall_of("fall3/3 3/-3 -3 -3/-3 -3 -3/-3 -3 -3/1/1 0 TOP/2/0 0 TOP 2/2 0 TOP 1");
    g_auto(cg_position) position = cg_position_start(instance, 0);
    assert_string_equal(position.step.input, "1 0 TOP\n1\n2 0 TOP\n");
    cg_position_answer(&position, "WAIT", 4);
    assert_string_equal(position.step.input, "1 1 TOP\n2\n0 0 TOP\n2 1 TOP\n");
}

TEST(an_answer_that_gives_the_win_up_is_blamed_on_its_own_turn) {
    g_autoptr(cg_case) instance = fall_of("fall2/" SIDE_ROCK "2");
    g_auto(cg_position) end = played(instance, "");
    cg_blame blame = cg_position_blame(&end, 0);
    assert_null(blame.excuse);
    assert_int_equal(blame.turn, 2);
    assert_true(g_str_has_prefix(blame.better, "1 3 "));
}

TEST(an_ambush_excuses_any_loss_after_it_and_none_before) {
    g_autoptr(cg_case) instance = fall_of("fall3/" LOCKED_ROCK "2");
    static const char *const after[] = {"", "WAIT,oops", "WAIT,WAIT,0 3 LEFT"};
    for (size_t i = 0; i < G_N_ELEMENTS(after); i++) {
        g_auto(cg_position) end = played(instance, after[i]);
        assert_non_null(
            strstr(cg_position_blame(&end, 0).excuse, "ambush: what appeared on turn 2"));
    }
    g_auto(cg_position) before = played(instance, "2 1 LEFT");
    assert_string_equal(standing(&before), "wall");
    assert_null(cg_position_blame(&before, 0).excuse);
}

TEST(a_case_that_was_never_winnable_excuses_no_bad_answer) {
    g_autoptr(cg_case) instance = fall_of("fall2/1 3/-3/-2/-3/0/0 0 TOP/0");
    g_auto(cg_position) wall = played(instance, "");
    g_auto(cg_position) illegal = played(instance, "0 1 LEFT");
    assert_non_null(strstr(cg_position_blame(&wall, 0).excuse, "this case cannot be won"));
    assert_null(cg_position_blame(&illegal, 0).excuse);
}

TEST(a_loss_to_a_rock_that_others_never_show_is_excused) {
    g_autoptr(cg_case) instance =
        fall_of("fall3/4 3/-3 0 0 0/-11 -5 2 -2/0 -3 0 0/1/0 0 TOP/1/3 1 RIGHT 1");
    g_auto(cg_position) end = played(instance, "");
    assert_string_equal(standing(&end), "crushed");
    assert_non_null(strstr(cg_position_blame(&end, 0).excuse, "for certain: a rock enters 4"));
}

TEST(past_its_budget_the_solver_says_unknown_and_the_blame_undecided) {
    g_autoptr(cg_case) instance = fall_of("fall2/" SIDE_ROCK "2");
    cg_fall_position opening = cg_fall_opening(cg_as_fall(instance));
    cg_fall_solution solution;
    cg_fall_solve(&opening, 0, 2, &solution);
    assert_true(solution.outlook == CG_FALL_UNKNOWN && !solution.line.turns);
    cg_fall_history waits = {.fall = cg_as_fall(instance), .turns = 4};
    assert_int_equal(cg_fall_find_blame(&waits, 2).cause, CG_FALL_UNDECIDED);
    assert_int_equal(cg_fall_find_blame(&waits, CG_FALL_BUDGET).cause, CG_FALL_OWN);
}

/* Two in three are drawn room by room. The others are generated and then mutated, as those have
 * rocks that come just when Indy does. */
static cg_case *small_case(uint64_t index, choices *from, cg_rng *rng) {
    if (index % 3) {
        cg_fall fall;
        choose_small_fall(from, &fall);
        return cg_case_copy(&fall.head);
    }
    cg_recipe recipe =
        recipe_of(index % 2 ? "fall2" : "fall3", 2026, "width 3-4 height 4-5 rocks 1-3");
    g_autoptr(cg_case) instance = generated(&recipe, index);
    cg_case *mutant = recipe.generator->mutate(instance, rng);
    return mutant ? mutant : g_steal_pointer(&instance);
}

TEST(the_solver_and_the_blame_agree_with_brute_force) {
    long outlooks[3] = {0}, causes[CG_FALL_UNSETTLED + 1] = {0}, positions = 0;
    for (uint64_t index = 0; outlooks[CG_FALL_LOST] + outlooks[CG_FALL_WINNABLE] < small_cases;
         index++) {
        cg_rng rng = cg_rng_at(15, index);
        uint8_t bytes[128];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)cg_below(&rng, 256);
        choices from = {.bytes = bytes, .left = sizeof bytes};
        g_autoptr(cg_case) instance = small_case(index, &from, &rng);
        fall_check check = require_sound_solving(cg_as_fall(instance), &from);
        outlooks[check.opening]++;
        causes[check.cause] += check.blamed;
        positions += check.positions;
    }
    print_message("%ld winnable, %ld lost and %ld too large; %ld positions; losses: %ld own, %ld "
                  "ambushes, %ld hopeless, %ld unsettled\n",
                  outlooks[CG_FALL_WINNABLE], outlooks[CG_FALL_LOST], outlooks[CG_FALL_UNKNOWN],
                  positions, causes[CG_FALL_OWN], causes[CG_FALL_AMBUSH], causes[CG_FALL_HOPELESS],
                  causes[CG_FALL_UNSETTLED]);
    assert_true(outlooks[CG_FALL_LOST] > small_cases / 10 &&
                outlooks[CG_FALL_WINNABLE] > small_cases / 2);
    assert_true(causes[CG_FALL_OWN] && causes[CG_FALL_AMBUSH] && causes[CG_FALL_HOPELESS] &&
                causes[CG_FALL_UNSETTLED]);
}

static void assert_is_as_promised(const cg_case *instance) {
    const cg_fall *fall = cg_as_fall(instance);
    cg_solution win = cg_case_solve(instance, 0, true);
    g_auto(cg_position) position = cg_position_start(instance, 0);
    cg_plain_fall plain = cg_plain_fall_start(fall);
    for (int turn = 0; turn < win.turns; turn++)
        require_same_turn(&position, &plain, win.answers[turn]);
    free(win.answers);
    assert_true(position.step.status == CG_WON && !position.step.unsettled);
    assert_true(cg_case_is_fair(instance));
    assert_true(fall->grid.locked[CG_SPOT_ROOM(fall->start)] && fall->grid.locked[fall->grid.exit]);
    for (int rock = 0; rock < fall->rock_count; rock++)
        assert_true(fall->grid.locked[CG_SPOT_ROOM(fall->arrivals[rock].spot)]);
    require_round_trip(instance);
}

TEST(generated_cases_are_fair_and_cover_every_kind) {
    enum { COUNT = 480 };
    for (int episode = 2; episode <= 3; episode++) {
        cg_recipe recipe = recipe_of(episode == 2 ? "fall2" : "fall3", 7, "");
        int features[32] = {0}, shafts = 0, largest = 0;
        for (uint64_t index = 0; index < COUNT; index++) {
            g_autoptr(cg_case) instance = generated(&recipe, index);
            const cg_fall *fall = cg_as_fall(instance);
            assert_is_as_promised(instance);
            uint32_t has = cg_case_facts(instance).features;
            for (int i = 0; i < 32; i++)
                features[i] += (int)(has >> i & 1);
            shafts += fall->grid.width == 1;
            largest += fall->grid.width * fall->grid.height == 400 && fall->rock_count == 10;
        }
        assert_true(features[CG_FALL_NO_ROCKS] == COUNT / 4 && shafts >= 10 && largest >= 10);
        for (int i = 0; recipe.generator->game->features[i]; i++)
            assert_in_range(features[i], COUNT / 10, COUNT);
    }
}

TEST(sizes_and_rocks_are_exact) {
    static const int asked[][3] = {{1, 2, 0},  {2, 1, 0},  {1, 20, 10},
                                   {20, 2, 3}, {5, 5, 10}, {20, 20, 10}};
    for (size_t i = 0; i < 10 * G_N_ELEMENTS(asked); i++) {
        const int *one = asked[i / 10];
        g_autofree char *options =
            g_strdup_printf("width %d height %d rocks %d", one[0], one[1], one[2]);
        cg_recipe recipe = recipe_of(i % 2 ? "fall2" : "fall3", 1, options);
        g_autoptr(cg_case) instance = generated(&recipe, i);
        const cg_fall *fall = cg_as_fall(instance);
        assert_is_as_promised(instance);
        assert_true(fall->grid.width == one[0] && fall->grid.height == one[1] &&
                    fall->rock_count == one[2]);
    }
}

static long most_nodes(const cg_case *instance) {
    cg_fall_proof proof;
    assert_true(cg_fall_is_sound(cg_as_fall(instance), &proof));
    return proof.most_nodes;
}

TEST(a_hard_case_takes_more_search_than_ordinary_ones_of_its_size) {
    cg_recipe recipe = recipe_of("fall3", 1, "width 20 height 20 rocks 10");
    long ordinary = 0;
    for (uint64_t index = 0; index < 20; index++) {
        g_autoptr(cg_case) instance = generated(&recipe, index);
        ordinary += most_nodes(instance);
    }
    recipe.hard = true;
    g_autoptr(cg_case) hard = generated(&recipe, 0);
    assert_is_as_promised(hard);
    assert_true(most_nodes(hard) > 2 * ordinary / 20);
}

int main(int argc, char **argv) {
    small_cases = argc > 1 ? strtol(argv[1], NULL, 10) : small_cases;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_holds_in_its_example),
        cmocka_unit_test(rocks_are_listed_in_the_cases_order_and_not_by_age),
        cmocka_unit_test(an_answer_that_gives_the_win_up_is_blamed_on_its_own_turn),
        cmocka_unit_test(an_ambush_excuses_any_loss_after_it_and_none_before),
        cmocka_unit_test(a_case_that_was_never_winnable_excuses_no_bad_answer),
        cmocka_unit_test(a_loss_to_a_rock_that_others_never_show_is_excused),
        cmocka_unit_test(past_its_budget_the_solver_says_unknown_and_the_blame_undecided),
        cmocka_unit_test(the_solver_and_the_blame_agree_with_brute_force),
        cmocka_unit_test(generated_cases_are_fair_and_cover_every_kind),
        cmocka_unit_test(sizes_and_rocks_are_exact),
        cmocka_unit_test(a_hard_case_takes_more_search_than_ordinary_ones_of_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
