#include "grid.h"

#include <cstdio>

void Grid::read() {
    int width = 0, height = 0;
    scanf("%d %d", &width, &height);
    for (int cell = 0; cell < width * height; cell++)
        scanf("%d", &rooms[cell / width][cell % width]);
    scanf("%*d");
}

char Grid::way(int x, int y, char side) const {
    const char *ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
    return ways[rooms[y][x] * 3 + (side == 'L') + 2 * (side == 'R')];
}
