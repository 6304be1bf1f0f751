/* Searches for a case that a bot loses, and shrinks it. */
#ifndef CG_STRESS_SEARCH_H
#define CG_STRESS_SEARCH_H

#include "judge/cases.h"
#include "judge/commands.h"
#include "runner/match/pool.h"

typedef struct cg_given_case {
    cg_case *instance;
    cg_rules rules;
} cg_given_case;

typedef struct cg_stress {
    const cg_settings *settings;
    const cg_game *game;     /* the settings' */
    const GArray *given;     /* cg_given_case: these are played first; may be NULL */
    const cg_recipe *recipe; /* if not NULL, the search plays its cases */
    bool skips_saved;        /* the cases in `folder` have been played already */
    const cg_player *player;
    cg_replayer *replayer;   /* of that player */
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

/* Returns the number of findings, or -1 with `error`, which must not be NULL, set. */
int cg_stress_run(const cg_stress *plan, GError **error);

/* Builds the bot, fills in the plan's players, `given`, `replayer` and `run`, and calls
 * cg_stress_run. A `guided` search makes a second build of the bot, with coverage. */
int cg_stress_bot(cg_stress plan, cg_cases *given, bool guided, GError **error);

#endif
