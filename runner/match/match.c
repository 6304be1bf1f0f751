#include "runner/match/match.h"
#include "runner/process/message.h"

cg_match *cg_match_new(void) {
    cg_match *match = g_new(cg_match, 1);
    *match = (cg_match){.turns = g_array_new(FALSE, FALSE, sizeof(cg_turn)),
                        .blocks = g_array_new(FALSE, FALSE, sizeof(cg_block_count)),
                        .metrics = g_array_new(FALSE, FALSE, sizeof(cg_metric_sum)),
                        .transcript = cg_transcript_new(),
                        .cause = g_string_new(""),
                        .expected = g_string_new(""),
                        .excuse = g_string_new(""),
                        .unread = g_string_new(""),
                        .errors = g_string_new(""),
                        .error_starts = g_string_new(""),
                        .sent = g_string_new(""),
                        .rivals = g_ptr_array_new_with_free_func((GDestroyNotify)cg_match_free)};
    return match;
}

/* All the parts of a match that own memory. */
typedef struct parts {
    GString *texts[7];
    GArray *arrays[8];
    GPtrArray *lists[4];
} parts;

static parts parts_of(const cg_match *match) {
    const cg_transcript *said = match->transcript;
    return (parts){.texts = {match->cause, match->expected, match->excuse, match->unread,
                             match->errors, match->error_starts, match->sent},
                   .arrays = {match->turns, match->blocks, match->metrics, said->frames,
                              said->pieces, said->changes, said->first_cells, said->last_cells},
                   .lists = {said->inputs, said->answers, said->texts, said->messages}};
}

void cg_match_free(cg_match *match) {
    parts all = parts_of(match);
    for (size_t i = 0; i < G_N_ELEMENTS(all.texts); i++)
        g_string_free(all.texts[i], TRUE);
    g_array_unref(match->turns);
    g_array_unref(match->blocks);
    g_array_unref(match->metrics);
    g_ptr_array_unref(match->rivals);
    cg_transcript_free(match->transcript);
    g_free(match);
}

bool cg_same_answers(const cg_match *a, const cg_match *b) {
    const GPtrArray *first = a->transcript->answers, *second = b->transcript->answers;
    bool same = cg_match_ended_in(a, b->outcome.verdict) && first->len == second->len;
    for (guint turn = 0; same && turn < first->len; turn++)
        same = strcmp(first->pdata[turn], second->pdata[turn]) == 0;
    return same;
}

guint32 cg_match_hash(const cg_match *match) {
    guint32 hash = 0;
    for (int seat = 0; seat < cg_match_seats(match); seat++) {
        const cg_transcript *said = cg_match_in_seat(match, seat)->transcript;
        for (guint turn = 0; turn < said->inputs->len; turn++) {
            hash = hash * 1000003 + g_str_hash(said->inputs->pdata[turn]);
            hash = hash * 1000003 +
                   (turn < said->answers->len ? g_str_hash(said->answers->pdata[turn]) : 0);
        }
        hash = hash * 1000003 + said->inputs->len;
    }
    return hash;
}

/* A match is an array of byte strings: its outcome's figures and two strings, its transcript's
 * figures, and then its parts. A list is one string in which each text ends with a NUL, as an array
 * of hundreds of values would cost a twentieth of a quick game. */
enum { FIGURES, VERDICT, UNSETTLED, BOARD, FIRST_PART };

static GVariant *list_value(const GPtrArray *texts) {
    g_autoptr(GString) all = g_string_new("");
    for (guint i = 0; i < texts->len; i++)
        g_string_append_len(all, texts->pdata[i], (gssize)strlen(texts->pdata[i]) + 1);
    return cg_bytes_value(all->str, all->len);
}

GVariant *cg_match_value(const cg_match *match) {
    parts all = parts_of(match);
    cg_outcome figures = match->outcome;
    figures.verdict = figures.unsettled = NULL;
    const char *verdict = match->outcome.verdict, *unsettled = match->outcome.unsettled;
    GVariant *values[FIRST_PART + sizeof all / sizeof(void *)] = {
        [FIGURES] = cg_bytes_value(&figures, sizeof figures),
        [VERDICT] = cg_bytes_value(verdict, verdict ? strlen(verdict) + 1 : 0),
        [UNSETTLED] = cg_bytes_value(unsettled, unsettled ? strlen(unsettled) + 1 : 0),
        [BOARD] = cg_bytes_value(
            (int[]){match->transcript->width, match->transcript->height, match->transcript->is_cut},
            sizeof(int[3]))};
    GVariant **next = values + FIRST_PART;
    for (size_t i = 0; i < G_N_ELEMENTS(all.texts); i++)
        *next++ = cg_bytes_value(all.texts[i]->str, all.texts[i]->len);
    for (size_t i = 0; i < G_N_ELEMENTS(all.arrays); i++)
        *next++ = cg_bytes_value(all.arrays[i]->data, (size_t)all.arrays[i]->len *
                                                          g_array_get_element_size(all.arrays[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(all.lists); i++)
        *next++ = list_value(all.lists[i]);
    return g_variant_new_array(NULL, values, G_N_ELEMENTS(values));
}

static const char *lasting_text_at(GVariant *value, size_t index) {
    size_t size;
    const char *text = cg_bytes_at(value, index, &size);
    return size ? g_intern_string(text) : NULL;
}

cg_match *cg_match_from_value(GVariant *value) {
    cg_match *match = cg_match_new();
    parts all = parts_of(match);
    size_t size, next = FIRST_PART;
    int board[3];
    memcpy(&match->outcome, cg_bytes_at(value, FIGURES, &size), sizeof match->outcome);
    memcpy(board, cg_bytes_at(value, BOARD, &size), sizeof board);
    match->outcome.verdict = lasting_text_at(value, VERDICT);
    match->outcome.unsettled = lasting_text_at(value, UNSETTLED);
    match->transcript->width = board[0];
    match->transcript->height = board[1];
    match->transcript->is_cut = board[2];
    for (size_t i = 0; i < G_N_ELEMENTS(all.texts); i++) {
        const char *bytes = cg_bytes_at(value, next++, &size);
        g_string_append_len(all.texts[i], bytes, (gssize)size);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(all.arrays); i++) {
        const char *bytes = cg_bytes_at(value, next++, &size);
        g_array_append_vals(all.arrays[i], bytes,
                            (guint)(size / g_array_get_element_size(all.arrays[i])));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(all.lists); i++) {
        const char *bytes = cg_bytes_at(value, next++, &size);
        for (const char *text = bytes; text < bytes + size; text += strlen(text) + 1)
            g_ptr_array_add(all.lists[i], g_strdup(text));
    }
    return match;
}
