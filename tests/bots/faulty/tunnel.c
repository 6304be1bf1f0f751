/* See README.md. It is C++ too. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char ways[] = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
static int rooms[400], games;
static char *volatile taken;

static void go_wrong(const char *fault) {
    if (strcmp(fault, "exit") == 0)
        exit(3);
    if (strcmp(fault, "throw") == 0)
        abort();
    if (strcmp(fault, "memory") == 0)
        memset(taken = (char *)malloc(1000 << 20), 1, 1000 << 20);
    for (volatile int spins = strcmp(fault, "spin") == 0; spins;)
        continue;
}

int main(void) {
    const char *fault = getenv("FAULT"), *odds = getenv("ODDS");
    int width = 0, height = 0, sum = 0, x = 0, y = 0, stale = games++;
    char side[8];
    srand((unsigned)getpid());
    if (fault && strcmp(fault, "random") == 0)
        fprintf(stderr, "%d\n", rand());
    scanf("%d %d", &width, &height);
    for (int i = 0; i < width * height && scanf("%d", &rooms[i]) == 1; i++)
        sum += rooms[i];
    scanf("%d", &x);
    for (int turn = 1; scanf("%d %d %7s", &x, &y, side) == 3; turn++) {
        if (turn == 2 && fault && odds && sum % atoi(odds) == 0)
            go_wrong(fault);
        char way = ways[rooms[y * width + x] * 3 + (side[0] == 'L') + 2 * (side[0] == 'R')];
        printf("%d %d\n", stale + x + (way == 'r') - (way == 'l'), y + (way == 'd'));
    }
    return 0;
}
