/* One game with a referee, over the SDK's protocol. It knows nothing of processes or clocks. */
#ifndef CG_PUZZLE_OWN_DIALOGUE_H
#define CG_PUZZLE_OWN_DIALOGUE_H

#include "core/game.h"
#include "puzzle/own/messages.h"

typedef struct cg_dialogue cg_dialogue;

/* Both are borrowed. `outgoing` gets all that is to be sent to the referee. `score_key` is the key
 * in METADATA that holds the score, or NULL. */
cg_dialogue *cg_dialogue_new(const char *instance, const char *score_key, GString *outgoing);
void cg_dialogue_free(cg_dialogue *dialogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_dialogue, cg_dialogue_free)

/* Append what the referee prints to this. */
GString *cg_dialogue_incoming(cg_dialogue *dialogue);

/* Takes in what has come. If that is all of the next step, fills `step` and returns true. */
bool cg_dialogue_advance(cg_dialogue *dialogue, cg_step *step);

/* Each answers a step that goes on. `us` is how long the bot took. */
void cg_dialogue_answer(cg_dialogue *dialogue, const char *answer, size_t size, long us);
void cg_dialogue_time_out(cg_dialogue *dialogue);

/* The last FRAME, or "". */
const char *cg_dialogue_frame(const cg_dialogue *dialogue);

/* The last lines each way, marked with ">" and "<". */
char *cg_dialogue_exchange(const cg_dialogue *dialogue);

#endif
