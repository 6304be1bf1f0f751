#include "core/fall2/protocol.h"

#include "core/tunnel/protocol.h"

#include <stdio.h>
#include <string.h>

enum { FARTHEST_ROOM = 1000000000 };

static const char *const directions[] = {"LEFT", "RIGHT"};

static bool parse_grid_size(cg_line line, cg_fall_grid *grid, cg_error *error) {
    if (!cg_read_int(&line, "the width", 1, CG_FALL_SIDE, &grid->width, error))
        return false;
    if (!cg_read_int(&line, "the height", 1, CG_FALL_SIDE, &grid->height, error))
        return false;
    return cg_expect_end(&line, error);
}

static bool parse_grid_row(cg_line line, int y, cg_fall_grid *grid, cg_error *error) {
    int found = cg_count_words(line);
    for (int x = 0, type; x < grid->width && x < found; x++) {
        if (!cg_read_int(&line, "a room type", 1 - CG_ROOM_TYPES, CG_ROOM_TYPES - 1, &type, error))
            return false;
        int room = cg_fall_room((cg_point){.x = x, .y = y});
        grid->types[room] = (uint8_t)(type < 0 ? -type : type);
        grid->locked[room] = type < 0;
    }
    if (found != grid->width)
        return cg_fail(error, line.number, cg_column(&line), "row has %d rooms, expected %d", found,
                       grid->width);
    return true;
}

bool cg_fall_parse_setup(cg_line line, int index, cg_fall_grid *grid, cg_error *error) {
    if (index == 0)
        return parse_grid_size(line, grid, error);
    if (index <= grid->height)
        return parse_grid_row(line, index - 1, grid, error);
    cg_point exit = {.y = grid->height - 1};
    if (!cg_read_int(&line, "the exit's column", 0, grid->width - 1, &exit.x, error))
        return false;
    grid->exit = cg_fall_room(exit);
    return cg_expect_end(&line, error);
}

bool cg_fall_read_spot(cg_line *line, const cg_fall_grid *grid, cg_spot *spot, cg_error *error) {
    cg_point at;
    int from = 0;
    if (!cg_read_int(line, "X", 0, grid->width - 1, &at.x, error))
        return false;
    if (!cg_read_int(line, "Y", 0, grid->height - 1, &at.y, error))
        return false;
    if (!cg_read_keyword(line, "TOP, LEFT or RIGHT", cg_entrance_names, CG_ENTRANCES, &from, error))
        return false;
    *spot = CG_SPOT(cg_fall_room(at), from);
    return true;
}

bool cg_fall_parse_rock_count(cg_line line, int *count, cg_error *error) {
    if (!cg_read_int(&line, "the number of rocks", 0, CG_FALL_ROCKS, count, error))
        return false;
    return cg_expect_end(&line, error);
}

static bool read_rotation(cg_line line, cg_point *room, int *direction) {
    cg_error error;
    if (!cg_read_int(&line, "", -FARTHEST_ROOM, FARTHEST_ROOM, &room->x, &error))
        return false;
    if (!cg_read_int(&line, "", -FARTHEST_ROOM, FARTHEST_ROOM, &room->y, &error))
        return false;
    return cg_read_keyword(&line, "", directions, 2, direction, &error);
}

cg_fall_answer cg_fall_parse_answer(const char *text, size_t size, const cg_fall_grid *grid) {
    cg_fall_answer answer = {.move.room = CG_FALL_WAIT};
    cg_line line = cg_line_of(text, size, 1);
    char proper[32] = "WAIT";
    int word = 0;
    if (read_rotation(line, &answer.named, &word)) {
        bool inside = cg_fall_is_inside(grid, answer.named);
        answer.move =
            (cg_fall_move){.room = (int16_t)(inside ? cg_fall_room(answer.named) : CG_OFF_GRID),
                           .clockwise = word};
        snprintf(proper, sizeof proper, "%d %d %s", answer.named.x, answer.named.y,
                 directions[word]);
    } else if (!cg_read_keyword(&line, "", &(const char *){proper}, 1, &word, &(cg_error){0})) {
        return answer;
    }
    bool exact = size == strlen(proper) && memcmp(text, proper, size) == 0;
    answer.spelling = exact ? CG_FALL_ANSWER : CG_FALL_MISSPELT;
    return answer;
}

/* Writes "X Y WORD" and a NUL; returns where that is. */
static char *put_room_and_word(char *out, int room, const char *word) {
    cg_point at = cg_fall_place(room);
    out = cg_put_number(cg_put_number(out, at.x, ' '), at.y, ' ');
    memcpy(out, word, strlen(word) + 1);
    return out + strlen(word);
}

cg_short_line cg_fall_answer_line(cg_fall_move move) {
    cg_short_line line = {.text = "WAIT"};
    if (move.room != CG_FALL_WAIT)
        put_room_and_word(line.text, move.room, directions[move.clockwise]);
    return line;
}

char *cg_fall_put_spot(char *out, cg_spot spot, char after) {
    out = put_room_and_word(out, CG_SPOT_ROOM(spot), cg_entrance_names[CG_SPOT_FROM(spot)]);
    *out = after;
    return out + 1;
}

void cg_fall_print_input(const cg_fall_pieces *pieces, cg_fall_input *input) {
    int count = 0;
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++)
        count += pieces->rocks[rock] != 0;
    char *end = cg_put_number(cg_fall_put_spot(input->text, pieces->indy, '\n'), count, '\n');
    for (int rock = 0; rock < CG_FALL_ROCKS; rock++) {
        if (pieces->rocks[rock])
            end = cg_fall_put_spot(end, pieces->rocks[rock], '\n');
    }
    *end = '\0';
}
