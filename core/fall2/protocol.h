/* The lines that the referee and a bot exchange. A parser returns false on an error. */
#ifndef CG_CORE_FALL2_PROTOCOL_H
#define CG_CORE_FALL2_PROTOCOL_H

#include "core/fall2/position.h"
#include "core/text.h"

/* Takes line number `index` of the set-up, from 0, into a grid that was all zeroes. The set-up has
 * two lines more than the grid has rows. */
bool cg_fall_parse_setup(cg_line line, int index, cg_fall_grid *grid, cg_error *error);

/* Takes "X Y POS", inside the grid, from the start of the line. */
bool cg_fall_read_spot(cg_line *line, const cg_fall_grid *grid, cg_spot *spot, cg_error *error);

bool cg_fall_parse_rock_count(cg_line line, int *count, cg_error *error);

typedef enum cg_fall_spelling {
    CG_FALL_NO_ANSWER,
    CG_FALL_MISSPELT, /* it would be one in upper case, with no extra blanks, digits or words */
    CG_FALL_ANSWER
} cg_fall_spelling;

typedef struct cg_fall_answer {
    cg_fall_spelling spelling;
    cg_fall_move move;
    cg_point named; /* the room, inside the grid or not */
} cg_fall_answer;

cg_fall_answer cg_fall_parse_answer(const char *text, size_t size, const cg_fall_grid *grid);

/* The move's room is inside the grid. */
cg_short_line cg_fall_answer_line(cg_fall_move move);

/* Writes "X Y POS" and then `after`; returns the new end. Adds no NUL. */
char *cg_fall_put_spot(char *out, cg_spot spot, char after);

typedef struct cg_fall_input {
    char text[(2 + CG_FALL_ROCKS) * sizeof(cg_short_line)];
} cg_fall_input;

void cg_fall_print_input(const cg_fall_pieces *pieces, cg_fall_input *input);

#endif
