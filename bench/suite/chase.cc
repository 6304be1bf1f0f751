// The chase's bitset routines beside their plain twins, all on the same boards.
#include "bench/suite/suite.h"

extern "C" {
#include "core/chase/case.h"
#include "core/chase/game.h"
#include "core/chase/plain.h"
#include "core/chase/protocol.h"
#include "core/chase/solve.h"
#include "gen/chase/layout.h"

extern const char cg_embedded_worst_mazes_txt[];
}

#include <cstring>

namespace {

constexpr size_t kBoards = 1000;
// The sums, over the boards, of the distance and of the fewest turns. Both twins must reach them.
constexpr long kDistanceSignature = 7636, kSolveSignature = 10188;

// K = 1, 10 to 39 walls, and a path from P to E. Made here, so that it stays put when `gen`
// changes.
std::vector<cg_maze> random_mazes() {
    std::vector<cg_maze> mazes;
    cg_rng rng{2026};
    while (mazes.size() < kBoards) {
        cg_maze maze{};
        maze.k = 1;
        cg_maze_fill(&maze, {0, 0}, {CG_MAZE_SIDE, CG_MAZE_SIDE}, true);
        for (int walls = cg_between(&rng, 10, 39); walls; walls--)
            cg_maze_set_floor(&maze, cg_maze_random_floor(&maze, &rng), false);
        maze.player = cg_maze_random_floor(&maze, &rng);
        maze.sus = cg_maze_random_floor(&maze, &rng);
        if (cg_chase_distance(&maze, maze.player, maze.sus) > 0)
            mazes.push_back(maze);
    }
    return mazes;
}

std::vector<cg_plain_maze> random_grids() {
    std::vector<cg_plain_maze> grids;
    for (const cg_maze &maze : random_mazes())
        grids.push_back(cg_plain_maze_of(&maze));
    return grids;
}

template <class Board, class Work>
void sum_over(benchmark::State &state, const std::vector<Board> &boards, long expected, Work work) {
    measure(state, boards.size(), expected, [&] {
        long sum = 0;
        for (const Board &board : boards)
            sum += work(board);
        return sum;
    });
}

void distance_bitset(benchmark::State &state) {
    sum_over(state, random_mazes(), kDistanceSignature,
             [](const cg_maze &maze) { return cg_chase_distance(&maze, maze.player, maze.sus); });
}
BENCHMARK(distance_bitset)->Name("chase/distance/bitset");

void distance_queue(benchmark::State &state) {
    sum_over(state, random_grids(), kDistanceSignature, [](const cg_plain_maze &grid) {
        return cg_chase_distance_plain(&grid, grid.player, grid.sus);
    });
}
BENCHMARK(distance_queue)->Name("chase/distance/queue");

void solve_bitset(benchmark::State &state) {
    uint8_t moves[CG_CHASE_MAX_TURNS];
    sum_over(state, random_mazes(), kSolveSignature,
             [&](const cg_maze &maze) { return cg_chase_solve(&maze, CG_STATEMENT, 0, moves); });
}
BENCHMARK(solve_bitset)->Name("chase/solve/bitset");

void solve_portable(benchmark::State &state) {
    uint8_t moves[CG_CHASE_MAX_TURNS];
    sum_over(state, random_mazes(), kSolveSignature, [&](const cg_maze &maze) {
        return cg_chase_solve_with(cg_find_drives_portably, &maze, CG_STATEMENT, 0, moves);
    });
}
BENCHMARK(solve_portable)->Name("chase/solve/portable");

void solve_plain(benchmark::State &state) {
    uint8_t moves[CG_CHASE_MAX_TURNS];
    sum_over(state, random_grids(), kSolveSignature, [&](const cg_plain_maze &grid) {
        return cg_chase_solve_plain(&grid, CG_STATEMENT, 0, moves);
    });
}
BENCHMARK(solve_plain)->Name("chase/solve/plain");

// Mazes whose fastest win takes all 100 turns. They are stored because finding them takes longer
// than a round of `cgrig compare`.
Cases worst_mazes() {
    return stored(cg_embedded_worst_mazes_txt, &cg_chase_game);
}

// In the worst later turn the sus man is not where the bot expected, and it plans again.
std::string put_back(const cg_case *instance, cg_play *play) {
    int start = cg_maze_of(instance)->sus;
    cg_chase_maze_in(play)->sus = start;
    return cg_chase_turn_line(start).text;
}

[[maybe_unused]] const bool registered =
    (register_game(&cg_chase_game, worst_mazes, put_back), true);

} // namespace
