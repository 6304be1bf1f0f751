#include "puzzle/casefile.h"

#include "base/escape.h"
#include "puzzle/case_source.h"

#include <string.h>

static const char *expected_output(const cg_case *instance) {
    return instance->game->has_no_turns ? cg_source_of(instance->game)->expected_output(instance)
                                        : NULL;
}

/* `start` ends with the field's key. A NULL text leaves the field out. */
static void append_field(GString *line, const char *start, const char *text) {
    if (text)
        cg_json_append_text(g_string_append(line, start), text);
}

void cg_append_case_record(GString *lines, const cg_case *instance, const char *name,
                           cg_rules rules, cg_solution solution) {
    g_autofree char *text = cg_case_print(instance, CG_FORM_CASE);
    g_string_append(lines, "{\"type\":\"case\",\"version\":" G_STRINGIFY(CG_RECORD_VERSION));
    append_field(lines, ",\"game\":", instance->game->name);
    append_field(lines, ",\"name\":", name);
    append_field(lines, ",\"text\":", text);
    append_field(lines, ",\"rules\":", cg_game_rules_name(instance->game, rules));
    append_field(lines, ",\"expected_output\":", expected_output(instance));
    if (solution.kind != CG_UNKNOWN) {
        g_string_append(lines, ",\"answers\":[");
        for (int turn = 0; turn < solution.turns; turn++) {
            if (turn)
                g_string_append_c(lines, ',');
            cg_json_append_text(lines, solution.answers[turn]);
        }
        g_string_append_c(lines, ']');
    }
    g_string_append(lines, "}\n");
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

cg_checksum cg_case_checksum(const cg_case *instance) {
    g_autofree char *text = cg_case_print(instance, CG_FORM_CASE);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)text, -1);
    if (expected_output(instance))
        g_checksum_update(sum, (const guchar *)expected_output(instance), -1);
    cg_checksum checksum;
    g_strlcpy(checksum.text, g_checksum_get_string(sum), sizeof checksum.text);
    return checksum;
}

bool cg_is_cgrigs_name(const cg_game *game, const char *name) {
    g_autofree char *word = cg_file_word(game->name);
    g_autofree char *pattern = g_strdup_printf(
        "(^|/"
        ")(%s-\\d+-\\d{6,}|[\\w-]+-(wrong-answer|bad-output|timeout|crash|memory|slowest|broke)-"
        "[0-9a-f]{10})(\\.\\w+)?$",
        word);
    return g_regex_match_simple(pattern, name, G_REGEX_RAW, 0);
}

char *cg_case_save(const cg_case *instance, const char *folder, const char *label, GError **error) {
    g_autofree char *game = cg_file_word(instance->game->name);
    g_autofree char *word = cg_file_word(label);
    g_autofree char *name =
        g_strdup_printf("%s-%s-%.10s", game, word, cg_case_checksum(instance).text);
    g_autofree char *stem = g_build_filename(folder, name, NULL);
    return cg_source_of(instance->game)->save(instance, stem, error);
}
