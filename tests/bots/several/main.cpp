// A right tunnel bot in several files, which does some work on each turn.
#include "grid.h"
#include "search/plan.h"

#include <cstdio>

int main() {
    Grid grid;
    grid.read();
    int x = 0, y = 0;
    char side[8];
    while (scanf("%d %d %7s", &x, &y, side) == 3) {
        char way = plan(grid, x, y, side[0]);
        printf("%d %d\n", x + (way == 'r') - (way == 'l'), y + (way == 'd'));
    }
}
