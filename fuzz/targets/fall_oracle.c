#include "fuzz/targets/fall_oracle.h"

#include "core/fall2/protocol.h"
#include "gen/tunnel/dig.h"

#include <glib.h>

enum { WIDEST = 4, HIGHEST = 5, MOST_ROCKS = 4, MOST_POSITIONS = 3000 };

int choose(choices *from, int count) {
    if (!from->left)
        return 0;
    from->left--;
    return *from->bytes++ % count;
}

static int choose_room(choices *from, const cg_fall_grid *grid) {
    int x = choose(from, grid->width);
    return cg_fall_room((cg_point){.x = x, .y = choose(from, grid->height)});
}

static void choose_route(choices *from, cg_fall *fall) {
    cg_fall_grid *grid = &fall->grid;
    cg_indy indy = {.at.x = choose(from, grid->width)};
    fall->start = CG_SPOT(cg_fall_room(indy.at), indy.from);
    for (cg_way way; indy.at.y < grid->height; indy = cg_indy_go(indy, way)) {
        way = (cg_way)(CG_GO_DOWN + choose(from, 3));
        if ((way == CG_GO_RIGHT && (indy.from == CG_FROM_RIGHT || indy.at.x == grid->width - 1)) ||
            (way == CG_GO_LEFT && (indy.from == CG_FROM_LEFT || indy.at.x == 0)))
            way = CG_GO_DOWN;
        int room = cg_fall_room(indy.at), pick = choose(from, 256);
        int type = cg_room_for(indy.from, way, &(cg_rng){.state = (uint64_t)pick});
        bool whole = grid->locked[room] || room == CG_SPOT_ROOM(fall->start) ||
                     (way == CG_GO_DOWN && indy.at.y == grid->height - 1);
        grid->types[room] = cg_fall_rotated(type, whole || pick & 4 ? 0 : pick & 3);
        grid->exit = room;
    }
}

void choose_small_fall(choices *from, cg_fall *fall) {
    cg_fall_clear(fall, choose(from, 2) ? &cg_fall3_game : &cg_fall2_game);
    cg_fall_grid *grid = &fall->grid;
    grid->width = WIDEST - choose(from, WIDEST);
    grid->height = HIGHEST - choose(from, HIGHEST - 1);
    for (cg_point at = {0}; at.y < grid->height; at.y++) {
        for (at.x = 0; at.x < grid->width; at.x++) {
            int pick = choose(from, 256), type = pick % CG_ROOM_TYPES;
            grid->types[cg_fall_room(at)] = (uint8_t)type;
            grid->locked[cg_fall_room(at)] = type && pick / CG_ROOM_TYPES % 3;
        }
    }
    choose_route(from, fall);
    fall->rock_count = choose(from, MOST_ROCKS + 1);
    for (int rock = 0; rock < fall->rock_count; rock++) {
        int room = choose_room(from, grid), side = choose(from, CG_ENTRANCES);
        for (int i = 0; i < 2 && !cg_fall_next(grid, CG_SPOT(room, side)); i++)
            side = (side + 1) % CG_ENTRANCES;
        fall->arrivals[rock] = (cg_fall_arrival){.spot = CG_SPOT(room, side),
                                                 .turn = (uint16_t)(1 + choose(from, 8) / 2)};
    }
}

static void append_piece(GString *text, cg_plain_piece piece) {
    g_string_append_printf(text, "%d %d %s\n", piece.x, piece.y,
                           piece.side == 'T'   ? "TOP"
                           : piece.side == 'L' ? "LEFT"
                                               : "RIGHT");
}

static void require_same_input(const cg_position *position, const cg_plain_fall *plain) {
    g_autoptr(GString) input = g_string_new("");
    g_autoptr(GString) rocks = g_string_new("");
    int count = 0;
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++) {
        if (plain->rocks[rock].side) {
            append_piece(rocks, plain->rocks[rock]);
            count++;
        }
    }
    append_piece(input, plain->indy);
    g_string_append_printf(input, "%d\n%s", count, rocks->str);
    REQUIRE(position->step.status == CG_CONTINUE && strcmp(position->step.input, input->str) == 0);
}

void require_same_turn(cg_position *position, cg_plain_fall *plain, const char *answer) {
    static const char *const verdicts[] = {[CG_FALL_WON] = CG_WIN,
                                           [CG_FALL_WALL] = "wall",
                                           [CG_FALL_CRUSHED] = "crushed",
                                           [CG_FALL_ILLEGAL] = "illegal-move"};
    char *rest;
    cg_point room = {.x = (int)strtol(answer, &rest, 10)};
    room.y = (int)strtol(rest, &rest, 10);
    require_same_input(position, plain);
    cg_fall_end end = cg_plain_fall_play(plain, room, *(rest == answer ? "" : rest + 1));
    cg_position_answer(position, answer, strlen(answer));
    if (end == CG_FALL_GOES_ON)
        require_same_input(position, plain);
    else
        REQUIRE(g_strcmp0(position->step.verdict, verdicts[end]) == 0);
}

static cg_fall_end play_plainly(cg_plain_fall *plain, cg_fall_move move) {
    const char *directions = move.room == CG_FALL_WAIT ? "\0" : "LR";
    return cg_plain_fall_play(plain, cg_fall_place(move.room), directions[move.clockwise]);
}

static void require_line_wins(cg_plain_fall plain, const cg_fall_line *line) {
    for (int turn = 0; turn < line->turns; turn++)
        REQUIRE(play_plainly(&plain, line->moves[turn]) ==
                (turn + 1 < line->turns ? CG_FALL_GOES_ON : CG_FALL_WON));
}

/* Brute force, as if no rock were still to come, and without those that came after `turn`. */
static cg_fall_outlook against_rocks_until(cg_plain_fall plain, int turn) {
    cg_fall fall = *plain.fall;
    for (int rock = 0; rock < fall.rock_count; rock++) {
        if (fall.arrivals[rock].turn > turn) {
            fall.arrivals[rock].turn = 0;
            plain.rocks[rock].side = 0;
        }
    }
    plain.fall = &fall;
    return cg_plain_fall_solve(&plain, MOST_POSITIONS);
}

/* The blame so far, straight from the definition: what last turned a winnable position into a lost
 * one. */
typedef struct verdict_so_far {
    cg_fall_blame blame;
    bool winnable, unknown;
} verdict_so_far;

static void observe(verdict_so_far *v, cg_fall_outlook outlook, cg_fall_cause cause, int turn) {
    v->unknown = v->unknown || outlook == CG_FALL_UNKNOWN;
    if (v->winnable && outlook == CG_FALL_LOST)
        v->blame = (cg_fall_blame){.cause = cause, .turn = turn};
    v->winnable = outlook == CG_FALL_WINNABLE;
}

static void observe_new_rocks(verdict_so_far *v, const cg_plain_fall *plain) {
    cg_fall_outlook outlook = against_rocks_until(*plain, MAX(plain->turn - 1, 1));
    bool new_rock = false;
    for (int rock = 0; rock < plain->fall->rock_count; rock++)
        new_rock = new_rock || plain->fall->arrivals[rock].turn == plain->turn;
    observe(v, outlook, CG_FALL_OWN, plain->turn - 1);
    if (new_rock)
        observe(v, against_rocks_until(*plain, plain->turn), CG_FALL_AMBUSH, plain->turn);
}

static cg_fall_move choose_move(choices *from, const cg_fall_grid *grid, const cg_fall_line *line) {
    int kind = choose(from, 8);
    if (kind < 4 && line->turns)
        return line->moves[0];
    if (kind < 6)
        return (cg_fall_move){.room = CG_FALL_WAIT};
    return (cg_fall_move){.room = (int16_t)choose_room(from, grid), .clockwise = kind == 7};
}

static cg_fall_outlook require_same_outlook(const cg_fall_position *position,
                                            const cg_plain_fall *plain,
                                            cg_fall_solution *solution) {
    cg_fall_outlook outlook = cg_plain_fall_solve(plain, MOST_POSITIONS);
    cg_fall_solve(position, 0, CG_FALL_BUDGET, solution);
    REQUIRE(outlook == CG_FALL_UNKNOWN || outlook == solution->outlook);
    REQUIRE((solution->outlook == CG_FALL_WINNABLE) == (solution->line.turns > 0));
    require_line_wins(*plain, &solution->line);
    return outlook;
}

fall_check require_sound_solving(const cg_fall *fall, choices *from) {
    cg_fall_position position = cg_fall_opening(fall);
    cg_plain_fall plain = cg_plain_fall_start(fall);
    cg_fall_history history = {.fall = fall};
    verdict_so_far expected = {.blame.cause = CG_FALL_HOPELESS};
    fall_check check = {0};
    cg_fall_end end = CG_FALL_GOES_ON;
    while (end == CG_FALL_GOES_ON) {
        cg_fall_solution solution;
        cg_fall_outlook outlook = require_same_outlook(&position, &plain, &solution);
        check.opening = history.turns ? check.opening : outlook;
        check.positions += outlook != CG_FALL_UNKNOWN;
        observe_new_rocks(&expected, &plain);
        cg_fall_move move = history.moves[history.turns++] =
            choose_move(from, &fall->grid, &solution.line);
        end = cg_fall_play(&position, move, &(cg_fall_events){0});
        REQUIRE(play_plainly(&plain, move) == end);
    }
    check.blamed = end != CG_FALL_WON && !expected.unknown;
    if (!check.blamed)
        return check;
    observe(&expected, CG_FALL_LOST, CG_FALL_OWN, history.turns);
    cg_fall_blame found = cg_fall_find_blame(&history, CG_FALL_BUDGET);
    check.cause = found.cause;
    REQUIRE((found.cause == CG_FALL_UNSETTLED ? CG_FALL_OWN : found.cause) == expected.blame.cause);
    REQUIRE(found.turn == expected.blame.turn);
    return check;
}
