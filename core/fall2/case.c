#include "core/fall2/case.h"

#include "core/alloc.h"
#include "core/case.h"
#include "core/fall2/protocol.h"

#include <string.h>

void cg_fall_clear(cg_fall *fall, const cg_game *game) {
    memset(fall, 0, sizeof *fall);
    fall->head = (cg_case){.game = game, .size = sizeof *fall};
}

cg_fall_position cg_fall_opening(const cg_fall *fall) {
    cg_fall_position position = {.grid = fall->grid,
                                 .pieces.indy = fall->start,
                                 .turn = 1,
                                 .unsettled = cg_fall_unsettled_in(cg_fall_episode(fall))};
    memcpy(position.arrivals, fall->arrivals, sizeof position.arrivals);
    cg_fall_add_rocks(position.arrivals, 1, (1U << fall->rock_count) - 1, &position.pieces);
    return position;
}

static bool parse_grid(cg_fall_grid *grid, cg_reader *reader, cg_error *error) {
    for (int index = 0; !grid->exit; index++) {
        const char *what = !index                  ? "the width and height"
                           : index <= grid->height ? "another row of rooms"
                                                   : "the exit's column";
        cg_line line;
        if (!cg_expect_line(reader, &line, what, error))
            return false;
        if (!cg_fall_parse_setup(line, index, grid, error))
            return false;
    }
    return true;
}

static bool parse_start(cg_fall *fall, cg_reader *reader, cg_error *error) {
    cg_line line;
    if (!cg_expect_line(reader, &line, "Indy's start, such as \"1 0 TOP\"", error))
        return false;
    int column = cg_column(&line);
    if (!cg_fall_read_spot(&line, &fall->grid, &fall->start, error))
        return false;
    if (CG_SPOT_ROOM(fall->start) == fall->grid.exit)
        return cg_fail(error, line.number, column,
                       "Indy starts in the exit, so there is no turn to play");
    return cg_expect_end(&line, error);
}

static bool parse_rock(cg_fall *fall, int rock, cg_reader *reader, cg_error *error) {
    cg_line line;
    int turn = 0;
    if (!cg_expect_line(reader, &line, "another rock and its turn, such as \"0 2 LEFT 1\"", error))
        return false;
    if (!cg_fall_read_spot(&line, &fall->grid, &fall->arrivals[rock].spot, error))
        return false;
    if (!cg_read_int(&line, "the rock's turn", 1, CG_FALL_LAST_ARRIVAL, &turn, error))
        return false;
    fall->arrivals[rock].turn = (uint16_t)turn;
    return cg_expect_end(&line, error);
}

static bool parse_rocks(cg_fall *fall, cg_reader *reader, cg_error *error) {
    cg_line line;
    if (!cg_expect_line(reader, &line, "the number of rocks", error))
        return false;
    if (!cg_fall_parse_rock_count(line, &fall->rock_count, error))
        return false;
    for (int rock = 0; rock < fall->rock_count; rock++) {
        if (!parse_rock(fall, rock, reader, error))
            return false;
    }
    return true;
}

cg_case *cg_fall_parse(const cg_game *game, cg_reader *reader, cg_error *error) {
    cg_fall fall;
    cg_fall_clear(&fall, game);
    if (!parse_grid(&fall.grid, reader, error))
        return NULL;
    if (!parse_start(&fall, reader, error))
        return NULL;
    if (!parse_rocks(&fall, reader, error))
        return NULL;
    return cg_case_copy(&fall.head);
}

static char *put_grid(char *end, const cg_fall_grid *grid) {
    end = cg_put_number(cg_put_number(end, grid->width, ' '), grid->height, '\n');
    for (cg_point at = {0}; at.y < grid->height; at.y++) {
        for (at.x = 0; at.x < grid->width; at.x++) {
            if (grid->locked[cg_fall_room(at)])
                *end++ = '-';
            end = cg_put_number(end, grid->types[cg_fall_room(at)],
                                at.x + 1 < grid->width ? ' ' : '\n');
        }
    }
    return cg_put_number(end, cg_fall_place(grid->exit).x, '\n');
}

char *cg_fall_print(const cg_case *instance, cg_form form) {
    const cg_fall *fall = cg_as_fall(instance);
    char *text =
        cg_alloc(CG_FALL_ROOMS * sizeof "-13" + (4 + CG_FALL_ROCKS) * sizeof(cg_short_line));
    char *end = put_grid(text, &fall->grid);
    if (form != CG_FORM_SETUP) {
        end = cg_put_number(cg_fall_put_spot(end, fall->start, '\n'), fall->rock_count, '\n');
        for (int rock = 0; rock < fall->rock_count; rock++) {
            cg_fall_arrival arrival = fall->arrivals[rock];
            end = cg_put_number(cg_fall_put_spot(end, arrival.spot, ' '), arrival.turn, '\n');
        }
    }
    *end = '\0';
    return text;
}
