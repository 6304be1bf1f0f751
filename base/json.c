#include "base/json.h"

#include <string.h>

static void add_packed(json_t *object, const char *format, va_list args) {
    json_error_t error;
    json_t *fields = json_vpack_ex(&error, 0, format, args);
    if (!fields)
        g_error("cannot build a record: %s", error.text);
    json_object_update_new(object, fields);
}

json_t *cg_record(const char *type, const char *format, ...) {
    json_t *record = json_pack("{s:s, s:i}", "type", type, "version", CG_RECORD_VERSION);
    va_list args;
    va_start(args, format);
    add_packed(record, format, args);
    va_end(args);
    return record;
}

void cg_json_add(json_t *object, const char *format, ...) {
    va_list args;
    va_start(args, format);
    add_packed(object, format, args);
    va_end(args);
}

json_t *cg_json_text(const char *text, gssize size) {
    g_autofree char *valid = g_utf8_make_valid(text, size);
    return json_string_nocheck(valid);
}

json_t *cg_json_seed(guint64 seed) {
    return json_sprintf("%" G_GUINT64_FORMAT, seed);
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

bool cg_record_is(const json_t *record, const char *type) {
    return strcmp(cg_text_of(record, "type"), type) == 0;
}

bool cg_verdict_is(const json_t *record, const char *verdict) {
    return strcmp(cg_text_of(record, "verdict"), verdict) == 0;
}

bool cg_sink_put(cg_sink sink, json_t *record, GError **error) {
    bool taken = sink.record(record, sink.data, error);
    json_decref(record);
    return taken;
}

void cg_sink_progress(cg_sink sink, double fraction, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    sink.progress(fraction, text);
}

static int write_piece(const char *piece, size_t size, void *out) {
    /* Most pieces are one byte, for which putc is several times as fast as fwrite. */
    if (size == 1)
        return putc_unlocked(*piece, out) == EOF ? -1 : 0;
    return fwrite_unlocked(piece, 1, size, out) == size ? 0 : -1;
}

bool cg_json_write(const json_t *value, FILE *out) {
    return json_dump_callback(value, write_piece, out,
                              JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9)) == 0 &&
           putc_unlocked('\n', out) != EOF;
}

json_t *cg_json_parse(const char *name, long line, const char *text, size_t size, GError **error) {
    json_error_t cause;
    g_autoptr(json_t) value = json_loadb(text, size, 0, &cause);
    bool good =
        value || cg_throw_invalid(error, "%s:%ld:%d: bad JSON: %s", name,
                                  line + MAX(cause.line, 1) - 1, MAX(cause.column, 1), cause.text);
    good =
        good && (json_is_object(value) ||
                 cg_throw_invalid(error, "%s:%ld:1: found a JSON array, expected one object a line",
                                  name, line));
    good = good &&
           (cg_number_of(value, "version") <= CG_RECORD_VERSION ||
            cg_throw_invalid(
                error, "%s:%ld:1: record version %g needs a later cgrig; this one reads version %d",
                name, line, cg_number_of(value, "version"), CG_RECORD_VERSION));
    return good ? g_steal_pointer(&value) : NULL;
}
