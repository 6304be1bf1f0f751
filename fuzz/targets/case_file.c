/* Every case in a file survives printing, as text and as a record; every refusal names a line. */
#include "fuzz/targets/oracle.h"

#include "base/files.h"
#include "puzzle/casefile.h"

static bool require_sound_entry(const cg_entry *entry, void *input) {
    if (entry->error) {
        require_message_inside(entry->error->message, ((GString *)input)->str,
                               ((GString *)input)->len);
        return true;
    }
    require_round_trip(entry->instance);
    cg_check_entry(entry, NULL, NULL);
    cg_rules rules = cg_game_rules_count(entry->instance->game) - 1;
    cg_solution solution = cg_case_solve(entry->instance, rules, true);
    g_autoptr(GString) line = g_string_new("");
    cg_append_case_record(line, entry->instance, entry->name, rules, solution);
    g_autoptr(json_t) record = json_loads(line->str, 0, NULL);
    REQUIRE(cg_json_text_equals(cg_text_of(record, "name"), entry->name));
    cg_entry written = *entry;
    written.record = record;
    free(solution.answers);
    REQUIRE(cg_check_entry(&written, NULL, NULL));
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) input = g_string_new_len((const char *)data, (gssize)size);
    g_autoptr(FILE) in = fmemopen(input->str, size, "r");
    REQUIRE(cg_walk_stream(in, "input", NULL, require_sound_entry, input));
    return 0;
}
