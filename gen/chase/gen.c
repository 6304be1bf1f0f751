/* Generates cases of the chase. */
#include "core/chase/case.h"
#include "core/chase/game.h"
#include "gen/chase/edit.h"
#include "gen/chase/layout.h"

enum { K, WALLS, STYLE, GOAL };
/* With 97 walls about one draw in a thousand leaves a maze, so this many never fall short. */
enum { DRAWS = 200000, HARDEN_TRIES = 3, MOST_WALLS = CG_MAZE_AREA - 2, MOST_SCATTERED = 45 };

static const char *const style_names[] = {"scattered", "corridors", "loops",
                                          "rooms",     "mixed",     NULL};
static const char *const goal_names[] = {"longest", "trap", NULL};

/* The wall counts at which a layout still looks like its style. */
static const cg_setting style_walls[CG_MIXED + 1] = {
    [CG_SCATTERED] = {.given = true, .low = 0, .high = MOST_WALLS},
    [CG_CORRIDORS] = {.given = true, .low = 45, .high = 70},
    [CG_LOOPS] = {.given = true, .low = 30, .high = 55},
    [CG_ROOMS] = {.given = true, .low = 10, .high = 55},
    [CG_MIXED] = {.given = true, .low = 0, .high = MOST_WALLS}};

static cg_maze_style style_asked(const cg_recipe *recipe) {
    return recipe->settings[STYLE].given ? (cg_maze_style)recipe->settings[STYLE].low : CG_MIXED;
}

/* The wall counts that both the user and the style allow; low > high if there are none. */
static cg_setting walls_allowed(const cg_recipe *recipe, cg_maze_style style) {
    cg_setting walls = recipe->settings[WALLS], limits = style_walls[style];
    if (walls.given) {
        walls.low = walls.low > limits.low ? walls.low : limits.low;
        walls.high = walls.high < limits.high ? walls.high : limits.high;
    }
    return walls;
}

static bool feasible(const cg_recipe *recipe, cg_error *error) {
    cg_maze_style style = style_asked(recipe);
    cg_setting walls = walls_allowed(recipe, style);
    if (walls.low > walls.high)
        return cg_fail(error, 1, 1, "--style %s takes %d to %d walls", style_names[style],
                       style_walls[style].low, style_walls[style].high);
    if (walls.low == MOST_WALLS && (!recipe->unusual || recipe->hard))
        return cg_fail(error, 1, 1,
                       "%d walls leave only a side-by-side start, which needs --unusual",
                       MOST_WALLS);
    if (recipe->settings[GOAL].low == CG_TRAP && recipe->settings[K].high > 1)
        return cg_fail(error, 1, 1,
                       "--goal trap is for --k 1: above that, greedy chasers hardly ever lose");
    if (recipe->settings[GOAL].given && !recipe->hard)
        return cg_fail(error, 1, 1, "--goal needs --hard");
    return true;
}

static int draw_k(const cg_recipe *recipe, uint64_t index, cg_rng *rng) {
    static const int low[] = {1, 2, 4}, high[] = {1, 3, CG_CHASE_MAX_K};
    uint64_t third = recipe->hard ? 0 : (index + recipe->seed % 3) % 3;
    return cg_setting_draw(recipe->settings[K], low[third], high[third], rng);
}

static bool draw_maze(const cg_recipe *recipe, bool side_by_side, cg_maze *maze, cg_rng *rng) {
    cg_maze_style style = style_asked(recipe);
    if (style == CG_MIXED) /* Scattered walls vary the most, so they get two shares in five. */
        style = (cg_maze_style)(cg_below(rng, CG_MIXED + 1) % CG_MIXED);
    cg_setting walls = walls_allowed(recipe, style);
    if (walls.low > walls.high)
        return false;
    cg_maze_lay_out(maze, style, rng);
    if (walls.given || style == CG_SCATTERED) {
        int count = cg_setting_draw(walls, 0, MOST_SCATTERED, rng);
        cg_maze_set_wall_count(maze, count, rng);
    }
    return cg_maze_place_men(maze, side_by_side, rng) && cg_maze_fewest_turns(maze);
}

static cg_case *generate(const cg_recipe *recipe, uint64_t index, cg_rng *rng) {
    cg_setting walls =
        recipe->settings[WALLS].given ? recipe->settings[WALLS] : style_walls[CG_MIXED];
    bool side_by_side =
        recipe->unusual && !recipe->hard && (index % 2 == 0 || walls.low == MOST_WALLS);
    cg_maze_goal goal = (cg_maze_goal)(recipe->settings[GOAL].given ? recipe->settings[GOAL].low
                                                                    : (int)(index % 2));
    cg_maze maze = {.k = draw_k(recipe, index, rng)};
    if (maze.k > 1)
        goal = CG_LONGEST;
    for (int draw = 0, hardened = 0; draw < DRAWS && hardened < HARDEN_TRIES; draw++) {
        if (!draw_maze(recipe, side_by_side, &maze, rng))
            continue;
        if (!recipe->hard || cg_maze_harden(&maze, goal, walls.low, walls.high, rng))
            return cg_chase_new(&maze);
        hardened++;
    }
    return NULL;
}

/* An open rectangle, with the two in opposite corners. */
static const struct edge {
    cg_point corner, size;
    int k;
} edges[] = {{.corner = {.x = 0, .y = 0}, .size = {.x = 10, .y = 10}, .k = 1},
             {.corner = {.x = 0, .y = 0}, .size = {.x = 10, .y = 1}, .k = 2},
             {.corner = {.x = 0, .y = 0}, .size = {.x = 1, .y = 10}, .k = 3},
             {.corner = {.x = 0, .y = 9}, .size = {.x = 10, .y = 1}, .k = 1},
             {.corner = {.x = 9, .y = 0}, .size = {.x = 1, .y = 10}, .k = 99},
             {.corner = {.x = 0, .y = 0}, .size = {.x = 10, .y = 10}, .k = 99}};
enum {
    EDGES = 2 * sizeof edges / sizeof *edges,
    SMALL_UNTIL = EDGES + 24,
    HARD_UNTIL = SMALL_UNTIL + 4
};

static cg_case *edge_case(struct edge edge, bool swapped) {
    int first = cg_maze_cell(edge.corner),
        last = first + cg_maze_cell(edge.size) - CG_MAZE_STRIDE - 1;
    cg_maze maze = {.player = swapped ? last : first, .sus = swapped ? first : last, .k = edge.k};
    cg_maze_fill(&maze, edge.corner, edge.size, true);
    return cg_chase_new(&maze);
}

/* A few cells round a pillar or two, at K = 1: where a weak strategy shows in a small case. */
static cg_case *small_case(cg_rng *rng) {
    cg_maze maze = {.k = 1};
    cg_point size, corner;
    size.x = cg_between(rng, 3, 5);
    size.y = cg_between(rng, 3, 5);
    corner.x = cg_below(rng, CG_MAZE_SIDE - size.x + 1);
    corner.y = cg_below(rng, CG_MAZE_SIDE - size.y + 1);
    cg_maze_fill(&maze, corner, size, true);
    for (int pillars = cg_between(rng, 1, 4); pillars; pillars--)
        cg_maze_set_floor(&maze, cg_maze_random_floor(&maze, rng), false);
    bool winnable = cg_maze_place_men(&maze, false, rng) && cg_maze_fewest_turns(&maze);
    return winnable ? cg_chase_new(&maze) : NULL;
}

static cg_case *stress_case(uint64_t index, cg_rng *rng) {
    if (index < EDGES)
        return edge_case(edges[index / 2], index % 2);
    if (index < SMALL_UNTIL || (index >= HARD_UNTIL && cg_one_in(rng, 8)))
        return small_case(rng);
    cg_recipe recipe = {.generator = &cg_chase_generator, .hard = index < HARD_UNTIL};
    if (!recipe.hard && cg_one_in(rng, 4))
        recipe.settings[WALLS] = (cg_setting){.given = true, .low = 0, .high = 90};
    return generate(&recipe, index, rng);
}

const cg_generator cg_chase_generator = {
    .game = &cg_chase_game,
    .options = {[K] = {.name = "k",
                       .help = "chase: the sus man flees every K turns",
                       .min = 1,
                       .max = CG_CHASE_MAX_K},
                [WALLS] = {.name = "walls",
                           .help = "chase: how many of the 100 cells are wall",
                           .max = MOST_WALLS},
                [STYLE] = {.name = "style",
                           .help = "chase: how the walls lie (default mixed)",
                           .choices = style_names},
                [GOAL] = {.name = "goal",
                          .help = "chase, with --hard: a long win, or a trap for a greedy bot "
                                  "(default: each in turn)",
                          .choices = goal_names}},
    .feasible = feasible,
    .generate = generate,
    .stress_case = stress_case,
    .mutate = cg_chase_mutate,
    .shrinker = &cg_chase_shrinker,
};
