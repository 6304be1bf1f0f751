/* Generates cases of the tunnel. */
#include "core/tunnel/game.h"
#include "gen/tunnel/dig.h"
#include "gen/tunnel/edit.h"

#include <stdlib.h>

enum { WIDTH, HEIGHT };
enum { DIG_TRIES = 64, UNUSUAL_SIZE = 64, DEFAULT_DECOYS = -1 };
/* In every 50 cases, these places hold the extremes that chance would take long to reach. */
enum { CYCLE = 50, SMALLEST_AT = 7, LONGEST_AT = 16, LARGEST_AT = 33 };

typedef struct blueprint {
    int width, height;
    cg_route_shape shape;
    cg_indy start;
    int lowest_decoy; /* decoys are from this type up; with DEFAULT_DECOYS, some rooms stay empty */
} blueprint;

static cg_case *build(blueprint plan, int wanted, bool *has_wanted, cg_rng *rng) {
    cg_tunnel *tunnel = cg_tunnel_new(plan.width, plan.height);
    bool every_room = plan.lowest_decoy != DEFAULT_DECOYS;
    int quarters = every_room ? 4 : cg_between(rng, 1, 4);
    for (int room = 0; room < plan.width * plan.height; room++) {
        if (cg_below(rng, 4) < quarters)
            tunnel->types[room] =
                (uint8_t)cg_between(rng, every_room ? plan.lowest_decoy : 0, CG_ROOM_TYPES - 1);
    }
    tunnel->start = plan.start;
    *has_wanted = cg_tunnel_dig(tunnel, plan.start, plan.shape, wanted, rng);
    return cg_tunnel_finish(tunnel);
}

static blueprint draw_blueprint(const cg_recipe *recipe, uint64_t index, cg_rng *rng) {
    int place = (int)(index % CYCLE);
    bool longest = recipe->hard || place == LONGEST_AT;
    bool largest = longest || place == LARGEST_AT;
    bool side_start = recipe->unusual && index % 4 == 0;
    int low = largest ? CG_TUNNEL_USUAL : 1;
    int high = place == SMALLEST_AT && !largest ? 1 : CG_TUNNEL_USUAL;
    bool wide = recipe->unusual && index % 4 == 1;

    blueprint plan = {.lowest_decoy = DEFAULT_DECOYS};
    plan.width = cg_setting_draw(recipe->settings[WIDTH], wide ? CG_TUNNEL_USUAL + 1 : low,
                                 wide ? UNUSUAL_SIZE : high, rng);
    plan.height =
        cg_setting_draw(recipe->settings[HEIGHT], low > 2 ? low : 2, high > 2 ? high : 2, rng);
    if (plan.height == 1 && plan.width == 1 && !recipe->settings[WIDTH].given)
        plan.width = 2;
    plan.shape = longest ? CG_SNAKE : (cg_route_shape)cg_below(rng, CG_SHAPES);
    bool on_the_right = cg_one_in(rng, 2);
    plan.start.at.x = plan.shape != CG_SNAKE ? cg_below(rng, plan.width)
                      : on_the_right         ? plan.width - 1
                                             : 0;
    if (side_start)
        plan.start.from = on_the_right ? CG_FROM_RIGHT : CG_FROM_LEFT;
    return plan;
}

static bool feasible(const cg_recipe *recipe, cg_error *error) {
    if (recipe->settings[WIDTH].high == 1 && recipe->settings[HEIGHT].high == 1)
        return cg_fail(error, 1, 1,
                       "a 1 x 1 tunnel has no turn to play: raise --width or --height");
    return true;
}

/* Case i is dug until it uses pair i mod 22, so that a run of cases uses all that its size allows.
 */
static cg_case *generate(const cg_recipe *recipe, uint64_t index, cg_rng *rng) {
    int wanted = (int)((index + recipe->seed % CG_TUNNEL_PAIRS) % CG_TUNNEL_PAIRS);
    cg_case *made = NULL;
    bool has_wanted = false;
    for (int i = 0; i < DIG_TRIES && !(made && has_wanted); i++) {
        cg_case *next = build(draw_blueprint(recipe, index, rng), wanted, &has_wanted, rng);
        if (next) {
            free(made);
            made = next;
        }
    }
    return made;
}

/* Decoys from type 10 up make the longest lines that a bot can be sent. */
static const blueprint edges[] = {
    {.width = 20, .height = 20, .shape = CG_SNAKE},
    {.width = 20, .height = 20, .shape = CG_SNAKE, .start.at.x = 19},
    {.width = 20, .height = 20, .shape = CG_STRAIGHT, .start.at.x = 19, .lowest_decoy = 10},
    {.width = 20, .height = 20, .shape = CG_STRAIGHT, .lowest_decoy = 10},
    {.width = 20, .height = 20, .shape = CG_WANDER, .start.at.x = 10, .lowest_decoy = 10},
    {.width = 20, .height = 2, .shape = CG_SNAKE},
    {.width = 2, .height = 20, .shape = CG_SNAKE, .start.at.x = 1},
    {.width = 1, .height = 20, .shape = CG_STRAIGHT},
    {.width = 1, .height = 2, .shape = CG_STRAIGHT},
};

static cg_case *stress_case(uint64_t index, cg_rng *rng) {
    bool has_wanted;
    if (index < sizeof edges / sizeof *edges)
        return build(edges[index], -1, &has_wanted, rng);
    cg_recipe recipe = {.generator = &cg_tunnel_generator};
    recipe.settings[WIDTH] =
        (cg_setting){.given = cg_one_in(rng, 4), .low = CG_TUNNEL_USUAL, .high = CG_TUNNEL_USUAL};
    recipe.settings[HEIGHT] =
        (cg_setting){.given = cg_one_in(rng, 4), .low = CG_TUNNEL_USUAL, .high = CG_TUNNEL_USUAL};
    return generate(&recipe, index, rng);
}

const cg_generator cg_tunnel_generator = {
    .game = &cg_tunnel_game,
    .options = {[WIDTH] = {.name = "width",
                           .help = "tunnel: columns (default 1-20)",
                           .min = 1,
                           .max = CG_TUNNEL_MAX},
                [HEIGHT] = {.name = "height",
                            .help = "tunnel: rows (default 2-20)",
                            .min = 1,
                            .max = CG_TUNNEL_MAX}},
    .feasible = feasible,
    .generate = generate,
    .stress_case = stress_case,
    .mutate = cg_tunnel_mutate,
    .shrinker = &cg_tunnel_shrinker,
};
