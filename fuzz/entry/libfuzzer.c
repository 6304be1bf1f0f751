/* Hands the mutator to libFuzzer. */
#include "fuzz/inputs/mutator.h"

#include <errno.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

/* A custom mutator replaces libFuzzer's own, so one turn in three is given back to that. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    /* A target's program is named after it. */
    static cg_mutator *mutator;
    if (!mutator)
        mutator = cg_mutator_new(program_invocation_short_name);
    size_t mutated = mutator && seed % 3 ? cg_mutate_input(mutator, data, size, capacity, seed) : 0;
    return mutated ? mutated : LLVMFuzzerMutate(data, size, capacity);
}
