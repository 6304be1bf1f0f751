/* Reads saved results and merges them, in memory that barely grows with the games. */
#ifndef CG_RESULTS_MERGE_H
#define CG_RESULTS_MERGE_H

#include "results/losses.h"
#include "results/shards.h"
#include "results/tally.h"

#include <stdio.h>

typedef struct cg_results {
    GPtrArray *tallies; /* a cg_tally for each game met */
    cg_losses sample;
    GPtrArray *losses; /* the sample's records, once the results are finished */
    /* For each game, bot and run: the replayable records with the slowest first turn and the
     * slowest later one. */
    GTree *slowest;
    GPtrArray *found;              /* the shrunk losses of searches, which are counted last */
    int comparisons;               /* the number of the one that is being read */
    GHashTable *rows;              /* the names of its rows so far */
    const cg_comparison *last_row; /* of that comparison, or NULL */
    GPtrArray *others;             /* every record that is not a game, a summary or a valid case */
    cg_shards *shards;
    GPtrArray
        *recorded_problems;  /* the messages of `problem` records, until they join the problems */
    long games_in_summaries; /* games, according to the summaries */
    long open_verifies;  /* runs of `verify` whose summary has come, less those whose verdict has */
    GPtrArray *problems; /* messages on input that could not be used */
    /* Called, unless NULL, for each game that is counted. */
    void (*on_game)(cg_record *game, void *data);
    void *data;
} cg_results;

cg_results *cg_results_new(void);
void cg_results_free(cg_results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_results, cg_results_free)

/* Adds every record of a stream. A bad line becomes a problem, and the rest is still read. */
void cg_results_read(cg_results *results, FILE *in, const char *name);

/* Call once, after the last stream. It adds a problem for each shard that is missing, repeated or
 * cut off. Replays are left for cg_load_replays. */
void cg_results_finish(cg_results *results);

/* A `summary` record for each game met. */
GPtrArray *cg_results_summaries(const cg_results *results);

/* Whether any record shows a finding. */
bool cg_results_have_findings(const cg_results *results);

/* `summaries` are those of the results.  */
GPtrArray *cg_worst_games(const cg_results *results, const GPtrArray *summaries);

/* Those among `records` that are of that type, oldest commit first. */
GPtrArray *cg_history_in_order(const GPtrArray *records);

#endif
