/* The input that a bot had in one game, as a case that sends it again, whatever the answers. Any
 * bot can then be given exactly that input, turn by turn, with no referee. */
#ifndef CG_RUNNER_MATCH_RECORDING_H
#define CG_RUNNER_MATCH_RECORDING_H

#include "runner/match/match.h"

typedef struct cg_recorded_turn {
    size_t input_at;  /* its offset in the recording */
    int answer_lines; /* 0 if the answer is all that the bot prints */
    int limit_ms;
    uint32_t own_us;
    bool timed_out;
} cg_recorded_turn;

/* It is one block, as any case is, and is won by answering each of its turns. */
typedef struct cg_recording {
    cg_case head;
    guint count; /* of the turns to play, which may be lowered to 1 */
    cg_recorded_turn turns[];
} cg_recording;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_recording, g_free)

/* The game of the recordings that are made at `game`. */
const cg_game *cg_game_of_recordings(const cg_game *game);

/* Has all the turns that the match began. Its player must have had `keeps_input`. */
cg_recording *cg_recording_of(const cg_game *game, const cg_match *match);

/* How many turns of a match had an answer, from a bot that had not yet failed. */
guint cg_answered_turns(const cg_match *match);

#endif
