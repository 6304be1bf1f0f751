/* A bot for examples/cycles that searches until its clock runs out. It plays random games on from
 * each of its moves for BUDGET microseconds, and takes the move that won most often. In those games
 * a cycle looks at the room behind each step, so a turn has time for only a few dozen. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef BUDGET
#define BUDGET 2000
#endif

enum { SIDE = 32, CELLS = SIDE * SIDE };

typedef struct board {
    bool is_free[CELLS];
    int heads[2];
} board;

static const int steps[] = {-SIDE, SIDE, -1, 1};
static unsigned state = 1;

static double microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static int room_from(board game, int start) {
    int queue[CELLS], count = 0;
    queue[count++] = start;
    game.is_free[start] = 0;
    for (int next = 0; next < count; next++) {
        for (int way = 0; way < 4; way++) {
            int cell = queue[next] + steps[way];
            if (game.is_free[cell])
                queue[count++] = cell;
            game.is_free[cell] = 0;
        }
    }
    return count;
}

/* Whether we win, after our move to `cell`. */
static int playout(board game, int cell) {
    for (int side = 0;; side = !side) {
        game.heads[side] = cell;
        game.is_free[cell] = 0;
        int best = 0;
        for (int way = 0; way < 4; way++) {
            int next = game.heads[!side] + steps[way];
            state = state * 1664525 + 1013904223;
            int value = game.is_free[next] ? room_from(game, next) * 64 + (int)(state >> 24) : 0;
            cell = value > best ? next : cell;
            best = value > best ? value : best;
        }
        if (!best)
            return !side;
    }
}

static int choose(const board *game) {
    int wins[4] = {0}, best = 0;
    for (double end = microseconds() + BUDGET; microseconds() < end;) {
        for (int way = 0; way < 4; way++) {
            int cell = game->heads[0] + steps[way];
            wins[way] += game->is_free[cell] ? 1 + playout(*game, cell) : 0;
        }
    }
    for (int way = 0; way < 4; way++)
        best = wins[way] > wins[best] ? way : best;
    return best;
}

int main(void) {
    static const char *names[] = {"UP", "DOWN", "LEFT", "RIGHT"};
    for (char line[64]; fgets(line, sizeof line, stdin);) {
        board game = {0};
        long height = strtol(strchr(line, ' '), NULL, 10);
        for (int y = 1; y <= height && fgets(line, sizeof line, stdin); y++) {
            for (int x = 0; line[x]; x++) {
                int cell = y * SIDE + x + 1;
                game.is_free[cell] = line[x] == '.';
                if (line[x] == '@' || line[x] == '*')
                    game.heads[line[x] == '*'] = cell;
            }
        }
        puts(names[choose(&game)]);
        fflush(stdout);
    }
    return 0;
}
