#include "core/fall2/referee.h"

#include "core/alloc.h"
#include "core/fall2/blame.h"
#include "core/fall2/protocol.h"
#include "core/tunnel/protocol.h"

#include <stdio.h>
#include <string.h>

enum { WALL, CRUSHED, ILLEGAL_MOVE, BAD_OUTPUT };

const char *const cg_fall_verdicts[] = {[WALL] = "wall",
                                        [CRUSHED] = "crushed",
                                        [ILLEGAL_MOVE] = "illegal-move",
                                        [BAD_OUTPUT] = CG_BAD_OUTPUT,
                                        NULL};

/* In the order of the events' bits. */
static const char *const event_names[] = {"Indy and a rock swap rooms",
                                          "two rocks swap rooms",
                                          "a rock enters 4 from LEFT, 5 from RIGHT or 6 from TOP",
                                          "a rock enters 10 from LEFT or 11 from RIGHT",
                                          "rocks meet in episode 2",
                                          "Indy and a rock enter the exit together"};

typedef struct fall_play {
    cg_fall_position position;
    cg_fall_history history;
    cg_fall_end end;
    cg_fall_move rotated; /* on the last turn */
    int fatal_room;
    const char *unsettled;
    /* Steps, frames and blames borrow from these. */
    cg_fall_input input;
    cg_short_line better;
    char cause[120], excuse[160];
    cg_fall_picture picture;
} fall_play;

static void ask(fall_play *game, cg_step *step) {
    game->history.turns = game->position.turn;
    game->history.forfeit = true;
    cg_fall_print_input(&game->position.pieces, &game->input);
    step->input = game->input.text;
    step->answer_lines = 1;
}

cg_play *cg_fall_start(const cg_case *instance, cg_rules rules, cg_step *step) {
    (void)rules;
    fall_play *game = cg_alloc(sizeof *game);
    *game = (fall_play){.position = cg_fall_opening(cg_as_fall(instance)),
                        .history.fall = cg_as_fall(instance)};
    ask(game, step);
    return (cg_play *)game;
}

static void lose(fall_play *game, int verdict, const char *expected, cg_step *step) {
    step->status = CG_LOST;
    step->verdict = cg_fall_verdicts[verdict];
    step->cause = game->cause;
    step->expected = expected;
}

static void lose_at_wall(fall_play *game, cg_step *step) {
    const cg_fall_grid *grid = &game->position.grid;
    cg_spot here = game->position.pieces.indy, next = cg_fall_next(grid, here);
    bool leaves = next && !cg_fall_is_inside(grid, cg_fall_place(CG_SPOT_ROOM(next)));
    cg_spot spot = next && !leaves ? next : here;
    game->fatal_room = CG_SPOT_ROOM(spot);
    cg_point at = cg_fall_place(game->fatal_room);
    snprintf(game->cause, sizeof game->cause, "room %d %d (type %d), entered from %s, %s", at.x,
             at.y, grid->types[game->fatal_room], cg_entrance_names[CG_SPOT_FROM(spot)],
             leaves ? "leads off the grid" : "has no way on");
    lose(game, WALL, "an open route to the exit", step);
}

static void lose_to_rock(fall_play *game, cg_step *step) {
    game->fatal_room = CG_SPOT_ROOM(game->position.pieces.indy);
    cg_point at = cg_fall_place(game->fatal_room);
    snprintf(game->cause, sizeof game->cause, "a rock is in Indy's room, %d %d", at.x, at.y);
    lose(game, CRUSHED, "the rock stopped, or Indy sent another way", step);
}

static void lose_by_rotation(fall_play *game, cg_fall_answer answer, cg_step *step) {
    game->fatal_room = answer.move.room == CG_OFF_GRID ? 0 : answer.move.room;
    snprintf(game->cause, sizeof game->cause, "room %d %d %s", answer.named.x, answer.named.y,
             cg_fall_refusal(&game->position, answer.move.room));
    lose(game, ILLEGAL_MOVE, "WAIT, or a room that may be rotated", step);
}

static void lose_by_spelling(fall_play *game, cg_fall_spelling spelling, cg_step *step) {
    bool close = spelling == CG_FALL_MISSPELT;
    if (close)
        game->unsettled = "an answer has another spelling";
    snprintf(game->cause, sizeof game->cause, "%s",
             close ? "only upper case, with single spaces and nothing more, is known to be accepted"
                   : "that is neither a rotation nor WAIT");
    lose(game, BAD_OUTPUT, "WAIT, X Y LEFT or X Y RIGHT", step);
}

static void play_move(fall_play *game, cg_fall_answer answer, cg_step *step) {
    cg_fall_events events = {0};
    game->history.moves[game->position.turn - 1] = answer.move;
    game->history.forfeit = false;
    game->end = cg_fall_play(&game->position, answer.move, &events);
    unsigned unsettled = events.kinds & game->position.unsettled;
    if (unsettled && !game->unsettled)
        game->unsettled = event_names[__builtin_ctz(unsettled)];
    if (game->end != CG_FALL_CRUSHED && game->end != CG_FALL_ILLEGAL)
        game->rotated = answer.move;
    switch (game->end) {
    case CG_FALL_GOES_ON:
        ask(game, step);
        break;
    case CG_FALL_WON:
        step->status = CG_WON;
        break;
    case CG_FALL_WALL:
        lose_at_wall(game, step);
        break;
    case CG_FALL_CRUSHED:
        lose_to_rock(game, step);
        break;
    case CG_FALL_ILLEGAL:
        lose_by_rotation(game, answer, step);
        break;
    }
}

void cg_fall_take_answer(cg_play *play, const char *text, size_t size, cg_step *step) {
    fall_play *game = (fall_play *)play;
    const cg_fall_pieces *pieces = &game->position.pieces;
    cg_fall_answer answer = cg_fall_parse_answer(text, size, &game->position.grid);
    game->rotated = (cg_fall_move){.room = CG_FALL_WAIT};
    if (answer.spelling == CG_FALL_ANSWER || cg_fall_rocks_in(pieces, CG_SPOT_ROOM(pieces->indy)))
        play_move(game, answer, step);
    else
        lose_by_spelling(game, answer.spelling, step);
    step->unsettled = game->unsettled;
}

void cg_fall_end_play(cg_play *play) {
    free(play);
}

void cg_fall_draw_play(cg_play *play, cg_frame *frame) {
    fall_play *game = (fall_play *)play;
    cg_fall_draw(&game->position, game->rotated, game->fatal_room, &game->picture, frame);
}

static cg_solution win_by(const cg_fall_line *line, bool with_answers) {
    cg_solution solution =
        cg_solution_new(CG_A_WIN, line->turns, with_answers ? sizeof(cg_short_line) : 0);
    for (int turn = 0; with_answers && turn < line->turns; turn++)
        memcpy(solution.answers[turn], cg_fall_answer_line(line->moves[turn]).text,
               sizeof(cg_short_line));
    return solution;
}

/* Our bot's line comes first, as it needs no knowledge of later rocks and no unsettled rule. */
cg_solution cg_fall_solve_play(const cg_play *play, bool with_answers) {
    const cg_fall_position *position = &((const fall_play *)play)->position;
    cg_fall_proof proof;
    if (cg_fall_prove(position, &proof))
        return win_by(&proof.line, with_answers);
    cg_fall_solution exact;
    cg_fall_solve(position, 0, CG_FALL_BUDGET, &exact);
    if (exact.outlook == CG_FALL_WINNABLE)
        return win_by(&exact.line, with_answers);
    return (cg_solution){.kind = exact.outlook == CG_FALL_LOST ? CG_UNWINNABLE : CG_UNKNOWN};
}

static const char *excuse_for(fall_play *game, cg_fall_blame found) {
    cg_point rock = cg_fall_place(CG_SPOT_ROOM(found.rock));
    if (found.cause == CG_FALL_UNDECIDED)
        return "the solver cannot decide whether there was an ambush";
    if (found.cause == CG_FALL_HOPELESS)
        return "this case cannot be won against the rocks shown";
    if (found.cause == CG_FALL_UNSETTLED)
        snprintf(game->excuse, sizeof game->excuse,
                 "it rests on a rule that is not known for certain: %s",
                 event_names[__builtin_ctz(found.event)]);
    else
        snprintf(
            game->excuse, sizeof game->excuse,
            "an ambush: what appeared on turn %d, such as the rock in %d %d, left no way to win",
            found.turn, rock.x, rock.y);
    return game->excuse;
}

cg_blame cg_fall_blame_play(cg_play *play, const char *verdict) {
    fall_play *game = (fall_play *)play;
    bool unavoidable = strcmp(verdict, cg_fall_verdicts[WALL]) == 0 ||
                       strcmp(verdict, cg_fall_verdicts[CRUSHED]) == 0;
    /* Memory that is found to be too much after the end may have been taken on any turn. */
    if (game->end != CG_FALL_GOES_ON && strcmp(verdict, CG_MEMORY) == 0)
        return (cg_blame){0};
    cg_fall_blame found = cg_fall_find_blame(&game->history, CG_FALL_BUDGET);
    cg_blame blame = {0};
    if (found.cause == CG_FALL_OWN || found.cause == CG_FALL_UNSETTLED) {
        game->better = cg_fall_answer_line(found.better);
        blame = (cg_blame){.turn = found.turn, .better = game->better.text};
    }
    bool certain = found.cause == CG_FALL_AMBUSH || found.cause == CG_FALL_UNSETTLED;
    if (certain || (unavoidable && found.cause != CG_FALL_OWN)) {
        blame.excuse = excuse_for(game, found);
        blame.undecided = found.cause == CG_FALL_UNDECIDED;
    }
    return blame;
}
