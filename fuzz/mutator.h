/* The structure-aware mutator that both engines use. */
#ifndef CG_FUZZ_MUTATOR_H
#define CG_FUZZ_MUTATOR_H

#include <stddef.h>
#include <stdint.h>

/* Changes a case, a JSON value or a word in place, so that an input that parsed mostly still does.
 * `data` has room for `capacity` bytes. Returns the new size, or 0 if it changed nothing. */
size_t cg_mutate_input(uint8_t *data, size_t size, size_t capacity, uint64_t seed);

#endif
