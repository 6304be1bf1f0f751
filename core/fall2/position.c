#include "core/fall2/position.h"

#include <stddef.h>

int cg_fall_period(int type) {
    return type < 2 ? 1 : type < 6 ? 2 : 4;
}

uint8_t cg_fall_rotated(int type, int quarters) {
    /* The types of one room have consecutive numbers, in clockwise order, from 2, 4, 6 or 10. */
    int period = cg_fall_period(type), place = (type + 2) & (period - 1);
    return (uint8_t)(type - place + ((place + quarters) & (period - 1)));
}

cg_spot cg_fall_onward(cg_spot spot, int type) {
    int room = CG_SPOT_ROOM(spot);
    switch (cg_tunnel_exit_side[type][CG_SPOT_FROM(spot)]) {
    case CG_GO_DOWN:
        return CG_SPOT(room + CG_FALL_STRIDE, CG_FROM_TOP);
    case CG_GO_RIGHT:
        return CG_SPOT(room + 1, CG_FROM_LEFT);
    case CG_GO_LEFT:
        return CG_SPOT(room - 1, CG_FROM_RIGHT);
    default:
        return 0;
    }
}

unsigned cg_fall_entry_event(int type, cg_entrance from) {
    /* These rooms have an opening on that side, from which no way leads on. */
    static const uint8_t events[CG_ROOM_TYPES][CG_ENTRANCES] = {
        [4][CG_FROM_LEFT] = CG_ROCK_IN_DEAD_END,
        [5][CG_FROM_RIGHT] = CG_ROCK_IN_DEAD_END,
        [6][CG_FROM_TOP] = CG_ROCK_IN_DEAD_END,
        [10][CG_FROM_LEFT] = CG_ROCK_AT_CORNER,
        [11][CG_FROM_RIGHT] = CG_ROCK_AT_CORNER};
    return events[type][from];
}

bool cg_fall_is_inside(const cg_fall_grid *grid, cg_point at) {
    return at.x >= 0 && at.x < grid->width && at.y >= 0 && at.y < grid->height;
}

bool cg_fall_is_movable(const cg_fall_grid *grid, int room) {
    return grid->types[room] >= 2 && !grid->locked[room] && room != grid->exit;
}

unsigned cg_fall_rocks_in(const cg_fall_pieces *pieces, int room) {
    unsigned found = 0;
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++)
        found |= (unsigned)(CG_SPOT_ROOM(pieces->rocks[rock]) == room) << rock;
    return found;
}

const char *cg_fall_refusal(const cg_fall_position *position, int room) {
    if (room == CG_OFF_GRID)
        return "is off the grid";
    if (position->grid.locked[room])
        return "is locked";
    if (room == position->grid.exit)
        return "is the exit";
    if (room == CG_SPOT_ROOM(position->pieces.indy))
        return "has Indy in it";
    return cg_fall_rocks_in(&position->pieces, room) ? "has a rock in it" : NULL;
}

void cg_fall_add_rocks(const cg_fall_arrival *arrivals, int turn, unsigned rocks,
                       cg_fall_pieces *pieces) {
    for (; rocks; rocks &= rocks - 1) {
        int rock = __builtin_ctz(rocks);
        if (arrivals[rock].turn == turn)
            pieces->rocks[rock] = arrivals[rock].spot;
    }
}

/* One turn's moves. */
typedef struct rolling {
    const cg_fall_pieces *before;
    cg_fall_pieces *after;
    unsigned reading;
    int rocks[CG_FALL_ROCKS], count; /* the indices of those that were on the grid */
    cg_fall_events events;
} rolling;

static void note_event(cg_fall_events *events, unsigned kind, unsigned rocks) {
    events->kinds |= kind;
    *(kind == CG_ROCKS_MEET ? &events->met : &events->others) |= rocks;
}

static void roll_rock(rolling *r, const cg_fall_grid *grid, int rock) {
    cg_spot spot = r->before->rocks[rock];
    r->after->rocks[rock] = 0;
    if (r->count > 1 && cg_fall_rocks_in(r->before, CG_SPOT_ROOM(spot)) != 1U << rock) {
        note_event(&r->events, CG_ROCKS_MEET, 1U << rock);
        if (!(r->reading & CG_ROCKS_MEET))
            return;
    }
    spot = cg_fall_next(grid, spot);
    unsigned event = cg_fall_entry_event(grid->types[CG_SPOT_ROOM(spot)], CG_SPOT_FROM(spot));
    if (event)
        note_event(&r->events, event, 1U << rock);
    if (cg_fall_next(grid, spot) || (event & (CG_ROCK_IN_DEAD_END ^ r->reading)))
        r->after->rocks[rock] = spot;
}

static bool are_swapped(cg_spot a_before, cg_spot a_after, cg_spot b_before, cg_spot b_after) {
    return CG_SPOT_ROOM(a_before) == CG_SPOT_ROOM(b_after) &&
           CG_SPOT_ROOM(b_before) == CG_SPOT_ROOM(a_after);
}

static void find_swapped_rocks(rolling *r) {
    const cg_spot *before = r->before->rocks;
    cg_spot *after = r->after->rocks;
    unsigned swapped = 0;
    for (int i = 1; i < r->count; i++) {
        for (int a = r->rocks[i], j = 0; j < i; j++) {
            int b = r->rocks[j];
            if (are_swapped(before[a], after[a], before[b], after[b]))
                swapped |= 1U << a | 1U << b;
        }
    }
    if (swapped)
        note_event(&r->events, CG_ROCKS_SWAP, swapped);
    for (; swapped && r->reading & CG_ROCKS_SWAP; swapped &= swapped - 1)
        after[__builtin_ctz(swapped)] = 0;
}

static void find_brushes_with_indy(rolling *r, bool won) {
    for (int i = 0; i < r->count; i++) {
        int rock = r->rocks[i];
        cg_spot after = r->after->rocks[rock];
        if (are_swapped(r->before->rocks[rock], after, r->before->indy, r->after->indy))
            note_event(&r->events, CG_INDY_SWAPS, 1U << rock);
        if (won && CG_SPOT_ROOM(after) == CG_SPOT_ROOM(r->after->indy))
            note_event(&r->events, CG_SHARED_EXIT, 1U << rock);
    }
}

cg_fall_end cg_fall_roll(const cg_fall_grid *grid, unsigned reading, cg_fall_pieces *pieces,
                         cg_fall_events *events) {
    cg_spot next = cg_fall_next(grid, pieces->indy);
    if (!cg_fall_next(grid, next))
        return CG_FALL_WALL;
    bool won = CG_SPOT_ROOM(next) == grid->exit;
    cg_fall_pieces before = *pieces;
    rolling r = {.before = &before, .after = pieces, .reading = reading};
    pieces->indy = next;
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++) {
        if (before.rocks[rock])
            r.rocks[r.count++] = rock;
    }
    for (int i = 0; i < r.count; i++)
        roll_rock(&r, grid, r.rocks[i]);
    find_swapped_rocks(&r);
    /* What the rocks do among themselves comes after his win. */
    if (won)
        r.events = (cg_fall_events){0};
    find_brushes_with_indy(&r, won);
    events->kinds |= r.events.kinds;
    events->met |= r.events.met;
    events->others |= r.events.others;
    if (r.events.kinds & reading & (CG_INDY_SWAPS | CG_SHARED_EXIT))
        return CG_FALL_CRUSHED;
    return won ? CG_FALL_WON : CG_FALL_GOES_ON;
}

cg_fall_end cg_fall_play(cg_fall_position *position, cg_fall_move move, cg_fall_events *events) {
    if (cg_fall_rocks_in(&position->pieces, CG_SPOT_ROOM(position->pieces.indy)))
        return CG_FALL_CRUSHED;
    if (move.room != CG_FALL_WAIT) {
        if (cg_fall_refusal(position, move.room))
            return CG_FALL_ILLEGAL;
        uint8_t *type = &position->grid.types[move.room];
        *type = cg_fall_rotated(*type, move.clockwise ? 1 : 3);
    }
    cg_fall_end end = cg_fall_roll(&position->grid, position->reading, &position->pieces, events);
    if (end == CG_FALL_GOES_ON)
        cg_fall_add_rocks(position->arrivals, ++position->turn, (1U << CG_FALL_ROCKS) - 1,
                          &position->pieces);
    return end;
}
