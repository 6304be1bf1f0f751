/* A user's puzzle as a source of cases. */
#include "puzzle/own/puzzle.h"

#include <math.h>

/* A search climbs through the sizes in STEPS steps, and a shrink tries each with more seeds. */
enum { STEPS = 20, SEEDS_A_STEP = 3, SHRINK_SEEDS_A_STEP = 10, MOST_DRAWS = 20, MOST_EDITS = 4 };

static cg_case *read_text(const cg_game *game, const GString *text, const char *place,
                          GError **error) {
    return cg_own_case_new(game, (cg_own_parts){.input = cg_own_text_in(text)}, place, error);
}

static const char *expected_output(const cg_case *instance) {
    return cg_own_case_parts(instance).expected.bytes;
}

/* Sizes grow by a constant factor, and by at least 1. */
static int size_at(int step, int most) {
    return MIN(MAX((int)lround(pow(most, (double)step / (STEPS - 1))), step + 1), most);
}

static cg_case *search(const cg_game *game, uint64_t seed, uint64_t round, GError **error) {
    cg_own_puzzle *puzzle = cg_own_puzzle_of(game);
    int most = puzzle->manifest.max_size;
    cg_rng rng = cg_rng_at(~seed, round);
    uint64_t step = round / SEEDS_A_STEP;
    int size = size_at(step < STEPS ? (int)step : cg_below(&rng, STEPS + 1), most);
    if (step >= STEPS && cg_one_in(&rng, 3))
        size = cg_between(&rng, 1, most);
    return cg_own_generate(puzzle, &rng, size, error);
}

/* The first case that the reference wins. With no recipe they are drawn as in a search. */
static cg_case *first_fair_case(const cg_game *game, const cg_recipe *recipe, uint64_t seed,
                                uint64_t index, GError **error) {
    cg_own_puzzle *puzzle = cg_own_puzzle_of(game);
    cg_rng rng = cg_rng_at(seed, index);
    for (uint64_t draw = 0; draw < MOST_DRAWS; draw++) {
        int size =
            recipe ? cg_setting_draw(recipe->settings[0], 1, puzzle->manifest.max_size, &rng) : 0;
        g_autoptr(cg_case) made = recipe ? cg_own_generate(puzzle, &rng, size, error)
                                         : search(game, seed, draw * SEEDS_A_STEP, error);
        if (!made)
            return NULL;
        bool is_fair;
        if (!cg_own_is_fair(made, &is_fair, error)) {
            g_prefix_error(error, "on the case of %s, ", puzzle->last_command);
            return NULL;
        }
        if (is_fair)
            return g_steal_pointer(&made);
    }
    cg_set_error(error, "the reference lost %d generated cases in a row, the last by: %s",
                 MOST_DRAWS, puzzle->proof->cause->str);
    return NULL;
}

static cg_case *generate(const cg_recipe *recipe, uint64_t index, GError **error) {
    return first_fair_case(recipe->generator->game, recipe, recipe->seed, index, error);
}

/* A reference that never wins would excuse every loss. */
static bool check_search(const cg_game *game, uint64_t seed, GError **error) {
    g_autoptr(cg_case) won = first_fair_case(game, NULL, seed, 0, error);
    return won != NULL;
}

/* Gives one whole number of the text a value near its own, or that of another. NULL if there is
 * none. */
static char *with_other_number(const char *text, cg_rng *rng) {
    /* The numbers are at the odd places. */
    g_auto(GStrv) pieces =
        g_regex_split_simple("(?<![\\w.])(\\d{1,9})(?![\\w.])", text, G_REGEX_RAW, 0);
    int count = (int)g_strv_length(pieces) / 2;
    if (!count)
        return NULL;
    char **chosen = &pieces[2 * cg_below(rng, count) + 1];
    int value = (int)g_ascii_strtoll(
        cg_one_in(rng, 4) ? pieces[2 * cg_below(rng, count) + 1] : *chosen, NULL, 10);
    int reach = cg_one_in(rng, 2) ? 2 : value + 2;
    g_free(*chosen);
    *chosen = g_strdup_printf("%d", cg_between(rng, MAX(value - reach, 0), value + reach));
    return g_strjoinv("", pieces);
}

/* An edited case can crash the validator or the reference. Treat it as invalid, not as an error. */
static cg_case *edited(const cg_case *instance, cg_rng *rng) {
    cg_own_parts parts = cg_own_case_parts(instance);
    g_autofree char *text = with_other_number(parts.input.bytes, rng);
    parts = (cg_own_parts){.input = {.bytes = text, .size = text ? strlen(text) : 0},
                           .size = parts.size};
    g_autoptr(cg_case) raw = text ? cg_own_case_new(instance->game, parts, "", NULL) : NULL;
    g_autoptr(cg_case) whole = raw ? cg_own_complete(raw, "", NULL) : NULL;
    bool is_fair = false;
    return whole && cg_own_is_fair(whole, &is_fair, NULL) && is_fair ? g_steal_pointer(&whole)
                                                                     : NULL;
}

/* A small change is to a number in the text. A larger one is a new case, of about this size or
 * more. */
static cg_case *mutate(const cg_case *instance, int changes, cg_rng *rng, GError **error) {
    cg_own_puzzle *puzzle = cg_own_puzzle_of(instance->game);
    for (int edit = 0; changes == 1 && !puzzle->source.cannot_edit && edit < MOST_EDITS; edit++) {
        cg_case *mutant = edited(instance, rng);
        if (mutant)
            return mutant;
    }
    /* A case from a file has no size. */
    int size = cg_own_case_parts(instance).size, most = puzzle->manifest.max_size;
    size =
        size && !cg_one_in(rng, 4) ? cg_between(rng, size - size / 8, size + size / 2 + 1) : most;
    return cg_own_generate(puzzle, rng, MIN(size, most), error);
}

/* More seeds at each size up to the case's own. A saved case has no size, and has been through
 * this. */
static cg_case *shrink(const cg_case *instance, int attempt, cg_rng *rng, GError **error) {
    cg_own_puzzle *puzzle = cg_own_puzzle_of(instance->game);
    int own_size = cg_own_case_parts(instance).size;
    int size = size_at(attempt / SHRINK_SEEDS_A_STEP, puzzle->manifest.max_size);
    bool has_more = own_size ? size < own_size : puzzle->source.cannot_edit != NULL;
    if (puzzle->source.cannot_search || attempt >= STEPS * SHRINK_SEEDS_A_STEP || !has_more)
        return NULL;
    return cg_own_generate(puzzle, rng, size, error);
}

static bool prove(const cg_case *instance, cg_proof *proof, GError **error) {
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(instance->game);
    *proof = (cg_proof){.is_winnable = puzzle->source.compares_outputs};
    if (proof->is_winnable || !puzzle->programs[CG_REFERENCE])
        return true;
    const cg_match *game = cg_own_reference_game(instance, error);
    proof->is_winnable = game && cg_match_ended_in(game, CG_WIN);
    proof->game =
        proof->is_winnable && instance->game->kind == CG_REFEREED ? game->transcript : NULL;
    return game != NULL;
}

static bool checker_accepts_expected(const cg_case *instance, GError **error) {
    const cg_program *checker = cg_own_puzzle_of(instance->game)->programs[CG_CHECKER];
    cg_own_parts parts = cg_own_case_parts(instance);
    g_auto(cg_memory_file) input = {0}, expected = {0};
    if (!checker || !parts.expected.bytes)
        return true;
    if (!cg_memory_file_with(&input, parts.input.bytes, parts.input.size, error) ||
        !cg_memory_file_with(&expected, parts.expected.bytes, parts.expected.size, error))
        return false;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GString) said = cg_program_run(
        checker, CG_WORDS(input.path, expected.path, expected.path), "", NULL, &failure);
    return said ||
           cg_throw_invalid(error, "the checker rejects the expected output: %s", failure->message);
}

/* A game that the reference does not win may be one that cannot be won, which is only a warning. */
static bool check(const cg_case *instance, const char *name, char **warning, GError **error) {
    if (!cg_own_try_start(instance, name, error) || !checker_accepts_expected(instance, error))
        return false;
    if (!cg_own_puzzle_of(instance->game)->programs[CG_REFERENCE])
        return true;
    const cg_match *game = cg_own_reference_game(instance, error);
    if (!game)
        return false;
    if (!game->outcome.verdict)
        return cg_throw(error, "%s", game->cause->str);
    if (cg_match_ended_in(game, CG_WRONG_ANSWER))
        return cg_throw_invalid(error, "the test or the reference is wrong: %s, expected %s",
                                game->cause->str, game->expected->str);
    if (!cg_match_ended_in(game, CG_WIN))
        *warning = g_strdup_printf("the reference does not win it: %s: %s", game->outcome.verdict,
                                   game->cause->str);
    return true;
}

static cg_player *default_player(const cg_game *game, G_GNUC_UNUSED cg_rules rules,
                                 cg_limits limits, GError **error) {
    const cg_program *reference = cg_own_puzzle_of(game)->programs[CG_REFERENCE];
    return reference ? cg_program_as_player(reference, limits, error) : NULL;
}

cg_case_source cg_own_source(const cg_own_puzzle *puzzle) {
    cg_program *const *programs = puzzle->programs;
    bool in_out = puzzle->game.kind == CG_IN_OUT;
    cg_case_source source = {.generator = &puzzle->generator,
                             .name = puzzle->path,
                             .extension = in_out ? "in" : "txt",
                             .own_cases = puzzle->cases,
                             .must_have_own_cases = puzzle->manifest.values[CG_CASES] != NULL,
                             .compares_outputs = in_out && !programs[CG_CHECKER],
                             .most_mib = cg_own_case_limit_mib(&puzzle->game),
                             .kind_of_file = cg_own_file_kind_of,
                             .read_file = cg_own_read_text,
                             .read_text = read_text,
                             .read_record = cg_own_read_record,
                             .expected_output = expected_output,
                             .read = cg_own_complete,
                             .check = check,
                             .save = cg_own_save,
                             .generate = generate,
                             .search = search,
                             .check_search = check_search,
                             .mutate = mutate,
                             .shrink = shrink,
                             .judge_fairness = cg_own_is_fair,
                             .prove = prove,
                             .default_player = default_player};
    if (!programs[CG_GENERATOR])
        source.cannot_generate = source.cannot_search = "has no generator";
    if (source.compares_outputs && !programs[CG_REFERENCE])
        source.cannot_search = "cannot judge an output for a generated case: give it a "
                               "puzzle.ini with a generator, and a reference or a checker";
    if (!programs[CG_REFERENCE])
        source.cannot_edit = "the puzzle has no reference bot, so this case may be unwinnable";
    else if (in_out && !programs[CG_VALIDATOR])
        source.cannot_edit = "the puzzle has no validator";
    return source;
}
