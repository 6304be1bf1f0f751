/* As a path: an input is among the partners of its likeliest output. As a file: each in/out test in
 * it is clean and survives a record; a refusal names a line. */
#include "fuzz/targets/oracle.h"

#include "base/files.h"
#include "puzzle/own/case.h"
#include "puzzle/own/kinds.h"
#include "puzzle/own/pairs.h"
#include "puzzle/own/puzzle.h"

static void require_sound_path(const char *path) {
    g_auto(GStrv) outputs = NULL;
    g_auto(GStrv) inputs = NULL;
    if (cg_test_role_of(path, &outputs) != CG_INPUT_FILE)
        return;
    REQUIRE(outputs[0] && !g_strv_contains((const char *const *)outputs, path));
    REQUIRE(cg_test_role_of(outputs[0], &inputs) == CG_OUTPUT_FILE &&
            g_ascii_strcasecmp(inputs[0], path) == 0);
}

static bool require_sound_test(const cg_entry *entry, void *input) {
    if (entry->error)
        require_message_inside(entry->error->message, ((GString *)input)->str,
                               ((GString *)input)->len);
    if (!entry->instance)
        return true;
    cg_own_parts parts = cg_own_case_parts(entry->instance);
    REQUIRE(strlen(parts.input.bytes) == parts.input.size && !strchr(parts.input.bytes, '\r'));
    REQUIRE(!parts.input.size || parts.input.bytes[parts.input.size - 1] == '\n');
    if (!parts.expected.bytes || !g_str_is_ascii(parts.input.bytes) ||
        !g_str_is_ascii(parts.expected.bytes))
        return true;
    g_autoptr(json_t) test = cg_codingame_test(entry->instance, "name");
    g_autoptr(cg_case) again =
        cg_own_read_record(entry->instance->game, test, "input", "input:1:1", NULL);
    REQUIRE(again && again->size == entry->instance->size &&
            memcmp(again, entry->instance, again->size) == 0);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cg_own_puzzle puzzle = {.game = cg_game_of_kind(CG_IN_OUT, "puzzle")};
    puzzle.game.data = &puzzle;
    puzzle.source = cg_own_source(&puzzle);
    puzzle.game.print = cg_own_case_print;
    g_autoptr(GString) input = g_string_new_len((const char *)data, (gssize)size);
    g_autofree char *path = g_strndup(input->str, MIN(strcspn(input->str, "\n"), 255));
    require_sound_path(path);
    /* A record may name a file, and no input is to make the target read one. */
    if (memmem(input->str, size, "path", 4) || memmem(input->str, size, "\\u006", 5) ||
        memmem(input->str, size, "\\u007", 5))
        return 0;
    g_autoptr(FILE) in = fmemopen(input->str, size, "r");
    REQUIRE(cg_walk_stream(in, "input", &puzzle.game, require_sound_test, input));
    return 0;
}
