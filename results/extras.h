/* The parts of records' JSON that a table of fields cannot describe: lists, and checks on reading.
 * They are the `write_more` and `read_more` of cg_schema. */
#ifndef CG_RESULTS_EXTRAS_H
#define CG_RESULTS_EXTRAS_H

#include "base/json.h"
#include "results/record.h"

/* An array of longs. */
json_t *cg_numbers_json(const GArray *numbers);

void cg_write_game_extras(const cg_record *record, json_t *object);
void cg_write_summary_extras(const cg_record *record, json_t *object);
void cg_write_check_extras(const cg_record *record, json_t *object);
void cg_write_coverage_extras(const cg_record *record, json_t *object);
void cg_write_verify_extras(const cg_record *record, json_t *object);
void cg_write_stress_extras(const cg_record *record, json_t *object);

void cg_write_pair_extras(const cg_record *record, json_t *object);
void cg_write_match_game_extras(const cg_record *record, json_t *object);
void cg_write_bots_extras(const cg_record *record, json_t *object);
void cg_write_profile_extras(const cg_record *record, json_t *object);

const char *cg_read_game_extras(const json_t *object, cg_record *record);
const char *cg_read_summary_extras(const json_t *object, cg_record *record);
const char *cg_read_check_extras(const json_t *object, cg_record *record);
const char *cg_read_benchmark_extras(const json_t *object, cg_record *record);
const char *cg_read_verify_extras(const json_t *object, cg_record *record);
const char *cg_read_stress_extras(const json_t *object, cg_record *record);
const char *cg_read_coverage_extras(const json_t *object, cg_record *record);
const char *cg_read_pair_extras(const json_t *object, cg_record *record);
const char *cg_read_match_game_extras(const json_t *object, cg_record *record);
const char *cg_read_bots_extras(const json_t *object, cg_record *record);
const char *cg_read_profile_extras(const json_t *object, cg_record *record);

#endif
