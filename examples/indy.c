/* A bot for `tunnel` with a bug for `cgrig fuzz` to find: a tunnel may have 20 rows. */
#include <stdio.h>
#include <stdlib.h>

static int rooms[16][20];
static char word[16];

static int read_number(void) {
    if (scanf("%15s", word) != 1)
        exit(0);
    return (int)strtol(word, NULL, 10);
}

int main(void) {
    int width = read_number(), height = read_number();
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            rooms[y][x] = read_number();
    }
    read_number(); /* the exit's column */
    for (;;) {
        int x = read_number(), y = read_number();
        if (scanf("%15s", word) != 1)
            return 0;
        int room = rooms[y][x], step = 0;
        if (room == 2 || room == 6)
            step = word[0] == 'L' ? 1 : -1;
        else if (word[0] == 'T')
            step = (room == 5 || room == 11) - (room == 4 || room == 10);
        printf("%d %d\n", x + step, y + !step);
    }
}
