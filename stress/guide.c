#include "stress/guide.h"

#include "puzzle/case_source.h"

/* Coverage is counted in classes, as AFL does. Class 0 of a block is "it ran". The rest say how
 * often, which shows progress through a loop: one each up to 15, and then one for each power of
 * two. */
enum { CLASSES = 21, FRESH_GAMES = 48 };

typedef struct feature {
    long hits, picks;
    GBytes *latest_case; /* always the latest, so that the parts that do not matter keep changing */
} feature;

struct cg_guide {
    uint64_t games;
    cg_rng rng;
    GHashTable *features;      /* block * CLASSES + class -> feature */
    GPtrArray *blocks, *loops; /* the features of class 0, and the rest */
};

static void free_feature(void *data) {
    g_bytes_unref(((feature *)data)->latest_case);
    g_free(data);
}

cg_guide *cg_guide_new(uint64_t seed) {
    cg_guide *guide = g_new(cg_guide, 1);
    *guide = (cg_guide){.rng = cg_rng_at(seed, 0),
                        .features = g_hash_table_new_full(NULL, NULL, NULL, free_feature),
                        .blocks = g_ptr_array_new(),
                        .loops = g_ptr_array_new()};
    return guide;
}

void cg_guide_free(cg_guide *guide) {
    g_ptr_array_unref(guide->blocks);
    g_ptr_array_unref(guide->loops);
    g_hash_table_unref(guide->features);
    g_free(guide);
}

/* The block behind the most conditions is the one that fewest games reach. Picks count too, or a
 * block that no mutant reaches again would be picked for ever. */
static feature *rarest(const GPtrArray *features) {
    feature *best = features->pdata[0];
    for (guint i = 1; i < features->len; i++) {
        feature *other = features->pdata[i];
        if (other->hits + other->picks < best->hits + best->picks)
            best = other;
    }
    return best;
}

cg_case *cg_guide_next(cg_guide *guide, const cg_case *fresh, GError **error) {
    const cg_case_source *source = cg_source_of(fresh->game);
    if (++guide->games <= FRESH_GAMES || !source->mutate || !guide->blocks->len ||
        cg_one_in(&guide->rng, 10))
        return cg_case_copy(fresh);
    feature *chosen = rarest(cg_one_in(&guide->rng, 5) ? guide->loops : guide->blocks);
    chosen->picks++;
    return source->mutate(g_bytes_get_data(chosen->latest_case, NULL), 1, &guide->rng, error);
}

static void hit(cg_guide *guide, guint block, guint class, GBytes *latest_case) {
    void *key = GUINT_TO_POINTER(block * CLASSES + class);
    feature *met = g_hash_table_lookup(guide->features, key);
    if (!met) {
        met = g_new0(feature, 1);
        g_hash_table_insert(guide->features, key, met);
        g_ptr_array_add(class ? guide->loops : guide->blocks, met);
    }
    met->hits++;
    g_bytes_unref(met->latest_case);
    met->latest_case = g_bytes_ref(latest_case);
}

bool cg_guide_learn(cg_guide *guide, const cg_case *instance, const cg_match *match) {
    guint known = g_hash_table_size(guide->features);
    g_autoptr(GBytes) latest_case = g_bytes_new(instance, instance->size);
    for (guint i = 0; i < match->blocks->len; i++) {
        cg_block_count ran = g_array_index(match->blocks, cg_block_count, i);
        hit(guide, ran.block, 0, latest_case);
        hit(guide, ran.block, ran.count <= 15 ? ran.count : 11 + g_bit_storage(ran.count),
            latest_case);
    }
    return g_hash_table_size(guide->features) > known;
}

long cg_guide_blocks(const cg_guide *guide) {
    return guide->blocks->len;
}
