/* A tunnel bot as an author would write it: it never flushes, and spins at the end of input.
 * Right as it stands. Each of these plants one fault:
 *   -DWRONG_PAIR=n   pair n of the 22 leads the wrong way
 *   -DROW_SIZE=19    a row's array is one too small
 *   -DSWAP_XY        the answer is "Y X" */
#include <stdio.h>
#include <string.h>

#ifndef ROW_SIZE
#define ROW_SIZE 256
#endif

/* For TOP, LEFT and RIGHT: down, left, right or no way. */
static char ways[][4] = {"...", "ddd", ".rl", "d..", "l.d", "rd.", ".rl",
                         "d.d", ".dd", "dd.", "l..", "r..", "..d", ".d."};
static int rooms[257][ROW_SIZE];

int main(void) {
#ifdef WRONG_PAIR
    for (int cell = 0, pair = 0; cell < 14 * 3; cell++) {
        char *way = &ways[cell / 3][cell % 3];
        if (*way != '.' && pair++ == WRONG_PAIR)
            *way = *way == 'd' ? 'r' : 'd';
    }
#endif
    int width = 0, height = 0, x = 0, y = 0;
    char from[8] = "";
    scanf("%d %d", &width, &height);
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++)
            scanf("%d", &rooms[row][column]);
    }
    scanf("%d", &x);
    for (;;) {
        scanf("%d %d %7s", &x, &y, from);
        char way = ways[rooms[y][x]][strcmp(from, "TOP") == 0    ? 0
                                     : strcmp(from, "LEFT") == 0 ? 1
                                                                 : 2];
        int next_x = x + (way == 'r') - (way == 'l'), next_y = y + (way == 'd');
#ifdef SWAP_XY
        printf("%d %d\n", next_y, next_x);
#else
        printf("%d %d\n", next_x, next_y);
#endif
    }
}
