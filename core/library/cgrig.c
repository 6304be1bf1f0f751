#include "core/cgrig.h"

#include "core/alloc.h"
#include "core/case.h"
#include "core/chase/game.h"
#include "core/play.h"
#include "core/tunnel/game.h"

#include <stdio.h>
#include <string.h>

/* The header promises these two games, whose turns are one short line, and no others. */
static const cg_game *const games[] = {&cg_tunnel_game, &cg_chase_game, NULL};

struct cg_puzzle {
    cg_case *instance;
};

struct cg_session {
    cg_position position;
    cg_short_line prompt;
};

cg_puzzle *cg_puzzle_parse(const char *text, size_t size, char *error, size_t error_size) {
    cg_error cause;
    cg_case *instance = cg_case_parse((cg_candidates){.games = games}, text, size, &cause);
    if (!instance) {
        snprintf(error, error_size, "%d:%d: %s", cause.line, cause.column, cause.message);
        return NULL;
    }
    cg_puzzle *puzzle = cg_alloc(sizeof *puzzle);
    puzzle->instance = instance;
    return puzzle;
}

void cg_puzzle_free(cg_puzzle *puzzle) {
    if (puzzle)
        free(puzzle->instance);
    free(puzzle);
}

const char *cg_puzzle_game(const cg_puzzle *puzzle) {
    return puzzle->instance->game->name;
}

char *cg_puzzle_setup(const cg_puzzle *puzzle) {
    return cg_case_print(puzzle->instance, CG_FORM_SETUP);
}

char *cg_puzzle_solve(const cg_puzzle *puzzle, const char *rules) {
    cg_rules chosen = cg_rules_named(puzzle->instance->game->rule_sets, rules);
    if (chosen < 0)
        return NULL;
    cg_solution solution = cg_case_solve(puzzle->instance, chosen, true);
    char *text = cg_alloc((size_t)solution.turns * sizeof(cg_short_line) + 1), *end = text;
    *end = '\0';
    for (int turn = 0; turn < solution.turns; turn++)
        end += snprintf(end, sizeof(cg_short_line) + 1, "%s\n", solution.answers[turn]);
    free(solution.answers);
    return text;
}

cg_session *cg_session_start(const cg_puzzle *puzzle, const char *rules) {
    cg_rules chosen = cg_rules_named(puzzle->instance->game->rule_sets, rules);
    if (chosen < 0)
        return NULL;
    cg_session *session = cg_alloc(sizeof *session);
    session->position = cg_position_start(puzzle->instance, chosen);
    return session;
}

void cg_session_free(cg_session *session) {
    if (session)
        cg_position_end(&session->position);
    free(session);
}

const char *cg_session_prompt(cg_session *session) {
    /* Both games still set the input once they are over. */
    const char *input = session->position.step.input;
    snprintf(session->prompt.text, sizeof session->prompt.text, "%.*s", (int)strcspn(input, "\n"),
             input);
    return session->prompt.text;
}

const char *cg_session_answer(cg_session *session, const char *answer, size_t size) {
    if (session->position.step.status == CG_CONTINUE)
        cg_position_answer(&session->position, answer, size);
    return session->position.step.verdict;
}
