#include "base/text.h"

#include <string.h>

size_t cg_bom_size(const char *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

GString *cg_plain_text(const char *bytes, size_t size) {
    GString *text = g_string_sized_new(size + 1);
    for (size_t i = cg_bom_size(bytes, size); i < size; i++) {
        if (bytes[i] != '\r')
            g_string_append_c(text, bytes[i]);
        else if (i + 1 == size || bytes[i + 1] != '\n')
            g_string_append_c(text, '\n');
    }
    return text;
}

long cg_line_that_is_not_utf8(const GString *text) {
    const char *bad;
    long line = !g_utf8_validate_len(text->str, text->len, &bad);
    for (const char *at = text->str; line && at < bad; at++)
        line += *at == '\n';
    return line;
}

char **cg_matches(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *found = g_ptr_array_new();
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, g_match_info_get_match_count(match) - 1));
    g_ptr_array_add(found, NULL);
    return (char **)g_ptr_array_free(found, FALSE);
}

char *cg_first_match(const char *pattern, const char *text) {
    g_auto(GStrv) found = cg_matches(pattern, text);
    return g_strdup(found[0]);
}
