/* A stronger bot. It takes the move after which it reaches the most cells before any rival does.
 * A set of cells is one word for each row, so a flood fill takes a whole row in one step. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST = 30 };

/* Cell (x, y) is bit x + 1 of row y + 1, which leaves a margin all round. */
typedef struct cells {
    uint32_t rows[MOST + 2];
} cells;

static int height;

/* The cells of `open` that are next to one of `from`. */
static cells spread(const cells *from, const cells *open) {
    cells next = {0};
    for (int y = 1; y <= height; y++)
        next.rows[y] =
            (from->rows[y] << 1 | from->rows[y] >> 1 | from->rows[y - 1] | from->rows[y + 1]) &
            open->rows[y];
    return next;
}

static int count(const cells *set) {
    int sum = 0;
    for (int y = 1; y <= height; y++)
        sum += __builtin_popcount(set->rows[y]);
    return sum;
}

/* Returns how many cells that takes out of `open`. */
static int advance(cells *front, cells *open) {
    *front = spread(front, open);
    for (int y = 1; y <= height; y++)
        open->rows[y] &= ~front->rows[y];
    return count(front);
}

/* The rivals move next, so their flood goes first. */
static int lead(cells mine, cells theirs, cells open) {
    int difference = 0;
    for (int gained = 1, lost = 1; gained || lost; difference += gained - lost) {
        lost = advance(&theirs, &open);
        gained = advance(&mine, &open);
    }
    return difference;
}

static const char *choose(int x, int y, const cells *rivals, const cells *open) {
    static const struct {
        const char *name;
        int right, down;
    } moves[] = {{"UP", 0, -1}, {"DOWN", 0, 1}, {"LEFT", -1, 0}, {"RIGHT", 1, 0}};
    int best = 0, most = INT32_MIN;
    for (int i = 0; i < 4; i++) {
        cells mine = {0}, left = *open;
        int row = y + moves[i].down;
        mine.rows[row] = 1U << (x + moves[i].right) & open->rows[row];
        left.rows[row] &= ~mine.rows[row];
        /* Between equal moves it keeps to the walls, which wastes the least room. */
        cells beside = spread(&mine, &left);
        int value = 8 * lead(mine, *rivals, left) - count(&beside);
        if (mine.rows[row] && value > most) {
            best = i;
            most = value;
        }
    }
    return moves[best].name;
}

int main(void) {
    for (char line[64], *rest; fgets(line, sizeof line, stdin);) {
        int width = (int)strtol(line, &rest, 10), x = 1, y = 1;
        cells open = {0}, rivals = {0};
        height = (int)strtol(rest, NULL, 10);
        for (int row = 1; row <= height && fgets(line, sizeof line, stdin); row++) {
            for (int column = 1; column <= width; column++) {
                char mark = line[column - 1];
                open.rows[row] |= (uint32_t)(mark == '.') << column;
                rivals.rows[row] |= (uint32_t)(mark == '*') << column;
                x = mark == '@' ? column : x;
                y = mark == '@' ? row : y;
            }
        }
        puts(choose(x, y, &rivals, &open));
        fflush(stdout);
    }
    return 0;
}
