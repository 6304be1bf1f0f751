/* Anneals for 45 ms by the wall clock, answers its best value, and reports how many moves it tried.
 * With -DWORK=n, a move takes n steps in place of 90. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#ifndef WORK
#define WORK 90
#endif

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static unsigned state = 1;

static double value_of_next_move(void) {
    for (int step = 0; step < 20 * WORK; step++)
        state = state * 1664525 + 1013904223;
    return state / 4294967296.0;
}

int main(void) {
    double end = now() + 0.045, value = 0, best = 0, left;
    long moves = 0;
    for (; (left = end - now()) > 0; moves++) {
        double next = value_of_next_move();
        if (exp((next - value) / left) * 1000 > state % 1000)
            value = next;
        best = fmax(best, value);
    }
    fprintf(stderr, "[PDATA] simulations = %ld\n", moves);
    printf("%f\n", best);
    return 0;
}
