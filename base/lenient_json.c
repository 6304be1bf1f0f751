/* Reads JSON as leniently as Gson does, with which CodinGame's SDK reads its files. */
#include "base/json.h"

#include <string.h>

static void append_character(GString *strict, char c) {
    if (c == '"' || c == '\\' || (unsigned char)c < ' ')
        g_string_append_printf(strict, "\\u%04x", c);
    else
        g_string_append_c(strict, c);
}

/* The UTF-16 unit of an escape such as \u00e9, or -1. */
static int unit_at(const char *at) {
    int unit = at[0] == '\\' && at[1] == 'u' ? 0 : -1;
    for (int i = 2; unit >= 0 && i < 6; i++)
        unit = g_ascii_isxdigit(at[i]) ? 16 * unit + g_ascii_xdigit_value(at[i]) : -1;
    return unit;
}

/* Returns the end of the escape. Jansson refuses a NUL, and half of a surrogate pair. */
static const char *append_escape(GString *strict, const char *at) {
    int unit = unit_at(at);
    if (unit < 0) {
        if (strchr("bfnrtu", at[1]))
            g_string_append_len(strict, at, 2);
        else
            append_character(strict, at[1]);
        return at + 2;
    }
    bool is_pair = unit >> 10 == 0x36 && unit_at(at + 6) >> 10 == 0x37;
    if (is_pair || (unit && unit >> 11 != 0x1B))
        g_string_append_len(strict, at, is_pair ? 12 : 6);
    else
        g_string_append(strict, "\uFFFD");
    return at + (is_pair ? 12 : 6);
}

/* Each of these copies the token at `at` as strict JSON, and returns its end. */

static const char *copy_quoted(GString *strict, const char *at) {
    char quote = *at++;
    gsize lines = 0;
    g_string_append_c(strict, '"');
    while (*at && *at != quote) {
        lines += *at == '\n';
        if (*at == '\\' && at[1])
            at = append_escape(strict, at);
        else
            append_character(strict, *at++);
    }
    if (!*at)
        return at;
    /* The line ends come after the string, so that later errors name the right line. */
    for (g_string_append_c(strict, '"'); lines; lines--)
        g_string_append_c(strict, '\n');
    return at + 1;
}

static const char *copy_word(GString *strict, const char *at) {
    const char *end = at + MAX(strcspn(at, "/\\;#={}[]:, \t\f\r\n"), 1);
    if (end == at + strlen("null") && g_ascii_strncasecmp(at, "null", strlen("null")) == 0) {
        g_string_append(strict, "null");
        return end;
    }
    for (g_string_append_c(strict, '"'); at < end; at++)
        append_character(strict, *at);
    g_string_append_c(strict, '"');
    return end;
}

static const char *skip_comment(GString *strict, const char *at) {
    if (at[0] != '/' || at[1] != '*')
        return at + strcspn(at, "\r\n");
    for (at += 2; *at && !(at[0] == '*' && at[1] == '/'); at++) {
        if (*at == '\n')
            g_string_append_c(strict, '\n');
    }
    return *at ? at + 2 : at;
}

static const char *copy_token(GString *strict, const char *at) {
    if (*at == '"' || *at == '\'')
        return copy_quoted(strict, at);
    if (*at == '#' || (*at == '/' && (at[1] == '/' || at[1] == '*')))
        return skip_comment(strict, at);
    if (!strchr(";={}[]:, \t\r\n", *at))
        return copy_word(strict, at);
    bool ends_list = *at == ',' && at[1 + strspn(at + 1, " \t\r\n")] == ']';
    if (!ends_list)
        g_string_append_c(strict, (char)(*at == '=' ? ':' : *at == ';' ? ',' : *at));
    return at + (at[0] == '=' && at[1] == '>' ? 2 : 1);
}

json_t *cg_json_parse_lenient(const char *name, const char *text, size_t size, GError **error) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    g_autoptr(GString) strict = g_string_sized_new(size);
    for (const char *at = valid; *at;)
        at = copy_token(strict, at);
    return cg_json_parse_any(name, 1, strict->str, strict->len, error);
}
