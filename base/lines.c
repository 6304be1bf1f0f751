#include "base/lines.h"

#include "base/text.h"

#include <string.h>

cg_lines cg_lines_open(FILE *in, const char *name, size_t limit_mib) {
    return (cg_lines){.in = in, .name = name, .limit_mib = limit_mib, .text = g_string_new("")};
}

void cg_lines_clear(cg_lines *lines) {
    g_string_free(lines->text, TRUE);
}

bool cg_lines_next(cg_lines *lines, GError **error) {
    GString *text = g_string_truncate(lines->text, 0);
    for (int c = 0; lines->overlong && c != '\n' && c != EOF;)
        c = getc_unlocked(lines->in);
    lines->overlong = false;
    lines->number++;
    size_t limit_mib = lines->limit_mib;
    for (int c = 0; c != '\n' && (c = getc_unlocked(lines->in)) != EOF;) {
        if (text->len == lines->limit_mib << 20 && lines->mark && strstr(text->str, lines->mark))
            limit_mib = lines->marked_limit_mib;
        lines->overlong = text->len >= limit_mib << 20 && c != '\n' && c != '\r';
        if (lines->overlong)
            return cg_throw_invalid(error, "%s:%ld:1: the line is longer than the limit of %zu MiB",
                                    lines->name, lines->number, limit_mib);
        g_string_append_c(text, (char)c);
        if (c == '\r' && ungetc(getc_unlocked(lines->in), lines->in) != '\n')
            break;
    }
    if (ferror(lines->in))
        return cg_throw_errno(error, lines->name);
    g_string_erase(text, 0, (gssize)cg_bom_size(text->str, text->len));
    return text->len > 0;
}

const char *cg_lines_content(const cg_lines *lines) {
    size_t blanks = strspn(lines->text->str, " \t\r\n");
    return blanks < lines->text->len ? lines->text->str + blanks : NULL;
}

size_t cg_lines_length(const cg_lines *lines) {
    size_t length = lines->text->len;
    while (length && g_ascii_isspace(lines->text->str[length - 1]))
        length--;
    return length;
}
