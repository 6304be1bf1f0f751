/* Plays a game and writes its transcript. */
#include "runner/match/transcript.h"

#include "runner/match/answers.h"

#include <string.h>

typedef struct recorder {
    cg_answerer answerer;
    void *data;
    cg_transcript *const *by_seat;
} recorder;

/* A game that has had nothing to say so far gets no list of messages. */
static void record_messages(const cg_position *position, cg_transcript *transcript) {
    if (position->step.messages || transcript->messages->len)
        cg_transcript_add_text(transcript, transcript->messages, position->step.messages, -1);
}

static void record_frame(cg_position *position, cg_transcript *transcript) {
    const cg_game *game = position->game;
    if (!game->draw || position->step.status == CG_GAME_BROKE)
        return;
    cg_frame frame = {0};
    game->draw(position->play, &frame);
    const char *flaw = cg_transcript_add_frame(transcript, &game->legend, &frame);
    if (flaw)
        cg_position_break(position, flaw);
}

static cg_answer record_turn(cg_position *position, void *data) {
    const recorder *r = data;
    cg_transcript *transcript = r->by_seat[position->step.seat];
    record_messages(position, transcript);
    record_frame(position, transcript);
    if (position->step.status == CG_GAME_BROKE)
        return (cg_answer){0};
    const char *input = position->step.input;
    cg_transcript_add_text(transcript, transcript->inputs, input,
                           *input ? (gssize)strlen(input) - 1 : 0);
    cg_answer answer = r->answerer(position, r->data);
    if (answer.text)
        cg_transcript_add_text(transcript, transcript->answers, answer.text, (gssize)answer.size);
    return answer;
}

void cg_play_recorded(cg_position *position, cg_answerer answerer, void *data,
                      cg_transcript *const *by_seat) {
    cg_position_play(position, record_turn,
                     &(recorder){.answerer = answerer, .data = data, .by_seat = by_seat});
    for (int seat = 0; position->step.status != CG_CONTINUE && seat < position->seats; seat++) {
        record_messages(position, by_seat[seat]);
        if (!position->faults[seat].verdict)
            record_frame(position, by_seat[seat]);
    }
}

/* The game never saw an answer that was cut off for its length. */
static cg_answer next_within_limit(cg_position *position, void *list) {
    cg_answer answer = cg_next_listed(position, list);
    if (answer.text && answer.size >= CG_MAX_ANSWER)
        cg_position_forfeit(position, CG_BAD_OUTPUT, "", "");
    return answer;
}

cg_transcript *cg_transcribe(const cg_case *instance, cg_rules rules, cg_answer_list list) {
    cg_transcript *transcript = cg_transcript_new();
    cg_position position = cg_position_start(instance, rules);
    cg_play_recorded(&position, next_within_limit, &list, &transcript);
    cg_position_end(&position);
    return transcript;
}

cg_answer_list cg_transcript_answers(const cg_transcript *transcript) {
    return (cg_answer_list){.answers = (char *const *)transcript->answers->pdata,
                            .count = (int)transcript->answers->len};
}
