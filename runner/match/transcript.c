#include "runner/match/transcript.h"

#include <string.h>

enum { MOST_SIDE = 1024, LONG_TEXT = 1 << 18, SHORT_TEXT = 60, MANY_BYTES = 1 << 22 };

cg_transcript *cg_transcript_new(void) {
    cg_transcript *transcript = g_rc_box_new(cg_transcript);
    *transcript = (cg_transcript){.inputs = g_ptr_array_new_with_free_func(g_free),
                                  .answers = g_ptr_array_new_with_free_func(g_free),
                                  .frames = g_array_new(FALSE, FALSE, sizeof(cg_stored_frame)),
                                  .texts = g_ptr_array_new_with_free_func(g_free),
                                  .messages = g_ptr_array_new_with_free_func(g_free),
                                  .pieces = g_array_new(FALSE, FALSE, sizeof(cg_piece)),
                                  .changes = g_array_new(FALSE, FALSE, sizeof(cg_cell_change)),
                                  .first_cells = g_array_new(FALSE, FALSE, sizeof(uint8_t)),
                                  .last_cells = g_array_new(FALSE, FALSE, sizeof(uint8_t))};
    return transcript;
}

cg_transcript *cg_transcript_ref(cg_transcript *transcript) {
    return g_rc_box_acquire(transcript);
}

static void clear_transcript(void *data) {
    cg_transcript *transcript = data;
    g_ptr_array_unref(transcript->inputs);
    g_ptr_array_unref(transcript->answers);
    g_array_unref(transcript->frames);
    g_ptr_array_unref(transcript->texts);
    g_ptr_array_unref(transcript->messages);
    g_array_unref(transcript->pieces);
    g_array_unref(transcript->changes);
    g_array_unref(transcript->first_cells);
    g_array_unref(transcript->last_cells);
}

void cg_transcript_free(cg_transcript *transcript) {
    g_rc_box_release_full(transcript, clear_transcript);
}

void cg_transcript_add_text(cg_transcript *transcript, GPtrArray *list, const char *text,
                            gssize size) {
    text = text ? text : "";
    size_t whole = size < 0 ? strlen(text) : (size_t)size;
    size_t kept = MIN(whole, transcript->text_bytes < MANY_BYTES ? LONG_TEXT : SHORT_TEXT);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)kept);
    transcript->text_bytes += kept;
    transcript->is_cut |=
        kept < whole && (list == transcript->inputs || list == transcript->answers);
    g_ptr_array_add(list, kept == whole
                              ? g_steal_pointer(&valid)
                              : g_strdup_printf("%s... (%zu bytes in all)", valid, whole));
}

static bool has_size(const cg_transcript *transcript, const cg_frame *frame) {
    if (transcript->frames->len)
        return frame->width == transcript->width && frame->height == transcript->height;
    return MIN(frame->width, frame->height) >= 0 && MAX(frame->width, frame->height) <= MOST_SIDE;
}

static bool pieces_fit(const cg_legend *legend, const cg_frame *frame) {
    for (int i = 0; i < frame->piece_count; i++) {
        cg_piece piece = frame->pieces[i];
        if (piece.kind < 0 || piece.kind >= legend->piece_kind_count ||
            (guint)piece.side >= CG_SIDES)
            return false;
        if (piece.at.x < 0 || piece.at.x >= frame->width || piece.at.y < 0 ||
            piece.at.y >= frame->height)
            return false;
    }
    return frame->piece_count >= 0;
}

static bool add_cells(cg_transcript *transcript, const cg_legend *legend, const cg_frame *frame) {
    guint count = (guint)(frame->width * frame->height);
    bool first = !transcript->frames->len;
    if (!count || (!first && memcmp(frame->cells, transcript->last_cells->data, count) == 0))
        return true;
    for (guint cell = 0; cell < count; cell++) {
        if (frame->cells[cell] >= legend->tile_count)
            return false;
    }
    for (guint cell = 0; !first && cell < count; cell++) {
        cg_cell_change change = {.cell = (int)cell, .tile = frame->cells[cell]};
        if (change.tile != g_array_index(transcript->last_cells, uint8_t, cell))
            g_array_append_val(transcript->changes, change);
    }
    if (first)
        g_array_append_vals(transcript->first_cells, frame->cells, count);
    g_array_append_vals(g_array_set_size(transcript->last_cells, 0), frame->cells, count);
    return true;
}

const char *cg_transcript_add_frame(cg_transcript *transcript, const cg_legend *legend,
                                    const cg_frame *frame) {
    cg_stored_frame stored = {.first_piece = transcript->pieces->len,
                              .piece_count = (guint)frame->piece_count,
                              .first_change = transcript->changes->len};
    if (!has_size(transcript, frame))
        return "its board changed size, or is larger than 1024 x 1024";
    if (!pieces_fit(legend, frame))
        return "it drew a piece that is off the board, or not in its legend";
    if (!add_cells(transcript, legend, frame))
        return "it drew a tile that is not in its legend";
    transcript->width = frame->width;
    transcript->height = frame->height;
    stored.change_count = transcript->changes->len - stored.first_change;
    g_array_append_vals(transcript->pieces, frame->pieces, stored.piece_count);
    g_array_append_val(transcript->frames, stored);
    cg_transcript_add_text(transcript, transcript->texts, frame->text, -1);
    return NULL;
}

GArray *cg_transcript_cells(const cg_transcript *transcript, guint frame) {
    GArray *cells = g_array_copy(transcript->first_cells);
    cg_stored_frame stored = g_array_index(transcript->frames, cg_stored_frame, frame);
    for (guint i = 0; i < stored.first_change + stored.change_count; i++) {
        cg_cell_change change = g_array_index(transcript->changes, cg_cell_change, i);
        g_array_index(cells, uint8_t, change.cell) = (uint8_t)change.tile;
    }
    return cells;
}

const cg_piece *cg_transcript_pieces(const cg_transcript *transcript, guint frame, guint *count) {
    cg_stored_frame stored = g_array_index(transcript->frames, cg_stored_frame, frame);
    *count = stored.piece_count;
    return *count ? &g_array_index(transcript->pieces, cg_piece, stored.first_piece) : NULL;
}
