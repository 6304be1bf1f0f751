/* Bitsets and the queue give the same distances, and the same cell to flee to. */
#include "fuzz/targets/oracle.h"

#include "core/chase/case.h"
#include "core/chase/game.h"
#include "core/chase/plain.h"

static void require_same_distance(const cg_maze *maze, const cg_grid *grid, cg_point from,
                                  cg_point to) {
    int plain = cg_chase_distance_plain(grid, cg_grid_index(from), cg_grid_index(to));
    REQUIRE(cg_chase_distance(maze, cg_cell(from), cg_cell(to)) == plain);
    REQUIRE(cg_chase_distance(maze, cg_cell(to), cg_cell(from)) == plain);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cg_case *of = case_in(&cg_chase_game, data, size);
    if (!of)
        return 0;
    const cg_maze *maze = cg_maze_of(of);
    cg_grid grid = cg_grid_of(maze);
    require_same_distance(maze, &grid, cg_place(maze->player), cg_place(maze->sus));
    for (int corner = 0; corner < 4; corner++) {
        cg_point place = {corner % 2 * (CG_SIDE - 1), corner / 2 * (CG_SIDE - 1)};
        if (!of->game->tile(of, place).solid)
            require_same_distance(maze, &grid, cg_place(maze->player), place);
    }
    REQUIRE(cg_grid_index(cg_place(cg_chase_flee(maze))) == cg_chase_flee_plain(&grid));
    free(of);
    return 0;
}
