/* Mutations of a case of either episode, as cg_generator describes them. */
#include "gen/fall2/gen.h"

#include "gen/fall2/draft.h"

enum { ROTATE, LOCK, RETYPE, SCATTER, SHIFT_ROCK, DROP_ROCK, MOVE_ROCK, ADD_ROCK, KINDS };
enum { PLACE_TRIES = 20, MOST_SCATTERED = 12 };

/* Mostly one that a piece goes through, or one beside that. */
static int telling_room(const cg_fall_draft *draft, cg_rng *rng) {
    int room = 0;
    for (int tries = cg_one_in(rng, 8) ? 1 : PLACE_TRIES; tries; tries--) {
        room = cg_fall_random_room(&draft->fall.grid, rng);
        if (draft->taken[room] || (draft->taken[room - CG_FALL_STRIDE] && cg_one_in(rng, 4)))
            break;
    }
    return room;
}

static void change_room(cg_fall_draft *draft, int kind, cg_rng *rng) {
    cg_fall_grid *grid = &draft->fall.grid;
    int room = telling_room(draft, rng);
    if (kind == LOCK) {
        grid->locked[room] = !grid->locked[room];
    } else if (kind == RETYPE) {
        grid->types[room] = (uint8_t)cg_below(rng, CG_ROOM_TYPES);
    } else {
        grid->types[room] = cg_fall_rotated(grid->types[room], cg_between(rng, 1, 3));
        grid->locked[room] = false;
    }
}

static void scatter_decoys(cg_fall_draft *draft, cg_rng *rng) {
    for (int left = cg_between(rng, 1, MOST_SCATTERED); left; left--) {
        int room = cg_fall_random_room(&draft->fall.grid, rng);
        if (!draft->taken[room])
            cg_fall_draft_put(draft, room, cg_below(rng, CG_ROOM_TYPES), false);
    }
}

static bool add_rock(cg_fall_draft *draft, cg_rng *rng) {
    int space = CG_FALL_ROCKS - draft->fall.rock_count;
    bool pair = cg_fall_episode(&draft->fall) == 3 && space >= 2 && cg_one_in(rng, 3);
    for (int i = 0; space && draft->route.count && i < PLACE_TRIES; i++) {
        cg_fall_draft with = *draft;
        bool added = i >= PLACE_TRIES * 3 / 4 ? cg_fall_add_stray(&with, rng)
                     : pair                   ? cg_fall_add_pair(&with, rng)
                                              : cg_fall_add_threat(&with, rng);
        if (added) {
            *draft = with;
            return true;
        }
    }
    return false;
}

static bool change_rock(cg_fall_draft *draft, int kind, cg_rng *rng) {
    int rock = cg_below(rng, draft->fall.rock_count);
    if (kind != SHIFT_ROCK) {
        cg_fall_drop_rock(&draft->fall, rock);
        return kind == DROP_ROCK || add_rock(draft, rng);
    }
    int turn = draft->fall.arrivals[rock].turn + cg_between(rng, -2, 2);
    draft->fall.arrivals[rock].turn = (uint16_t)turn;
    return turn >= 1 && turn < draft->route.count;
}

cg_case *cg_fall_mutate(const cg_case *instance, cg_rng *rng) {
    cg_fall_draft draft;
    if (!cg_fall_draft_of(cg_as_fall(instance), &draft))
        draft = (cg_fall_draft){.fall = *cg_as_fall(instance)};
    int kind = cg_below(rng, KINDS);
    bool changed = true;
    if (kind < SCATTER)
        change_room(&draft, kind, rng);
    else if (kind == SCATTER)
        scatter_decoys(&draft, rng);
    else if (kind == ADD_ROCK || !draft.fall.rock_count)
        changed = add_rock(&draft, rng);
    else
        changed = change_rock(&draft, kind, rng);
    return changed ? cg_fall_finish(&draft.fall) : NULL;
}
