/* Records: JSON objects with a type and a version, one to a line. */
#ifndef CG_BASE_JSON_H
#define CG_BASE_JSON_H

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { CG_RECORD_VERSION = 1 };

/* A new record, with more fields as json_pack would make them from `format`, such as "{s:i}". */
json_t *cg_record(const char *type, const char *format, ...);

/* Adds fields to an object in the same way. */
void cg_json_add(json_t *object, const char *format, ...);

/* A JSON string from any bytes; what is not UTF-8 becomes U+FFFD. `size` may be -1. */
json_t *cg_json_text(const char *text, gssize size);

/* A seed as records hold it: a string, since Jansson's integers stop at INT64_MAX. */
json_t *cg_json_seed(guint64 seed);

/* A number as a whole one, or 0. It is kept within 10^15, so that a few can be added up. */
long cg_int_in(const json_t *value);

/* A field's value, or "", 0 or false if it is missing or of another kind. */
const char *cg_text_of(const json_t *object, const char *key);
double cg_number_of(const json_t *object, const char *key);
long cg_int_of(const json_t *object, const char *key);
bool cg_flag_of(const json_t *object, const char *key);

bool cg_record_is(const json_t *record, const char *type);
bool cg_verdict_is(const json_t *record, const char *verdict);

/* Where a long job sends each record as it is made, its progress and its warnings. All are
 * borrowed. */
typedef struct cg_sink {
    bool (*record)(json_t *record, void *data, GError **error);
    void (*progress)(double fraction, const char *text);
    void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
    void *data;
} cg_sink;

/* Takes the record. */
bool cg_sink_put(cg_sink sink, json_t *record, GError **error);

void cg_sink_progress(cg_sink sink, double fraction, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Writes one line of ASCII. False, with errno set, if the stream has failed. */
bool cg_json_write(const json_t *value, FILE *out);

/* Parses an object that starts on `line` of the file `name`, and refuses a later version. */
json_t *cg_json_parse(const char *name, long line, const char *text, size_t size, GError **error);

#endif
