/* Reads YAML as the JSON that says the same. */
#ifndef CG_BASE_YAML_H
#define CG_BASE_YAML_H

#include "base/json.h"

/* Returns an array of the text's documents, in which every scalar is a string. An alias
 * may stand only for a scalar.
 * An error is CG_ERROR_INVALID, and names its place in the file `name`. */
json_t *cg_yaml_parse(const char *name, const char *text, size_t size, GError **error);

#endif
