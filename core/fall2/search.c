#include "core/fall2/search.h"

#include "core/alloc.h"
#include "core/fall2/routes.h"

#include <string.h>

enum { LOST_STATES = 1 << 14, KEEPS_ROLLING = 8 };

/* A step is a turn, counted from 0 at the search's position. */
struct cg_fall_search {
    const cg_fall_position *start;
    unsigned forbidden, rocks;
    long budget;
    cg_fall_line *line;

    cg_fall_grid grid;            /* with each room's type as it was last used */
    int16_t ready[CG_FALL_ROOMS]; /* the first step on which a room may be rotated again */
    cg_fall_set used;             /* the rooms for which that is not 0 */
    cg_fall_set booked;           /* the steps that have a rotation */
    int bookings;

    cg_fall_routes routes;
    uint64_t
        *lost_states; /* their hashes, or NULL before the first; a later one replaces an earlier */
};

/* The choices of one step. */
typedef struct step_state {
    int step;
    cg_fall_pieces pieces;
    cg_spot targets[1 + CG_FALL_ROCKS]; /* what the pieces come to; Indy's is the first */
    int count;
    cg_fall_set ahead, shared; /* the rooms that at least one piece may come to, and at least two */
} step_state;

typedef struct rotation {
    int quarters, rank;
    unsigned outcome;
} rotation;

static bool play_step(cg_fall_search *s, const cg_fall_pieces *pieces, int step);

/* Returns what it was. */
static int set_ready(cg_fall_search *s, int room, int step) {
    int before = s->ready[room];
    s->ready[room] = (int16_t)step;
    cg_fall_set_put(&s->used, room, step > 0);
    return before;
}

/* Books the room's rotations, and fills in their steps. False if they do not fit. */
static bool book(cg_fall_search *s, int room, int quarters, int from, int until, int steps[2]) {
    int cost = cg_fall_cost(quarters);
    for (int i = 0; i < cost; i++) {
        steps[i] = cg_fall_set_gap(&s->booked, i ? steps[0] + 1 : from);
        if (steps[i] > until)
            return false;
    }
    for (int i = 0; i < cost; i++) {
        cg_fall_set_put(&s->booked, steps[i], true);
        s->line->moves[steps[i]] = (cg_fall_move){.room = (int16_t)room, .clockwise = quarters < 3};
    }
    s->bookings += cost;
    return true;
}

static void cancel(cg_fall_search *s, int quarters, const int steps[2]) {
    for (int i = 0; i < cg_fall_cost(quarters); i++) {
        cg_fall_set_put(&s->booked, steps[i], false);
        s->bookings--;
    }
}

/* Indy tries the route with the fewest rotations first. A rock is first tried stopped, as it is in
 * the search only because it was in the way. A rank from CG_NO_ROUTE up is not worth trying. */
static rotation rate(cg_fall_search *s, cg_spot target, bool is_indy, int quarters) {
    int type = cg_fall_rotated(s->grid.types[CG_SPOT_ROOM(target)], quarters);
    cg_spot onward = cg_fall_onward(target, type);
    unsigned event = cg_fall_entry_event(type, CG_SPOT_FROM(target));
    int rank = is_indy           ? cg_fall_prospect_of(&s->routes, onward)->rotations
               : onward || event ? KEEPS_ROLLING
                                 : 0;
    return (rotation){.quarters = quarters,
                      .rank = rank + cg_fall_cost(quarters),
                      .outcome = (unsigned)onward << 8 | event};
}

/* In a room that no other piece can come to, the cheapest type will do for each outcome. */
static int list_rotations(cg_fall_search *s, const step_state *at, int piece, rotation list[4]) {
    static const int cheapest_first[] = {0, 1, 3, 2};
    int room = CG_SPOT_ROOM(at->targets[piece]), count = 0;
    bool shared = cg_fall_set_has(&at->shared, room);
    for (int i = 0; i < cg_fall_period(s->grid.types[room]); i++) {
        rotation next = rate(s, at->targets[piece], piece == 0, cheapest_first[i]);
        bool wanted = next.rank < CG_NO_ROUTE;
        for (int earlier = 0; !shared && earlier < count; earlier++)
            wanted = wanted && list[earlier].outcome != next.outcome;
        if (!wanted)
            continue;
        int place = count++;
        for (; place && list[place - 1].rank > next.rank; place--)
            list[place] = list[place - 1];
        list[place] = next;
    }
    return count;
}

static bool finish_step(cg_fall_search *s, const step_state *at) {
    cg_fall_pieces pieces = at->pieces;
    cg_fall_events events = {0};
    if (--s->budget < 0)
        return false;
    cg_fall_end end = cg_fall_roll(&s->grid, s->start->reading, &pieces, &events);
    if (events.kinds & s->forbidden)
        return false;
    s->line->turns = at->step + 1;
    if (end != CG_FALL_GOES_ON)
        return end == CG_FALL_WON;
    cg_fall_add_rocks(s->start->arrivals, s->start->turn + at->step + 1, s->rocks, &pieces);
    return play_step(s, &pieces, at->step + 1);
}

/* Chooses the types of the rooms that the pieces come to, from this piece on. */
static bool choose_types(cg_fall_search *s, const step_state *at, int piece) {
    int room = 0;
    for (; piece < at->count; piece++) {
        room = CG_SPOT_ROOM(at->targets[piece]);
        if (s->ready[room] <= at->step && cg_fall_is_movable(&s->grid, room))
            break;
    }
    if (piece == at->count)
        return finish_step(s, at);
    rotation list[4];
    int count = list_rotations(s, at, piece, list), steps[2] = {0};
    int ready = set_ready(s, room, at->step + 1);
    uint8_t type = s->grid.types[room];
    for (int i = 0; i < count && s->budget >= 0; i++) {
        if (!book(s, room, list[i].quarters, ready, at->step, steps))
            continue;
        s->grid.types[room] = cg_fall_rotated(type, list[i].quarters);
        if (choose_types(s, at, piece + 1))
            return true;
        cancel(s, list[i].quarters, steps);
    }
    s->grid.types[room] = type;
    set_ready(s, room, ready);
    return false;
}

static void add_piece(cg_fall_search *s, step_state *at, cg_spot target, bool comes_now) {
    const uint64_t *rooms = cg_fall_prospect_of(&s->routes, target)->rooms.words;
    for (int word = 0; word < CG_FALL_SET_WORDS; word++) {
        at->shared.words[word] |= at->ahead.words[word] & rooms[word];
        at->ahead.words[word] |= rooms[word];
    }
    if (comes_now)
        at->targets[at->count++] = target;
}

static void list_targets(cg_fall_search *s, step_state *at) {
    add_piece(s, at, cg_fall_next(&s->grid, at->pieces.indy), true);
    if (CG_SPOT_ROOM(at->targets[0]) == s->grid.exit)
        return;
    for (unsigned rocks = s->rocks; rocks; rocks &= rocks - 1) {
        int rock = __builtin_ctz(rocks);
        int wait = s->start->arrivals[rock].turn - (s->start->turn + at->step + 1);
        if (at->pieces.rocks[rock])
            add_piece(s, at, cg_fall_next(&s->grid, at->pieces.rocks[rock]), true);
        else if (wait >= 0)
            add_piece(s, at, s->start->arrivals[rock].spot, !wait);
    }
}

static uint64_t mix_in(uint64_t hash, int value) {
    hash = (hash ^ (uint64_t)value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/* Hashes all that the rest of the game depends on, or returns 0 if Indy has too few turns left for
 * his route. Of the past, only the rooms ahead matter, and how many unused turns each has had. */
static uint64_t assess(cg_fall_search *s, const step_state *at) {
    const cg_fall_prospect *route = cg_fall_prospect_of(&s->routes, at->targets[0]);
    int spare_turns = at->step + 1 - s->bookings;
    uint64_t hash = mix_in(mix_in(1, (int)s->rocks << 20 | at->step << 10 | spare_turns),
                           at->pieces.indy << 12 | at->targets[0]);
    for (unsigned rocks = s->rocks; rocks; rocks &= rocks - 1) {
        cg_spot spot = at->pieces.rocks[__builtin_ctz(rocks)];
        hash = mix_in(hash, spot << 12 | (spot ? cg_fall_next(&s->grid, spot) : 0));
    }
    for (int word = 0; word < CG_FALL_SET_WORDS; word++) {
        for (uint64_t rooms = s->used.words[word] & at->ahead.words[word]; rooms;
             rooms &= rooms - 1) {
            int room = word << 6 | __builtin_ctzll(rooms), type = s->grid.types[room];
            int unused = at->step + 1 - s->ready[room] -
                         cg_fall_set_count(&s->booked, s->ready[room], at->step);
            hash = mix_in(hash, room << 14 | unused << 4 | type);
            /* The prospects are those of the first grid, and a rock's rotations may serve him. */
            int first = s->start->grid.types[room];
            if (cg_fall_set_has(&route->rooms, room))
                spare_turns += cg_fall_cost((type - first) & (cg_fall_period(type) - 1));
        }
    }
    return spare_turns < route->spare_turns ? 0 : hash | 1;
}

static bool try_step(cg_fall_search *s, step_state *at) {
    list_targets(s, at);
    uint64_t hash = assess(s, at), slot = (hash >> 32) % LOST_STATES;
    if (!hash || (s->lost_states && s->lost_states[slot] == hash))
        return false;
    if (choose_types(s, at, 0))
        return true;
    /* Most searches never fail, and are over before the table could have been made. */
    size_t size = LOST_STATES * sizeof hash;
    if (!s->lost_states)
        s->lost_states = memset(cg_alloc(size), 0, size);
    s->lost_states[slot] = hash;
    return false;
}

static bool play_step(cg_fall_search *s, const cg_fall_pieces *pieces, int step) {
    int rooms[1 + CG_FALL_ROCKS] = {CG_SPOT_ROOM(pieces->indy)}, ready[1 + CG_FALL_ROCKS];
    int count = 1;
    for (unsigned rocks = s->rocks; rocks; rocks &= rocks - 1) {
        int room = CG_SPOT_ROOM(pieces->rocks[__builtin_ctz(rocks)]);
        if (room == rooms[0])
            return false;
        if (room)
            rooms[count++] = room;
    }
    for (int i = 0; i < count; i++)
        ready[i] = set_ready(s, rooms[i], step + 1);
    if (try_step(s, &(step_state){.step = step, .pieces = *pieces}))
        return true;
    while (count--)
        set_ready(s, rooms[count], ready[count]);
    return false;
}

cg_fall_search *cg_fall_search_new(const cg_fall_position *position, unsigned forbidden) {
    cg_fall_search *s = cg_alloc(sizeof *s);
    s->start = position;
    s->forbidden = forbidden;
    s->lost_states = NULL;
    cg_fall_routes_start(&s->routes, &position->grid);
    return s;
}

void cg_fall_search_free(cg_fall_search *search) {
    free(search->lost_states);
    free(search);
}

bool cg_fall_search_run(cg_fall_search *s, unsigned rocks, long *budget, cg_fall_line *line) {
    cg_fall_pieces pieces = s->start->pieces;
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++)
        pieces.rocks[rock] = rocks >> rock & 1 ? pieces.rocks[rock] : 0;
    s->rocks = rocks;
    s->budget = *budget;
    s->line = line;
    s->grid = s->start->grid;
    memset(s->ready, 0, sizeof s->ready);
    s->used = s->booked = (cg_fall_set){0};
    s->bookings = 0;
    bool won = play_step(s, &pieces, 0);
    for (int step = 0; won && step < line->turns; step++) {
        if (!cg_fall_set_has(&s->booked, step))
            line->moves[step] = (cg_fall_move){.room = CG_FALL_WAIT};
    }
    *budget = s->budget;
    return won;
}
