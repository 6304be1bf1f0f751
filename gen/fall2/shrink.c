/* Simplifications of a case of either episode. */
#include "gen/fall2/gen.h"

#include "gen/fall2/draft.h"

/* The lengths of the runs of rows or columns that a step removes, coarse first. */
static const int cuts[] = {8, 4, 2, 1};
/* The parts of the route that a step mends are its whole, its halves, quarters and eighths. */
enum { CUTS = sizeof cuts / sizeof *cuts, ROUTE_PARTS = 15, LINES = 2 * CG_FALL_SIDE };

enum { SMALL_SIDE = 6, SMALL_ROCKS = 4, SUBSTITUTES = 1500 };

static int room_count(const cg_case *instance) {
    return cg_as_fall(instance)->grid.width * cg_as_fall(instance)->grid.height;
}

/* Step 0 drops them all. */
static cg_case *drop_rocks(const cg_fall *fall, int step) {
    cg_fall fewer = *fall;
    if (step > fall->rock_count)
        return NULL;
    if (step)
        cg_fall_drop_rock(&fewer, step - 1);
    while (!step && fewer.rock_count)
        cg_fall_drop_rock(&fewer, 0);
    return cg_fall_finish(&fewer);
}

/* Clears what no piece goes through. Step 0 does so in all rows, and the others in one each. */
static cg_case *clear_decoys(const cg_fall *fall, int step) {
    cg_fall_draft draft;
    if (step > fall->grid.height || !cg_fall_draft_of(fall, &draft))
        return NULL;
    for (int room = 0; room < CG_FALL_ROOMS; room++) {
        if (!draft.taken[room] && (!step || cg_fall_place(room).y == step - 1))
            draft.fall.grid.types[room] = 0;
    }
    return cg_fall_finish(&draft.fall);
}

static void mend_and_lock(cg_fall_draft *draft, int room) {
    cg_fall_draft_put(draft, room, draft->mended.types[room], true);
}

static cg_case *mend_part(const cg_fall *fall, int step) {
    cg_fall_draft draft;
    if (!cg_fall_draft_of(fall, &draft))
        return NULL;
    int parts = 1;
    for (; step >= parts; parts *= 2)
        step -= parts;
    for (int i = step * draft.route.count / parts; i < (step + 1) * draft.route.count / parts; i++)
        mend_and_lock(&draft, CG_SPOT_ROOM(draft.route.spots[i]));
    return cg_fall_finish(&draft.fall);
}

/* The steps go from the bottom row up, as the lower rows have no effect on earlier turns. */
static cg_case *cut_lines(const cg_fall *fall, int step) {
    int run = cuts[step / LINES], line = step % CG_FALL_SIDE;
    bool rows = step % LINES < CG_FALL_SIDE;
    int first = (rows ? fall->grid.height : fall->grid.width) - line - run;
    cg_fall_draft draft;
    if (first < 0 || (first && run > 2 && line % run) || !cg_fall_draft_of(fall, &draft))
        return NULL;
    return cg_fall_cut_out(&draft, rows ? (cg_fall_cut){.corner.y = first, .size.y = run}
                                        : (cg_fall_cut){.corner.x = first, .size.x = run});
}

static int nth_room(const cg_fall *fall, int index) {
    return cg_fall_room((cg_point){.x = index % fall->grid.width, .y = index / fall->grid.width});
}

static cg_case *clear_room(const cg_fall *fall, int step) {
    int room = nth_room(fall, step);
    if (!fall->grid.types[room])
        return NULL;
    cg_fall cleared = *fall;
    cleared.grid.types[room] = 0;
    return cg_fall_finish(&cleared);
}

static cg_case *lock_room(const cg_fall *fall, int step) {
    int room = nth_room(fall, step);
    cg_fall_draft draft;
    if (!fall->grid.types[room] || fall->grid.locked[room] || !cg_fall_draft_of(fall, &draft))
        return NULL;
    mend_and_lock(&draft, room);
    return cg_fall_finish(&draft.fall);
}

static const struct {
    cg_case *(*make)(const cg_fall *fall, int step);
    int steps; /* 0 is one for each room */
} kinds[] = {{.make = drop_rocks, .steps = 1 + CG_FALL_ROCKS},
             {.make = clear_decoys, .steps = 1},
             {.make = mend_part, .steps = ROUTE_PARTS},
             {.make = cut_lines, .steps = CUTS * LINES},
             {.make = clear_decoys, .steps = 1 + CG_FALL_SIDE},
             {.make = lock_room},
             {.make = clear_room}};

static int steps_of(size_t kind, const cg_case *instance) {
    return kinds[kind].steps ? kinds[kind].steps : room_count(instance);
}

static int simplifications(const cg_case *instance) {
    int count = 0;
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        count += steps_of(kind, instance);
    return count;
}

static cg_case *simplify(const cg_case *instance, const cg_lost_game *lost, int step) {
    (void)lost;
    size_t kind = 0;
    for (; step >= steps_of(kind, instance); kind++)
        step -= steps_of(kind, instance);
    return kinds[kind].make(cg_as_fall(instance), step);
}

/* Rocks that must come at just the right times can keep every row and column in use. A small case
 * with rocks may then show the same fault. */
static cg_case *substitute(const cg_case *instance, int nth) {
    const cg_fall *fall = cg_as_fall(instance);
    if (nth >= SUBSTITUTES || room_count(instance) <= SMALL_SIDE * SMALL_SIDE)
        return NULL;
    int rocks = fall->rock_count ? SMALL_ROCKS : 0;
    cg_setting side = {.given = true, .low = SMALL_SIDE - 1, .high = SMALL_SIDE};
    cg_recipe recipe = {
        .generator = cg_fall_episode(fall) == 3 ? &cg_fall3_generator : &cg_fall2_generator,
        .settings = {[CG_FALL_WIDTH_OPTION] = side,
                     [CG_FALL_HEIGHT_OPTION] = side,
                     [CG_FALL_ROCKS_OPTION] = {.given = true, .low = rocks, .high = rocks}}};
    cg_rng rng = cg_rng_at(0, (uint64_t)nth);
    return cg_fall_generate(&recipe, 0, &rng);
}

static long weight(const cg_case *instance) {
    const cg_fall *fall = cg_as_fall(instance);
    long clutter = 0;
    for (int room = 0; room < CG_FALL_ROOMS; room++)
        clutter += fall->grid.types[room] ? 2 - fall->grid.locked[room] : 0;
    return (long)room_count(instance) << 20 | (long)fall->rock_count << 12 | clutter;
}

const cg_shrinker cg_fall_shrinker = {
    .simplifications = simplifications,
    .simplify = simplify,
    .substitute = substitute,
    .weight = weight,
    .size = room_count,
    .size_unit = "rooms",
};
