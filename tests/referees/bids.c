/* A quick game for one to eight, as a referee's process. In each of `rounds` rounds every seat is
 * told "ROUND SEAT LUCK", and answers a number. That and its luck are added to its score. Any other
 * answer puts it out, with the score -1. The luck is below `luck`, and follows from `seed`. A solo
 * game is always won. */
#include "gen/rng.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char body[1 << 16];

/* Reads a message into `body`, and says whether it is a timeout. */
static int receive(void) {
    char header[64];
    if (!fgets(header, sizeof header, stdin))
        exit(0);
    body[0] = '\0';
    for (long lines = strtol(strchr(header, ' '), NULL, 10); lines; lines--) {
        size_t used = strlen(body);
        if (!fgets(body + used, (int)(sizeof body - used), stdin))
            exit(1);
    }
    return strstr(header, "TIMEOUT") != NULL;
}

static long parameter(const char *key, long fallback) {
    const char *line = strstr(body, key);
    return line ? strtol(line + strlen(key), NULL, 10) : fallback;
}

int main(void) {
    static char buffer[1 << 12];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    receive();
    long players = strtol(body, NULL, 10), rounds = parameter("\nrounds=", 3),
         most_luck = parameter("\nluck=", 100), limit_ms = parameter("\nlimit=", 20000);
    long scores[8] = {0};
    cg_rng rng = cg_rng_at((uint64_t)parameter("\nseed=", 0), 0);
    for (long turn = 0; turn < rounds * players; turn++) {
        long seat = turn % players, luck = cg_below(&rng, (int)most_luck);
        if (scores[seat] < 0)
            continue;
        receive();
        printf("[[NEXT_PLAYER_INPUT] 1]\n%ld %ld %ld\n[[NEXT_PLAYER_INFO] 3]\n%ld\n1\n%ld\n",
               turn / players, seat, luck, seat, turn < players ? 20000 : limit_ms);
        fflush(stdout);
        char *end = body;
        long bid = receive() ? 0 : strtol(body, &end, 10);
        scores[seat] = end == body ? -1 : scores[seat] + bid + luck;
        if (end == body)
            printf("[[TOOLTIP] 2]\n$%ld gave no number\n%ld\n", seat, seat);
    }
    printf("[[SCORES] %ld]\n", players);
    for (long seat = 0; seat < players; seat++)
        printf("%ld %ld\n", seat, players > 1 ? scores[seat] : 1);
    return 0;
}
