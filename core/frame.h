/* A picture of one position of a game: a board with pieces, a text, or both. */
#ifndef CG_CORE_FRAME_H
#define CG_CORE_FRAME_H

#include "core/point.h"

#include <stdint.h>

/* A kind of cell. */
typedef struct cg_tile {
    const char *label; /* at most two characters that are shown in the cell, or NULL */
    /* The ways through it, or NULL. Each is two of the sides T, L, R and B, from and to: "TL RB".
     */
    const char *passages;
    /* Three columns of UTF-8 that a terminal shows in place of the label, or NULL. Marks cover the
     * outer two. Either all of a game's tiles have one, or none. */
    const char *picture;
    bool solid;
    bool locked; /* the bot may not change it; a picture shows that by double lines */
} cg_tile;

/* A piece is a thing or a hazard on the board, or else it marks a place that the last answer is
 * about. */
typedef enum cg_piece_role {
    CG_THING,
    CG_HAZARD,
    CG_WRONG_PLACE,
    CG_RIGHT_PLACE,
    CG_TURNED_LEFT,
    CG_TURNED_RIGHT
} cg_piece_role;

typedef struct cg_piece_kind {
    const char *name;
    char mark; /* how a terminal shows it */
    cg_piece_role role;
} cg_piece_kind;

/* What a game's frames are made of. */
typedef struct cg_legend {
    const cg_tile *tiles;
    const cg_piece_kind *piece_kinds; /* views draw the path of the first kind */
    int tile_count, piece_kind_count;
} cg_legend;

typedef enum cg_side { CG_MIDDLE, CG_TOP, CG_BOTTOM, CG_LEFT, CG_RIGHT, CG_SIDES } cg_side;

typedef struct cg_piece {
    int kind; /* an index into the legend's piece kinds */
    cg_point at;
    cg_side side; /* where in its cell it stands */
} cg_piece;

typedef struct cg_frame {
    int width, height;    /* both 0 without a board; they stay the same throughout a game */
    const uint8_t *cells; /* indices into the legend's tiles, row by row */
    const cg_piece *pieces;
    int piece_count;
    const char *text; /* any number of lines, or NULL */
} cg_frame;

#endif
