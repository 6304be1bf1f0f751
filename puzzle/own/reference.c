/* Holds an in/out puzzle's reference against the puzzle's own tests, before anything rests on it.
 */
#include "puzzle/own/puzzle.h"

#include "puzzle/casefile.h"
#include "puzzle/own/case.h"
#include "runner/process/interrupt.h"

/* A reference may be too slow for the larger tests, and that is no fault. */
enum { TEST_MS = 1000, TRIAL_SECONDS = 3 };

typedef struct trial {
    cg_own_puzzle *puzzle;
    const cg_player *reference;
    cg_pool *pool;
    double deadline;
    GError **error;
} trial;

static bool try_on(const cg_entry *entry, void *data) {
    const trial *t = data;
    /* An output that cgrig saved came from the reference itself, perhaps before it was mended. */
    if (!entry->instance || !cg_own_case_parts(entry->instance).expected.bytes ||
        cg_is_cgrigs_name(entry->instance->game, entry->name))
        return true;
    g_autoptr(cg_match) match = cg_pool_play(t->pool,
                                             (cg_match_request){.player = t->reference,
                                                                .instance = entry->instance,
                                                                .tolerance = CG_ANY_BREAK,
                                                                .seeks_loss = true},
                                             t->error);
    if (!match)
        return false;
    if (!cg_match_ended_in(match, CG_WRONG_ANSWER))
        return cg_now() < t->deadline;
    t->puzzle->reference_fault =
        g_strdup_printf("the reference fails the puzzle's own test %s, so its outputs cannot serve "
                        "as expected ones: %s, expected %s",
                        entry->name, match->cause->str, match->expected->str);
    return false;
}

static bool try_on_tests(cg_own_puzzle *puzzle, GError **error) {
    g_autoptr(cg_player) reference = cg_program_as_player(
        puzzle->programs[CG_REFERENCE], (cg_limits){.first_turn_ms = TEST_MS}, error);
    g_autoptr(cg_pool) pool = reference ? cg_pool_new(&puzzle->game, 1, NULL, NULL, error) : NULL;
    if (!pool)
        return false;
    GError *failure = NULL;
    cg_walk_path(puzzle->cases, &puzzle->game, try_on,
                 &(trial){.puzzle = puzzle,
                          .reference = reference,
                          .pool = pool,
                          .deadline = cg_now() + TRIAL_SECONDS,
                          .error = &failure});
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

bool cg_own_trust_reference(cg_own_puzzle *puzzle, GError **error) {
    if (puzzle->game.kind != CG_IN_OUT || !puzzle->programs[CG_REFERENCE])
        return true;
    if (!puzzle->reference_was_tried && !try_on_tests(puzzle, error))
        return false;
    puzzle->reference_was_tried = true;
    if (puzzle->reference_fault)
        g_set_error_literal(error, CG_ERROR, CG_ERROR_PUZZLE, puzzle->reference_fault);
    return !puzzle->reference_fault;
}
