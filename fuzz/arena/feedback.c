/* Passes on to the engine which edges of the bot a game took, and what the bot compared.
 *
 * The bot is built once, with libFuzzer's instrumentation. AFL++ has the same hooks for
 * comparisons, and gets the edges copied into its map. */
#include "fuzz/arena/arena.h"

#include <stdint.h>

/* The engine's program has some of these. afl-fuzz, which loads the arena for its mutator, has
 * none. */
#define ENGINES(name) __asm__(name) __attribute__((weak))
extern uint8_t *afl_map ENGINES("__afl_area_ptr");
extern uint32_t afl_map_size ENGINES("__afl_map_size");
void engine_takes_counters(uint8_t *start, uint8_t *end)
    ENGINES("__sanitizer_cov_8bit_counters_init");
void engine_takes_places(const void *start, const void *end) ENGINES("__sanitizer_cov_pcs_init");

/* AFL++ clears and scans its whole map for each input, in blocks of this size. */
enum { AFL_BLOCK = 64 };

bool cg_traces_comparisons = true;
static uint8_t *counters;
static size_t counter_count;

bool cg_is_under_afl(void) {
    return &afl_map != NULL;
}

CG_STANDS_IN(void, __sanitizer_cov_8bit_counters_init, uint8_t *start, uint8_t *end) {
    counters = start;
    counter_count = (size_t)(end - start);
    if (!cg_is_under_afl())
        engine_takes_counters(start, end);
}

CG_STANDS_IN(void, __sanitizer_cov_pcs_init, const void *start, const void *end) {
    if (!cg_is_under_afl())
        engine_takes_places(start, end);
}

void cg_feedback_open(void) {
    if (cg_is_under_afl())
        afl_map_size = (uint32_t)MIN(afl_map_size, (counter_count / AFL_BLOCK + 2) * AFL_BLOCK);
}

/* AFL++ keeps the map's first byte for itself. */
void cg_feedback_pass_on(void) {
    for (size_t i = 0; cg_is_under_afl() && i < counter_count; i++) {
        if (counters[i])
            afl_map[1 + i % (afl_map_size - 1)] |= counters[i];
        counters[i] = 0;
    }
}

/* Each ends in a jump to the engine's hook, which tells one comparison from another by its return
 * address. */
#define COMPARISON(name, ...)                                                                      \
    void engine_##name(__VA_ARGS__) ENGINES("__sanitizer_cov_trace_" #name);                       \
    CG_STANDS_IN(void, __sanitizer_cov_trace_##name, __VA_ARGS__) {                                \
        if (cg_traces_comparisons)                                                                 \
            engine_##name(a, b);                                                                   \
    }
COMPARISON(cmp1, uint8_t a, uint8_t b)
COMPARISON(cmp2, uint16_t a, uint16_t b)
COMPARISON(cmp4, uint32_t a, uint32_t b)
COMPARISON(cmp8, uint64_t a, uint64_t b)
COMPARISON(const_cmp1, uint8_t a, uint8_t b)
COMPARISON(const_cmp2, uint16_t a, uint16_t b)
COMPARISON(const_cmp4, uint32_t a, uint32_t b)
COMPARISON(const_cmp8, uint64_t a, uint64_t b)
COMPARISON(switch, uint64_t a, uint64_t *b)
