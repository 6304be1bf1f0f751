/* Keeps builds under .cgrig/bots, and notices one that is damaged. */
#ifndef CG_RUNNER_LANGUAGE_CACHE_H
#define CG_RUNNER_LANGUAGE_CACHE_H

#include "base/scratch.h"

/* Fills an empty folder. */
typedef bool (*cg_builder_of_bot)(const char *folder, const void *data, GError **error);

/* Returns the relative path of a folder that `build` has filled, now or for an earlier call with
 * the same `key`. With a NULL key nothing is reused or kept, and `*uncached` is set to what removes
 * the folder. */
char *cg_cached_build(const char *key, cg_builder_of_bot build, const void *data,
                      cg_scratch **uncached, GError **error);

/* Adds the contents of the files outside a build's folder that its compiler read, as far as it
 * listed them in the file .deps there. */
void cg_checksum_dependencies(GChecksum *sum, const char *folder);

/* Adds the names, modes and contents of a folder's files to a checksum. */
void cg_checksum_folder(GChecksum *sum, const char *folder);

#endif
