/* Adds up the `deal` records of a comparison at a contest, whether they were just played, stored,
 * or come from shards. */
#ifndef CG_BENCH_CONTEST_TOTALS_H
#define CG_BENCH_CONTEST_TOTALS_H

#include "bench/compare/bot_rows.h"
#include "bench/contest/sequential.h"

/* So many deals show that two bots play alike, or that the referee deals one game only. */
enum { CG_TELLING_DEALS = 16, CG_FAULTS_LISTED = 100 };

typedef struct cg_turn_totals {
    cg_worst_turn worst[2]; /* by side */
    char *case_name;        /* of the new bot's */
    long slower[2];         /* deals in which that side's worst turn was clearly the slower */
    long over[2];           /* deals in which only that side's was past its limit */
} cg_turn_totals;

typedef struct cg_contest_totals {
    cg_record *match; /* its `match` record, which is kept up to date */
    cg_game game;     /* only its name */
    cg_sequential_test test;
    cg_standing standings[2]; /* by side */
    /* While every deal has had the same games, the test has only the first. */
    bool varies, is_alike;
    long first_moves;
    double first_result;
    long faultless_games, sole_faults[2], faults_listed[CG_ROLES];
    bool has_answered[2], has_repeating_fault;
    cg_turn_totals turns[2];  /* by kind of turn */
    cg_bot_totals figures;    /* only its metrics */
    GArray *opponent_results; /* for each opponent, an array of cg_result_count */
    long evidence_stride;
} cg_contest_totals;

/* Copies what says which comparison it is. The counts and lists are not used. */
cg_contest_totals *cg_contest_totals_new(const cg_match_result *plan);
void cg_contest_totals_free(cg_contest_totals *totals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_contest_totals, cg_contest_totals_free)

/* Takes a `deal` record. */
void cg_contest_totals_add(cg_contest_totals *totals, cg_record *record);

/* Whether more games would tell nothing more of the bots' strength. */
bool cg_contest_is_decided(const cg_contest_totals *totals);

/* The new bot's lead. There is at least one deal. */
cg_elo cg_contest_elo(const cg_contest_totals *totals);

/* About how many more games a verdict needs. */
long cg_games_to_go(const cg_contest_totals *totals);

/* Call once, after the last deal. Completes the `match` record. */
void cg_contest_totals_finish(cg_contest_totals *totals);

/* rows.c: the `comparison` records, of which the first is on strength. `advice` says how to get
 * more games. CG_ERROR_INVALID says that the games show nothing. */
GPtrArray *cg_contest_rows(const cg_contest_totals *totals, const char *advice, GError **error);

#endif
