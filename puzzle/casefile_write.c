#include "puzzle/casefile.h"

#include "base/escape.h"
#include "base/files.h"
#include "puzzle/own/case.h"
#include "puzzle/own/files.h"

#include <string.h>

enum { MOST_REMEMBERED = 1 << 17 };

struct cg_case_writer {
    json_t *record, *answers;
    GHashTable *strings; /* an answer -> its JSON string */
};

cg_case_writer *cg_case_writer_new(const cg_game *game, cg_rules rules) {
    cg_case_writer *writer = g_new(cg_case_writer, 1);
    *writer = (cg_case_writer){.record = cg_json_record("case"),
                               .answers = json_array(),
                               .strings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                                (GDestroyNotify)json_decref)};
    json_object_set_new(writer->record, "game", cg_json_text(game->name, -1));
    /* These two are set now to fix their places in the record. */
    json_object_set_new(writer->record, "name", json_null());
    json_object_set_new(writer->record, "text", json_null());
    if (game->rule_sets)
        json_object_set_new(writer->record, "rules", cg_json_text(game->rule_sets[rules], -1));
    return writer;
}

static json_t *string_for(cg_case_writer *writer, const char *answer) {
    json_t *string = g_hash_table_lookup(writer->strings, answer);
    if (string)
        return string;
    if (g_hash_table_size(writer->strings) == MOST_REMEMBERED)
        g_hash_table_remove_all(writer->strings);
    string = cg_json_text(answer, -1);
    g_hash_table_insert(writer->strings, g_strdup(answer), string);
    return string;
}

static const char *expected_output(const cg_case *instance) {
    return instance->game->kind == CG_IN_OUT ? cg_own_case_parts(instance).expected.bytes : NULL;
}

const json_t *cg_case_record(cg_case_writer *writer, const cg_case *instance, const char *name,
                             cg_solution solution) {
    g_autofree char *text = cg_case_print(instance, CG_FORM_CASE);
    json_object_set_new(writer->record, "name", cg_json_text(name, -1));
    json_object_set_new(writer->record, "text", cg_json_text(text, -1));
    if (expected_output(instance))
        json_object_set_new(writer->record, "expected_output",
                            cg_json_text(expected_output(instance), -1));
    json_array_clear(writer->answers);
    for (int turn = 0; turn < solution.turns; turn++)
        json_array_append(writer->answers, string_for(writer, solution.answers[turn]));
    if (solution.kind == CG_UNKNOWN)
        json_object_del(writer->record, "answers");
    else
        json_object_set(writer->record, "answers", writer->answers);
    return writer->record;
}

void cg_case_writer_free(cg_case_writer *writer) {
    json_decref(writer->record);
    json_decref(writer->answers);
    g_hash_table_unref(writer->strings);
    g_free(writer);
}

json_t *cg_codingame_test(const cg_case *instance, const char *name) {
    g_autofree char *text = cg_case_print(instance, CG_FORM_CODINGAME);
    /* The official tests have a title in each of the site's two languages, and flags as strings. */
    return json_pack("{s:{s:o, s:o}, s:o, s:o*, s:s, s:s}", "title", "2", cg_json_text(name, -1),
                     "1", cg_json_text(name, -1), "testIn", cg_json_text(text, -1), "testOut",
                     expected_output(instance) ? cg_json_text(expected_output(instance), -1) : NULL,
                     "isTest", "true", "isValidator", "false");
}

bool cg_is_saved_for_other_game(const char *path, const cg_game *game) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *word = cg_file_word(game->name);
    if (!g_regex_match_simple("^[\\w-]+-[a-z-]+-[0-9a-f]{10}\\.(txt|in|out)$", name, G_REGEX_RAW,
                              0))
        return false;
    for (int i = -1; i < 0 || cg_game_verdict(game, i); i++) {
        g_autofree char *label = cg_file_word(i < 0 ? CG_SLOWEST_LABEL : cg_game_verdict(game, i));
        g_autofree char *prefix = g_strdup_printf("%s-%s-", word, label);
        if (g_str_has_prefix(name, prefix) && !strchr(name + strlen(prefix), '-'))
            return false;
    }
    return true;
}

char *cg_case_save(const cg_case *instance, const char *folder, const char *label, GError **error) {
    g_autofree char *text = cg_case_print(instance, CG_FORM_CASE);
    g_autofree char *all = g_strconcat(text, expected_output(instance), NULL);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    g_autofree char *game = cg_file_word(instance->game->name);
    g_autofree char *word = cg_file_word(label);
    g_autofree char *name = g_strdup_printf("%s-%s-%.10s", game, word, checksum);
    g_autofree char *stem = g_build_filename(folder, name, NULL);
    if (instance->game->kind != CG_BUILT_IN)
        return cg_own_save(instance, stem, error);
    g_autofree char *path = g_strconcat(stem, ".txt", NULL);
    return cg_file_save(path, text, strlen(text), error) ? g_steal_pointer(&path) : NULL;
}
