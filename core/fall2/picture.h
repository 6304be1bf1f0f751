/* The frames of either episode. */
#ifndef CG_CORE_FALL2_PICTURE_H
#define CG_CORE_FALL2_PICTURE_H

#include "core/fall2/position.h"
#include "core/frame.h"

enum { CG_FALL_TILES = 2 * CG_ROOM_TYPES - 1, CG_FALL_PIECE_KINDS = 6 };

extern const cg_tile cg_fall_tiles[CG_FALL_TILES];
extern const cg_piece_kind cg_fall_piece_kinds[CG_FALL_PIECE_KINDS];

/* What a frame borrows. */
typedef struct cg_fall_picture {
    uint8_t cells[CG_FALL_SIDE * CG_FALL_SIDE];
    cg_piece pieces[CG_FALL_ROCKS + 4];
} cg_fall_picture;

/* `rotated` is the move that led here. `fatal` is the room that lost the game, or 0. */
void cg_fall_draw(const cg_fall_position *position, cg_fall_move rotated, int fatal,
                  cg_fall_picture *picture, cg_frame *frame);

#endif
