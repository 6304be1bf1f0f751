/* Finds where a lost game went wrong: the loop that it ended in, and the answer to blame. */
#ifndef CG_JUDGE_MISTAKE_H
#define CG_JUDGE_MISTAKE_H

#include "results/record.h"

/* The loop at the end of a transcript, if there is one of at most 50 turns. */
cg_loop cg_find_loop(const cg_transcript *played);

/* Sets `mistake` in a lost game's record, whose `played` and `loop` are set. It stays unset if the
 * loss is excused, the game's solver does not win the case, or its `blame` names no turn. */
void cg_find_mistake(cg_record *record, const cg_case *instance, cg_rules rules);

#endif
