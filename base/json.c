#include "base/json.h"

#include <string.h>

json_t *cg_json_record(const char *type) {
    return json_pack("{s:s, s:i}", "type", type, "version", CG_RECORD_VERSION);
}

json_t *cg_json_text(const char *text, gssize size) {
    g_autofree char *valid = g_utf8_make_valid(text, size);
    return json_string_nocheck(valid);
}

json_t *cg_json_texts(const GPtrArray *texts) {
    json_t *array = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(array, cg_json_text(texts->pdata[i], -1));
    return array;
}

void cg_read_texts(const json_t *array, GPtrArray *texts) {
    for (size_t i = 0; json_is_string(json_array_get(array, i)); i++)
        g_ptr_array_add(texts, g_strdup(json_string_value(json_array_get(array, i))));
}

void cg_json_set(json_t *object, const char *key, json_t *value) {
    g_autofree char *valid = g_utf8_make_valid(key, -1);
    json_object_set_new_nocheck(object, valid, value);
}

bool cg_json_text_equals(const char *written, const char *text) {
    if (strcmp(written, text) == 0)
        return true;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return strcmp(written, valid) == 0;
}

long cg_int_in(const json_t *value) {
    /* Tools that know only doubles write 100.0 for 100. */
    return (long)CLAMP(json_number_value(value), -1e15, 1e15);
}

const char *cg_text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double cg_number_of(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

long cg_int_of(const json_t *object, const char *key) {
    return cg_int_in(json_object_get(object, key));
}

bool cg_flag_of(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

enum { LAYOUT = JSON_COMPACT | JSON_ENSURE_ASCII, FEW_DIGITS = 15, ALL_DIGITS = 17 };

static bool needs_no_escape(char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

/* Lines of plain ASCII, which nearly all cases are, need no more than their line ends escaped. */
void cg_json_append_text(GString *json, const char *text) {
    gsize start = json->len, most = start + 2 * strlen(text) + 2;
    if (most >= json->allocated_len)
        g_string_set_size(json, most);
    char *out = json->str + start;
    const char *at = text;
    for (*out++ = '"'; needs_no_escape(*at) || *at == '\n'; at++) {
        if (*at == '\n')
            *out++ = '\\';
        *out++ = (char)(*at == '\n' ? 'n' : *at);
    }
    *out++ = '"';
    *out = '\0';
    json->len = (gsize)(out - json->str);
    if (*at) {
        g_autoptr(json_t) string = cg_json_text(text, -1);
        g_autofree char *escaped = json_dumps(string, LAYOUT | JSON_ENCODE_ANY);
        g_string_append(g_string_truncate(json, start), escaped);
    }
}

static int write_piece(const char *piece, size_t size, void *out) {
    /* Most pieces are one byte, for which putc is several times as fast as fwrite. */
    if (size == 1)
        return putc_unlocked(*piece, out) == EOF ? -1 : 0;
    return fwrite_unlocked(piece, 1, size, out) == size ? 0 : -1;
}

static bool needs_all_digits(const json_t *value) {
    if (json_is_real(value)) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(text, sizeof text, "%.15g", json_real_value(value));
        return g_ascii_strtod(text, NULL) != json_real_value(value);
    }
    const char *key;
    const json_t *inner;
    json_object_foreach ((json_t *)value, key, inner) {
        if (needs_all_digits(inner))
            return true;
    }
    for (size_t i = 0; json_is_object(json_array_get(value, i)); i++) {
        if (needs_all_digits(json_array_get(value, i)))
            return true;
    }
    return false;
}

/* With 17 digits every number reads back as it was, but 0.1 becomes 0.10000000000000001. */
bool cg_json_write(const json_t *value, FILE *out) {
    size_t digits = needs_all_digits(value) ? ALL_DIGITS : FEW_DIGITS;
    if (json_dump_callback(value, write_piece, out, LAYOUT | JSON_REAL_PRECISION(digits)) != 0)
        return false;
    return putc_unlocked('\n', out) != EOF;
}

json_t *cg_json_parse_any(const char *name, long line, const char *text, size_t size,
                          GError **error) {
    json_error_t cause;
    json_t *value = json_loadb(text, size, 0, &cause);
    if (!value)
        cg_set_invalid(error, "%s:%ld:%d: bad JSON: %s", name, line + MAX(cause.line, 1) - 1,
                       MAX(cause.column, 1), cause.text);
    return value;
}

bool cg_json_version_is_known(const json_t *record, const char *name, long line, GError **error) {
    double version = cg_number_of(record, "version");
    if (version <= CG_RECORD_VERSION)
        return true;
    return cg_throw_invalid(
        error, "%s:%ld:1: record version %g needs a later cgrig; this one reads version %d", name,
        line, version, CG_RECORD_VERSION);
}

json_t *cg_json_parse(const char *name, long line, const char *text, size_t size, GError **error) {
    g_autoptr(json_t) value = cg_json_parse_any(name, line, text, size, error);
    if (!value)
        return NULL;
    if (!json_is_object(value)) {
        cg_set_invalid(error, "%s:%ld:1: found a JSON array, expected one object a line", name,
                       line);
        return NULL;
    }
    return cg_json_version_is_known(value, name, line, error) ? g_steal_pointer(&value) : NULL;
}
