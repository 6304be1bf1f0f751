#include "core/chase/game.h"

#include "core/alloc.h"
#include "core/chase/bot.h"
#include "core/chase/case.h"
#include "core/chase/plain.h"
#include "core/chase/protocol.h"
#include "core/chase/solve.h"

#include <stdio.h>
#include <string.h>

enum { K_GROUPS = 4, PLAYER_ON_BORDER = K_GROUPS, SUS_ON_BORDER };
enum { WALL, OFF_BOARD, BAD_OUTPUT, TURN_LIMIT };
enum { FLOOR_TILE, WALL_TILE, TILES };
enum { PLAYER, SUS, ILLEGAL_MOVE, PIECES };

static const char *const feature_names[] = {
    "K = 1", "K = 2", "K = 3", "K = 4 to 99", "player on the border", "sus man on the border",
    NULL};
static const char *const verdicts[] = {[WALL] = "wall",
                                       [OFF_BOARD] = "off-board",
                                       [BAD_OUTPUT] = CG_BAD_OUTPUT,
                                       [TURN_LIMIT] = CG_TURN_LIMIT,
                                       NULL};
static const cg_tile tiles[TILES] = {
    [FLOOR_TILE] = {.solid = false}, [WALL_TILE] = {.solid = true}};
static const cg_piece_kind piece_kinds[PIECES] = {
    [PLAYER] = {.name = "the player", .mark = '@'},
    [SUS] = {.name = "the sus man", .mark = 'E'},
    [ILLEGAL_MOVE] = {.name = "the illegal move", .mark = 'X', .role = CG_WRONG_PLACE}};

typedef struct chase_play {
    const cg_maze *start;
    cg_maze maze;
    cg_rules rules;
    int turns;
    bool moved_illegally;
    /* Steps and frames borrow from these. */
    cg_short_line input, caption;
    char cause[120], expected[48];
    uint8_t cells[CG_MAZE_SIDE * CG_MAZE_SIDE];
    cg_piece pieces[PIECES];
} chase_play;

cg_maze *cg_chase_maze_in(cg_play *play) {
    return &((chase_play *)play)->maze;
}

static bool recognises(cg_line first) {
    return *first.at >= '0' && *first.at <= '9' && cg_count_words(first) == 1;
}

static bool resembles(cg_line line) {
    size_t size = (size_t)(line.end - line.at), marks = 0;
    for (const char *at = line.at; at < line.end; at++)
        marks += strchr("*-#.", *at) != NULL;
    return recognises(line) || (size <= 2 * (size_t)CG_MAZE_SIDE && 2 * marks > size);
}

static bool on_border(int cell) {
    cg_point at = cg_maze_place(cell);
    return at.x % (CG_MAZE_SIDE - 1) == 0 || at.y % (CG_MAZE_SIDE - 1) == 0;
}

static cg_facts facts(const cg_case *instance) {
    const cg_maze *maze = cg_maze_of(instance);
    int group = (maze->k < K_GROUPS ? maze->k : K_GROUPS) - 1;
    return (cg_facts){
        .features = 1U << group | (unsigned)on_border(maze->player) << PLAYER_ON_BORDER |
                    (unsigned)on_border(maze->sus) << SUS_ON_BORDER,
        .group = feature_names[group],
        .unusual = cg_side_by_side(maze->player, maze->sus) ? "the two start side by side" : NULL,
    };
}

static void set_input(chase_play *chase, cg_step *step) {
    chase->input = cg_with_line_end(cg_chase_turn_line(chase->maze.sus));
    step->input = chase->input.text;
    step->answer_lines = 1;
}

static cg_play *start(const cg_case *instance, cg_rules rules, cg_step *step) {
    chase_play *chase = cg_alloc(sizeof *chase);
    *chase =
        (chase_play){.start = cg_maze_of(instance), .maze = *cg_maze_of(instance), .rules = rules};
    set_input(chase, step);
    return (cg_play *)chase;
}

static void lose(const chase_play *chase, int verdict, const char *expected, cg_step *step) {
    step->status = CG_LOST;
    step->verdict = verdicts[verdict];
    step->cause = chase->cause;
    step->expected = expected;
}

static void lose_by_move(chase_play *chase, int move, cg_step *step) {
    const cg_maze *maze = &chase->maze;
    int cell = maze->player + cg_chase_step[move];
    bool off = cell < 0 || cell >= CG_MAZE_CELLS || cell % CG_MAZE_STRIDE == CG_MAZE_SIDE;
    cg_point from = cg_maze_place(maze->player);
    /* The sides are listed in the order of the moves. */
    chase->pieces[ILLEGAL_MOVE] = (cg_piece){.kind = ILLEGAL_MOVE,
                                             .at = off ? from : cg_maze_place(cell),
                                             .side = off ? (cg_side)(CG_TOP + move) : CG_MIDDLE};
    chase->moved_illegally = true;
    snprintf(chase->cause, sizeof chase->cause, "%c from row %d, column %d %s",
             CG_CHASE_LETTERS[move], from.y, from.x, off ? "leaves the board" : "runs into a wall");
    char open[2 * CG_CHASE_MOVES + 1] = "";
    for (int other = 0, length = 0; other < CG_CHASE_MOVES; other++) {
        if (cg_is_floor(maze, maze->player + cg_chase_step[other])) {
            open[length++] = ' ';
            open[length++] = CG_CHASE_LETTERS[other];
        }
    }
    snprintf(chase->expected, sizeof chase->expected, "a move onto floor:%s",
             open[0] ? open : " none is");
    lose(chase, off ? OFF_BOARD : WALL, chase->expected, step);
    /* After a move he can always step back, so this is the first turn. */
    if (!open[0])
        step->excuse = "this case cannot be won: no first move is legal";
}

static void play_move(chase_play *chase, int move, cg_step *step) {
    cg_maze *maze = &chase->maze;
    if (!cg_is_floor(maze, maze->player + cg_chase_step[move])) {
        lose_by_move(chase, move, step);
        return;
    }
    maze->player += cg_chase_step[move];
    if (cg_side_by_side(maze->player, maze->sus)) {
        step->status = CG_WON;
        return;
    }
    if (cg_chase_flees_on(chase->turns, maze->k, chase->rules))
        maze->sus = cg_chase_flee(maze);
    if (chase->turns < CG_CHASE_MAX_TURNS)
        return;
    snprintf(chase->cause, sizeof chase->cause, "the sus man is still free after turn %d",
             CG_CHASE_MAX_TURNS);
    lose(chase, TURN_LIMIT, "a catch", step);
    if (!cg_chase_solve(chase->start, chase->rules, 0, NULL))
        step->excuse = "this case cannot be won";
}

static void answer(cg_play *play, const char *text, size_t size, cg_step *step) {
    chase_play *chase = (chase_play *)play;
    int move;
    cg_error error;
    chase->turns++;
    if (cg_chase_parse_answer(text, size, chase->rules, &move, &error)) {
        play_move(chase, move, step);
    } else {
        snprintf(chase->cause, sizeof chase->cause, "%.100s", error.message);
        lose(chase, BAD_OUTPUT, "U, D, L or R", step);
    }
    set_input(chase, step);
}

static void end(cg_play *play) {
    free(play);
}

static void draw(cg_play *play, cg_frame *frame) {
    chase_play *chase = (chase_play *)play;
    const cg_maze *maze = &chase->maze;
    /* The walls and K never change, so only the first call works them out. */
    if (!chase->caption.text[0]) {
        snprintf(chase->caption.text, sizeof chase->caption.text, "K = %d", maze->k);
        for (int i = 0; i < CG_MAZE_SIDE * CG_MAZE_SIDE; i++)
            chase->cells[i] = cg_is_floor(maze, i + i / CG_MAZE_SIDE) ? FLOOR_TILE : WALL_TILE;
    }
    chase->pieces[PLAYER] = (cg_piece){.kind = PLAYER, .at = cg_maze_place(maze->player)};
    chase->pieces[SUS] = (cg_piece){.kind = SUS, .at = cg_maze_place(maze->sus)};
    *frame = (cg_frame){.width = CG_MAZE_SIDE,
                        .height = CG_MAZE_SIDE,
                        .cells = chase->cells,
                        .pieces = chase->pieces,
                        .piece_count = chase->moved_illegally ? PIECES : ILLEGAL_MOVE,
                        .text = chase->caption.text};
}

/* `moves` is NULL if no answers are wanted. */
static cg_solution solution_of(const uint8_t *moves, int turns) {
    if (!turns)
        return (cg_solution){.kind = CG_UNWINNABLE};
    cg_solution solution = cg_solution_new(CG_FASTEST, turns, moves ? sizeof "U" : 0);
    for (int turn = 0; moves && turn < turns; turn++)
        memcpy(solution.answers[turn], cg_chase_answer_line(moves[turn]).text, sizeof "U");
    return solution;
}

static cg_solution solve(const cg_play *play, bool with_answers) {
    const chase_play *chase = (const chase_play *)play;
    uint8_t buffer[CG_CHASE_MAX_TURNS], *moves = with_answers ? buffer : NULL;
    const cg_maze *maze = &chase->maze;
    cg_solution solution =
        solution_of(moves, cg_chase_solve(maze, chase->rules, chase->turns, moves));
    /* A player who moves more often than the sus man always gains on him. */
    if (!solution.turns && maze->k > 1)
        solution.too_late = cg_chase_distance(maze, maze->player, maze->sus) >= 0;
    else if (!solution.turns && chase->turns)
        solution.too_late = cg_chase_solve(maze, chase->rules, 0, NULL) > 0;
    return solution;
}

static cg_solution solve_plain(const cg_play *play, bool with_answers) {
    const chase_play *chase = (const chase_play *)play;
    uint8_t buffer[CG_CHASE_MAX_TURNS], *moves = with_answers ? buffer : NULL;
    cg_plain_maze plain = cg_plain_maze_of(&chase->maze);
    return solution_of(moves, cg_chase_solve_plain(&plain, chase->rules, chase->turns, moves));
}

const cg_game cg_chase_game = {
    .name = "chase",
    .first_turn_ms = 1000,
    .later_turn_ms = 50,
    .rule_sets = cg_statement_or_referee,
    .verdicts = verdicts,
    .rules_differ = true,
    .has_choices = true,
    .parse = cg_chase_parse,
    .print = cg_chase_print,
    .start = start,
    .answer = answer,
    .end = end,
    .recognises = recognises,
    .resembles = resembles,
    .facts = facts,
    .features = feature_names,
    .feature_kind = "kinds of start",
    .draw = draw,
    .legend = {.tiles = tiles,
               .tile_count = TILES,
               .piece_kinds = piece_kinds,
               .piece_kind_count = PIECES},
    .solve = solve,
    .solve_plain = solve_plain,
    .bot = &cg_chase_bot,
};
