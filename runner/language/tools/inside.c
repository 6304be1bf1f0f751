/* Linked into a bot that is played inside a fuzz engine: see fuzz/arena/feedback.c and image.c.
 *
 * The compiler calls these hooks at each comparison of integers, which is far more often than
 * anything else happens in a game. So they are here, where the call is direct, and do little: each
 * notes how near its comparison has come to equality in this game. */
#include <stdint.h>

enum { SITES = 2048, FARTHEST = 32 };

/* For each place in the code: FARTHEST less the least difference, or 0 if it was never that small.
 */
uint8_t cg_bot_nearness[SITES];
const uint32_t cg_bot_sites = SITES;
_Thread_local char cg_bot_thread_local;

/* A call takes at least five bytes, so a quarter of its address still tells places apart. */
static inline void note(const void *site, int64_t difference) {
    uint64_t distance = difference < 0 ? -(uint64_t)difference : (uint64_t)difference;
    uint8_t *best = &cg_bot_nearness[((uintptr_t)site - (uintptr_t)&cg_bot_sites) / 4 % SITES];
    if (distance < (uint64_t)(FARTHEST - *best))
        *best = (uint8_t)(FARTHEST - distance);
}

#define HOOK(name, bits)                                                                           \
    void name(uint##bits##_t a, uint##bits##_t b) __asm__("__sanitizer_cov_trace_" #name);         \
    void name(uint##bits##_t a, uint##bits##_t b) {                                                \
        note(__builtin_return_address(0), (int##bits##_t)(a - b));                                 \
    }
HOOK(cmp1, 8)
HOOK(cmp2, 16)
HOOK(cmp4, 32)
HOOK(cmp8, 64)
HOOK(const_cmp1, 8)
HOOK(const_cmp2, 16)
HOOK(const_cmp4, 32)
HOOK(const_cmp8, 64)

/* Each case of a switch is an edge already. */
void on_switch(void) __asm__("__sanitizer_cov_trace_switch");
void on_switch(void) {
}
