/* The fuzz targets, and their seed inputs. */
#ifndef CG_FUZZ_INPUTS_TARGETS_H
#define CG_FUZZ_INPUTS_TARGETS_H

#include "fuzz/inputs/makers.h"
#include "stddef.h"
#include "stdint.h"

typedef struct cg_target {
    const char *name;
    const char *game; /* NULL if it takes every game */
    const char *dictionary;
    cg_input_maker *make;
    bool one_line; /* its input is a line of words, and neither a case nor JSON */
    bool parser;   /* an input that is refused tests it as well as one that is not */
} cg_target;

/* Ends with one that has no name. */
extern const cg_target cg_targets[];

const cg_target *cg_target_named(const char *name);

/* The target's seed inputs, as GStrings. They are the same every time. */
GPtrArray *cg_target_seeds(const cg_target *target);

typedef struct cg_mutator cg_mutator;

/* NULL if there is no target of that name. */
cg_mutator *cg_mutator_new(const char *target);
void cg_mutator_free(cg_mutator *mutator);

/* Changes a case, a JSON value or a word in place, so that the input mostly parses afterwards.
 * `data` has room for `capacity` bytes. Returns the new size, or 0 if it changed nothing. */
size_t cg_mutate_input(const cg_mutator *mutator, uint8_t *data, size_t size, size_t capacity,
                       uint64_t seed);

#endif
