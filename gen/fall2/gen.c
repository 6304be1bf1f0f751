#include "gen/fall2/gen.h"

#include "gen/fall2/draft.h"
#include "gen/fall2/layout.h"

#include <stdlib.h>

enum { LAYOUT_TRIES = 200, PLACE_TRIES = 40, PROOFS_A_ROCK = 4, CLIMB_STEPS = 400, FEW_ROCKS = 3 };
/* In every 48 cases, these places hold the extremes that chance would take long to reach. */
enum { CYCLE = 48, SHAFT_AT = 8, LARGEST_AT = 33 };
/* A search plays small cases first, and every so often one of any size. */
enum { FIRST_STRESS_SIDE = 6, CASES_A_SIDE = 60, ANY_SIZE_EVERY = 16 };

typedef bool rock_adder(cg_fall_draft *draft, cg_rng *rng);

/* Adds rocks with which our bot still wins, or leaves the draft as it was. */
static bool try_adding(cg_fall_draft *draft, rock_adder *add, int tries, cg_rng *rng) {
    cg_fall_proof proof;
    for (int proofs = 0; tries && proofs < PROOFS_A_ROCK; tries--) {
        cg_fall_draft with = *draft;
        if (!add(&with, rng))
            continue;
        proofs++;
        if (cg_fall_is_sound(&with.fall, &proof)) {
            *draft = with;
            return true;
        }
    }
    return false;
}

static bool add_rocks(cg_fall_draft *draft, int count, cg_rng *rng) {
    const cg_fall *fall = &draft->fall;
    cg_fall_proof proof;
    if (!cg_fall_is_sound(fall, &proof))
        return false;
    while (fall->rock_count < count) {
        bool pair = cg_fall_episode(fall) == 3 && fall->rock_count + 2 <= count &&
                    (!fall->rock_count || cg_one_in(rng, 2));
        if (pair && try_adding(draft, cg_fall_add_pair, 4 * PLACE_TRIES, rng))
            continue;
        if (!cg_one_in(rng, 8) && try_adding(draft, cg_fall_add_threat, PLACE_TRIES, rng))
            continue;
        if (!try_adding(draft, cg_fall_add_stray, PLACE_TRIES, rng))
            return false;
    }
    return true;
}

static int draw_rock_count(const cg_recipe *recipe, uint64_t index, bool largest, cg_rng *rng) {
    static const int most[] = {0, FEW_ROCKS, CG_FALL_ROCKS, FEW_ROCKS};
    int high = largest ? CG_FALL_ROCKS : most[index % 4];
    return cg_setting_draw(recipe->settings[CG_FALL_ROCKS_OPTION], largest ? high : high > 0, high,
                           rng);
}

static cg_fall_layout draw_layout(const cg_recipe *recipe, uint64_t index, int rocks, bool largest,
                                  cg_rng *rng) {
    /* Rocks need space beside the route, which a snake leaves none of. */
    static const cg_route_shape shapes[] = {CG_WANDER, CG_STRAIGHT, CG_WANDER, CG_ZIGZAG, CG_SNAKE};
    bool shaft = index % CYCLE == SHAFT_AT && !largest && !rocks;
    int low = largest ? CG_FALL_SIDE : rocks ? 3 + rocks / 2 : 1;
    cg_fall_layout layout = {.side_start = recipe->unusual && index % 2 == 0};
    layout.width =
        cg_setting_draw(recipe->settings[CG_FALL_WIDTH_OPTION], low, shaft ? 1 : CG_FALL_SIDE, rng);
    layout.height = cg_setting_draw(recipe->settings[CG_FALL_HEIGHT_OPTION], low > 3 ? low : 3,
                                    CG_FALL_SIDE, rng);
    layout.shape = shapes[cg_below(rng, rocks ? 4 : 5)];
    layout.decoys = recipe->hard ? 4 : cg_one_in(rng, 2) ? 0 : cg_between(rng, 1, 4);
    layout.locks = recipe->hard ? 1 : cg_between(rng, 0, 4);
    layout.branches = cg_between(rng, 0, 4);
    layout.broken = shaft ? 4 : cg_between(rng, 1, 4);
    layout.breaks_late = cg_one_in(rng, 3);
    return layout;
}

/* Climbs towards the case on which our bot searches longest in one turn. Takes `best`. */
static cg_case *harden(cg_case *best, cg_rng *rng) {
    cg_fall_proof proof;
    cg_fall_is_sound(cg_as_fall(best), &proof);
    long most_nodes = proof.most_nodes;
    for (int step = 0; step < CLIMB_STEPS; step++) {
        cg_case *next = cg_fall_mutate(best, rng);
        bool keeps = next && cg_as_fall(next)->rock_count == cg_as_fall(best)->rock_count &&
                     cg_fall_is_sound(cg_as_fall(next), &proof) && proof.most_nodes >= most_nodes;
        free(keeps ? best : next);
        if (keeps) {
            best = next;
            most_nodes = proof.most_nodes;
        }
    }
    return best;
}

bool cg_fall_is_feasible(const cg_recipe *recipe, cg_error *error) {
    if (recipe->settings[CG_FALL_WIDTH_OPTION].high == 1 &&
        recipe->settings[CG_FALL_HEIGHT_OPTION].high == 1)
        return cg_fail(error, 1, 1, "a 1 x 1 grid has no turn to play: raise --width or --height");
    return true;
}

cg_case *cg_fall_generate(const cg_recipe *recipe, uint64_t index, cg_rng *rng) {
    bool largest = recipe->hard || index % CYCLE == LARGEST_AT;
    for (int i = 0; i < LAYOUT_TRIES; i++) {
        cg_fall_draft draft;
        /* A small grid that the user has chosen may have no place for as many rocks. */
        bool eased = i >= LAYOUT_TRIES / 2;
        int rocks = draw_rock_count(recipe, eased && i % 2 ? 0 : index, largest && !eased, rng);
        cg_fall_layout layout = draw_layout(recipe, index, rocks, largest, rng);
        if (!cg_fall_lay_out(&draft, recipe->generator->game, layout, rng))
            continue;
        if (!add_rocks(&draft, rocks, rng))
            continue;
        cg_case *made = cg_fall_finish(&draft.fall);
        return recipe->hard ? harden(made, rng) : made;
    }
    return NULL;
}

cg_case *cg_fall_stress_case(const cg_generator *generator, uint64_t index, cg_rng *rng) {
    cg_recipe recipe = {.generator = generator};
    uint64_t side =
        FIRST_STRESS_SIDE + index / CASES_A_SIDE % (CG_FALL_SIDE + 1 - FIRST_STRESS_SIDE);
    if (index % ANY_SIZE_EVERY != 1 && index % CYCLE != SHAFT_AT) {
        recipe.settings[CG_FALL_WIDTH_OPTION] =
            (cg_setting){.given = true, .low = 3, .high = (int)side};
        recipe.settings[CG_FALL_HEIGHT_OPTION] =
            (cg_setting){.given = true, .low = (int)side - (index ? 2 : 0), .high = (int)side};
    }
    return cg_fall_generate(&recipe, index, rng);
}

static cg_case *stress_case(uint64_t index, cg_rng *rng) {
    return cg_fall_stress_case(&cg_fall2_generator, index, rng);
}

const cg_generator cg_fall2_generator = {
    .game = &cg_fall2_game, .stress_case = stress_case, CG_FALL_GENERATOR};
