/* The one loop that plays any game, whoever gives the answers. */
#ifndef CG_CORE_PLAY_H
#define CG_CORE_PLAY_H

#include "core/game.h"

/* Why a seat is out of the game. `verdict` is NULL while it is in. */
typedef struct cg_fault {
    const char *verdict, *cause, *expected;
} cg_fault;

/* A play, and where it stands. A game that breaks the contract of cg_step ends as CG_GAME_BROKE, so
 * users of `step` can rely on it. After a win or a loss, `step.verdict` is a lasting string. */
typedef struct cg_position {
    const cg_game *game;
    cg_play *play;
    cg_step step;
    int seats;
    int turns; /* answers played so far, by all seats */
    cg_fault faults[CG_MAX_SEATS];
} cg_position;

/* Borrows the case until cg_position_end. */
cg_position cg_position_start(const cg_case *instance, cg_rules rules);
void cg_position_end(cg_position *position);

/* Plays one turn of a game that is not over. */
void cg_position_answer(cg_position *position, const char *answer, size_t size);

/* Takes the step's seat out for a reason outside the rules, such as CG_TIMEOUT. That loses a solo
 * game, even one that is over. Any other goes on without that seat. Borrows the strings. */
void cg_position_forfeit(cg_position *position, const char *verdict, const char *cause,
                         const char *expected);

/* Once the game is ranked: 1 more than the number of seats with a higher score. */
int cg_position_rank(const cg_position *position, int seat);

/* A lasting string, or NULL if the game broke or is not over. */
const char *cg_position_verdict(const cg_position *position, int seat);

/* All zeroes unless the seat has lost a solo game, or has a fault. If the game has no `blame`, only
 * `excuse` is set, from the step. */
cg_blame cg_position_blame(const cg_position *position, int seat);

/* Ends the game as broken. Borrows the string. */
void cg_position_break(cg_position *position, const char *cause);

typedef struct cg_answer {
    const char *text; /* NULL stops the loop */
    size_t size;
} cg_answer;

/* Returns the answer of `position->step.seat` to the step's input, or forfeits that seat. The
 * answer lasts until the next call. */
typedef cg_answer (*cg_answerer)(cg_position *position, void *data);

/* Plays until the game is over, or the answerer stops or ends it. */
void cg_position_play(cg_position *position, cg_answerer answerer, void *data);

/* Borrowed answers, one for each turn. */
typedef struct cg_answer_list {
    char *const *answers;
    int count;
} cg_answer_list;

/* An answerer whose data is a cg_answer_list, from which it takes the first each time. */
cg_answer cg_next_listed(cg_position *position, void *list);

/* Whether these answers win on exactly their last turn. */
bool cg_answers_win(const cg_case *instance, cg_rules rules, cg_answer_list list);

/* Solves a case from its start. The kind is CG_UNKNOWN for a game that has no solver. */
cg_solution cg_case_solve(const cg_case *instance, cg_rules rules, bool with_answers);

static inline cg_answer_list cg_solution_answers(cg_solution solution) {
    return (cg_answer_list){.answers = solution.answers, .count = solution.turns};
}

#endif
