/* The two games' rules, on hand-made boards and on games recorded from the published referee. */
#include "tests/unit/check.h"

#include "core/tunnel/game.h"
#include "core/tunnel/rooms.h"

static const char *recorded_games;

/* Plays each character of `moves` as an answer, until one ends the game. */
static const char *play_moves(cg_position *position, const char *moves) {
    for (; *moves && position->step.status == CG_CONTINUE; moves++)
        cg_position_answer(position, moves, 1);
    return standing(position);
}

static const char *first_answer(const cg_case *instance, cg_rules rules, const char *answer) {
    g_auto(cg_position) position = cg_position_start(instance, rules);
    cg_position_answer(&position, answer, strlen(answer));
    return standing(&position);
}

static void assert_told_after(int k, const char *rows, cg_rules rules, const char *moves,
                              const char *told) {
    g_autoptr(cg_case) instance = maze_of(k, rows);
    g_auto(cg_position) position = cg_position_start(instance, rules);
    g_autofree char *line = g_strconcat(told, "\n", NULL);
    assert_string_equal(play_moves(&position, moves), PLAYING);
    assert_string_equal(position.step.input, line);
}

TEST(sus_man_stays_when_cornered) {
    assert_told_after(1, "P---E", CG_STATEMENT, "R", "0 4");
}

TEST(sus_man_stays_when_no_path_joins_them) {
    assert_told_after(1, "P-*E-", CG_STATEMENT, "R", "0 3");
}

TEST(sus_man_prefers_up_down_left_right) {
    assert_told_after(1, "***-/P--E-/***-", CG_STATEMENT, "R", "0 3");
    assert_told_after(1, "/P--E-/***-", CG_STATEMENT, "R", "2 3");
    assert_told_after(1, "-E-/*-/*-/*P", CG_STATEMENT, "U", "0 0");
}

TEST(rule_sets_flee_on_different_turns) {
    assert_told_after(3, "P-----E---", CG_STATEMENT, "R", "0 7");
    assert_told_after(3, "P-----E---", CG_STATEMENT, "RLRL", "0 8");
    assert_told_after(3, "P-----E---", CG_REFEREE, "RL", "0 6");
    assert_told_after(3, "P-----E---", CG_REFEREE, "RLR", "0 7");
}

TEST(stepping_onto_the_sus_man_is_no_catch) {
    assert_told_after(2, "PE-", CG_REFEREE, "R", "0 1");
    assert_told_after(1, "PE-", CG_STATEMENT, "R", "0 0");
}

TEST(a_chase_answer_is_exactly_one_letter) {
    g_autoptr(cg_case) instance = maze_of(1, "P-E");
    assert_string_equal(first_answer(instance, CG_STATEMENT, "R"), CG_WIN);
    assert_string_equal(first_answer(instance, CG_STATEMENT, "r"), CG_BAD_OUTPUT);
    assert_string_equal(first_answer(instance, CG_REFEREE, "r"), CG_WIN);
    assert_string_equal(first_answer(instance, CG_REFEREE, "R "), CG_BAD_OUTPUT);
    assert_string_equal(first_answer(instance, CG_REFEREE, ""), CG_BAD_OUTPUT);
    assert_string_equal(first_answer(instance, CG_STATEMENT, "D"), "wall");
    assert_string_equal(first_answer(instance, CG_STATEMENT, "U"), "off-board");
    assert_string_equal(first_answer(instance, CG_STATEMENT, "L"), "off-board");
}

TEST(a_row_does_not_wrap_round) {
    g_autoptr(cg_case) instance = maze_of(1, "*********P/-E");
    assert_string_equal(first_answer(instance, CG_STATEMENT, "R"), "off-board");
    assert_int_equal(best_turns(instance, CG_STATEMENT), 0);
    g_auto(cg_position) position = cg_position_start(instance, CG_STATEMENT);
    play_moves(&position, "R");
    assert_non_null(strstr(position.step.excuse, "no first move is legal"));
}

static const char example[] = "2 4\n4 3\n12 10\n11 5\n2 3\n1\n1 0 TOP\n";

TEST(the_statements_tunnel_is_solved_as_it_says) {
    static const char *const expected[] = {"1 1", "0 1", "0 2", "1 2", "1 3"};
    g_autoptr(cg_case) instance = parsed(example);
    cg_solution solution = cg_case_solve(instance, CG_STATEMENT, true);
    g_autofree char **answers = solution.answers;
    assert_int_equal(solution.turns, 5);
    for (int turn = 0; turn < 5; turn++)
        assert_string_equal(answers[turn], expected[turn]);
}

TEST(a_tunnel_answer_may_have_blanks_and_nothing_else) {
    g_autoptr(cg_case) instance = parsed(example);
    assert_string_equal(first_answer(instance, CG_STATEMENT, " 1 \t1 "), PLAYING);
    assert_string_equal(first_answer(instance, CG_STATEMENT, "-1 1"), "wrong-answer");
    assert_string_equal(first_answer(instance, CG_STATEMENT, "1 1 TOP"), CG_BAD_OUTPUT);
    assert_string_equal(first_answer(instance, CG_STATEMENT, "1 4294967297"), CG_BAD_OUTPUT);
}

TEST(a_route_that_misses_the_exit_ends_where_it_drops_out) {
    g_autoptr(cg_case) instance = parsed("2 2\n3 0\n3 0\n1\n0 0 TOP");
    assert_non_null(cg_case_facts(instance).warning);
    assert_string_equal(first_answer(instance, CG_STATEMENT, "0 1"), CG_WIN);
}

TEST(pairs_are_named_in_the_tables_order) {
    static const char *const sides[] = {"TOP", "LEFT", "RIGHT"};
    const char *const *names = cg_game_named("tunnel")->features;
    int pairs = 0;
    for (int cell = 0; cell < CG_ROOM_TYPES * CG_ENTRANCES; cell++) {
        g_autofree char *name = g_strdup_printf("%d %s", cell / 3, sides[cell % 3]);
        if (cg_tunnel_exit_side[cell / 3][cell % 3] != CG_BLOCKED) {
            assert_string_equal(names[cg_tunnel_pair(cell / 3, (cg_entrance)(cell % 3))], name);
            pairs++;
        }
    }
    assert_int_equal(pairs, 22);
}

TEST(a_solver_starts_from_where_the_game_stands) {
    g_autoptr(cg_case) maze = maze_of(1, "-P---E");
    g_auto(cg_position) chase = cg_position_start(maze, CG_STATEMENT);
    play_moves(&chase, "L");
    assert_int_equal(best_turns(maze, CG_STATEMENT), 3);
    assert_int_equal(maze->game->solve(chase.play, false).turns, 4);
    while (chase.turns < 97)
        play_moves(&chase, "RL");
    assert_int_equal(maze->game->solve(chase.play, false).kind, CG_UNWINNABLE);

    g_autoptr(cg_case) tunnel = parsed(example);
    g_auto(cg_position) fall = cg_position_start(tunnel, CG_STATEMENT);
    cg_position_answer(&fall, "1 1", 3);
    cg_solution rest = tunnel->game->solve(fall.play, true);
    assert_int_equal(rest.turns, 4);
    assert_string_equal(rest.answers[0], "0 1");
    free(rest.answers);
}

static void replay_recorded(char **column) {
    g_autoptr(cg_case) instance = maze_of((int)strtol(column[0], NULL, 10), column[1]);
    g_auto(GStrv) told = g_strsplit(column[3], ",", -1);
    g_auto(cg_position) position = cg_position_start(instance, CG_REFEREE);
    for (int turn = 0; told[turn]; turn++) {
        const char *input = position.step.input;
        assert_string_equal(standing(&position), PLAYING);
        assert_string_equal(((char[]){input[0], input[2], 0}), told[turn]);
        play_moves(&position, (char[]){column[2][turn], 0});
    }
    assert_string_equal(standing(&position), column[4]);
    assert_int_equal(position.turns, strtol(column[5], NULL, 10));
    assert_int_equal(best_turns(instance, CG_REFEREE), strtol(column[6], NULL, 10));
    assert_int_equal(best_turns(instance, CG_STATEMENT), strtol(column[7], NULL, 10));
}

TEST(recorded_games_replay_exactly) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(recorded_games, &text, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(g_strchomp(text), "\n", -1);
    assert_true(g_strv_length(rows) > 200);
    for (char **row = rows + 1; *row; row++) {
        g_auto(GStrv) columns = g_strsplit(*row, "\t", -1);
        replay_recorded(columns);
    }
    print_message("%u games\n", g_strv_length(rows) - 1);
}

static void a_tunnels_tiles_show_the_passages_of_its_table(void **state) {
    (void)state;
    for (int type = 0; type < CG_ROOM_TYPES; type++) {
        char expected[16] = "";
        for (int from = 0, length = 0; from < CG_ENTRANCES; from++) {
            int way = cg_tunnel_exit_side[type][from];
            if (way != CG_BLOCKED)
                length += snprintf(expected + length, sizeof expected - (size_t)length, "%s%c%c",
                                   length ? " " : "", "TLR"[from], " BRL"[way]);
        }
        const char *passages = cg_tunnel_game.legend.tiles[type].passages;
        assert_string_equal(passages ? passages : "", expected);
    }
}

int main(int argc, char **argv) {
    recorded_games = argc > 1 ? argv[1] : "data/referee-games.tsv";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sus_man_stays_when_cornered),
        cmocka_unit_test(sus_man_stays_when_no_path_joins_them),
        cmocka_unit_test(sus_man_prefers_up_down_left_right),
        cmocka_unit_test(rule_sets_flee_on_different_turns),
        cmocka_unit_test(stepping_onto_the_sus_man_is_no_catch),
        cmocka_unit_test(a_chase_answer_is_exactly_one_letter),
        cmocka_unit_test(a_row_does_not_wrap_round),
        cmocka_unit_test(the_statements_tunnel_is_solved_as_it_says),
        cmocka_unit_test(a_tunnel_answer_may_have_blanks_and_nothing_else),
        cmocka_unit_test(a_route_that_misses_the_exit_ends_where_it_drops_out),
        cmocka_unit_test(pairs_are_named_in_the_tables_order),
        cmocka_unit_test(a_tunnels_tiles_show_the_passages_of_its_table),
        cmocka_unit_test(a_solver_starts_from_where_the_game_stands),
        cmocka_unit_test(recorded_games_replay_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
