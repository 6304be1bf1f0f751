#include "stress/own.h"

#include "puzzle/casefile.h"
#include "puzzle/own/making.h"
#include "puzzle/registry.h"
#include "runner/process/interrupt.h"

/* The search climbs through the sizes in STEPS steps, and a shrink tries each with more seeds. */
enum {
    STEPS = 20,
    SEEDS_A_STEP = 3,
    SHRINK_SEEDS_A_STEP = 10,
    REFERENCE_TRIES = 20,
    TRIAL_MS = 1000
};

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

cg_case *cg_own_refresh(const cg_case *saved, GError **error) {
    const cg_own_puzzle *puzzle = saved->game->data;
    cg_own_parts parts = cg_own_case_parts(saved);
    if (puzzle->programs[CG_REFERENCE])
        parts.expected = (cg_own_text){0};
    g_autoptr(cg_case) fresh = cg_own_case_new(saved->game, parts, parts.path, error);
    return fresh && cg_own_add_expected(&fresh, error) ? g_steal_pointer(&fresh) : NULL;
}

typedef struct reference_trial {
    const cg_stress *plan;
    const cg_player *reference;
    cg_pool *pool;
    int left;
} reference_trial;

static bool try_reference_on(const cg_entry *entry, void *data) {
    reference_trial *trial = data;
    if (!entry->instance)
        return true;
    cg_match_request request = {
        .player = trial->reference, .instance = entry->instance, .tolerance = CG_ANY_BREAK};
    g_autoptr(cg_match) match = cg_pool_play(trial->pool, request, NULL);
    if (!match || !cg_match_ended_in(match, CG_WRONG_ANSWER))
        return match && --trial->left && !cg_match_ended_in(match, CG_TIMEOUT);
    trial->plan->sink.warn(
        "warning: the reference fails the puzzle's own test %s, so a finding may be its fault: %s",
        entry->name, match->cause->str);
    return false;
}

/* A reference may be too slow for the larger tests, so this is brief. */
static void try_reference_on_tests(const cg_stress *plan) {
    const cg_own_puzzle *puzzle = plan->game->data;
    g_autoptr(cg_player) reference = cg_program_as_player(
        puzzle->programs[CG_REFERENCE], (cg_limits){.first_turn_ms = TRIAL_MS}, NULL);
    g_autoptr(cg_pool) pool = reference ? cg_pool_new(plan->game, 1, NULL, NULL, NULL) : NULL;
    if (pool)
        cg_walk_path(
            puzzle->cases, plan->game, try_reference_on,
            &(reference_trial){
                .plan = plan, .reference = reference, .pool = pool, .left = REFERENCE_TRIES});
}

bool cg_own_check_reference(const cg_stress *plan, GError **error) {
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(plan->game);
    if (plan->game->kind == CG_IN_OUT && !puzzle->programs[CG_REFERENCE] &&
        !puzzle->programs[CG_CHECKER])
        return cg_throw(error,
                        "nothing can tell a right output for a generated case: give %s a "
                        "puzzle.ini with a generator, and a reference or a checker",
                        puzzle->path);
    if (plan->game->kind == CG_IN_OUT && puzzle->programs[CG_REFERENCE])
        try_reference_on_tests(plan);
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

/* A referee's message without the numbers and quotations in it, which change with the case. */
static char *kind_of_loss(const char *verdict, const char *cause) {
    if (strcmp(verdict, CG_CRASH) == 0)
        return g_strconcat(verdict, cause, NULL);
    if (strcmp(verdict, CG_LOST_VERDICT) != 0)
        return g_strdup(verdict);
    g_autoptr(GRegex) varying =
        g_regex_new("\"[^\"]*\"|(?<!\\w)'[^']*'|-?\\d+|s\\b|[^A-Za-z]", G_REGEX_RAW, 0, NULL);
    const char *last_line = strrchr(cause, '\n');
    return g_regex_replace_literal(varying, last_line ? last_line : cause, -1, 0, "", 0, NULL);
}

/* A loss counts only on a case that is fair. */
static cg_loss *loss_in(const cg_trials *trials, const cg_match_request *request,
                        const cg_match *match) {
    if (!match->outcome.verdict)
        return NULL;
    const cg_game_result *found = &trials->found->record->game;
    g_autofree char *wanted = kind_of_loss(found->verdict, found->cause);
    g_autofree char *kind = kind_of_loss(match->outcome.verdict, match->cause->str);
    if (strcmp(kind, wanted) != 0)
        return NULL;
    g_autoptr(cg_loss) loss = cg_loss_new(request, match);
    bool provable = cg_own_puzzle_of(found->game)->programs[CG_REFERENCE];
    return !provable || loss->record->game.winnable == CG_IS_WINNABLE ? g_steal_pointer(&loss)
                                                                      : NULL;
}

/* A made-up text may fell any of the puzzle's programs. It is then no case. */
static cg_case *complete(const cg_case *candidate) {
    g_autoptr(cg_case) instance = cg_case_copy(candidate);
    if (!cg_own_validate(instance, NULL) || !cg_own_add_expected(&instance, NULL))
        return NULL;
    return g_steal_pointer(&instance);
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
    trials->loss_in = loss_in;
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
