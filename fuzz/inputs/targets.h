/* The fuzz targets, and their seed inputs. */
#ifndef CG_FUZZ_INPUTS_TARGETS_H
#define CG_FUZZ_INPUTS_TARGETS_H

#include "fuzz/inputs/makers.h"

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

#endif
