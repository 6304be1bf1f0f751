/* Plays a game and writes its transcript. */
#ifndef CG_RUNNER_MATCH_RECORDER_H
#define CG_RUNNER_MATCH_RECORDER_H

#include "core/play.h"
#include "runner/match/transcript.h"

/* As cg_position_play, with a transcript for each seat. A frame that is not valid breaks the game.
 */
void cg_play_recorded(cg_position *position, cg_answerer answerer, void *data,
                      cg_transcript *const *by_seat);

/* The transcript of a game in which these answers are given. */
cg_transcript *cg_transcribe(const cg_case *instance, cg_rules rules, cg_answer_list list);

/* Borrows the transcript's answers. */
cg_answer_list cg_transcript_answers(const cg_transcript *transcript);

#endif
