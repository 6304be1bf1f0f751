/* From any case, shrinking and mutating give valid, fair cases, and shrinking only lighter ones. */
#include "fuzz/targets/oracle.h"

#include "gen/shrink.h"
#include "puzzle/registry.h"

enum { MOST_TRIALS = 24, MOST_MUTANTS = 48 };

/* Thousands of mutants may be drawn for one trial, which would leave a fuzzer few inputs a second.
 */
static int mutants_left;

static cg_case *mutate_a_few(const cg_case *instance, cg_rng *rng) {
    return mutants_left-- > 0 ? cg_generator_of(instance->game)->mutate(instance, rng) : NULL;
}

typedef struct pretend_bot {
    cg_rng rng;
    int trials;
    long weight;
} pretend_bot;

/* Stands for a bot that loses one candidate in three. */
static int require_sound_candidate(const cg_candidate_list *candidates,
                                   G_GNUC_UNUSED const cg_lost_game **lost, void *data) {
    const cg_case *candidate = candidates->cases[0];
    pretend_bot *bot = data;
    long weight = cg_generator_of(candidate->game)->shrinker->weight(candidate);
    require_round_trip(candidate);
    REQUIRE(cg_case_is_fair(candidate) && weight < bot->weight);
    if (++bot->trials > MOST_TRIALS)
        return CG_STOP_SHRINKING;
    if (!cg_one_in(&bot->rng, 3))
        return CG_NONE_FAILS;
    bot->weight = weight;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(cg_case) instance = case_in(NULL, data, size);
    if (!instance)
        return 0;
    const cg_generator *generator = cg_generator_of(instance->game);
    if (!generator->shrinker)
        return 0;
    g_autoptr(GBytes) input = g_bytes_new_static(data, size);
    pretend_bot bot = {.rng = {.state = g_bytes_hash(input)},
                       .weight = generator->shrinker->weight(instance)};
    g_autoptr(cg_case) mutant = cg_mutate(generator, instance, &bot.rng);
    require_round_trip(mutant);
    REQUIRE(cg_case_is_fair(mutant) || !cg_case_is_fair(instance));

    /* The lost game is the start of a win. */
    cg_solution win = cg_case_solve(instance, 0, true);
    cg_lost_game lost = {
        .answers = {.answers = win.answers, .count = cg_between(&bot.rng, -1, win.turns)}};
    lost.turn = CLAMP(lost.answers.count, 1, win.turns + 1);
    cg_generator limited = *generator;
    limited.mutate = generator->mutate ? mutate_a_few : NULL;
    mutants_left = MOST_MUTANTS;
    g_autoptr(cg_case) least = cg_shrink(
        &limited, instance, lost.answers.count < 0 ? NULL : &lost,
        (cg_shrink_test){.first_failing = require_sound_candidate, .data = &bot, .width = 1});
    free(win.answers);
    REQUIRE(generator->shrinker->weight(least) == bot.weight);
    return 0;
}
