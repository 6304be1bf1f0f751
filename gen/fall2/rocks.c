/* Adds rocks to a draft, with corridors that bring them to Indy. */
#include "gen/fall2/draft.h"

#include "gen/tunnel/dig.h"

enum { LONGEST_CORRIDOR = 14, SEARCH_STEPS = 60 };

/* It is dug backwards: the first spot is where it joins another path, and the last is at an edge.
 */
typedef struct corridor {
    cg_spot spots[LONGEST_CORRIDOR + 1];
    int rooms; /* of its own, which are all but the first spot's */
} corridor;

typedef struct digging {
    const cg_fall_draft *draft;
    int fewest, most, steps_left;
    corridor dug;
    cg_rng *rng;
} digging;

/* The way by which a piece leaves its room in order to enter the spot. */
static cg_way way_into(cg_spot spot) {
    return (cg_way)(CG_GO_DOWN + (int)CG_SPOT_FROM(spot));
}

static int room_before(cg_spot spot) {
    static const int steps[CG_ENTRANCES] = {
        [CG_FROM_TOP] = -CG_FALL_STRIDE, [CG_FROM_LEFT] = -1, [CG_FROM_RIGHT] = 1};
    return CG_SPOT_ROOM(spot) + steps[CG_SPOT_FROM(spot)];
}

static bool dig_back(digging *d, cg_spot spot, int rooms) {
    d->dug.spots[d->dug.rooms = rooms] = spot;
    if (cg_fall_is_at_edge(&d->draft->mended, spot))
        return rooms >= d->fewest;
    if (rooms == d->most || d->steps_left-- <= 0 ||
        !cg_fall_draft_is_free(d->draft, room_before(spot)))
        return false;
    for (int i = 0, first = cg_below(d->rng, CG_ENTRANCES); i < CG_ENTRANCES; i++) {
        cg_entrance from = (cg_entrance)((first + i) % CG_ENTRANCES);
        bool turns_back =
            from != CG_FROM_TOP && CG_SPOT_FROM(spot) != CG_FROM_TOP && from != CG_SPOT_FROM(spot);
        if (!turns_back && dig_back(d, CG_SPOT(room_before(spot), from), rooms + 1))
            return true;
    }
    return false;
}

/* Gives the room a type that leads on from both spots, and from the first as it did. */
static bool open_for_both(cg_fall_draft *draft, cg_spot kept, cg_spot added, cg_rng *rng) {
    int room = CG_SPOT_ROOM(kept), old = draft->mended.types[room];
    if (cg_fall_way(old, added))
        return true;
    for (int i = 0, first = cg_below(rng, CG_ROOM_TYPES); i < CG_ROOM_TYPES; i++) {
        int type = (first + i) % CG_ROOM_TYPES;
        if (cg_fall_way(type, kept) == cg_fall_way(old, kept) && cg_fall_way(type, added)) {
            cg_fall_draft_put(draft, room, type, draft->fall.grid.locked[room]);
            return true;
        }
    }
    return false;
}

/* Digs a corridor of locked rooms that joins a path at this spot, from another side. */
static bool dig_corridor(cg_fall_draft *draft, cg_spot joined, int fewest, int most, corridor *dug,
                         cg_rng *rng) {
    int from = ((int)CG_SPOT_FROM(joined) + cg_between(rng, 1, 2)) % CG_ENTRANCES;
    cg_spot mouth = CG_SPOT(CG_SPOT_ROOM(joined), from);
    digging d = {.draft = draft,
                 .fewest = fewest,
                 .most = most < LONGEST_CORRIDOR ? most : LONGEST_CORRIDOR,
                 .steps_left = SEARCH_STEPS,
                 .rng = rng};
    if (d.most < fewest || !dig_back(&d, mouth, 0) || !open_for_both(draft, joined, mouth, rng))
        return false;
    *dug = d.dug;
    for (int i = 1; i <= dug->rooms; i++)
        cg_fall_draft_put(
            draft, CG_SPOT_ROOM(dug->spots[i]),
            cg_room_for(CG_SPOT_FROM(dug->spots[i]), way_into(dug->spots[i - 1]), rng), true);
    return true;
}

/* Rocks are listed in an order of their own, not by age. False if the turn is not in the game. */
static bool list_rock(cg_fall_draft *draft, cg_spot spot, int turn, cg_rng *rng) {
    cg_fall *fall = &draft->fall;
    int place = cg_below(rng, fall->rock_count + 1);
    fall->arrivals[fall->rock_count++] = fall->arrivals[place];
    fall->arrivals[place] = (cg_fall_arrival){.spot = spot, .turn = (uint16_t)turn};
    return turn >= 1 && turn < draft->route.count;
}

/* `turn` is the one on which the rock is shown where its corridor joins the path. */
static bool send_rock(cg_fall_draft *draft, const corridor *dug, int turn, cg_rng *rng) {
    return list_rock(draft, dug->spots[dug->rooms], turn - dug->rooms, rng);
}

/* Unlocks one of the rooms after the corridor's first, with a type that a rotation closes. Returns
 * that room. */
static int unlock_one(cg_fall_draft *draft, const corridor *dug, int farthest, cg_rng *rng) {
    int i = cg_between(rng, 1, farthest), room = CG_SPOT_ROOM(dug->spots[i]);
    cg_fall_draft_put(draft, room,
                      cg_room_for(CG_SPOT_FROM(dug->spots[i]), way_into(dug->spots[i - 1]), NULL),
                      false);
    return room;
}

/* Returns the turn on which Indy is shown where the corridor joins his route, or 0. */
static int dig_to_route(cg_fall_draft *draft, corridor *dug, cg_rng *rng) {
    int index = cg_below(rng, draft->route.count - 1);
    return dig_corridor(draft, draft->route.spots[index], 2, index, dug, rng) ? index + 1 : 0;
}

bool cg_fall_add_threat(cg_fall_draft *draft, cg_rng *rng) {
    corridor dug;
    int turn = dig_to_route(draft, &dug, rng);
    if (!turn)
        return false;
    for (int i = 1, more = cg_below(rng, 3); i < dug.rooms; i++)
        draft->fall.grid.locked[CG_SPOT_ROOM(dug.spots[i])] = cg_below(rng, 2) >= more;
    unlock_one(draft, &dug, dug.rooms - 1, rng);
    int miss = cg_one_in(rng, 4) ? cg_between(rng, -2, 2) : 0;
    return send_rock(draft, &dug, turn + miss, rng);
}

bool cg_fall_add_pair(cg_fall_draft *draft, cg_rng *rng) {
    corridor first, second;
    int turn = dig_to_route(draft, &first, rng);
    if (!turn)
        return false;
    /* The second must be in sight by the time that the first is, and must not yet have been lost.
     */
    int meeting = cg_between(rng, 1, first.rooms - 1), lead = first.rooms - meeting;
    if (!dig_corridor(draft, first.spots[meeting], lead > 2 ? lead : 2, turn - meeting - 1, &second,
                      rng))
        return false;
    if (lead > 1) {
        uint8_t *type = &draft->fall.grid.types[unlock_one(draft, &second, lead - 1, rng)];
        *type = cg_fall_rotated(*type, cg_one_in(rng, 2) ? 1 : 3);
    }
    return send_rock(draft, &first, turn, rng) && send_rock(draft, &second, turn - meeting, rng);
}

bool cg_fall_add_stray(cg_fall_draft *draft, cg_rng *rng) {
    const cg_fall_grid *grid = &draft->fall.grid;
    cg_entrance from = (cg_entrance)cg_below(rng, CG_ENTRANCES);
    cg_point at = cg_fall_place(cg_fall_random_room(grid, rng));
    if (from == CG_FROM_TOP)
        at.y = 0;
    else
        at.x = from == CG_FROM_LEFT ? 0 : grid->width - 1;
    int room = cg_fall_room(at);
    cg_spot spot = CG_SPOT(room, from);
    if (!draft->taken[room])
        cg_fall_draft_put(draft, room, cg_between(rng, 1, CG_ROOM_TYPES - 1), true);
    if (!grid->locked[room] || room == grid->exit || !cg_fall_next(grid, spot))
        return false;
    int turn = cg_between(rng, 1, draft->route.count - 1);
    return list_rock(draft, spot, turn, rng);
}
