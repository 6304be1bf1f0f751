/* Adds up the `game` records of one game into its `summary` record. */
#ifndef CG_RESULTS_TALLY_H
#define CG_RESULTS_TALLY_H

#include "results/latency.h"
#include "results/standings.h"

typedef struct cg_tally {
    const cg_game *game;
    cg_summary counts; /* only its whole numbers are kept up to date */
    long referee_wins;
    GArray *verdicts;     /* a cg_count for each of the game's verdicts */
    GArray *groups;       /* a cg_group_count for each of its features */
    GArray *scores;       /* a double for each game whose score counts */
    GArray *against_best; /* for each of those that knows the best score of its case */
    GTree *metrics;
    cg_contest_tally *contest; /* NULL for a solo game */
    bool has_own_copy_fault;

    char *bot, *bot_version; /* in the tally of one bot, if its games name them */
    char *most_memory_case;
    GTree *runs; /* a run's id -> its latencies and limits */
    GTree *bots; /* a bot's name and version -> the tally of its games, in which this is NULL */
} cg_tally;

cg_tally *cg_tally_new(const cg_game *game);
void cg_tally_add(cg_tally *tally, const cg_game_result *game);
/* Counts the times of a game's turns, but not the game. */
void cg_tally_add_turns(cg_tally *tally, const cg_game_result *game);
/* Whether it has counted a game by the bot of this one. */
bool cg_tally_has_bot(const cg_tally *tally, const cg_game_result *game);
/* A run's limits are CodinGame's until this is called, and a referee's own come with its games.
 * `run` is NULL for games that name none. */
void cg_tally_set_limits(cg_tally *tally, const char *run, long first_us, long later_us);
static inline bool cg_tally_has_findings(const cg_tally *tally) {
    return tally->counts.findings || tally->has_own_copy_fault;
}

cg_record *cg_tally_summary(const cg_tally *tally);
void cg_tally_free(cg_tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_tally, cg_tally_free)

#endif
