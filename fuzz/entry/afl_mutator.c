/* Hands the mutator to AFL++, which ignores LLVMFuzzerCustomMutator and loads a shared object. */
#include "fuzz/inputs/mutator.h"
#include "gen/rng.h"

#include <glib.h>
#include <string.h>

/* Several times the runs of AFL++'s own havoc stage, so that most inputs get past the parser. */
enum { RUNS_AN_INPUT = 4096, CAPACITY = 4096 };

typedef struct mutator {
    cg_mutator *inner;
    cg_rng rng;
    uint8_t bytes[CAPACITY];
} mutator;

mutator *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    mutator *state = g_new(mutator, 1);
    state->inner = cg_mutator_new(g_getenv("CGRIG_FUZZ_TARGET"));
    if (!state->inner)
        g_error("CGRIG_FUZZ_TARGET names no target");
    state->rng = (cg_rng){.state = seed};
    return state;
}

unsigned afl_custom_fuzz_count(mutator *state, const uint8_t *input, size_t size) {
    size = MIN(size, CAPACITY);
    memcpy(state->bytes, input, size);
    return cg_mutate_input(state->inner, state->bytes, size, CAPACITY, cg_rng_next(&state->rng))
               ? RUNS_AN_INPUT
               : 1;
}

size_t afl_custom_fuzz(mutator *state, const uint8_t *input, size_t size, uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t most) {
    (void)other, (void)other_size;
    size_t capacity = MIN(most, CAPACITY);
    size = MIN(size, capacity);
    memcpy(state->bytes, input, size);
    for (int changes = cg_between(&state->rng, 1, 4); changes; changes--) {
        size_t mutated =
            cg_mutate_input(state->inner, state->bytes, size, capacity, cg_rng_next(&state->rng));
        size = mutated ? mutated : size;
    }
    *out = state->bytes;
    return size;
}

void afl_custom_deinit(mutator *state) {
    cg_mutator_free(state->inner);
    g_free(state);
}
