/* Adds up two bots' games on the same cases, and judges their wins, turns and latency. */
#ifndef CG_BENCH_COMPARE_BOT_ROWS_H
#define CG_BENCH_COMPARE_BOT_ROWS_H

#include "bench/compare/pairs.h"
#include "bench/revisions/sides.h"
#include "runner/match/match.h"
#include "runner/match/player.h"

/* Pairs of values go by side, or by kind of turn. */
enum { CG_FIRST_TURN, CG_LATER_TURN };

typedef struct cg_bot_totals {
    const cg_game *game;
    double limit_us[2]; /* by kind of turn */
    long games, wins[2];
    long only_wins[2];
    long excused[2];    /* losses that are no finding, of games that the other side wins */
    long new_crashes;   /* games that both lose, and only the new bot by a crash */
    GArray *new_losses; /* a cg_count for each verdict of the games that only the base wins */

    /* By side: a double for each case in which a score counts for either, NAN where it lost. */
    GArray *scores[2];
    int score_rounds; /* how often those cases were played; `scores` has a round after another */

    /* A figure's name -> its values in the pairs of games that have it; see metric_rows.c. */
    GTree *metrics;
    long metric_plays; /* how many pairs of games there were, in all the rounds */

    /* The rest is over the games that both win. */
    long both_win;
    double turns[2], squared_differences;
    cg_pairs latency[2];    /* by kind of turn */
    double worst_us[2][2];  /* by kind of turn, and then by side */
    long worse_games[2][2]; /* likewise: games in which that side's worst turn was the slower */
    bool worse_repeats[2];  /* on one case the new bot's worst turn is slower in play after play */
} cg_bot_totals;

cg_bot_totals cg_bot_totals_new(const cg_game *game, cg_limits limits);
void cg_bot_totals_clear(cg_bot_totals *totals);
void cg_bot_totals_add(cg_bot_totals *totals, cg_match *const games[2]);

/* The score of a game that was won or is called won by its referee, and otherwise NAN. */
double cg_counted_score(const cg_match *match);

/* Whether that side's game is a finding, and the other's a win. */
bool cg_is_sole_loss(cg_match *const games[2], int side);

/* By what share of its limit the new bot's worst turn of that kind is slower than the base's, or if
 * negative faster. A difference that is too small to matter is 0. */
double cg_worst_turn_excess(const cg_bot_totals *totals, cg_match *const games[2], int which);

typedef struct cg_row_plan {
    double threshold;
    char **metrics;     /* as in cg_comparison_plan */
    const char *advice; /* how to get more games */
    const cg_sides *sides;
    const cg_turn_place *places; /* by kind of turn: where the new bot fell farthest behind */
    GPtrArray *instructions;     /* rows that take the place of those on time, or NULL */
} cg_row_plan;

/* The `comparison` records. */
GPtrArray *cg_bot_rows(const cg_bot_totals *totals, cg_row_plan plan);

/* metric_rows.c: the figures that the bots report. */

GTree *cg_metric_pairs_new(void);
void cg_add_metric_pairs(cg_bot_totals *totals, cg_match *const games[2]);
/* The same for two arrays of cg_metric_sum, which are a pair only if their games `end_alike`. */
void cg_add_metric_sums(cg_bot_totals *totals, GArray *const sums[2], bool end_alike);
/* A row GAME/metric/NAME for each of those that `decide` the verdict, and unless `only_those` for
 * every other. */
GPtrArray *cg_metric_rows(const cg_bot_totals *totals, char **decide, bool only_those,
                          double threshold);

/* scores.c: a row on the means of paired values, of which none is NAN. */

typedef struct cg_paired_values {
    const double *sides[2];
    guint count;
    int rounds; /* if it is over 1, they are of the same few cases, one round after another */
    bool lower_is_better;
} cg_paired_values;

/* In this row, `slower` means worse. */
cg_record *cg_means_row(const char *name, const char *unit, cg_paired_values values,
                        double threshold);

/* The row GAME/score, in which `slower` means worse. There is at least one score. */
cg_record *cg_score_row(const cg_bot_totals *totals, double threshold);

#endif
