/* A breadth-first search over turns. For each cell that the sus man may be in, one bitboard holds
 * all the cells that the player may be in, so they all move, and are all fled from, at once. */
#include "core/chase/solve.h"

#include <string.h>

enum { MAX_NODES = (CG_MAX_TURNS + 1) * CG_SIDE * CG_SIDE };

typedef struct search {
    const cg_maze *maze;
    /* plane[s][colour]: the cells whose distance from s has bit 1 set. Valid if s is in `built`. */
    cg_cells plane[CG_CELLS][2];
    cg_cells built[2];
    /* seen[s][colour]: player cells already met just after the sus man's turn left him at s. */
    cg_cells seen[CG_CELLS][2];
    /* The nodes of layer t, the positions after t turns, are first[t] to first[t + 1] - 1. */
    int first[CG_MAX_TURNS + 2];
    bool fled[CG_MAX_TURNS + 1];
    uint8_t sus[MAX_NODES];
    cg_cells players[MAX_NODES];
} search;

static void build_plane(search *s, int source) {
    /* As in cg_chase_distance, the board is shifted so that the source has colour 0. */
    int shift = cg_colour(source);
    cg_cells even = s->maze->floor[shift] << shift;
    cg_cells odd = s->maze->floor[!shift];
    cg_cells within0 = cg_bit(source + shift), within2 = 0, same = 0, other = 0;
    while (within0 != within2) {
        cg_cells within1 = cg_spread(within0, 0) & odd;
        within2 = cg_spread(within1, 1) & even;
        cg_cells within3 = cg_spread(within2, 0) & odd;
        same |= within2 ^ within0;
        other |= within3 ^ within1;
        within0 = cg_spread(within3, 1) & even;
    }
    s->plane[source][shift] = same >> shift;
    s->plane[source][!shift] = other;
    s->built[shift] |= cg_bit(source);
}

static cg_cells plane(search *s, int source, int colour) {
    if (!(s->built[cg_colour(source)] & cg_bit(source)))
        build_plane(s, source);
    return s->plane[source][colour];
}

/* The player cells of `colour` from which `to` is farther than its neighbour `from`. The two
 * distances differ by exactly 1, and adding 1 changes bit 1 exactly when the distance is odd. */
static cg_cells farther(search *s, int from, int to, int colour) {
    cg_cells changed = plane(s, from, colour) ^ plane(s, to, colour);
    return colour == cg_colour(from) ? ~changed : changed;
}

/* Lets the sus man flee from every node of the layer that starts at `first` and ends at `end`,
 * in place. Returns the layer's new end. */
static int flee_layer(search *s, int first, int end, int colour) {
    cg_cells arriving[CG_CELLS];
    cg_cells live[2] = {0, 0};
    memset(arriving, 0, sizeof arriving);
    for (int node = first; node < end; node++) {
        int sus = s->sus[node];
        cg_cells players = s->players[node];
        for (int move = 0; move < CG_MOVES && players; move++) {
            int to = sus + cg_move_step[move];
            if (!cg_is_floor(s->maze, to))
                continue;
            cg_cells driven = players & farther(s, sus, to, colour);
            arriving[to] |= driven;
            live[cg_colour(to)] |= driven ? cg_bit(to) : 0;
            players ^= driven;
        }
        arriving[sus] |= players;
        live[cg_colour(sus)] |= players ? cg_bit(sus) : 0;
    }
    end = first;
    for (int sus_colour = 0; sus_colour < 2; sus_colour++) {
        for (cg_cells left = live[sus_colour]; left; left &= left - 1) {
            int sus = cg_first_cell(left, sus_colour);
            cg_cells fresh = arriving[sus] & ~s->seen[sus][colour];
            s->seen[sus][colour] |= fresh;
            s->sus[end] = (uint8_t)sus;
            s->players[end] = fresh;
            end += fresh != 0;
        }
    }
    return end;
}

static int reply(search *s, int sus, int player) {
    for (int move = 0; move < CG_MOVES; move++) {
        int to = sus + cg_move_step[move];
        if (cg_is_floor(s->maze, to) && (farther(s, sus, to, cg_colour(player)) & cg_bit(player)))
            return to;
    }
    return sus;
}

/* Walks back from the catch: in turn `turns` the player went from `node` to `player`. */
static void trace_back(search *s, int turns, int node, int player, uint8_t *moves) {
    for (int turn = turns;; turn--) {
        uint8_t move = 0;
        while (!(s->players[node] & cg_bit(player - cg_move_step[move])))
            move++;
        moves[turn - 1] = move;
        if (turn == 1)
            return;
        player -= cg_move_step[move];
        int sus = s->sus[node];
        cg_cells before = cg_spread(cg_bit(player), cg_colour(player));
        node = s->first[turn - 2];
        while (!(s->players[node] & before) ||
               (s->fled[turn - 1] ? reply(s, s->sus[node], player) : s->sus[node]) != sus)
            node++;
    }
}

int cg_chase_solve(const cg_maze *maze, cg_rules rules, int played, uint8_t *moves) {
    if (cg_chase_distance(maze, maze->player, maze->sus) < 0)
        return 0;
    search s;
    s.maze = maze;
    s.built[0] = s.built[1] = 0;
    memset(s.seen, 0, sizeof s.seen);
    s.first[0] = 0;
    s.first[1] = 1;
    s.sus[0] = (uint8_t)maze->sus;
    s.players[0] = cg_bit(maze->player);

    int colour = cg_colour(maze->player);
    for (int turn = 1; played + turn <= CG_MAX_TURNS && s.first[turn - 1] < s.first[turn]; turn++) {
        int end = s.first[turn];
        colour = !colour;
        for (int node = s.first[turn - 1]; node < s.first[turn]; node++, end++) {
            int sus = s.sus[node];
            cg_cells moved = cg_spread(s.players[node], !colour) & maze->floor[colour];
            cg_cells catches =
                cg_colour(sus) == colour ? 0 : moved & cg_spread(cg_bit(sus), !colour);
            if (catches) {
                if (moves)
                    trace_back(&s, turn, node, cg_first_cell(catches, colour), moves);
                return turn;
            }
            s.sus[end] = (uint8_t)sus;
            s.players[end] = moved;
        }
        s.fled[turn] = cg_chase_flees_on(played + turn, maze->k, rules);
        s.first[turn + 1] = s.fled[turn] ? flee_layer(&s, s.first[turn], end, colour) : end;
    }
    return 0;
}
