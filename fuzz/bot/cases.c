/* A bot's corpus as cases: its seeds, reading it, and writing it out. */
#include "fuzz/bot/parts.h"
#include "fuzz/campaign/corpus.h"

#include <string.h>

/* As many as hold each game's edge cases. */
enum { SEEDS = 48 };

cg_rules cg_nth_rules(const cg_settings *settings, int nth) {
    return settings->both_rules ? nth : settings->rules;
}

cg_case *cg_fair_case_of(const cg_game *game, const char *text, size_t size) {
    g_autoptr(cg_case) instance = cg_case_parse(cg_any_game(game), text, size, &(cg_error){0});
    return instance && instance->game == game && cg_case_is_fair(instance)
               ? g_steal_pointer(&instance)
               : NULL;
}

cg_case *cg_fair_case_in(const cg_game *game, const char *path) {
    g_autofree char *text = NULL;
    gsize size;
    return g_file_get_contents(path, &text, &size, NULL) ? cg_fair_case_of(game, text, size) : NULL;
}

GPtrArray *cg_fair_cases_in(const cg_game *game, const char *folder, uint64_t seed) {
    g_autoptr(GPtrArray) paths = cg_list_files(folder);
    GPtrArray *cases = g_ptr_array_new_with_free_func(free);
    cg_rng rng = cg_rng_at(seed, 0);
    while (paths->len) {
        guint index = (guint)cg_below(&rng, (int)paths->len);
        cg_case *instance = cg_fair_case_in(game, paths->pdata[index]);
        if (instance)
            g_ptr_array_add(cases, instance);
        g_ptr_array_remove_index_fast(paths, index);
    }
    return cases;
}

bool cg_corpus_add_case(const char *corpus, const cg_case *instance, GError **error) {
    g_autofree char *text = cg_case_print(instance, CG_FORM_CASE);
    return cg_corpus_add(corpus, text, strlen(text), error);
}

typedef struct seeding {
    const char *corpus;
    cg_sink sink;
} seeding;

static bool add_given(const cg_listed_case *one, void *data, GError **error) {
    const seeding *to = data;
    if (cg_case_is_fair(one->instance))
        return cg_corpus_add_case(to->corpus, one->instance, error);
    to->sink.warn("note: %s is no seed, as it is unusual or a right bot may lose it", one->name);
    return true;
}

bool cg_seed_bot(const cg_fuzz_target *target, const char *corpus, GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    for (uint64_t round = 0; round < SEEDS; round++) {
        g_autoptr(cg_case) instance = cg_source_of(bot->game)->search(bot->game, 1, round, error);
        if (!instance || !cg_corpus_add_case(corpus, instance, error))
            return false;
    }
    cg_cases *given = bot->plan.seeds;
    seeding to = {.corpus = corpus, .sink = bot->plan.campaign->sink};
    if (given && !cg_cases_each(given, add_given, &to, error))
        return false;
    return given && given->unreadable ? cg_throw(error, "not all the seeds could be read") : true;
}

long cg_write_corpus_cases(const cg_campaign *campaign, const cg_fuzz_target *target,
                           const char *folder, GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    g_autofree char *corpus = cg_ready_corpus(campaign, target, error);
    if (!corpus)
        return -1;
    g_autoptr(GPtrArray) cases = cg_fair_cases_in(bot->game, corpus, 0);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cases->len; i++) {
        char *path = cg_case_save(cases->pdata[i], folder, "fuzz", error);
        if (!path)
            return -1;
        g_hash_table_add(paths, path);
    }
    return g_hash_table_size(paths);
}
