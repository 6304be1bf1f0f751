/* A position of The Fall's episodes 2 and 3, and the rules that lead from it to the next. */
#ifndef CG_CORE_FALL2_POSITION_H
#define CG_CORE_FALL2_POSITION_H

#include "core/tunnel/rooms.h"

/* Rooms are numbered row by row, with a border of type 0 rooms, so that no move needs a check of
 * its bounds. Indy enters no room twice, which limits a game's turns. */
enum {
    CG_FALL_SIDE = 20,
    CG_FALL_ROCKS = 10,
    CG_FALL_TURNS = CG_FALL_SIDE * CG_FALL_SIDE,
    CG_FALL_STRIDE = CG_FALL_SIDE + 1,
    CG_FALL_ROOMS = (CG_FALL_SIDE + 2) * CG_FALL_STRIDE,
    CG_FALL_SPOTS = 4 * CG_FALL_ROOMS
};

static inline int cg_fall_room(cg_point at) {
    return (at.y + 1) * CG_FALL_STRIDE + at.x;
}

static inline cg_point cg_fall_place(int room) {
    return (cg_point){.x = room % CG_FALL_STRIDE, .y = room / CG_FALL_STRIDE - 1};
}

/* A room and the side from which it is entered. 0 stands for nowhere. */
typedef uint16_t cg_spot;

#define CG_SPOT(room, from) ((cg_spot)(4 * (room) + (int)(from)))
#define CG_SPOT_ROOM(spot) ((spot) >> 2)
#define CG_SPOT_FROM(spot) ((cg_entrance)((spot)&3))

typedef struct cg_fall_grid {
    int width, height;
    int exit; /* a room */
    uint8_t types[CG_FALL_ROOMS];
    bool locked[CG_FALL_ROOMS];
} cg_fall_grid;

/* A rock keeps its index throughout a game. Sets of rocks are bit masks of these indices. */
typedef struct cg_fall_pieces {
    cg_spot indy, rocks[CG_FALL_ROCKS];
} cg_fall_pieces;

typedef struct cg_fall_arrival {
    cg_spot spot;
    uint16_t turn; /* the first whose input shows the rock, or 0 if there is no such rock */
} cg_fall_arrival;

/* The events whose outcome on CodinGame is not settled, as bits of a mask. */
enum {
    CG_INDY_SWAPS = 1,       /* with a rock. It does him no harm, or else he dies. */
    CG_ROCKS_SWAP = 2,       /* They go on, or else both are destroyed. */
    CG_ROCK_IN_DEAD_END = 4, /* It is shown there for a turn, or else never. */
    CG_ROCK_AT_CORNER = 8,   /* It has hit a wall, or else it is shown there for a turn. */
    CG_ROCKS_MEET = 16,      /* They are destroyed, or else they go on. Episode 3 settles it. */
    CG_SHARED_EXIT = 32,     /* He wins, or else he dies. */
    CG_FALL_EVENTS = 63
};

typedef struct cg_fall_position {
    cg_fall_grid grid;
    cg_fall_pieces pieces;
    cg_fall_arrival arrivals[CG_FALL_ROCKS];
    int turn;           /* the one to be played, from 1 */
    unsigned unsettled; /* the events that are not settled in this episode */
    unsigned reading;   /* the events that get their other outcome; 0 is how we play */
} cg_fall_position;

enum { CG_FALL_WAIT = 0, CG_OFF_GRID = -1 };

typedef struct cg_fall_move {
    int16_t room; /* or one of the two above */
    bool clockwise;
} cg_fall_move;

typedef enum cg_fall_end {
    CG_FALL_GOES_ON,
    CG_FALL_WON,
    CG_FALL_WALL,
    CG_FALL_CRUSHED,
    CG_FALL_ILLEGAL
} cg_fall_end;

/* What has happened so far. Each turn adds to it. */
typedef struct cg_fall_events {
    unsigned kinds;
    unsigned met, others; /* the rocks that met, and those in any other event */
} cg_fall_events;

static inline unsigned cg_fall_unsettled_in(int episode) {
    return episode == 3 ? CG_FALL_EVENTS & ~CG_ROCKS_MEET : CG_FALL_EVENTS;
}

/* The type after `quarters` clockwise rotations. */
uint8_t cg_fall_rotated(int type, int quarters);

/* How many different types a room has as it goes round: 1, 2 or 4. */
int cg_fall_period(int type);

/* How many rotations `quarters` clockwise ones come to, by the shorter way round. */
static inline int cg_fall_cost(int quarters) {
    return quarters == 3 ? 1 : quarters;
}

/* Where a piece goes from `spot` if that room has this type, or 0 if it has no way on. */
cg_spot cg_fall_onward(cg_spot spot, int type);

static inline cg_spot cg_fall_next(const cg_fall_grid *grid, cg_spot spot) {
    return cg_fall_onward(spot, grid->types[CG_SPOT_ROOM(spot)]);
}

/* CG_ROCK_IN_DEAD_END, CG_ROCK_AT_CORNER or 0, for a rock that comes to a room of this type. */
unsigned cg_fall_entry_event(int type, cg_entrance from);

bool cg_fall_is_inside(const cg_fall_grid *grid, cg_point at);

/* Whether a rotation can change the room, while nothing is in it. */
bool cg_fall_is_movable(const cg_fall_grid *grid, int room);

unsigned cg_fall_rocks_in(const cg_fall_pieces *pieces, int room);

/* Why the room may not be rotated now, such as "is locked", or NULL if it may. */
const char *cg_fall_refusal(const cg_fall_position *position, int room);

/* Puts those of the `rocks` on the grid that are due on this turn. */
void cg_fall_add_rocks(const cg_fall_arrival *arrivals, int turn, unsigned rocks,
                       cg_fall_pieces *pieces);

/* Moves Indy and the rocks, once the turn's room is rotated. At a wall nothing moves. */
cg_fall_end cg_fall_roll(const cg_fall_grid *grid, unsigned reading, cg_fall_pieces *pieces,
                         cg_fall_events *events);

/* Plays a whole turn. */
cg_fall_end cg_fall_play(cg_fall_position *position, cg_fall_move move, cg_fall_events *events);

#endif
