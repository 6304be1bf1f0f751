#include "core/play.h"

#include <math.h>
#include <string.h>

/* A game may go on asking a seat that is out, but not for ever. */
enum { MOST_TURNS_WHILE_OUT = 1000 };

static const char *flaw_in_turn(const cg_step *step) {
    if (!step->input || step->answer_lines < 1)
        return "it has a turn with no input or no answer";
    if (*step->input && step->input[strlen(step->input) - 1] != '\n')
        return "its input lacks a line end";
    return NULL;
}

/* What is wrong with a step that a game has filled, or NULL. */
static const char *flaw_in_step(const cg_position *position) {
    const cg_step *step = &position->step;
    if (step->has_score && !isfinite(step->score))
        return "its score is not a number";
    if (step->status == CG_CONTINUE && (step->seat < 0 || step->seat >= position->seats))
        return "it has a turn for a seat that it lacks";
    if (step->status == CG_CONTINUE)
        return position->faults[step->seat].verdict ? "it keeps asking a seat that is out"
                                                    : flaw_in_turn(step);
    if (position->game->rivals || step->status == CG_RANKED)
        return position->game->rivals && step->status == CG_RANKED && step->scores
                   ? NULL
                   : "it has no fitting end";
    if (!position->turns)
        return "it ended before its first turn";
    if (step->status == CG_LOST && (!step->verdict || strcmp(step->verdict, CG_WIN) == 0))
        return "it has a loss with no verdict of its own";
    return NULL;
}

static void note_disqualifications(cg_position *position) {
    for (int seat = 0; seat < position->seats; seat++) {
        const char *cause = position->step.disqualifications[seat];
        if (cause && !position->faults[seat].verdict)
            position->faults[seat] = (cg_fault){.verdict = CG_DISQUALIFIED,
                                                .cause = cause,
                                                .expected = "an answer that the rules allow"};
    }
}

static void check_step(cg_position *position) {
    cg_step *step = &position->step;
    if (step->status == CG_WON)
        step->verdict = CG_WIN;
    if (step->status == CG_LOST && step->verdict)
        step->verdict = cg_game_verdict_named(position->game, step->verdict);
    const char *flaw = step->status == CG_GAME_BROKE ? NULL : flaw_in_step(position);
    if (flaw)
        cg_position_break(position, flaw);
    if (step->status == CG_RANKED && step->disqualifications)
        note_disqualifications(position);
    step->cause = step->cause ? step->cause : "";
    step->expected = step->expected ? step->expected : "";
}

cg_position cg_position_start(const cg_case *instance, cg_rules rules) {
    cg_position position = {.game = instance->game, .seats = cg_case_seating(instance).players};
    position.play = position.game->start(instance, rules, &position.step);
    check_step(&position);
    return position;
}

void cg_position_end(cg_position *position) {
    position->game->end(position->play);
}

static bool asks_seat_that_is_out(const cg_position *position, const cg_step *step) {
    return step->status == CG_CONTINUE && step->seat >= 0 && step->seat < position->seats &&
           position->faults[step->seat].verdict;
}

/* Plays the turns of seats that are out, from this step on. */
static void skip_seats_that_are_out(const cg_position *position, cg_step *step) {
    for (int turn = 0; position->game->forfeit && turn < MOST_TURNS_WHILE_OUT &&
                       asks_seat_that_is_out(position, step);
         turn++) {
        *step = (cg_step){0};
        position->game->forfeit(position->play, step);
    }
}

void cg_position_answer(cg_position *position, const char *answer, size_t size) {
    position->step = (cg_step){0};
    position->turns++;
    position->game->answer(position->play, answer, size, &position->step);
    skip_seats_that_are_out(position, &position->step);
    check_step(position);
}

void cg_position_forfeit(cg_position *position, const char *verdict, const char *cause,
                         const char *expected) {
    cg_step *step = &position->step;
    bool tells_game = step->status == CG_CONTINUE && position->game->forfeit;
    const char *unsettled = step->unsettled;
    position->faults[step->seat] =
        (cg_fault){.verdict = verdict, .cause = cause, .expected = expected};
    skip_seats_that_are_out(position, step);
    if (position->game->rivals) {
        check_step(position);
        return;
    }
    /* Some referees end a game only by a timeout, and call it a win with the score so far. */
    bool called_won = tells_game && step->status == CG_WON;
    *step = (cg_step){.status = CG_LOST,
                      .verdict = verdict,
                      .cause = cause,
                      .expected = expected,
                      .unsettled = unsettled,
                      .messages = tells_game ? step->messages : NULL,
                      .was_called_won = called_won,
                      .has_score = called_won && step->has_score,
                      .score = step->score};
}

int cg_position_rank(const cg_position *position, int seat) {
    int rank = 1;
    for (int other = 0; other < position->seats; other++)
        rank += position->step.scores[other] > position->step.scores[seat];
    return rank;
}

const char *cg_position_verdict(const cg_position *position, int seat) {
    const cg_step *step = &position->step;
    if (step->status != CG_RANKED)
        return step->status == CG_WON || step->status == CG_LOST ? step->verdict : NULL;
    if (position->faults[seat].verdict)
        return position->faults[seat].verdict;
    int firsts = 0;
    for (int other = 0; other < position->seats; other++)
        firsts += cg_position_rank(position, other) == 1;
    return cg_position_rank(position, seat) > 1 ? CG_DEFEAT : firsts > 1 ? CG_DRAW : CG_WIN;
}

cg_blame cg_position_blame(const cg_position *position, int seat) {
    const char *verdict = cg_position_verdict(position, seat);
    if (!verdict || cg_is_faultless(verdict))
        return (cg_blame){0};
    if (position->game->blame)
        return position->game->blame(position->play, verdict);
    return (cg_blame){.excuse = position->step.excuse};
}

void cg_position_break(cg_position *position, const char *cause) {
    position->step = (cg_step){.status = CG_GAME_BROKE, .cause = cause};
}

void cg_position_play(cg_position *position, cg_answerer answerer, void *data) {
    while (position->step.status == CG_CONTINUE) {
        int seat = position->step.seat;
        cg_answer answer = answerer(position, data);
        if (position->faults[seat].verdict)
            continue;
        if (!answer.text || position->step.status != CG_CONTINUE)
            return;
        cg_position_answer(position, answer.text, answer.size);
    }
}

cg_answer cg_next_listed(cg_position *position, void *list) {
    (void)position;
    cg_answer_list *left = list;
    if (!left->count)
        return (cg_answer){0};
    const char *text = *left->answers++;
    left->count--;
    return (cg_answer){.text = text, .size = strlen(text)};
}

bool cg_answers_win(const cg_case *instance, cg_rules rules, cg_answer_list list) {
    cg_position position = cg_position_start(instance, rules);
    cg_position_play(&position, cg_next_listed, &list);
    cg_position_end(&position);
    return position.step.status == CG_WON && !list.count;
}

cg_solution cg_case_solve(const cg_case *instance, cg_rules rules, bool with_answers) {
    cg_solution solution = {.kind = CG_UNKNOWN};
    if (!instance->game->solve)
        return solution;
    cg_position position = cg_position_start(instance, rules);
    if (position.step.status == CG_CONTINUE)
        solution = position.game->solve(position.play, with_answers);
    cg_position_end(&position);
    return solution;
}
