/* Hands the mutator to libFuzzer. */
#include "fuzz/mutator.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

/* A custom mutator replaces libFuzzer's own, so one turn in five is given back to that. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    size_t mutated = seed % 5 ? cg_mutate_input(data, size, capacity, seed) : 0;
    return mutated ? mutated : LLVMFuzzerMutate(data, size, capacity);
}
