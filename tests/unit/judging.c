/* What follows from the settings, when a bot is ready, and how shards merge: on made-up records. */
#include "tests/unit/check.h"

#include "judge/settings.h"
#include "results/merge.h"

static cg_settings plain(void) {
    return (cg_settings){.game = cg_game_named("tunnel"), .file = "bot.c"};
}

/* It takes the flags from their table, so it holds a new one to the same. */
TEST(every_flag_reaches_the_replay_command_the_identity_and_readiness) {
    g_autoptr(GPtrArray) no_opponents = g_ptr_array_new();
    cg_player player = {.opponents = no_opponents};
    char *list[] = {"a=b", NULL};
    for (const cg_play_flag *flag = cg_play_flags; flag->name; flag++) {
        cg_settings without = plain(), with = plain();
        if (flag->type == CG_WORDS_FOR_BOT)
            G_STRUCT_MEMBER(const char *, &with, flag->offset) = "-O2";
        else if (flag->type == CG_LIST)
            G_STRUCT_MEMBER(char **, &with, flag->offset) = list;
        else
            G_STRUCT_MEMBER(int, &with, flag->offset) = 99999;
        g_autoptr(GString) command = g_string_new("");
        g_autoptr(GPtrArray) differences = g_ptr_array_new_with_free_func(g_free);
        cg_repeat_settings(&with, NULL, command);
        cg_list_differences(&with, differences);
        assert_non_null(strstr(command->str, flag->name));
        assert_string_not_equal(cg_run_id_of(&with, &player, "").text,
                                cg_run_id_of(&without, &player, "").text);
        /* The first does nothing at this game, the second only takes away from a bot, the third
         * only makes its file, and the rest choose among games that the site plays. */
        assert_int_equal(
            differences->len,
            !g_strv_contains((const char *[]){"lenient", "empty-folder", "build", "against",
                                              "players", "league", "set", NULL},
                             flag->name));
    }
}

TEST(a_shorter_limit_leaves_a_bot_ready_and_a_longer_one_does_not) {
    g_autoptr(GPtrArray) differences = g_ptr_array_new_with_free_func(g_free);
    cg_settings settings = plain();
    settings.turn_ms = 150;
    cg_list_differences(&settings, differences);
    assert_int_equal(differences->len, 0);
    settings.turn_ms = 151;
    cg_list_differences(&settings, differences);
    assert_int_equal(differences->len, 1);
}

TEST(a_bot_is_ready_only_with_nothing_against_it_and_nothing_left_undone) {
    g_autoptr(GPtrArray) none = g_ptr_array_new(), one = g_ptr_array_new();
    g_ptr_array_add(one, "a reason");
    assert_true(
        cg_is_ready(&(cg_verify_result){.refusals = none, .differences = none, .notes = one}));
    assert_false(cg_is_ready(&(cg_verify_result){.refusals = one, .differences = none}));
    assert_false(cg_is_ready(&(cg_verify_result){.refusals = none, .differences = one}));
    assert_false(
        cg_is_ready(&(cg_verify_result){.refusals = none, .differences = none, .findings = 1}));
    assert_false(
        cg_is_ready(&(cg_verify_result){.refusals = none, .differences = none, .unreadable = 1}));
}

/* Each digit of `parts` adds that shard of three, which has one game. A dot takes the summary off
 * the shard before it. Returns the games that were counted, and the first problem if there is one.
 */
static long merged(const char *parts, char **problem) {
    g_autoptr(GString) lines = g_string_new("");
    for (const char *part = parts; *part; part += 1 + (part[1] == '.')) {
        g_autofree char *head = g_strdup_printf(
            "{\"version\":1,\"game\":\"tunnel\",\"run\":\"r\",\"shard\":\"%c/3\"", *part);
        g_string_append_printf(lines,
                               "%s,\"type\":\"game\",\"case\":\"c%c\",\"index\":%c,\"checksum\":\"%"
                               "c\",\"verdict\":\"win\",\"turns\":1,\"latency_us\":[5]}\n",
                               head, *part, *part, *part);
        if (part[1] != '.')
            g_string_append_printf(lines, "%s,\"type\":\"summary\",\"games\":1}\n", head);
    }
    g_autoptr(cg_results) results = cg_results_new();
    FILE *in = fmemopen(lines->str, lines->len, "r");
    cg_results_read(results, in, "results");
    fclose(in);
    cg_results_finish(results);
    *problem = g_strdup(results->problems->len ? results->problems->pdata[0] : "");
    return ((const cg_tally *)results->tallies->pdata[0])->counts.games;
}

TEST(shards_merge_in_any_order) {
    g_autofree char *problem = NULL;
    assert_int_equal(merged("312", &problem), 3);
    assert_string_equal(problem, "");
}

TEST(a_shard_that_is_missing_repeated_or_cut_off_is_named) {
    g_autofree char *missing = NULL, *repeated = NULL, *cut = NULL;
    assert_int_equal(merged("13", &missing), 2);
    assert_int_equal(merged("1223", &repeated), 3);
    assert_int_equal(merged("12.3", &cut), 3);
    assert_true(strstr(missing, "2/3") && strstr(missing, "missing"));
    assert_true(strstr(repeated, "2/3") && strstr(repeated, "repeated"));
    assert_true(strstr(cut, "2/3") && strstr(cut, "cut off"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flag_reaches_the_replay_command_the_identity_and_readiness),
        cmocka_unit_test(a_shorter_limit_leaves_a_bot_ready_and_a_longer_one_does_not),
        cmocka_unit_test(a_bot_is_ready_only_with_nothing_against_it_and_nothing_left_undone),
        cmocka_unit_test(shards_merge_in_any_order),
        cmocka_unit_test(a_shard_that_is_missing_repeated_or_cut_off_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
