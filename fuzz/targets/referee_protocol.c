/* Any bytes from a referee give steps that keep the contract of cg_step, however they are cut into
 * reads, and what cgrig sends back is whole messages. */
#include "fuzz/targets/oracle.h"

#include "puzzle/own/dialogue.h"

#include <math.h>

static void require_whole_messages(const GString *sent) {
    cg_message_reader reader = cg_message_reader_new();
    g_string_append_len(reader.bytes, sent->str, (gssize)sent->len);
    cg_message_news news;
    while ((news = cg_message_next(&reader)) == CG_MESSAGE)
        continue;
    REQUIRE(news == CG_NO_MESSAGE_YET && !reader.lines_left && !reader.bytes->len);
    cg_message_reader_clear(&reader);
}

static void note_step(GString *notes, const cg_step *step, int players) {
    g_string_append_printf(notes, "%d|", step->status);
    if (step->status == CG_CONTINUE) {
        REQUIRE(step->seat >= 0 && step->seat < players && step->answer_lines >= 1 &&
                (step->limit_ms >= 1 || step->has_bank) &&
                (!*step->input || g_str_has_suffix(step->input, "\n")));
        g_string_append_printf(notes, "%s|%d|%d|%s|", step->input, step->answer_lines,
                               step->limit_ms, step->messages);
    } else if (step->status == CG_RANKED) {
        for (int seat = 0; seat < players; seat++) {
            REQUIRE(players > 1 && isfinite(step->scores[seat]));
            g_string_append_printf(notes, "%g|%d|", step->scores[seat],
                                   step->disqualifications[seat] != NULL);
        }
    } else {
        REQUIRE(*step->cause && isfinite(step->score) &&
                (step->status != CG_WON || step->has_score));
        g_string_append_printf(notes, "%s|%g|", step->cause, step->score);
    }
}

static char *play(const char *bytes, size_t size, size_t chunk, int players) {
    g_autoptr(GString) sent = g_string_new("");
    cg_dialogue_plan plan = {.instance = "a case\n",
                             .players = players,
                             .score_key = "Points",
                             .disqualified_score = -1};
    g_autoptr(cg_dialogue) dialogue = cg_dialogue_new(plan, sent);
    GString *notes = g_string_new("");
    cg_step step = {0};
    for (size_t at = 0; step.status == CG_CONTINUE;) {
        if (cg_dialogue_advance(dialogue, &step)) {
            note_step(notes, &step, players);
            if (step.status == CG_CONTINUE)
                cg_dialogue_answer(dialogue, "move", strlen("move"), 7400);
        } else if (at < size) {
            g_string_append_len(cg_dialogue_incoming(dialogue), bytes + at,
                                (gssize)MIN(chunk, size - at));
            at += chunk;
        } else {
            break;
        }
    }
    g_free(cg_dialogue_exchange(dialogue));
    require_whole_messages(sent);
    g_string_append(g_string_append(notes, cg_dialogue_frame(dialogue)), sent->str);
    return g_string_free(notes, FALSE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int players = 1; players <= 2; players++) {
        g_autofree char *at_once = play((const char *)data, size, size, players);
        g_autofree char *by_bytes = play((const char *)data, size, 1, players);
        REQUIRE(strcmp(at_once, by_bytes) == 0);
    }
    return 0;
}
