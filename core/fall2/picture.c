#include "core/fall2/picture.h"

enum { INDY, ROCK, EXIT, TURNED_LEFT, TURNED_RIGHT, FATAL_ROOM };
enum { LOCKED = CG_ROOM_TYPES - 1 };

#define ROOM(type, ways, free_picture, locked_picture)                                             \
    [type] = {.label = #type, .passages = (ways), .picture = (free_picture)},                      \
    [LOCKED + (type)] = {                                                                          \
        .label = #type, .passages = (ways), .picture = (locked_picture), .locked = true}

const cg_tile cg_fall_tiles[CG_FALL_TILES] = {
    [0] = {.label = "0", .solid = true, .picture = " · "},
    ROOM(1, "TB LB RB", "─┼─", "═╬═"),
    ROOM(2, "LR RL", "───", "═══"),
    ROOM(3, "TB", " │ ", " ║ "),
    ROOM(4, "TL RB", "─/─", "═/═"),
    ROOM(5, "TR LB", "─\\─", "═\\═"),
    ROOM(6, "LR RL", "─┴─", "═╩═"),
    ROOM(7, "TB RB", " ├─", " ╠═"),
    ROOM(8, "LB RB", "─┬─", "═╦═"),
    ROOM(9, "TB LB", "─┤ ", "═╣ "),
    ROOM(10, "TL", "─┘ ", "═╝ "),
    ROOM(11, "TR", " └─", " ╚═"),
    ROOM(12, "RB", " ┌─", " ╔═"),
    ROOM(13, "LB", "─┐ ", "═╗ "),
};

const cg_piece_kind cg_fall_piece_kinds[CG_FALL_PIECE_KINDS] = {
    [INDY] = {.name = "Indy", .mark = '@'},
    [ROCK] = {.name = "a rock", .mark = 'o', .role = CG_HAZARD},
    [EXIT] = {.name = "the exit", .mark = 'E'},
    [TURNED_LEFT] = {.name = "rotated left", .mark = 'L', .role = CG_TURNED_LEFT},
    [TURNED_RIGHT] = {.name = "rotated right", .mark = 'R', .role = CG_TURNED_RIGHT},
    [FATAL_ROOM] = {.name = "where it was lost", .mark = 'X', .role = CG_WRONG_PLACE}};

static cg_piece piece_on(int kind, cg_spot spot) {
    static const cg_side sides[CG_ENTRANCES] = {
        [CG_FROM_TOP] = CG_TOP, [CG_FROM_LEFT] = CG_LEFT, [CG_FROM_RIGHT] = CG_RIGHT};
    return (cg_piece){
        .kind = kind, .at = cg_fall_place(CG_SPOT_ROOM(spot)), .side = sides[CG_SPOT_FROM(spot)]};
}

void cg_fall_draw(const cg_fall_position *position, cg_fall_move rotated, int fatal,
                  cg_fall_picture *picture, cg_frame *frame) {
    const cg_fall_grid *grid = &position->grid;
    uint8_t *cell = picture->cells;
    for (int y = 0; y < grid->height; y++) {
        int first = cg_fall_room((cg_point){.x = 0, .y = y});
        for (int room = first; room < first + grid->width; room++)
            *cell++ = (uint8_t)(grid->types[room] + LOCKED * grid->locked[room]);
    }
    cg_piece *piece = picture->pieces;
    *piece++ = piece_on(INDY, position->pieces.indy);
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++) {
        if (position->pieces.rocks[rock])
            *piece++ = piece_on(ROCK, position->pieces.rocks[rock]);
    }
    *piece++ = (cg_piece){.kind = EXIT, .at = cg_fall_place(grid->exit)};
    if (rotated.room != CG_FALL_WAIT)
        *piece++ = (cg_piece){.kind = rotated.clockwise ? TURNED_RIGHT : TURNED_LEFT,
                              .at = cg_fall_place(rotated.room)};
    if (cg_fall_is_inside(grid, cg_fall_place(fatal)))
        *piece++ = (cg_piece){.kind = FATAL_ROOM, .at = cg_fall_place(fatal)};
    *frame = (cg_frame){.width = grid->width,
                        .height = grid->height,
                        .cells = picture->cells,
                        .pieces = picture->pieces,
                        .piece_count = (int)(piece - picture->pieces)};
}
