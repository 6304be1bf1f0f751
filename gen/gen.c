#include "gen/gen.h"

#include <stdlib.h>

enum { MUTATION_TRIES = 64, STRESS_CASE_TRIES = 1000 };

bool cg_recipe_is_feasible(const cg_recipe *recipe, cg_error *error) {
    return recipe->generator->feasible ? recipe->generator->feasible(recipe, error) : true;
}

cg_case *cg_generate(const cg_recipe *recipe, uint64_t index, cg_error *error) {
    if (!cg_recipe_is_feasible(recipe, error))
        return NULL;
    cg_rng rng = cg_rng_at(recipe->seed, index);
    cg_case *made = recipe->generator->generate(recipe, index, &rng);
    if (!made)
        cg_fail(error, 1, 1, "found no winnable case that meets these options; loosen them");
    return made;
}

bool cg_case_is_fair(const cg_case *instance) {
    const cg_game *game = instance->game;
    if (game->is_fair)
        return game->is_fair(instance);
    cg_facts facts = cg_case_facts(instance);
    if (facts.unusual || facts.warning)
        return false;
    for (cg_rules rules = 0; game->solve && rules < cg_game_rules_count(game); rules++) {
        if (!cg_case_solve(instance, rules, false).turns)
            return false;
    }
    return true;
}

cg_case *cg_stress_case(const cg_generator *generator, uint64_t seed, uint64_t index) {
    cg_rng rng = cg_rng_at(~seed, index);
    cg_case *made = NULL;
    /* A random case may fail to come out. The next try draws other numbers. */
    for (int i = 0; !made && i < STRESS_CASE_TRIES; i++) {
        if (generator->stress_case)
            made = generator->stress_case(index, &rng);
        else
            made = generator->generate(&(cg_recipe){.generator = generator, .seed = seed}, index,
                                       &rng);
    }
    return made;
}

cg_case *cg_mutate(const cg_generator *generator, const cg_case *instance, cg_rng *rng) {
    for (int i = 0; generator->mutate && i < MUTATION_TRIES; i++) {
        cg_case *mutant = generator->mutate(instance, rng);
        if (mutant && cg_case_is_fair(mutant))
            return mutant;
        free(mutant);
    }
    return cg_case_copy(instance);
}
