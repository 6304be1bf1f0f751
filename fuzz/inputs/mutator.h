/* The structure-aware mutator that both engines use. */
#ifndef CG_FUZZ_INPUTS_MUTATOR_H
#define CG_FUZZ_INPUTS_MUTATOR_H

#include <stddef.h>
#include <stdint.h>

typedef struct cg_mutator cg_mutator;

/* NULL if there is no target of that name. */
cg_mutator *cg_mutator_new(const char *target);
void cg_mutator_free(cg_mutator *mutator);

/* Changes a case, a JSON value or a word in place, so that the input mostly parses afterwards.
 * `data` has room for `capacity` bytes. Returns the new size, or 0 if it changed nothing. */
size_t cg_mutate_input(const cg_mutator *mutator, uint8_t *data, size_t size, size_t capacity,
                       uint64_t seed);

#endif
