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
