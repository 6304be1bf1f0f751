/* Answers a number near 1 that varies from play to play by SPREAD percent, less LOSS percent. */
#include <stdio.h>
#include <sys/random.h>

#ifndef SPREAD
#define SPREAD 2
#endif
#ifndef LOSS
#define LOSS 0
#endif

int main(void) {
    /* Twelve even draws add up to nearly a normal one, with a deviation of 1. */
    unsigned char draws[12];
    double luck = -6;
    if (getrandom(draws, sizeof draws, 0) != sizeof draws)
        return 1;
    for (size_t i = 0; i < sizeof draws; i++)
        luck += (draws[i] + 0.5) / 256;
    printf("%f\n", (1 - LOSS / 100.0) * (1 + luck * SPREAD / 100));
    return 0;
}
