/* Reading a made-up profile, and its flame graph. */
#include "tests/unit/check.h"

#include "bench/turns/call_graph.h"

/* main calls the recursive `search`, and both call `score`, which calls `mix`. */
static const char profile[] =
    "fl=bot.c\nfn=main\n9 10\ncfn=search\ncalls=1 4\n10 690\ncfn=score\ncalls=1 2\n11 300\n"
    "fn=search\n5 20\nfi=inline.h\n1 10\nfe=bot.c\n4 0\ncfn=search'2\ncalls=2 4\n6 660\n"
    "fn=search'2\n5 60\ncfn=search'2\ncalls=9 4\n6 5000\ncfn=score\ncalls=2 2\n7 600\n"
    "fn=score\n2 300\ncfn=mix\ncalls=3 0\n2 600\nfl=???\nfn=mix\n0 600\n";

TEST(a_recursion_is_counted_once) {
    g_autoptr(GHashTable) graph = cg_call_graph_read(profile);
    const cg_function *search = g_hash_table_lookup(graph, "search"),
                      *mix = g_hash_table_lookup(graph, "mix");
    assert_int_equal(cg_call_graph_total(graph), 1000);
    assert_int_equal(search->self, 90);
    assert_int_equal(search->total, 690);
    assert_string_equal(search->file, "bot.c");
    assert_int_equal(search->line, 4);
    assert_null(mix->file);
}

TEST(a_function_with_two_callers_has_a_box_under_each) {
    g_autoptr(GHashTable) graph = cg_call_graph_read(profile);
    g_autoptr(cg_record) record = cg_record_new(&(cg_record){.type = CG_RECORD_PROFILE});
    cg_call_graph_add_flame(graph, record);
    g_autoptr(GString) drawn = g_string_new("");
    for (guint i = 0; i < record->profile.flame->len; i++) {
        cg_flame_box box = g_array_index(record->profile.flame, cg_flame_box, i);
        g_string_append_printf(drawn, "%ld %s %ld; ", box.depth, box.name, box.total);
    }
    assert_string_equal(
        drawn->str, "0 main 1000; 1 search 690; 2 score 600; 3 mix 400; 1 score 300; 2 mix 200; ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recursion_is_counted_once),
        cmocka_unit_test(a_function_with_two_callers_has_a_box_under_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
