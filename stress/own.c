#include "stress/own.h"

#include "puzzle/own/making.h"
#include "puzzle/registry.h"
#include "runner/process/interrupt.h"

/* The search climbs through the sizes in STEPS steps, and a shrink tries each with more seeds. */
enum { STEPS = 20, SEEDS_A_STEP = 3, SHRINK_SEEDS_A_STEP = 10, REFERENCE_TRIES = 20 };

/* Sizes grow by a constant factor, and by at least 1. */
static int size_at(int step, int most) {
    return MIN(MAX((int)lround(pow(most, (double)step / (STEPS - 1))), step + 1), most);
}

cg_case *cg_own_search_case(const cg_stress *plan, uint64_t round, GError **error) {
    cg_own_puzzle *puzzle = cg_own_puzzle_of(plan->game);
    int most = puzzle->manifest.max_size;
    cg_rng rng = cg_rng_at(~plan->seed, round);
    uint64_t step = round / SEEDS_A_STEP;
    int size = size_at(step < STEPS ? (int)step : cg_below(&rng, STEPS + 1), most);
    if (step >= STEPS && cg_one_in(&rng, 3))
        size = cg_between(&rng, 1, most);
    return cg_own_generate(puzzle, &rng, size, error);
}

cg_case *cg_own_case_near(const cg_case *instance, cg_rng *rng, GError **error) {
    cg_own_puzzle *puzzle = cg_own_puzzle_of(instance->game);
    int size = cg_own_case_parts(instance).size, most = puzzle->manifest.max_size;
    /* A case from a file has no size. */
    size =
        size && !cg_one_in(rng, 4) ? cg_between(rng, size - size / 8, size + size / 2 + 1) : most;
    return cg_own_generate(puzzle, rng, MIN(size, most), error);
}

bool cg_own_check_reference(const cg_stress *plan, GError **error) {
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(plan->game);
    if (plan->game->kind == CG_IN_OUT && !puzzle->programs[CG_REFERENCE] &&
        !puzzle->programs[CG_CHECKER])
        return cg_throw(error,
                        "nothing can tell a right output for a generated case: give %s a "
                        "puzzle.ini with a generator, and a reference or a checker",
                        puzzle->path);

    bool fair = false;
    for (uint64_t round = 0; !fair && round < REFERENCE_TRIES; round++) {
        g_autoptr(cg_case) instance = cg_own_search_case(plan, round * SEEDS_A_STEP, error);
        if (!instance)
            return false;
        if (!cg_own_is_fair(instance, &fair, error)) {
            g_prefix_error(error, "on the case of %s, ", puzzle->last_command);
            return false;
        }
    }
    if (!fair)
        return cg_throw(error, "the reference lost %d generated cases in a row, the last by: %s",
                        REFERENCE_TRIES, puzzle->proof->cause->str);
    return true;
}

const char *cg_own_why_text_is_kept(const cg_game *game) {
    cg_program *const *programs = ((const cg_own_puzzle *)game->data)->programs;
    if (!programs[CG_REFERENCE])
        return "the puzzle has no reference bot, so this case may be unwinnable";
    return game->kind == CG_IN_OUT && !programs[CG_VALIDATOR] ? "the puzzle has no validator"
                                                              : NULL;
}

/* An edited case can crash the validator or the reference. Treat it as invalid, not as an error. */
static cg_case *complete(const cg_case *candidate) {
    return cg_own_complete(candidate, "", NULL);
}

/* Tries more seeds at each size up to the case's own, and stops at the first smaller loss. */
static void shrink_by_size(cg_trials *trials, double deadline) {
    const cg_case *found = trials->found->instance;
    cg_own_puzzle *puzzle = cg_own_puzzle_of(found->game);
    const cg_shrinker *shrinker = puzzle->generator.shrinker;
    int found_size = cg_own_case_parts(found).size;
    long weight = shrinker->weight(found);
    cg_rng rng = cg_rng_at(trials->plan->seed, 0);
    for (int attempt = 0; attempt < STEPS * SHRINK_SEEDS_A_STEP && cg_now() < deadline; attempt++) {
        int size = size_at(attempt / SHRINK_SEEDS_A_STEP, puzzle->manifest.max_size);
        if (found_size && size >= found_size)
            return;
        g_autoptr(cg_case) candidate = cg_own_generate(puzzle, &rng, size, &trials->error);
        if (!candidate)
            return;
        const cg_lost_game *lost;
        if (shrinker->weight(candidate) < weight &&
            cg_first_lost(&(cg_candidate_list){.cases = {candidate}, .count = 1}, &lost, trials) !=
                CG_NONE_FAILS)
            return;
    }
    trials->out_of_time = cg_now() >= deadline;
}

void cg_own_shrink(cg_trials *trials) {
    const cg_game *game = trials->plan->game;
    trials->needs_proof = cg_own_puzzle_of(game)->programs[CG_REFERENCE] != NULL;
    trials->complete = complete;
    trials->request.tolerance = CG_ANY_BREAK;
    bool by_text = !cg_own_why_text_is_kept(game);
    /* A saved case has been through this already, and has no size. */
    if (cg_can_search(game) && (!by_text || cg_own_case_parts(trials->found->instance).size))
        shrink_by_size(trials,
                       by_text ? cg_now() + (trials->deadline - cg_now()) / 4 : trials->deadline);
    if (by_text && !trials->error)
        cg_trials_shrink(trials);
}

bool cg_referee_varied(const cg_game_result *first, const cg_match *again) {
    const cg_transcript *a = first->played, *b = again->transcript;
    for (guint turn = 0;; turn++) {
        if (g_strcmp0(cg_string_at(a->inputs, turn), cg_string_at(b->inputs, turn)) != 0)
            return true;
        if (turn == a->inputs->len)
            return strcmp(first->verdict, CG_LOST_VERDICT) == 0 && cg_match_ended_in(again, CG_WIN);
        const char *answer = cg_string_at(a->answers, turn);
        if (!answer || g_strcmp0(answer, cg_string_at(b->answers, turn)) != 0)
            return false;
    }
}
