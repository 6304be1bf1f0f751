/* The JSON of the lists in contest_parts.h. The functions are like those of extras.h. */
#ifndef CG_RESULTS_CONTEST_JSON_H
#define CG_RESULTS_CONTEST_JSON_H

#include "base/json.h"
#include "results/record.h"

/* Parts of a `game` record and of a `summary`. Nothing is written for a solo game. */
void cg_write_seats(const cg_record *record, json_t *object);
const char *cg_read_seats(const json_t *object, cg_record *record);
void cg_write_standings(const cg_summary *summary, json_t *object);

void cg_write_row_extras(const cg_record *record, json_t *object);
void cg_write_deal_extras(const cg_record *record, json_t *object);
void cg_write_match_extras(const cg_record *record, json_t *object);

const char *cg_read_row_extras(const json_t *object, cg_record *record);
const char *cg_read_deal_extras(const json_t *object, cg_record *record);
const char *cg_read_match_extras(const json_t *object, cg_record *record);

#endif
