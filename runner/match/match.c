#include "runner/match/match.h"

cg_match *cg_match_new(void) {
    cg_match *match = g_new(cg_match, 1);
    *match = (cg_match){.turns = g_array_new(FALSE, FALSE, sizeof(cg_turn)),
                        .blocks = g_array_new(FALSE, FALSE, sizeof(cg_block_count)),
                        .transcript = cg_transcript_new(),
                        .cause = g_string_new(""),
                        .expected = g_string_new(""),
                        .excuse = g_string_new(""),
                        .unread = g_string_new(""),
                        .errors = g_string_new(""),
                        .error_starts = g_string_new(""),
                        .sent = g_string_new("")};
    return match;
}

/* All the parts of a match that own memory. */
typedef struct parts {
    GString *texts[7];
    GArray *arrays[7];
    GPtrArray *lists[4];
} parts;

static parts parts_of(const cg_match *match) {
    const cg_transcript *said = match->transcript;
    return (parts){.texts = {match->cause, match->expected, match->excuse, match->unread,
                             match->errors, match->error_starts, match->sent},
                   .arrays = {match->turns, match->blocks, said->frames, said->pieces,
                              said->changes, said->first_cells, said->last_cells},
                   .lists = {said->inputs, said->answers, said->texts, said->messages}};
}

void cg_match_free(cg_match *match) {
    parts all = parts_of(match);
    for (size_t i = 0; i < G_N_ELEMENTS(all.texts); i++)
        g_string_free(all.texts[i], TRUE);
    g_array_unref(match->turns);
    g_array_unref(match->blocks);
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

void cg_match_pack(const cg_match *match, cg_packet *packet) {
    parts all = parts_of(match);
    cg_packet_put(packet, &match->outcome, sizeof match->outcome);
    cg_packet_put(packet, &match->transcript->width, sizeof match->transcript->width);
    cg_packet_put(packet, &match->transcript->height, sizeof match->transcript->height);
    for (size_t i = 0; i < G_N_ELEMENTS(all.texts); i++)
        cg_packet_put(packet, all.texts[i]->str, all.texts[i]->len);
    for (size_t i = 0; i < G_N_ELEMENTS(all.arrays); i++)
        cg_packet_put_array(packet, all.arrays[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(all.lists); i++)
        cg_packet_put_strings(packet, all.lists[i]);
}

cg_match *cg_match_unpack(cg_packet *packet) {
    cg_match *match = cg_match_new();
    parts all = parts_of(match);
    cg_packet_take_into(packet, &match->outcome);
    cg_packet_take_into(packet, &match->transcript->width);
    cg_packet_take_into(packet, &match->transcript->height);
    for (size_t i = 0; i < G_N_ELEMENTS(all.texts); i++)
        cg_packet_take_text(packet, all.texts[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(all.arrays); i++)
        cg_packet_take_array(packet, all.arrays[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(all.lists); i++)
        cg_packet_take_strings(packet, all.lists[i]);
    return match;
}
