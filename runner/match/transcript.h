/* What was said in one game, and how its positions looked. */
#ifndef CG_RUNNER_MATCH_TRANSCRIPT_H
#define CG_RUNNER_MATCH_TRANSCRIPT_H

#include "core/frame.h"
#include "core/play.h"

#include <glib.h>

typedef struct cg_cell_change {
    int cell, tile;
} cg_cell_change;

/* A frame's parts, as ranges of its transcript's arrays. */
typedef struct cg_stored_frame {
    guint first_piece, piece_count, first_change, change_count;
} cg_stored_frame;

/* Its strings are valid UTF-8. Inputs and answers have no last line end. */
typedef struct cg_transcript {
    GPtrArray *inputs;  /* one for each turn begun */
    GPtrArray *answers; /* one for each turn answered */
    /* A cg_stored_frame for the start and one after each answer played, if the game draws. */
    GArray *frames;
    GPtrArray *texts;    /* each frame's text, which may be empty */
    GArray *pieces;      /* cg_piece */
    GArray *changes;     /* cg_cell_change, each against the frame before */
    GPtrArray *messages; /* a referee's: one text for the start, and one after each turn */
    size_t text_bytes;
    bool is_cut; /* an input or an answer is not whole */
    int width, height;
    GArray *first_cells, *last_cells; /* the first and the last frame's boards, as uint8_t */
} cg_transcript;

cg_transcript *cg_transcript_new(void);
/* Returns the same transcript, which then needs one more cg_transcript_free. */
cg_transcript *cg_transcript_ref(cg_transcript *transcript);
void cg_transcript_free(cg_transcript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_transcript, cg_transcript_free)

/* Adds a text, which may be NULL, to one of its lists. `size` may be -1. A text is cut short, with
 * a note, at 256 KiB, and much sooner once the transcript holds 4 MiB. */
void cg_transcript_add_text(cg_transcript *transcript, GPtrArray *list, const char *text,
                            gssize size);

/* Returns NULL, or else what is wrong with the frame, which is then not added. */
const char *cg_transcript_add_frame(cg_transcript *transcript, const cg_legend *legend,
                                    const cg_frame *frame);

/* A new array of a frame's cells, as uint8_t. */
GArray *cg_transcript_cells(const cg_transcript *transcript, guint frame);

/* The pieces of a frame. `*count` is set to how many there are. */
const cg_piece *cg_transcript_pieces(const cg_transcript *transcript, guint frame, guint *count);

/* One of the inputs or answers, or NULL past their end. */
static inline const char *cg_string_at(const GPtrArray *strings, long index) {
    return strings && index >= 0 && index < (long)strings->len ? strings->pdata[index] : NULL;
}

/* As cg_position_play, with a transcript for each seat. A frame that is not valid breaks the game.
 */
void cg_play_recorded(cg_position *position, cg_answerer answerer, void *data,
                      cg_transcript *const *by_seat);

/* The transcript of a game in which these answers are given. */
cg_transcript *cg_transcribe(const cg_case *instance, cg_rules rules, cg_answer_list list);

/* Borrows the transcript's answers. */
cg_answer_list cg_transcript_answers(const cg_transcript *transcript);

#endif
