#include "core/fall2/solve.h"

#include "core/fall2/routes.h"

#include <stdlib.h>

enum { EVERY_ROCK = (1 << CG_FALL_ROCKS) - 1 };

/* Plays a line that wins against the `known` rocks, now against all. Returns 0 if it still wins,
 * and otherwise some more rocks that the search must know. */
static unsigned rocks_that_spoil(cg_fall_position position, const cg_fall_line *line,
                                 unsigned forbidden, unsigned known) {
    unsigned met = 0, culprits = 0;
    for (int turn = 0; turn < line->turns; turn++) {
        cg_fall_events events = {0};
        cg_fall_end end = cg_fall_play(&position, line->moves[turn], &events);
        bool allowed = !(events.kinds & forbidden);
        met |= events.met;
        if (allowed && end == CG_FALL_WON)
            return 0;
        if (allowed && end == CG_FALL_GOES_ON)
            continue;
        int room =
            end == CG_FALL_ILLEGAL ? line->moves[turn].room : CG_SPOT_ROOM(position.pieces.indy);
        culprits = events.others | cg_fall_rocks_in(&position.pieces, room);
        break;
    }
    return culprits & ~known ? culprits : met & ~known ? met : EVERY_ROCK;
}

/* The `known` rocks, and those that could be of help by destroying one of them. */
static unsigned with_helpers(const cg_fall_position *position, unsigned forbidden, unsigned known) {
    if (known && position->reading & CG_ROCKS_SWAP)
        return EVERY_ROCK;
    if (!known || (forbidden | position->reading) & CG_ROCKS_MEET)
        return known;
    return cg_fall_may_meet(position, known);
}

/* Most rocks do no harm, and each would multiply the search. It starts with none, and takes one in
 * only when it spoils the win that was found, or might help where none was. */
void cg_fall_solve(const cg_fall_position *position, unsigned forbidden, long budget,
                   cg_fall_solution *solution) {
    cg_fall_search *search = cg_fall_search_new(position, forbidden);
    long left = budget;
    bool won = false;
    for (unsigned known = 0, more = 0;; known |= more) {
        won = cg_fall_search_run(search, known, &left, &solution->line);
        if (left < 0)
            break;
        more = won ? rocks_that_spoil(*position, &solution->line, forbidden, known)
                   : with_helpers(position, forbidden, known);
        if (!(more & ~known))
            break;
    }
    cg_fall_search_free(search);
    solution->outlook = won ? CG_FALL_WINNABLE : left < 0 ? CG_FALL_UNKNOWN : CG_FALL_LOST;
    solution->nodes = budget - left;
    if (!won)
        solution->line.turns = 0;
}
