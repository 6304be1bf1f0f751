/* Searches for a case that a bot loses, and shrinks it. */
#ifndef CG_STRESS_SEARCH_H
#define CG_STRESS_SEARCH_H

#include "gen/gen.h"
#include "results/sink.h"
#include "runner/match/pool.h"

typedef struct cg_given_case {
    cg_case *instance;
    cg_rules rules;
} cg_given_case;

typedef struct cg_stress {
    const cg_game *game;
    cg_rules rules;
    bool both_rules;         /* each case is then played under every rule set that differs */
    const GArray *given;     /* cg_given_case: these are played first; may be NULL */
    const cg_recipe *recipe; /* if not NULL, the search plays its cases */
    bool skips_saved;        /* the cases in `folder` have been played already */
    const cg_player *player;
    const cg_player *traced; /* the same bot built with coverage, or NULL for a blind search */
    uint64_t seed;
    const char *run; /* the id that its `game` records get */
    double seconds;
    int jobs;
    bool keep_going;
    bool slowest;       /* it climbs towards the slowest turn, and only a timeout ends it early */
    const char *folder; /* where findings are saved, and earlier ones are taken from */
    cg_sink sink;       /* gets a `game` record for each finding, and last a `stress` record */
} cg_stress;

/* How many games to play at a time, unless the user says. */
static inline int cg_stress_jobs(void) {
    return MIN((int)g_get_num_processors(), 4);
}

/* Whether there are cases to search through: a user's puzzle may have no generator. */
bool cg_can_search(const cg_game *game);

/* Returns the number of findings, or -1 with `error`, which must not be NULL, set. */
int cg_stress_run(const cg_stress *plan, GError **error);

#endif
