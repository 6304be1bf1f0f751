/* Bots for fall2 and fall3 on cgrig's own solver: fall-bot STRATEGY. The first two are right, and
 * each of the others has one fault. */
#include "core/fall2/protocol.h"
#include "core/fall2/solve.h"
#include "gen/rng.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const cg_fall_move no_rotation = {.room = CG_FALL_WAIT};
static cg_fall_solution plan;

static bool is_winnable(cg_fall_position position) {
    cg_fall_solve(&position, 0, CG_FALL_BUDGET, &plan);
    return plan.outlook == CG_FALL_WINNABLE;
}

static cg_fall_move right(cg_fall_position position) {
    return is_winnable(position) ? plan.line.moves[0] : no_rotation;
}

/* It gives no position up, but does little more than it must, so new rocks often ambush it. */
static cg_fall_move careless(cg_fall_position position) {
    static cg_rng rng;
    int x = cg_below(&rng, position.grid.width), y = cg_below(&rng, position.grid.height);
    cg_fall_move any = {.room = (int16_t)cg_fall_room((cg_point){.x = x, .y = y})};
    cg_fall_position after = position;
    if (cg_fall_play(&after, any, &(cg_fall_events){0}) == CG_FALL_GOES_ON && is_winnable(after))
        return any;
    return right(position);
}

static cg_fall_move ignores_rocks(cg_fall_position position) {
    position.pieces = (cg_fall_pieces){.indy = position.pieces.indy};
    return right(position);
}

static bool is_entered_now(const cg_fall_position *position, int room) {
    bool entered = CG_SPOT_ROOM(cg_fall_next(&position->grid, position->pieces.indy)) == room;
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++)
        entered = entered ||
                  CG_SPOT_ROOM(cg_fall_next(&position->grid, position->pieces.rocks[rock])) == room;
    return entered;
}

static cg_fall_move late(cg_fall_position position) {
    cg_fall_move move = right(position);
    return is_entered_now(&position, move.room) ? move : no_rotation;
}

static cg_fall_move only_right(cg_fall_position position) {
    return (cg_fall_move){.room = right(position).room, .clockwise = true};
}

static int distance(cg_spot a, cg_spot b) {
    cg_point from = cg_fall_place(CG_SPOT_ROOM(a)), to = cg_fall_place(CG_SPOT_ROOM(b));
    return abs(from.x - to.x) + abs(from.y - to.y);
}

/* Whether the rock alone spoils the plan that there would be without it. */
static bool threatens(cg_fall_position position, cg_spot rock) {
    position.pieces = (cg_fall_pieces){.indy = position.pieces.indy};
    cg_fall_end end = is_winnable(position) ? CG_FALL_GOES_ON : CG_FALL_WALL;
    position.pieces.rocks[0] = rock;
    for (int turn = 0; end == CG_FALL_GOES_ON; turn++)
        end = cg_fall_play(&position, plan.line.moves[turn], &(cg_fall_events){0});
    return end != CG_FALL_WON;
}

static cg_fall_move nearest_first(cg_fall_position position) {
    cg_spot indy = position.pieces.indy, nearest = 0;
    for (int i = 0; i < CG_FALL_ROCKS; i++) {
        cg_spot rock = position.pieces.rocks[i];
        if (rock && threatens(position, rock) &&
            (!nearest || distance(rock, indy) < distance(nearest, indy)))
            nearest = rock;
    }
    cg_fall_position simpler = position;
    simpler.pieces = (cg_fall_pieces){.indy = indy, .rocks = {nearest}};
    cg_fall_move move = nearest ? right(simpler) : no_rotation;
    return move.room != CG_FALL_WAIT && !cg_fall_refusal(&position, move.room) ? move
                                                                               : right(position);
}

static cg_fall_move route_first(cg_fall_position position) {
    cg_fall_move move = ignores_rocks(position);
    return move.room != CG_FALL_WAIT && !cg_fall_refusal(&position, move.room) ? move
                                                                               : right(position);
}

static cg_fall_move no_half_turns(cg_fall_position position) {
    static cg_fall_move last;
    cg_fall_move move = right(position);
    if (move.room == last.room && move.clockwise == last.clockwise)
        return no_rotation;
    return last = move;
}

static cg_fall_move ignores_locks(cg_fall_position position) {
    memset(position.grid.locked, 0, sizeof position.grid.locked);
    return right(position);
}

/* It never questions a room that leads on, even into a dead end. */
static cg_fall_move trusts_open_rooms(cg_fall_position position) {
    cg_fall_grid *grid = &position.grid;
    for (cg_spot spot = position.pieces.indy; cg_fall_next(grid, cg_fall_next(grid, spot));
         spot = cg_fall_next(grid, spot))
        grid->locked[CG_SPOT_ROOM(spot)] = true;
    return right(position);
}

static cg_fall_move plans_once(cg_fall_position position) {
    if (position.turn == 1)
        is_winnable(position);
    return position.turn <= plan.line.turns ? plan.line.moves[position.turn - 1] : no_rotation;
}

static cg_fall_move no_collisions(cg_fall_position position) {
    position.reading = CG_ROCKS_MEET;
    return right(position);
}

static const struct {
    const char *name;
    cg_fall_move (*move)(cg_fall_position position);
} strategies[] = {{"right", right},
                  {"careless", careless},
                  {"ignores-rocks", ignores_rocks},
                  {"late", late},
                  {"only-right", only_right},
                  {"nearest-first", nearest_first},
                  {"route-first", route_first},
                  {"no-half-turns", no_half_turns},
                  {"ignores-locks", ignores_locks},
                  {"trusts-open-rooms", trusts_open_rooms},
                  {"plans-once", plans_once},
                  {"no-collisions", no_collisions}};

static cg_line next_line(void) {
    static char text[256];
    if (!fgets(text, sizeof text, stdin))
        exit(0);
    return cg_line_of(text, strcspn(text, "\n"), 1);
}

static void read_pieces(cg_fall_position *position) {
    cg_error error;
    cg_line line = next_line();
    int count = 0;
    position->pieces = (cg_fall_pieces){0};
    cg_fall_read_spot(&line, &position->grid, &position->pieces.indy, &error);
    cg_fall_parse_rock_count(next_line(), &count, &error);
    for (int rock = 0; rock < count; rock++) {
        line = next_line();
        cg_fall_read_spot(&line, &position->grid, &position->pieces.rocks[rock], &error);
    }
}

int main(int argc, char **argv) {
    size_t chosen = 0, count = sizeof strategies / sizeof *strategies;
    while (argc == 2 && chosen < count && strcmp(argv[1], strategies[chosen].name) != 0)
        chosen++;
    if (chosen == count)
        return 2;
    cg_fall_position position = {.turn = 1};
    for (int index = 0; !position.grid.exit; index++)
        cg_fall_parse_setup(next_line(), index, &position.grid, &(cg_error){0});
    for (;;) {
        read_pieces(&position);
        cg_fall_move move = strategies[chosen].move(position);
        puts(cg_fall_answer_line(move).text);
        fflush(stdout);
        cg_fall_play(&position, move, &(cg_fall_events){0});
    }
}
