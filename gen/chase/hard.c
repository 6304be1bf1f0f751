/* Searches for the mazes that matter most. */
#include "gen/chase/layout.h"

#include "gen/chase/edit.h"

#include <string.h>

enum { ANNEAL_STEPS = 60000, STEPS_A_WAVE = 6000, HOTTEST = 5, UNUSABLE = -1000 };

/* The fewest turns in which a player who always steps along a shortest path wins at K = 1, or 0. */
static int best_greedy_chase(const cg_maze *maze) {
    uint8_t player[2][CG_MAZE_CELLS * CG_MAZE_CELLS], sus[2][CG_MAZE_CELLS * CG_MAZE_CELLS];
    cg_cells seen[CG_MAZE_CELLS];
    int count = 1;
    player[1][0] = (uint8_t)maze->player;
    sus[1][0] = (uint8_t)maze->sus;
    for (int turn = 1; turn <= CG_CHASE_MAX_TURNS; turn++) {
        int now = turn % 2, next_count = 0;
        memset(seen, 0, sizeof seen);
        for (int i = 0; i < count; i++) {
            int distance = cg_chase_distance(maze, player[now][i], sus[now][i]);
            if (distance == 2)
                return turn;
            for (int move = 0; move < CG_CHASE_MOVES; move++) {
                cg_maze after = *maze;
                after.player = player[now][i] + cg_chase_step[move];
                after.sus = sus[now][i];
                if (!cg_is_floor(maze, after.player) ||
                    cg_chase_distance(maze, after.player, after.sus) >= distance)
                    continue;
                after.sus = cg_chase_flee(&after);
                player[!now][next_count] = (uint8_t)after.player;
                sus[!now][next_count] = (uint8_t)after.sus;
                next_count += !(seen[after.sus] & cg_bit(after.player));
                seen[after.sus] |= cg_bit(after.player);
            }
        }
        count = next_count;
    }
    return 0;
}

/* CG_CHASE_MAX_TURNS is the best there is. Towards a trap, the guide is how many turns greed
 * wastes. */
static int score(const cg_maze *maze, cg_maze_goal goal) {
    int turns = cg_side_by_side(maze->player, maze->sus) ? 0 : cg_maze_fewest_turns(maze);
    if (!turns)
        return UNUSABLE;
    if (goal == CG_LONGEST)
        return turns;
    int greedy = best_greedy_chase(maze);
    return greedy ? greedy - turns : CG_CHASE_MAX_TURNS;
}

bool cg_maze_harden(cg_maze *maze, cg_maze_goal goal, int min_walls, int max_walls, cg_rng *rng) {
    cg_maze current = *maze;
    int best_score = score(maze, goal), current_score = best_score;
    for (int step = 0; step < ANNEAL_STEPS && best_score < CG_CHASE_MAX_TURNS; step++) {
        cg_maze next = current;
        bool valid = cg_maze_nudge(&next, rng);
        int walls = CG_MAZE_AREA - cg_maze_floor_count(&next);
        if (!valid || walls < min_walls || walls > max_walls)
            continue;
        /* Whole numbers only: exp() would tie the result to the maths library. */
        int heat = HOTTEST - HOTTEST * (step % STEPS_A_WAVE) / STEPS_A_WAVE;
        int allowed_loss = cg_one_in(rng, 8) ? cg_below(rng, heat) : 0;
        int next_score = score(&next, goal);
        if (next_score < current_score - allowed_loss)
            continue;
        current = next;
        current_score = next_score;
        if (current_score > best_score) {
            *maze = current;
            best_score = current_score;
        }
    }
    return best_score == CG_CHASE_MAX_TURNS || (goal == CG_LONGEST && best_score != UNUSABLE);
}
