/* The part of a `game` record that lets a view show the game without running it. */
#ifndef CG_RESULTS_REPLAY_H
#define CG_RESULTS_REPLAY_H

#include "base/json.h"
#include "results/record.h"

/* Adds the transcript, the board and the frames to the record's JSON. */
void cg_replay_write(const cg_game_result *game, json_t *object);

/* Sets the replay and the mistake in a record that was read. False if the record lacks a part of
 * them, and its replay then has only the answers. */
bool cg_replay_read(cg_record *record);

#endif
