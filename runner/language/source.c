#include "runner/language/source.h"
#include "base/text.h"

#include <string.h>

bool cg_source_read(cg_source *source, const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;
    if (strlen(bytes) < size)
        return cg_throw(error, "%s:1: a NUL byte: this is binary or UTF-16, expected UTF-8 text",
                        path);
    g_autoptr(GString) plain = cg_plain_text(bytes, size);
    source->bad_line = (int)cg_line_that_is_not_utf8(plain);
    source->text = g_utf8_make_valid(plain->str, -1);
    source->is_clean = strcmp(source->text, bytes) == 0;
    return true;
}

void cg_source_clear(cg_source *source) {
    g_clear_pointer(&source->text, g_free);
    g_clear_pointer(&source->marked, g_free);
    g_clear_pointer(&source->files, g_strfreev);
    g_clear_pointer(&source->bad_file, g_free);
}
