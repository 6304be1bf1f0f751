#include "runner/match/recording.h"

#include <stdlib.h>

typedef struct playback {
    const cg_recording *recording;
    guint turn;
} playback;

static void fill_step(const playback *at, cg_step *step) {
    if (at->turn == at->recording->count) {
        step->status = CG_WON;
        return;
    }
    cg_recorded_turn turn = at->recording->turns[at->turn];
    step->input = (const char *)at->recording + turn.input_at;
    step->answer_lines = MAX(turn.answer_lines, 1);
    step->limit_ms = turn.limit_ms;
}

static cg_play *start(const cg_case *instance, G_GNUC_UNUSED cg_rules rules, cg_step *step) {
    playback *at = g_new(playback, 1);
    *at = (playback){.recording = (const cg_recording *)instance};
    fill_step(at, step);
    return (cg_play *)at;
}

static void answer(cg_play *play, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED size_t size,
                   cg_step *step) {
    playback *at = (playback *)play;
    at->turn++;
    fill_step(at, step);
}

static void end(cg_play *play) {
    g_free(play);
}

/* The set-up is part of the first turn's input. */
static char *print(G_GNUC_UNUSED const cg_case *instance, G_GNUC_UNUSED cg_form form) {
    return calloc(1, 1);
}

#define RECORDED                                                                                   \
    .name = "recording", .sets_limits = true, .print = print, .start = start, .answer = answer,    \
    .end = end

static const cg_game with_turns = {RECORDED}, without = {RECORDED, .has_no_turns = true};

const cg_game *cg_game_of_recordings(const cg_game *game) {
    return game->has_no_turns ? &without : &with_turns;
}

cg_recording *cg_recording_of(const cg_game *game, const cg_match *match) {
    guint count = match->turns->len;
    size_t at = sizeof(cg_recording) + count * sizeof(cg_recorded_turn),
           size = at + match->sent->len + count;
    cg_recording *recording = g_malloc0(size);
    recording->head = (cg_case){.game = cg_game_of_recordings(game), .size = size};
    recording->count = count;
    size_t sent = 0;
    for (guint i = 0; i < count; i++) {
        cg_turn turn = g_array_index(match->turns, cg_turn, i);
        recording->turns[i] = (cg_recorded_turn){
            .input_at = at,
            .answer_lines = recording->head.game == &without ? 0 : turn.answer_lines,
            .limit_ms = turn.limit_ms,
            .own_us = turn.own_us,
            .timed_out = i == count - 1 && cg_match_ended_in(match, CG_TIMEOUT)};
        memcpy((char *)recording + at, match->sent->str + sent, turn.sent_end - sent);
        at += turn.sent_end - sent + 1;
        sent = turn.sent_end;
    }
    return recording;
}

guint cg_answered_turns(const cg_match *match) {
    bool failed = cg_match_ended_in(match, CG_CRASH) || cg_match_ended_in(match, CG_TIMEOUT) ||
                  cg_match_ended_in(match, CG_MEMORY);
    return MIN(match->transcript->answers->len, match->turns->len - (failed && match->turns->len));
}
