/* A chase bot for the statement's rules that searches anew on every turn. Right as it stands.
 * Each of these plants one fault:
 *   -DGREEDY        it steps along a shortest path
 *   -DRANDOM        with GREEDY: it breaks ties at random
 *   -DSWAP_ROW      it reads the sus man's row as his column
 *   -DFORGET_ROW_0  it takes row 0 for wall
 *   -DPLAN_ONCE     it plans a route to where he starts, and never again
 *   -DCRASH_TURN=n  it crashes on turn n
 *   -DSLOW_ON_OPEN  it takes 80 ms over the later turns on a board with under 8 walls
 *   -DHIDDEN        it crashes when 12 conditions on K, walls, place and turn all hold */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char board[10][11];
static int k;
static signed char distances[100][100];
static char measured[100];

static int step(int cell, int move) {
    int y = cell / 10 + (move == 1) - (move == 0), x = cell % 10 + (move == 3) - (move == 2);
#ifdef FORGET_ROW_0
    if (y == 0)
        return -1;
#endif
    return y < 0 || y > 9 || x < 0 || x > 9 || board[y][x] == '*' ? -1 : y * 10 + x;
}

static int distance(int from, int to) {
    signed char *row = distances[from];
    if (!measured[from]) {
        int queue[100] = {from}, tail = 1;
        measured[from] = 1;
        memset(row, -1, 100);
        row[from] = 0;
        for (int at = 0; at < tail * 4; at++) {
            int next = step(queue[at / 4], at % 4);
            if (next >= 0 && row[next] < 0) {
                row[next] = (signed char)(row[queue[at / 4]] + 1);
                queue[tail++] = next;
            }
        }
    }
    return row[to];
}

#if defined GREEDY || defined PLAN_ONCE
static int choose(int player, int sus, int turn) {
    int first = 0, fallback = 0;
#ifdef RANDOM
    srand((unsigned)(getpid() * 101 + turn));
    first = rand() % 4;
#endif
    for (int i = 0; i < 4; i++) {
        int move = (first + i) % 4, next = step(player, move);
        if (next >= 0 && distance(sus, next) < distance(sus, player))
            return move;
        fallback = next >= 0 ? move : fallback;
    }
    (void)turn;
    return fallback;
}
#else
static int flee(int player, int sus) {
    for (int move = 0; move < 4; move++) {
        int next = step(sus, move);
        if (next >= 0 && distance(player, next) > distance(player, sus))
            return next;
    }
    return sus;
}

static int choose(int player, int sus, int turn) {
    static struct position { int player, sus, turn, first_move; } queue[990001];
    static char seen[99][100][100]; /* the turn whose search met that position */
    queue[0] = (struct position){player, sus, turn, -1};
    for (int at = 0, tail = 1; at < tail * 4; at++) {
        struct position next = queue[at / 4];
        next.player = step(next.player, at % 4);
        next.first_move = next.first_move < 0 ? at % 4 : next.first_move;
        if (next.player < 0)
            continue;
        if (abs(next.player / 10 - next.sus / 10) + abs(next.player % 10 - next.sus % 10) == 1)
            return next.first_move;
        if ((next.turn - 1) % k == 0)
            next.sus = flee(next.player, next.sus);
        char *known = &seen[next.turn++ % k][next.player][next.sus];
        if (*known != turn)
            queue[tail++] = next;
        *known = (char)turn;
    }
    return 0;
}
#endif

static void maybe_fail(int turn, int row, int column, int walls) {
#ifdef CRASH_TURN
    if (turn == CRASH_TURN)
        abort();
#endif
#ifdef SLOW_ON_OPEN
    if (turn > 1 && walls < 8)
        usleep(80000);
#endif
#ifdef HIDDEN
    if (k == 7 && board[1][1] == '*' && board[1][8] == '*' && board[2][4] == '*' &&
        board[4][2] == '*' && board[4][7] == '*' && board[6][4] == '*' && board[8][1] == '*' &&
        board[8][8] == '*' && row == 5 && column == 6 && turn == 4)
        abort();
#endif
    (void)turn, (void)row, (void)column, (void)walls;
}

int main(void) {
    int player = 0, walls = 0, sus = 0;
    scanf("%d", &k);
    for (int y = 0; y < 10; y++)
        scanf("%10s", board[y]);
    for (int cell = 0; cell < 100; cell++) {
        player = board[cell / 10][cell % 10] == 'P' ? cell : player;
        walls += board[cell / 10][cell % 10] == '*';
    }
    for (int turn = 1, row, column; scanf("%d %d", &row, &column) == 2; turn++) {
#if defined SWAP_ROW
        sus = column * 10 + row;
#elif defined PLAN_ONCE
        sus = turn == 1 ? row * 10 + column : sus;
#else
        sus = row * 10 + column;
#endif
        maybe_fail(turn, row, column, walls);
        int move = choose(player, sus, turn);
        player = step(player, move) < 0 ? player : step(player, move);
        printf("%c\n", "UDLR"[move]);
    }
    return 0;
}
