/* Adds up a bot's games at a contest, by opponent and by seat. */
#ifndef CG_RESULTS_STANDINGS_H
#define CG_RESULTS_STANDINGS_H

#include "results/record.h"

#define CG_NO_ELO ((cg_elo){.estimate = NAN, .low = NAN, .high = NAN})

/* One game, for the bot in `seat`. Only the ranks and faults of the seats are used. */
cg_standing cg_standing_in(const cg_seat_result *seats, int count, int seat);

void cg_standing_add(cg_standing *sum, cg_standing more);

typedef struct cg_contest_tally cg_contest_tally;

cg_contest_tally *cg_contest_tally_new(void);
void cg_contest_tally_free(cg_contest_tally *tally);

/* The games of one case follow each other. */
void cg_contest_tally_add(cg_contest_tally *tally, const cg_game_result *game);

/* Sets the part of a `summary` record that is for a contest. */
void cg_contest_tally_summarise(const cg_contest_tally *tally, cg_record *record);

#endif
