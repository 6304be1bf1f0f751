#include "runner/language/source.h"

#include <string.h>

bool cg_source_read(cg_source *source, const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;
    if (strlen(bytes) < size)
        return cg_throw(error, "%s:1: a NUL byte: this is binary or UTF-16, expected UTF-8 text",
                        path);
    const char *bad;
    source->bad_line = !g_utf8_validate(bytes, -1, &bad);
    for (const char *at = bytes; source->bad_line && at < bad; at++)
        source->bad_line += *at == '\n';
    g_autofree char *valid =
        g_utf8_make_valid(bytes + (g_str_has_prefix(bytes, "\xEF\xBB\xBF") ? 3 : 0), -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\r\n", -1);
    source->text = g_strjoinv("\n", lines);
    source->is_clean = strcmp(source->text, bytes) == 0;
    return true;
}

void cg_source_clear(cg_source *source) {
    g_clear_pointer(&source->text, g_free);
}
