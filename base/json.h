/* JSON as cgrig writes it: objects with a type and a version, one to a line. */
#ifndef CG_BASE_JSON_H
#define CG_BASE_JSON_H

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* The limit on a line of results leaves room for the trace of a game on the largest tunnel. */
#define CG_RECORD_VERSION 1
enum { CG_RECORD_LIMIT_MIB = 64 };

/* An object that has only a `type` and the version. */
json_t *cg_json_record(const char *type);

/* A JSON string from any bytes; what is not UTF-8 becomes U+FFFD. `size` may be -1. */
json_t *cg_json_text(const char *text, gssize size);

/* The same, or NULL for NULL. */
static inline json_t *cg_json_text_or_nothing(const char *text) {
    return text ? cg_json_text(text, -1) : NULL;
}

/* An array of such strings. */
json_t *cg_json_texts(const GPtrArray *texts);

/* Adds copies of an array's strings, up to the first element that is none. */
void cg_read_texts(const json_t *array, GPtrArray *texts);

/* Sets a field whose key may be any bytes. Takes the value. */
void cg_json_set(json_t *object, const char *key, json_t *value);

/* Whether `written` is what `text` is, or what it becomes in JSON. */
bool cg_json_text_equals(const char *written, const char *text);

/* A number as a whole one, or 0. It is kept within 10^15, so that a few can be added up. */
long cg_int_in(const json_t *value);

/* For readers of outside formats: a field's value, or "", 0 or false if it is missing or of
 * another kind. */
const char *cg_text_of(const json_t *object, const char *key);
double cg_number_of(const json_t *object, const char *key);
long cg_int_of(const json_t *object, const char *key);
bool cg_flag_of(const json_t *object, const char *key);

/* Appends a JSON string, in the bytes that cg_json_write would give it. */
void cg_json_append_text(GString *json, const char *text);

/* Writes one line of ASCII. False, with errno set, if the stream has failed. */
bool cg_json_write(const json_t *value, FILE *out);

/* Parses an object or an array that starts on `line` of the file `name`. */
json_t *cg_json_parse_any(const char *name, long line, const char *text, size_t size,
                          GError **error);

/* Refuses a record of a later version. */
bool cg_json_version_is_known(const json_t *record, const char *name, long line, GError **error);

/* Parses a record: an object of a known version. */
json_t *cg_json_parse(const char *name, long line, const char *text, size_t size, GError **error);

/* Takes comments, single quotes or none, line ends within strings, "=" for ":" and ";" for ",".
 * Every scalar but null becomes a string, spelt as it was, so no number is rounded or too large.
 * An error is CG_ERROR_INVALID, and names its line in the file `name`. */
json_t *cg_json_parse_lenient(const char *name, const char *text, size_t size, GError **error);

/* Returns an array of the text's documents, in which every scalar is a string. An alias
 * may stand only for a scalar.
 * An error is CG_ERROR_INVALID, and names its place in the file `name`. */
json_t *cg_yaml_parse(const char *name, const char *text, size_t size, GError **error);

#endif
