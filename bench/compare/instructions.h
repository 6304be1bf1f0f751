/* Compares two bots' instructions, turn by turn, on the same inputs. */
#ifndef CG_BENCH_COMPARE_INSTRUCTIONS_H
#define CG_BENCH_COMPARE_INSTRUCTIONS_H

#include "bench/revisions/sides.h"

typedef struct cg_instruction_counter cg_instruction_counter;

/* Borrows the sides, whose players have been through cg_steady_player. */
cg_instruction_counter *cg_instruction_counter_new(const cg_sides *sides, double threshold,
                                                   GError **error);
void cg_instruction_counter_free(cg_instruction_counter *counter);

/* `games` are the two bots' own on the case of `place`. */
bool cg_count_case(cg_instruction_counter *counter, cg_match *const games[2],
                   const cg_turn_place *place, GError **error);

/* Call once, after the last case. Returns the rows GAME/first-turn/instructions and
 * GAME/later-turn/instructions, which are `skipped` if a bot's counts do not repeat. */
GPtrArray *cg_instruction_rows(cg_instruction_counter *counter, GError **error);

#endif
