/* Cuts a bot's output into answers. It knows nothing of processes or clocks. */
#ifndef CG_RUNNER_MATCH_ANSWERS_H
#define CG_RUNNER_MATCH_ANSWERS_H

#include "core/play.h"

#include <glib.h>

/* CodinGame's limit on all the lines of an answer together, with one byte for each line's end. */
enum { CG_MAX_ANSWER = 10000 };

typedef struct cg_answer_reader {
    GString *output; /* from `used` on, this is output that no answer has yet */
    size_t used;
    bool after_cr;   /* an LF that comes next belongs to the line before it */
    GString *answer; /* the lines of the answer that is being read, each with an LF */
    int lines;       /* how many it has; 0 once it has been taken */
    bool too_long;
} cg_answer_reader;

cg_answer_reader cg_answer_reader_new(void);
/* Makes it as new, but keeps its memory. */
void cg_answer_reader_restart(cg_answer_reader *reader);
void cg_answer_reader_clear(cg_answer_reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_answer_reader, cg_answer_reader_clear)

void cg_answer_reader_add(cg_answer_reader *reader, const char *bytes, size_t size);

/* Whether that many lines are waiting, or too many bytes. CR, LF and CRLF each end a line. */
bool cg_answer_is_ready(cg_answer_reader *reader, int lines);

/* Takes the answer that is ready. It lasts until the next call on the reader. If it is too long,
 * the position is forfeited. */
cg_answer cg_answer_take(cg_answer_reader *reader, cg_position *position);

/* Appends at most `most` bytes of the output that no turn has taken. */
void cg_answer_reader_rest(const cg_answer_reader *reader, GString *rest, size_t most);

#endif
