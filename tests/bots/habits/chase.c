/* A greedy chaser that breaks ties with rand(), and answers "stale" unless it starts as a new
 * process does. The environment's HABIT says how it reads and ends: scanf    scanf and printf
 *   getline  getline, on an unbuffered stream
 *   read     read and write
 *   exit     it exits on turn 12, and an exit handler gives that turn's answer
 *   return   it returns from main on turn 12
 *   mute     it gives no answer on turn 12 */
#pragma GCC optimize("O3,unroll-loops")
#pragma GCC target("popcnt")
#include <errno.h>
#include <immintrin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGE = 1 << 26, LAST_TURN = 12 };

static const char *habit;
static int games, constructed, initialised = 7;
static _Thread_local int in_this_thread = 3;
static char large[LARGE], board[10][12], answer[3] = "?\n";

__attribute__((constructor(200))) static void construct_first(void) {
    constructed = 10 * constructed + 1;
}

__attribute__((constructor)) static void construct(void) {
    constructed = 10 * constructed + 2;
}

static int has(const char *name) {
    return habit && strcmp(habit, name) == 0;
}

static const char *next_line(void) {
    static char *line;
    static size_t room;
    if (has("getline"))
        return getline(&line, &room, stdin) > 0 ? line : "";
    line = calloc(1, 100); /* It leaks. */
    for (char *at = line; has("read") && read(0, at, 1) == 1 && *at != '\n';)
        at++;
    if (!has("read"))
        scanf(" %99[^\n]", line);
    return line;
}

static void say(void) {
    if (has("read"))
        write(1, answer, 2);
    else
        printf("%s", answer);
}

static int is_fresh(void) {
    int stale =
        errno || games++ || initialised++ != 7 || in_this_thread++ != 3 || constructed != 12;
    for (int i = 1; i < LARGE; i *= 8)
        stale = stale || large[i]++;
    return !stale && _mm_popcnt_u32(7) == 3 && rand() == 1804289383 && drand48() < 1e-9;
}

static int step(int cell, int move) {
    int y = cell / 10 + (move == 1) - (move == 0), x = cell % 10 + (move == 3) - (move == 2);
    return y < 0 || y > 9 || x < 0 || x > 9 || board[y][x] == '*' ? -1 : y * 10 + x;
}

static int choose(int player, int sus) {
    int distance[100] = {0}, queue[100] = {sus}, first = rand() % 4;
    distance[sus] = 1;
    for (int at = 0, tail = 1; at < tail * 4; at++) {
        int next = step(queue[at / 4], at % 4);
        if (next >= 0 && !distance[next])
            distance[queue[tail++] = next] = distance[queue[at / 4]] + 1;
    }
    for (int i = 0; i < 4; i++) {
        int move = (first + i) % 4, next = step(player, move);
        if (next >= 0 && distance[next] < distance[player])
            return move;
    }
    return 0;
}

int main(void) {
    if (!is_fresh())
        return puts("stale");
    habit = getenv("HABIT");
    if (has("getline"))
        setbuf(stdin, NULL), setbuf(stdout, NULL);
    int player = 0, row = 0, column = 0;
    next_line();
    for (int y = 0; y < 10; y++) {
        memcpy(board[y], next_line(), 10);
        player = strchr(board[y], 'P') ? 10 * y + (int)strcspn(board[y], "P") : player;
    }
    for (int turn = 1; sscanf(next_line(), "%d %d", &row, &column) == 2; turn++) {
        int move = choose(player, 10 * row + column);
        player = step(player, move);
        answer[0] = "UDLR"[move];
        fprintf(stderr, "turn %d\n", turn);
        if (turn == LAST_TURN && has("exit"))
            atexit(say), exit(0);
        if (turn == LAST_TURN && has("return"))
            return 0;
        if (turn != LAST_TURN || !has("mute"))
            say();
    }
}
