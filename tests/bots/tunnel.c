/* A tunnel bot as an author would write it: it never flushes, and spins at the end of input.
 * Right as it stands. Each of these plants one fault:
 *   -DWRONG_PAIR=n   pair n of the 22 leads the wrong way
 *   -DROW_SIZE=19    a row's array is one too small
 *   -DSWAP_XY        the answer is "Y X"
 *   -DHANGS          it spins if it enters room 11 9 of a 17 x 13 grid from the right
 *   -DBUDGET_MS=n     it searches for n ms by the wall clock in every turn, as contest bots do
 * And these strike as Indy falls into the last row, in n games of 100 that are chosen at random:
 *   -DSLEEPS=n       it sleeps for 400 ms
 *   -DSPINS=n        it computes for 400 ms
 *   -DABORTS=n       it aborts */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#ifndef ROW_SIZE
#define ROW_SIZE 256
#endif

/* For TOP, LEFT and RIGHT: down, left, right or no way. */
static char ways[][4] = {"...", "ddd", ".rl", "d..", "l.d", "rd.", ".rl",
                         "d.d", ".dd", "dd.", "l..", "r..", "..d", ".d."};
static int rooms[257][ROW_SIZE];

static void maybe_fail(unsigned percentile) {
#ifdef SLEEPS
    if (percentile < SLEEPS)
        usleep(400000);
#endif
#ifdef SPINS
    for (clock_t start = clock(); percentile < SPINS && clock() - start < CLOCKS_PER_SEC * 2 / 5;)
        continue;
#endif
#ifdef ABORTS
    if (percentile < ABORTS)
        abort();
#endif
    (void)percentile;
}

static void search(void) {
#ifdef BUDGET_MS
    struct timespec start, now;
    clock_gettime(CLOCK_MONOTONIC, &start);
    do
        clock_gettime(CLOCK_MONOTONIC, &now);
    while ((now.tv_sec - start.tv_sec) * 1000 + (now.tv_nsec - start.tv_nsec) / 1000000 <
           BUDGET_MS);
#endif
}

int main(void) {
    unsigned luck = 0;
    getrandom(&luck, sizeof luck, 0);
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
        search();
#ifdef HANGS
        while (width == 17 && height == 13 && x == 11 && y == 9 && from[0] == 'R')
            continue;
#endif
        char way = ways[rooms[y][x]][strcmp(from, "TOP") == 0    ? 0
                                     : strcmp(from, "LEFT") == 0 ? 1
                                                                 : 2];
        int next_x = x + (way == 'r') - (way == 'l'), next_y = y + (way == 'd');
        if (next_y == height - 1 && y < next_y)
            maybe_fail(luck % 100);
#ifdef SWAP_XY
        printf("%d %d\n", next_y, next_x);
#else
        printf("%d %d\n", next_x, next_y);
#endif
    }
}
