#include "runner/match/answers.h"

cg_answer_reader cg_answer_reader_new(void) {
    return (cg_answer_reader){.output = g_string_new(""), .answer = g_string_new("")};
}

void cg_answer_reader_restart(cg_answer_reader *reader) {
    *reader = (cg_answer_reader){.output = g_string_truncate(reader->output, 0),
                                 .answer = g_string_truncate(reader->answer, 0)};
}

void cg_answer_reader_clear(cg_answer_reader *reader) {
    g_string_free(reader->output, TRUE);
    g_string_free(reader->answer, TRUE);
}

static void finish_line_end(cg_answer_reader *reader) {
    if (reader->after_cr && reader->used < reader->output->len) {
        reader->used += reader->output->str[reader->used] == '\n';
        reader->after_cr = false;
    }
}

void cg_answer_reader_add(cg_answer_reader *reader, const char *bytes, size_t size) {
    if (reader->used)
        g_string_erase(reader->output, 0, (gssize)reader->used);
    reader->used = 0;
    g_string_append_len(reader->output, bytes, (gssize)size);
    finish_line_end(reader);
}

/* Moves the next line to the answer. False if no whole line is waiting. */
static bool read_line(cg_answer_reader *reader) {
    const char *line = reader->output->str + reader->used;
    size_t waiting = reader->output->len - reader->used, length = 0;
    size_t room = CG_MAX_ANSWER - (reader->lines ? reader->answer->len : 0);
    while (length < MIN(waiting, room) && line[length] != '\n' && line[length] != '\r')
        length++;
    reader->too_long = length == room;
    if (length == waiting && !reader->too_long)
        return false;
    if (!reader->lines++)
        g_string_truncate(reader->answer, 0);
    g_string_append_c(g_string_append_len(reader->answer, line, (gssize)length), '\n');
    reader->used += length;
    if (!reader->too_long) {
        reader->after_cr = reader->output->str[reader->used++] == '\r';
        finish_line_end(reader);
    }
    return true;
}

bool cg_answer_is_ready(cg_answer_reader *reader, int lines) {
    while (reader->lines < lines && !reader->too_long) {
        if (!read_line(reader))
            return false;
    }
    return true;
}

cg_answer cg_answer_take(cg_answer_reader *reader, cg_position *position) {
    reader->lines = 0;
    g_string_truncate(reader->answer, reader->answer->len - 1);
    if (reader->too_long)
        cg_position_forfeit(position, CG_BAD_OUTPUT,
                            "an answer is at most 10,000 bytes with its line ends",
                            "a shorter answer");
    return (cg_answer){.text = reader->answer->str, .size = reader->answer->len};
}

void cg_answer_reader_rest(const cg_answer_reader *reader, GString *rest, size_t most) {
    size_t begun = reader->lines ? MIN(reader->answer->len, most) : 0;
    g_string_append_len(rest, reader->answer->str, (gssize)begun);
    g_string_append_len(rest, reader->output->str + reader->used,
                        (gssize)MIN(reader->output->len - reader->used, most - begun));
}
