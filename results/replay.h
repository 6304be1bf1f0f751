/* The part of a `game` record that lets a view show the game without running it. */
#ifndef CG_RESULTS_REPLAY_H
#define CG_RESULTS_REPLAY_H

#include "base/json.h"
#include "results/record.h"

/* Sets `solution` from the game's solver. */
void cg_replay_add_solution(cg_record *record, const cg_case *instance, cg_rules rules);

/* Adds the transcript, the board and the frames to the record's JSON. */
void cg_replay_write(const cg_game_result *game, json_t *object);

/* Sets `played`, `solution`, `loop` and `mistake` in a record that was read. One that lacks its
 * inputs, frames or mistake gets them by playing its answers on its case. With no valid case,
 * `played` has only the answers. */
void cg_replay_load(cg_record *record);

#endif
