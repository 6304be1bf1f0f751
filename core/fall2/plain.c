#include "core/fall2/plain.h"

#include "core/alloc.h"

#include <string.h>

/* Each pair is the side that a piece comes from, and the side where it leaves. */
static const char *const passages[] = {"",     "TBLBRB", "LRRL", "TB", "TLRB", "TRLB", "LRRL",
                                       "TBRB", "LBRB",   "TBLB", "TL", "TR",   "RB",   "LB"};
static const short after_right[] = {0, 1, 3, 2, 5, 4, 7, 8, 9, 6, 11, 12, 13, 10};
static const short after_left[] = {0, 1, 3, 2, 5, 4, 9, 6, 7, 8, 13, 10, 11, 12};

static cg_plain_piece piece_from(cg_spot spot) {
    cg_point at = cg_fall_place(CG_SPOT_ROOM(spot));
    return (cg_plain_piece){.x = at.x, .y = at.y, .side = "TLR"[CG_SPOT_FROM(spot)]};
}

static void begin_turn(cg_plain_fall *game) {
    game->turn++;
    for (int i = 0; i < game->fall->rock_count; i++) {
        if (game->fall->arrivals[i].turn == game->turn)
            game->rocks[i] = piece_from(game->fall->arrivals[i].spot);
    }
}

cg_plain_fall cg_plain_fall_start(const cg_fall *fall) {
    cg_plain_fall game = {.fall = fall, .indy = piece_from(fall->start)};
    for (cg_point at = {0}; at.y < fall->grid.height; at.y++) {
        for (at.x = 0; at.x < fall->grid.width; at.x++) {
            int type = fall->grid.types[cg_fall_room(at)];
            game.rooms[at.y][at.x] = (short)(fall->grid.locked[cg_fall_room(at)] ? -type : type);
        }
    }
    begin_turn(&game);
    return game;
}

static bool is_on_grid(const cg_plain_fall *game, int x, int y) {
    return x >= 0 && y >= 0 && x < game->fall->grid.width && y < game->fall->grid.height;
}

static bool is_exit(const cg_plain_fall *game, int x, int y) {
    return x == cg_fall_place(game->fall->grid.exit).x && y == game->fall->grid.height - 1;
}

static int type_under(const cg_plain_fall *game, cg_plain_piece piece) {
    return is_on_grid(game, piece.x, piece.y) ? abs(game->rooms[piece.y][piece.x]) : 0;
}

/* The side where the piece leaves its room, or 0. */
static char way_out(const cg_plain_fall *game, cg_plain_piece piece) {
    const char *pair = passages[type_under(game, piece)];
    while (*pair && *pair != piece.side)
        pair += 2;
    return pair[*pair != 0];
}

static cg_plain_piece moved(const cg_plain_fall *game, cg_plain_piece piece) {
    switch (way_out(game, piece)) {
    case 'B':
        return (cg_plain_piece){.x = piece.x, .y = piece.y + 1, .side = 'T'};
    case 'L':
        return (cg_plain_piece){.x = piece.x - 1, .y = piece.y, .side = 'R'};
    case 'R':
        return (cg_plain_piece){.x = piece.x + 1, .y = piece.y, .side = 'L'};
    default:
        return (cg_plain_piece){0};
    }
}

static int count_rocks(const cg_plain_fall *game, int x, int y) {
    int count = 0;
    for (int i = 0; i < game->fall->rock_count; i++)
        count += game->rocks[i].side && game->rocks[i].x == x && game->rocks[i].y == y;
    return count;
}

static bool may_rotate(const cg_plain_fall *game, int x, int y) {
    return is_on_grid(game, x, y) && game->rooms[y][x] >= 0 && !is_exit(game, x, y) &&
           !(x == game->indy.x && y == game->indy.y) && !count_rocks(game, x, y);
}

static void move_rocks(cg_plain_fall *game) {
    cg_plain_piece next[CG_FALL_ROCKS] = {0};
    for (int i = 0; i < game->fall->rock_count; i++) {
        if (!game->rocks[i].side || count_rocks(game, game->rocks[i].x, game->rocks[i].y) > 1)
            continue;
        cg_plain_piece rock = moved(game, game->rocks[i]);
        int type = type_under(game, rock);
        bool dead_end = (type == 4 && rock.side == 'L') || (type == 5 && rock.side == 'R') ||
                        (type == 6 && rock.side == 'T');
        if (dead_end || way_out(game, rock))
            next[i] = rock;
    }
    memcpy(game->rocks, next, sizeof next);
}

cg_fall_end cg_plain_fall_play(cg_plain_fall *game, cg_point room, char direction) {
    if (count_rocks(game, game->indy.x, game->indy.y))
        return CG_FALL_CRUSHED;
    if (direction && !may_rotate(game, room.x, room.y))
        return CG_FALL_ILLEGAL;
    if (direction) {
        short *type = &game->rooms[room.y][room.x];
        *type = (direction == 'R' ? after_right : after_left)[*type];
    }
    cg_plain_piece indy = moved(game, game->indy);
    if (!way_out(game, indy))
        return CG_FALL_WALL;
    game->indy = indy;
    if (is_exit(game, indy.x, indy.y))
        return CG_FALL_WON;
    move_rocks(game);
    begin_turn(game);
    return CG_FALL_GOES_ON;
}

/* The hashes of the positions that have come up, in a table with room for twice as many. */
typedef struct seen_set {
    uint64_t *hashes;
    size_t size;
    int left;
} seen_set;

static uint64_t hash_of(const cg_plain_fall *game) {
    const uint64_t prime = 0x100000001B3U;
    uint64_t hash = 0xCBF29CE484222325U ^ (uint64_t)game->turn;
    for (int i = -1; i < game->fall->rock_count; i++) {
        cg_plain_piece piece = i < 0 ? game->indy : game->rocks[i];
        hash = hash * prime ^ (uint64_t)(piece.side << 16 | piece.y << 8 | piece.x);
    }
    for (int y = 0; y < game->fall->grid.height; y++) {
        for (int x = 0; x < game->fall->grid.width; x++)
            hash = hash * prime ^ (uint64_t)abs(game->rooms[y][x]);
    }
    return hash ? hash * prime : 1;
}

static bool is_new(seen_set *seen, const cg_plain_fall *game) {
    uint64_t hash = hash_of(game);
    size_t slot = hash % seen->size;
    while (seen->hashes[slot] && seen->hashes[slot] != hash)
        slot = (slot + 1) % seen->size;
    if (seen->hashes[slot] || --seen->left < 0)
        return false;
    seen->hashes[slot] = hash;
    return true;
}

static bool some_answer_wins(seen_set *seen, const cg_plain_fall *game);

static bool answer_wins(seen_set *seen, cg_plain_fall game, cg_point room, char direction) {
    cg_fall_end end = cg_plain_fall_play(&game, room, direction);
    return end == CG_FALL_WON || (end == CG_FALL_GOES_ON && some_answer_wins(seen, &game));
}

static bool some_answer_wins(seen_set *seen, const cg_plain_fall *game) {
    if (!is_new(seen, game))
        return false;
    for (cg_point at = {0}; at.y < game->fall->grid.height; at.y++) {
        for (at.x = 0; at.x < game->fall->grid.width; at.x++) {
            /* To rotate any other room is to wait, or to lose. */
            if (game->rooms[at.y][at.x] >= 2 &&
                (answer_wins(seen, *game, at, 'L') || answer_wins(seen, *game, at, 'R')))
                return true;
        }
    }
    return answer_wins(seen, *game, (cg_point){0}, 0);
}

cg_fall_outlook cg_plain_fall_solve(const cg_plain_fall *game, int most_positions) {
    seen_set seen = {.size = 2 * (size_t)most_positions + 1, .left = most_positions};
    size_t bytes = seen.size * sizeof *seen.hashes;
    seen.hashes = memset(cg_alloc(bytes), 0, bytes);
    bool wins = some_answer_wins(&seen, game);
    free(seen.hashes);
    return wins ? CG_FALL_WINNABLE : seen.left < 0 ? CG_FALL_UNKNOWN : CG_FALL_LOST;
}
