/* A referee of one turn. The score is the case's number times the number that the bot answers. */
#include <stdio.h>
#include <stdlib.h>

/* The number on the last of so many lines. */
static double number_after(int lines) {
    char line[200] = "";
    while (lines-- && fgets(line, sizeof line, stdin))
        continue;
    return strtod(line, NULL);
}

int main(void) {
    double size = number_after(3);
    printf("[[NEXT_PLAYER_INPUT] 1]\ngo\n[[NEXT_PLAYER_INFO] 3]\n0\n1\n1000\n");
    fflush(stdout);
    printf("[[METADATA] 1]\n{\"Points\": %f}\n[[SCORES] 1]\n0 1\n", size * number_after(3));
    return 0;
}
