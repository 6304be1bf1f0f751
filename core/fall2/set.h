/* A set of rooms or of turns, as a bitset. */
#ifndef CG_CORE_FALL2_SET_H
#define CG_CORE_FALL2_SET_H

#include <stdbool.h>
#include <stdint.h>

enum { CG_FALL_SET_WORDS = 8 };

typedef struct cg_fall_set {
    uint64_t words[CG_FALL_SET_WORDS];
} cg_fall_set;

static inline bool cg_fall_set_has(const cg_fall_set *set, int member) {
    return set->words[member >> 6] >> (member & 63) & 1;
}

static inline void cg_fall_set_put(cg_fall_set *set, int member, bool in) {
    uint64_t bit = UINT64_C(1) << (member & 63);
    set->words[member >> 6] = in ? set->words[member >> 6] | bit : set->words[member >> 6] & ~bit;
}

static inline void cg_fall_set_join(cg_fall_set *set, const cg_fall_set *more) {
    for (int word = 0; word < CG_FALL_SET_WORDS; word++)
        set->words[word] |= more->words[word];
}

/* The least number from `from` on that is not a member. There must be one. */
static inline int cg_fall_set_gap(const cg_fall_set *set, int from) {
    int word = from >> 6;
    uint64_t gaps = ~set->words[word] & UINT64_MAX << (from & 63);
    while (!gaps)
        gaps = ~set->words[++word];
    return word << 6 | __builtin_ctzll(gaps);
}

/* How many members there are from `from` on, in a set that has none above `most`. */
static inline int cg_fall_set_count(const cg_fall_set *set, int from, int most) {
    int count = __builtin_popcountll(set->words[from >> 6] >> (from & 63));
    for (int word = (from >> 6) + 1; word <= most >> 6; word++)
        count += __builtin_popcountll(set->words[word]);
    return count;
}

#endif
