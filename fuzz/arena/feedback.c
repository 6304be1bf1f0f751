/* Tells the engine which edges of the bot a game took, and how near its comparisons came.
 *
 * The bot is built once, with libFuzzer's instrumentation, and AFL++ gets the edges copied into its
 * map. Each engine's own use of comparisons copies their operands into the input, which cannot help
 * where the bot has parsed or counted them. So each comparison's least difference in the game (see
 * inside.c in runner/language/tools) is given as coverage: a case that comes nearer to `walls ==
 * 24` is new. */
#include "fuzz/arena/arena.h"

#include <stdint.h>
#include <string.h>

/* AFL++ clears and scans its whole map for each input, in blocks of this size. clang.sh makes room
 * for as many near misses in libFuzzer. */
enum { AFL_BLOCK = 64, NEAR_MISSES = 8192 };

/* The engine's program has some of these. afl-fuzz, which loads the arena for its mutator, has
 * none. */
#define ENGINES(name) __asm__(name) __attribute__((weak))
extern uint8_t *afl_map ENGINES("__afl_area_ptr");
extern uint32_t afl_map_size ENGINES("__afl_map_size");
extern uint8_t libfuzzer_near_misses[NEAR_MISSES] ENGINES("cg_near_misses");
void engine_takes_counters(uint8_t *start, uint8_t *end)
    ENGINES("__sanitizer_cov_8bit_counters_init");
void engine_takes_places(const void *start, const void *end) ENGINES("__sanitizer_cov_pcs_init");

static struct {
    uint8_t *edges;
    size_t edge_count;
    const uint8_t *nearness;
    uint32_t sites;
    uint8_t *nearest;   /* for each site, in any game */
    uint32_t *features; /* of the last game */
    size_t feature_count;
} bot;

static bool is_under_afl(void) {
    return &afl_map != NULL;
}

CG_STANDS_IN(void, __sanitizer_cov_8bit_counters_init, uint8_t *start, uint8_t *end) {
    bot.edges = start;
    bot.edge_count = (size_t)(end - start);
    if (!is_under_afl())
        engine_takes_counters(start, end);
}

CG_STANDS_IN(void, __sanitizer_cov_pcs_init, const void *start, const void *end) {
    if (!is_under_afl())
        engine_takes_places(start, end);
}

void cg_feedback_open(void) {
    bot.nearness = cg_image_symbol("cg_bot_nearness");
    bot.sites = *(const uint32_t *)cg_image_symbol("cg_bot_sites");
    bot.nearest = cg_shared_memory("nearest", bot.sites);
    bot.features = g_new(uint32_t, bot.sites + bot.edge_count);
    size_t needed = NEAR_MISSES + (bot.edge_count / AFL_BLOCK + 1) * AFL_BLOCK;
    if (is_under_afl())
        afl_map_size = (uint32_t)MIN(afl_map_size, needed);
}

/* The index of the next byte that is not 0, or `size`. Most are, so they are passed a word at a
 * time. */
static size_t next_used(const uint8_t *bytes, size_t at, size_t size) {
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        if (word)
            break;
    }
    while (at < size && !bytes[at])
        at++;
    return at;
}

/* AFL++ keeps its map's first byte for itself. */
static void pass_on_near_misses(uint8_t *counters) {
    for (size_t site = 0; (site = next_used(bot.nearness, site, bot.sites)) < bot.sites; site++) {
        uint8_t nearness = bot.nearness[site];
        uint32_t hash = ((uint32_t)site << 8 | nearness) * 0x9E3779B1U >> 16;
        uint32_t feature = 1 + hash % (NEAR_MISSES - 1);
        counters[feature] = 1;
        bot.nearest[site] = MAX(bot.nearest[site], nearness);
        if (nearness == bot.nearest[site])
            bot.features[bot.feature_count++] = feature;
    }
}

static void pass_on_edges(void) {
    for (size_t edge = 0; (edge = next_used(bot.edges, edge, bot.edge_count)) < bot.edge_count;
         edge++) {
        bot.features[bot.feature_count++] = NEAR_MISSES + edge % (CG_FEATURES - NEAR_MISSES);
        if (is_under_afl())
            afl_map[NEAR_MISSES + edge % (afl_map_size - NEAR_MISSES)] |= bot.edges[edge];
    }
}

void cg_feedback_pass_on(const uint8_t *text, size_t size) {
    bot.feature_count = 0;
    pass_on_near_misses(is_under_afl() ? afl_map : libfuzzer_near_misses);
    pass_on_edges();
    cg_focus_learn(bot.features, bot.feature_count, text, size);
}
