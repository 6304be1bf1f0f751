// Our bots for The Fall's episodes 2 and 3, and their solver beside brute force.
#include "bench/suite/suite.h"

extern "C" {
#include "core/fall2/plain.h"
extern const char cg_embedded_worst_falls_txt[];
}

namespace {

// The same small cases for both solvers, as brute force gets through no others.
Cases small_cases() {
    cg_recipe recipe{};
    recipe.generator = cg_generator_of(&cg_fall3_game);
    recipe.seed = 1;
    cg_error error;
    cg_recipe_set(&recipe, "width", "3", &error);
    cg_recipe_set(&recipe, "height", "4", &error);
    return generated(recipe, 40);
}

bool by_search(const cg_fall *fall) {
    cg_fall_position opening = cg_fall_opening(fall);
    cg_fall_solution solution;
    cg_fall_solve(&opening, 0, CG_FALL_BUDGET, &solution);
    return solution.outlook == CG_FALL_WINNABLE;
}

bool by_brute_force(const cg_fall *fall) {
    cg_plain_fall opening = cg_plain_fall_start(fall);
    return cg_plain_fall_solve(&opening, 5000) == CG_FALL_WINNABLE;
}

template <bool (*wins)(const cg_fall *)> void solve(benchmark::State &state) {
    Cases cases = small_cases();
    measure(state, cases.size(), static_cast<long>(cases.size()), [&] {
        long won = 0;
        for (const auto &instance : cases)
            won += wins(cg_as_fall(instance.get()));
        return won;
    });
}
BENCHMARK_TEMPLATE(solve, by_search)->Name("fall3/solve/search");
BENCHMARK_TEMPLATE(solve, by_brute_force)->Name("fall3/solve/plain");

// Cases from --hard. They are stored because finding them takes longer than a round of `cgrig
// compare`.
template <const cg_game *game> Cases worst_falls() {
    return stored(cg_embedded_worst_falls_txt, game);
}

[[maybe_unused]] const bool registered =
    (register_game(&cg_fall2_game, worst_falls<&cg_fall2_game>, nullptr),
     register_game(&cg_fall3_game, worst_falls<&cg_fall3_game>, nullptr), true);

} // namespace
