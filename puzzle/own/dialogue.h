/* One game with a referee, over the SDK's protocol. It knows nothing of processes or clocks. */
#ifndef CG_PUZZLE_OWN_DIALOGUE_H
#define CG_PUZZLE_OWN_DIALOGUE_H

#include "core/game.h"
#include "puzzle/own/messages.h"

typedef struct cg_dialogue cg_dialogue;

/* Its texts are borrowed. */
typedef struct cg_dialogue_plan {
    const char *instance;
    int players;
    const char *score_key; /* for one player: the key in METADATA that holds the score, or NULL */
    double disqualified_score; /* for more: as in cg_standings */
} cg_dialogue_plan;

/* Borrows `outgoing`, which gets all that is to be sent to the referee. */
cg_dialogue *cg_dialogue_new(cg_dialogue_plan plan, GString *outgoing);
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
