/* Reads and writes records as JSON. What is not understood in a record that was read passes
 * through. */
#ifndef CG_RESULTS_JSON_H
#define CG_RESULTS_JSON_H

#include "base/json.h"
#include "results/record.h"

/* Returns NULL, and sets `*lacks` to what was expected, if the object is not a usable record. A
 * game's replay is left for cg_replay_read. */
cg_record *cg_record_from_json(json_t *object, const char **lacks);

/* For a `game` line that is cut off: a record that has only its game, run and shard, or NULL. */
cg_record *cg_game_from_cut_line(const char *text);

/* The JSON that the record was read from, if it was, and otherwise that of its fields. */
json_t *cg_record_to_json(const cg_record *record);

/* The JSON of its fields alone. */
json_t *cg_record_fields_to_json(const cg_record *record);

/* Writes one line. False, with errno set, if the stream has failed. */
bool cg_record_write(const cg_record *record, FILE *out);

/* Moves a game that has a shard to another one. `shard` must last as long as the record. */
void cg_game_set_shard(cg_record *record, const char *shard);

/* Adds the transcript, the board and the frames to the record's JSON. */
void cg_replay_write(const cg_game_result *game, json_t *object);

/* Sets the replay and the mistake in a record that was read. False if the record lacks a part of
 * them, and its replay then has only the answers. */
bool cg_replay_read(cg_record *record);

#endif
