#include "gen/chase/edit.h"

#include "core/chase/case.h"
#include "core/chase/game.h"
#include "core/chase/solve.h"
#include "gen/chase/layout.h"

static bool well_formed(const cg_maze *maze) {
    return maze->player != maze->sus && cg_is_floor(maze, maze->player) &&
           cg_is_floor(maze, maze->sus);
}

static void toggle(cg_maze *maze, int cell) {
    cg_maze_set_floor(maze, cell, !cg_is_floor(maze, cell));
}

bool cg_maze_nudge(cg_maze *maze, cg_rng *rng) {
    int kind = cg_below(rng, 10);
    int *man = kind % 2 ? &maze->player : &maze->sus;
    if (kind < 2) {
        *man = cg_maze_random_floor(maze, rng);
    } else if (kind < 4) {
        *man += cg_chase_step[cg_below(rng, CG_CHASE_MOVES)];
    } else {
        toggle(maze, cg_maze_random_cell(rng));
        if (kind < 6)
            toggle(maze, cg_maze_random_cell(rng));
    }
    return well_formed(maze);
}

cg_case *cg_chase_mutate(const cg_case *instance, cg_rng *rng) {
    cg_maze maze = *cg_maze_of(instance);
    if (cg_one_in(rng, 6)) {
        int highest = cg_one_in(rng, 3) ? 9 : CG_CHASE_MAX_K;
        maze.k = cg_between(rng, 1, highest);
        return cg_chase_new(&maze);
    }
    for (int nudges = cg_one_in(rng, 2) ? 1 : cg_between(rng, 2, 6); nudges; nudges--) {
        cg_maze next = maze;
        if (cg_maze_nudge(&next, rng))
            maze = next;
    }
    return cg_chase_new(&maze);
}

/* The positions of a game, from the one before its first turn. */
typedef struct positions {
    cg_maze after[CG_CHASE_MAX_TURNS + 1];
    int count;
    cg_answer_list unplayed;
} positions;

static cg_answer note_position(cg_position *position, void *data) {
    positions *game = data;
    game->after[game->count++] = *cg_chase_maze_in(position->play);
    return cg_next_listed(position, &game->unplayed);
}

static void list_positions(const cg_case *instance, const cg_lost_game *lost, positions *game) {
    game->count = 0;
    if (!lost)
        return;
    game->unplayed = lost->answers;
    cg_position position = cg_position_start(instance, lost->rules);
    cg_position_play(&position, note_position, game);
    if (position.step.status != CG_CONTINUE)
        note_position(&position, game);
    cg_position_end(&position);
}

/* What the steps work on. Each kind of step takes its own number, from 0. */
typedef struct draft {
    cg_maze maze;
    const cg_maze *lost; /* the positions of the lost game */
    int lost_count;
} draft;

/* Keeps only the cells that the lost game used and, at step 1, those of a win as well. */
static void keep_visited(draft *d, int step) {
    cg_maze now = d->maze, kept = d->maze;
    kept.floor[0] = kept.floor[1] = 0;
    for (int i = 0; i < d->lost_count; i++) {
        cg_maze_set_floor(&kept, d->lost[i].player, true);
        cg_maze_set_floor(&kept, d->lost[i].sus, true);
    }
    uint8_t moves[CG_CHASE_MAX_TURNS];
    int turns = step ? cg_chase_solve(&now, CG_STATEMENT, 0, moves) : 0;
    for (int turn = 1; turn <= turns; turn++) {
        now.player += cg_chase_step[moves[turn - 1]];
        cg_maze_set_floor(&kept, now.player, true);
        cg_maze_set_floor(&kept, now.sus, true);
        if (cg_chase_flees_on(turn, now.k, CG_STATEMENT))
            now.sus = cg_chase_flee(&now);
    }
    d->maze = kept;
}

static void lower_k(draft *d, int step) {
    d->maze.k = step < 3 ? step + 1 : step == 3 ? (d->maze.k + 1) / 2 : d->maze.k - (d->maze.k > 1);
}

/* Starts from later in the lost game, which frees the cells that only its opening used. */
static void skip_ahead(draft *d, int step) {
    int turn = (d->lost_count - 2) >> step;
    if (turn <= 0)
        return;
    d->maze = d->lost[turn];
    d->lost += turn;
    d->lost_count -= turn;
    if (well_formed(&d->maze))
        keep_visited(d, 1);
}

static void wall_block(draft *d, int step, int side) {
    int blocks = (CG_MAZE_SIDE + side - 1) / side;
    cg_point corner = {.x = step % blocks * side, .y = step / blocks * side};
    cg_maze_fill(&d->maze, corner, (cg_point){.x = side, .y = side}, false);
    cg_maze_set_floor(&d->maze, d->maze.player, true);
    cg_maze_set_floor(&d->maze, d->maze.sus, true);
}

static void wall_quarter(draft *d, int step) {
    wall_block(d, step, CG_MAZE_SIDE / 2);
}

static void wall_square(draft *d, int step) {
    wall_block(d, step, 2);
}

/* A man whose cell becomes wall moves to a neighbour. */
static void wall_cell(draft *d, int step) {
    int cell = step + step / CG_MAZE_SIDE;
    cg_maze_set_floor(&d->maze, cell, false);
    int *man = cell == d->maze.player ? &d->maze.player : &d->maze.sus;
    for (int move = 0; move < CG_CHASE_MOVES && *man == cell; move++)
        *man += cg_is_floor(&d->maze, cell + cg_chase_step[move]) ? cg_chase_step[move] : 0;
}

/* Removes a row or a column and closes the gap, from one side or the other: loops get shorter. */
static void collapse(draft *d, int step) {
    int line = step % CG_MAZE_SIDE, shift = step / CG_MAZE_SIDE % 2 ? 1 : -1;
    bool rows = step / (2 * CG_MAZE_SIDE);
    cg_maze old = d->maze;
    d->maze.floor[0] = d->maze.floor[1] = 0;
    for (int index = 0; index < CG_MAZE_AREA; index++) {
        int cell = index + index / CG_MAZE_SIDE;
        int along = rows ? cg_maze_place(cell).y : cg_maze_place(cell).x;
        int moved = cell + ((line - along) * shift > 0 ? shift * (rows ? CG_MAZE_STRIDE : 1) : 0);
        if (along != line)
            cg_maze_set_floor(&d->maze, moved, cg_is_floor(&old, cell));
        if (cell == old.player)
            d->maze.player = moved;
        if (cell == old.sus)
            d->maze.sus = moved;
    }
}

static const struct {
    void (*apply)(draft *d, int step);
    int steps;
} kinds[] = {
    {.apply = keep_visited, .steps = 2},
    {.apply = skip_ahead, .steps = 7},
    {.apply = lower_k, .steps = 5},
    {.apply = wall_quarter, .steps = 4},
    {.apply = collapse, .steps = 4 * CG_MAZE_SIDE},
    {.apply = wall_square, .steps = 25},
    {.apply = wall_cell, .steps = CG_MAZE_AREA},
};

static int simplifications(const cg_case *instance) {
    (void)instance;
    int steps = 0;
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        steps += kinds[kind].steps;
    return steps;
}

static cg_case *simplify(const cg_case *instance, const cg_lost_game *lost, int step) {
    positions game;
    list_positions(instance, lost, &game);
    draft d = {.maze = *cg_maze_of(instance), .lost = game.after, .lost_count = game.count};
    int kind = 0;
    for (; step >= kinds[kind].steps; kind++)
        step -= kinds[kind].steps;
    kinds[kind].apply(&d, step);
    return well_formed(&d.maze) ? cg_chase_new(&d.maze) : NULL;
}

static int floor_cells(const cg_case *instance) {
    return cg_maze_floor_count(cg_maze_of(instance));
}

/* A long loop can be a dead end: a chase round it is lost, and round any slightly shorter one it is
 * won. So these are new mazes of 4 x 4 cells, with a wall in the middle to run round. */
static cg_case *substitute(const cg_case *instance, int nth) {
    enum { SUBSTITUTES = 150, SIDE = 4, SMALL_ENOUGH = 12, PILLAR = CG_MAZE_STRIDE + 1 };
    if (nth >= SUBSTITUTES || floor_cells(instance) <= SMALL_ENOUGH)
        return NULL;
    cg_rng rng = cg_rng_at(0, (uint64_t)nth);
    cg_maze maze = {.k = cg_maze_of(instance)->k};
    cg_maze_fill(&maze, (cg_point){0}, (cg_point){.x = SIDE, .y = SIDE}, true);
    cg_maze_set_floor(&maze, PILLAR, false);
    for (int walls = cg_between(&rng, 2, 7); walls; walls--) {
        int along = cg_below(&rng, SIDE);
        cg_maze_set_floor(&maze,
                          cg_one_in(&rng, 2) ? along * CG_MAZE_STRIDE + SIDE - 1
                                             : (SIDE - 1) * CG_MAZE_STRIDE + along,
                          false);
    }
    do {
        maze.player = cg_maze_random_floor(&maze, &rng);
        maze.sus = cg_maze_random_floor(&maze, &rng);
    } while (!well_formed(&maze));
    return cg_chase_new(&maze);
}

static long weight(const cg_case *instance) {
    return (long)floor_cells(instance) * (CG_CHASE_MAX_K + 1) + cg_maze_of(instance)->k;
}

const cg_shrinker cg_chase_shrinker = {
    .simplifications = simplifications,
    .simplify = simplify,
    .substitute = substitute,
    .weight = weight,
    .size = floor_cells,
    .size_unit = "floor cells",
};
