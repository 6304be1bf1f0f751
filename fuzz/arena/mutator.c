/* The mutator of both engines for a bot. Each of its inputs is a case that a right bot wins. */
#include "fuzz/inputs/mutator.h"

#include "fuzz/arena/arena.h"
#include "puzzle/registry.h"

#include <string.h>

/* A game's first cases for a search are always the same, and are the corpus's seeds. */
enum { FRESH_ONE_IN = 16, FIRST_FRESH_CASE = 64, FRESH_CASES = 1 << 20 };

struct cg_mutator {
    const cg_generator *generator;
};

/* libFuzzer plays each mutant at once and then mutates it again, so the last one is not parsed
 * twice, nor proved fair twice. */
static struct {
    char *text;
    size_t size;
    cg_case *instance;
} last;

const cg_generator *cg_arena_generator(const char *game) {
    const cg_generator *const *generator = cg_generators;
    while (*generator && g_strcmp0((*generator)->game->name, game) != 0)
        generator++;
    return *generator;
}

static bool is_last_mutant(const uint8_t *text, size_t size) {
    return last.instance && size == last.size && memcmp(text, last.text, size) == 0;
}

cg_case *cg_arena_parse(const cg_game *game, const uint8_t *text, size_t size) {
    const cg_game *const only[] = {game, NULL};
    if (is_last_mutant(text, size))
        return cg_case_copy(last.instance);
    return cg_case_parse((cg_candidates){.games = only, .named = game}, (const char *)text, size,
                         &(cg_error){0});
}

cg_case *cg_arena_fair_case(const cg_game *game, const uint8_t *text, size_t size) {
    g_autoptr(cg_case) instance = cg_arena_parse(game, text, size);
    return instance && (is_last_mutant(text, size) || cg_case_is_fair(instance))
               ? g_steal_pointer(&instance)
               : NULL;
}

cg_mutator *cg_mutator_new(const char *target) {
    cg_mutator mutator = {.generator = cg_arena_generator(target)};
    return mutator.generator ? g_memdup2(&mutator, sizeof mutator) : NULL;
}

void cg_mutator_free(cg_mutator *mutator) {
    g_free(mutator);
}

size_t cg_mutate_input(const cg_mutator *mutator, uint8_t *data, size_t size, size_t capacity,
                       uint64_t seed) {
    const cg_generator *generator = mutator->generator;
    cg_rng rng = {.state = seed};
    g_autoptr(cg_case) old = !generator->mutate || cg_one_in(&rng, FRESH_ONE_IN) ? NULL
                             : cg_one_in(&rng, 2) ? cg_focus_case(generator->game)
                                                  : cg_arena_parse(generator->game, data, size);
    uint64_t index = FIRST_FRESH_CASE + (uint64_t)cg_below(&rng, FRESH_CASES);
    cg_case *new = old ? generator->mutate(old, &rng) : cg_stress_case(generator, seed, index);
    if (!new || (old && !cg_case_is_fair(new))) {
        free(new);
        return cg_mutate_input(mutator, data, size, capacity, cg_rng_next(&rng));
    }
    free(last.instance);
    free(last.text);
    last.instance = new;
    last.text = cg_case_print(new, CG_FORM_CASE);
    last.size = strlen(last.text);
    if (last.size > capacity)
        return 0;
    memcpy(data, last.text, last.size);
    return last.size;
}
