/* Makes a puzzle's cases with its generator, and holds them against its validator and its
 * reference. */
#include "puzzle/own/puzzle.h"

#include "puzzle/casefile.h"

/* A validator may refuse a case by an exception, so its failure shows only in other signs. */
static bool validate(const cg_case *instance, GError **error) {
    const cg_program *validator = cg_own_puzzle_of(instance->game)->programs[CG_VALIDATOR];
    if (!validator)
        return true;
    g_autoptr(GError) failure = NULL;
    cg_tool_ending ending = {0};
    cg_own_text input = cg_own_case_parts(instance).input;
    g_autoptr(GString) output = cg_program_run(validator, NULL, input.bytes, &ending, &failure);
    if (output)
        return true;
    if (ending.status && input.size && !ending.has_read_input)
        return cg_throw(error, "the validator failed before it read the case: %s",
                        failure->message);
    if (!ending.status || cg_means_not_started(WEXITSTATUS(ending.status)) ||
        cg_program_shows(validator, CG_LACKS_PART, failure->message))
        return cg_throw(error, "the validator failed: %s", failure->message);
    return cg_throw_invalid(error, "the validator refuses the case: %s", failure->message);
}

static bool add_expected(cg_case **instance, GError **error) {
    const cg_game *game = (*instance)->game;
    const cg_program *reference = cg_own_puzzle_of(game)->programs[CG_REFERENCE];
    cg_own_parts parts = cg_own_case_parts(*instance);
    if (game->kind != CG_IN_OUT || parts.expected.bytes || !reference)
        return true;
    if (!cg_own_trust_reference(cg_own_puzzle_of(game), error))
        return false;
    g_autoptr(GString) output = cg_program_run(reference, NULL, parts.input.bytes, NULL, error);
    if (!output) {
        g_prefix_error(error, "the reference gave no expected output: ");
        return false;
    }
    parts.expected = cg_own_text_in(output);
    cg_case *whole = cg_own_case_new(game, parts, reference->path, error);
    if (!whole)
        return false;
    free(*instance);
    *instance = whole;
    return true;
}

cg_case *cg_own_complete(const cg_case *instance, const char *name, GError **error) {
    cg_own_parts parts = cg_own_case_parts(instance);
    if (cg_own_puzzle_of(instance->game)->programs[CG_REFERENCE] &&
        cg_is_cgrigs_name(instance->game, name))
        parts.expected = (cg_own_text){0};
    g_autoptr(cg_case) whole = cg_own_case_new(instance->game, parts, name, error);
    if (!whole || !validate(whole, error) || !add_expected(&whole, error))
        return NULL;
    return g_steal_pointer(&whole);
}

cg_case *cg_own_generate(cg_own_puzzle *puzzle, cg_rng *rng, int size, GError **error) {
    const cg_program *generator = puzzle->programs[CG_GENERATOR];
    if (!generator) {
        cg_set_error(error, "%s has no generator: name one in its puzzle.ini", puzzle->path);
        return NULL;
    }
    if (!cg_own_trust_reference(puzzle, error))
        return NULL;
    g_autofree char *seed_word = g_strdup_printf("%d", cg_below(rng, G_MAXINT32));
    g_autofree char *size_word = g_strdup_printf("%d", size);
    g_free(puzzle->last_command);
    const char *command = puzzle->last_command =
        g_strjoin(" ", generator->path, seed_word, size_word, NULL);
    g_autoptr(GString) text =
        cg_program_run(generator, CG_WORDS(seed_word, size_word), "", NULL, error);
    if (text && !text->len)
        cg_set_error(error, "it printed nothing");
    if (!text || !text->len) {
        g_prefix_error(error, "the generator failed, as %s: ", command);
        return NULL;
    }
    if (!puzzle->generator_was_checked && size > 1) {
        g_autoptr(GString) again =
            cg_program_run(generator, CG_WORDS(seed_word, size_word), "", NULL, NULL);
        puzzle->generator_was_checked = true;
        if (again && !g_string_equal(text, again))
            puzzle->warn("warning: %s printed two different cases, so no seed can repeat a run",
                         command);
    }
    g_autoptr(cg_case) made = cg_own_case_new(
        &puzzle->game, (cg_own_parts){.input = cg_own_text_in(text), .size = size}, command, error);
    if (!made)
        return NULL;
    if (add_expected(&made, error))
        return g_steal_pointer(&made);
    g_prefix_error(error, "on the case of %s, ", command);
    return NULL;
}

static cg_pool *pool_of(cg_own_puzzle *puzzle, GError **error) {
    const cg_program *program = puzzle->programs[CG_REFERENCE];
    if (program && !puzzle->reference) {
        cg_limits limits = {.first_turn_ms = CG_PROGRAM_SECONDS * 1000,
                            .later_turn_ms = CG_PROGRAM_SECONDS * 1000,
                            .first_is_chosen = true,
                            .later_is_chosen = true};
        puzzle->reference = cg_program_as_player(program, limits, error);
        if (!puzzle->reference)
            return NULL;
    }
    if (!puzzle->pool)
        puzzle->pool = cg_pool_new(&puzzle->game, 1, NULL, NULL, error);
    return puzzle->pool;
}

static cg_match *play(cg_own_puzzle *puzzle, cg_match_request request, GError **error) {
    cg_match *match = cg_pool_play(puzzle->pool, request, error);
    if (!match) /* Its host may be in the middle of a game. */
        g_clear_pointer(&puzzle->pool, cg_pool_free);
    return match;
}

const cg_match *cg_own_reference_game(const cg_case *instance, GError **error) {
    cg_own_puzzle *puzzle = cg_own_puzzle_of(instance->game);
    if (puzzle->proof && puzzle->proved->size == instance->size &&
        memcmp(puzzle->proved, instance, instance->size) == 0)
        return puzzle->proof;
    if (!pool_of(puzzle, error))
        return NULL;
    g_clear_pointer(&puzzle->proof, cg_match_free);
    free(puzzle->proved);
    puzzle->proved = cg_case_copy(instance);
    puzzle->proof =
        play(puzzle,
             (cg_match_request){
                 .player = puzzle->reference, .instance = instance, .tolerance = CG_ANY_BREAK},
             error);
    return puzzle->proof;
}

static bool reference_wins(const cg_case *instance, bool *wins, GError **error) {
    const cg_match *game = cg_own_reference_game(instance, error);
    if (!game)
        return false;
    *wins = cg_match_ended_in(game, CG_WIN);
    if (!game->outcome.verdict)
        return cg_throw(error, "%s", game->cause->str);
    if (*wins || cg_match_ended_in(game, instance->game->verdicts[0]))
        return true;
    return cg_throw(error, "the reference %s is not right: %s on turn %u: %s\n%s",
                    cg_own_puzzle_of(instance->game)->reference->name, game->outcome.verdict,
                    game->turns->len, game->cause->str, game->errors->str);
}

bool cg_own_is_fair(const cg_case *instance, bool *fair, GError **error) {
    const cg_own_puzzle *puzzle = instance->game->data;
    if (!validate(instance, error))
        return false;
    /* With no checker, the expected output is the reference's own. */
    *fair = !puzzle->programs[CG_REFERENCE] ||
            (instance->game->kind == CG_IN_OUT && !puzzle->programs[CG_CHECKER]);
    return *fair ? true : reference_wins(instance, fair, error);
}

bool cg_own_try_start(const cg_case *instance, const char *name, GError **error) {
    cg_own_puzzle *puzzle = cg_own_puzzle_of(instance->game);
    if (!cg_own_choose(puzzle, puzzle->choice, error) || !pool_of(puzzle, error))
        return false;
    cg_match_request request = {.instance = instance, .name = name, .tolerance = CG_REFUSED_CASE};
    g_autoptr(cg_match) match = play(puzzle, request, error);
    if (match && match->outcome.case_is_invalid)
        return cg_throw_invalid(error, "%s", match->cause->str);
    return match != NULL;
}
