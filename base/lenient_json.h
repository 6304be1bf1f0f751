/* Reads JSON as leniently as Gson does, with which CodinGame's SDK reads its files. */
#ifndef CG_BASE_LENIENT_JSON_H
#define CG_BASE_LENIENT_JSON_H

#include "base/json.h"

/* Takes comments, single quotes or none, line ends within strings, "=" for ":" and ";" for ",".
 * Every scalar but null becomes a string, spelt as it was, so no number is rounded or too large.
 * An error is CG_ERROR_INVALID, and names its line in the file `name`. */
json_t *cg_json_parse_lenient(const char *name, const char *text, size_t size, GError **error);

#endif
