#include "core/tunnel/protocol.h"

#include <string.h>

enum { ANY_COORDINATE = 1000000000 };

const char *const cg_entrance_names[CG_ENTRANCES] = {"TOP", "LEFT", "RIGHT"};

bool cg_tunnel_parse_size(cg_line line, cg_rooms *rooms, cg_error *error) {
    return cg_read_int(&line, "the width", 1, CG_TUNNEL_MAX, &rooms->width, error) &&
           cg_read_int(&line, "the height", 1, CG_TUNNEL_MAX, &rooms->height, error) &&
           cg_expect_end(&line, error);
}

bool cg_tunnel_parse_row(cg_line line, int width, uint8_t *types, cg_error *error) {
    int x = 0;
    for (int type; x < width && line.at < line.end; x++) {
        if (!cg_read_int(&line, "a room type", 0, CG_ROOM_TYPES - 1, &type, error))
            return false;
        types[x] = (uint8_t)type;
    }
    int found = x + cg_count_words(line);
    return found == width || cg_fail(error, line.number, cg_column(&line),
                                     "row has %d rooms, expected %d", found, width);
}

bool cg_tunnel_parse_turn(cg_line line, cg_rooms rooms, cg_indy *indy, cg_error *error) {
    int from = 0;
    bool parsed = cg_read_int(&line, "Indy's X", 0, rooms.width - 1, &indy->at.x, error) &&
                  cg_read_int(&line, "Indy's Y", 0, rooms.height - 1, &indy->at.y, error) &&
                  cg_read_keyword(&line, "TOP, LEFT or RIGHT", cg_entrance_names, CG_ENTRANCES,
                                  &from, error) &&
                  cg_expect_end(&line, error);
    indy->from = (cg_entrance)from;
    return parsed;
}

bool cg_tunnel_parse_answer(const char *text, size_t size, cg_point *room, cg_error *error) {
    cg_line line = cg_line_of(text, size, 1);
    return cg_read_int(&line, "X", -ANY_COORDINATE, ANY_COORDINATE, &room->x, error) &&
           cg_read_int(&line, "Y", -ANY_COORDINATE, ANY_COORDINATE, &room->y, error) &&
           cg_expect_end(&line, error);
}

cg_message cg_tunnel_turn_line(cg_indy indy) {
    cg_message line = {""};
    char *end = cg_put_number(cg_put_number(line.text, indy.at.x, ' '), indy.at.y, ' ');
    const char *name = cg_entrance_names[indy.from];
    memcpy(end, name, strlen(name) + 1);
    return line;
}

cg_message cg_tunnel_answer_line(cg_point room) {
    cg_message line = {""};
    cg_put_number(cg_put_number(line.text, room.x, ' '), room.y, '\0');
    return line;
}
