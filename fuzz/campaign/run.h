/* One process of an engine, and the folder that it works in.
 *
 * The folder is locked while it is in use, and stays until all that the engine found has been taken
 * in. One that is not locked was left by a campaign that was stopped, and the next one takes it in.
 */
#ifndef CG_FUZZ_CAMPAIGN_RUN_H
#define CG_FUZZ_CAMPAIGN_RUN_H

#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/engine.h"

typedef struct cg_engine_run {
    const cg_campaign *campaign;
    cg_fuzz_target *target;
    const cg_engine *engine;
    char *folder;
    int lock;
    cg_tool *tool;     /* NULL once it has been stopped */
    GString *log;      /* what it had printed at the last look */
    int status;        /* once it has been stopped */
    bool ended_itself; /* and not after a pause, which its own limits on time may not survive */

    gint64 paused_before_us;
    GHashTable *taken;  /* the paths of the files that have been taken in */
    char *last_failure; /* the path of an input that the engine did not survive, or NULL */
    bool is_taken_in;   /* nothing that it found is left */
} cg_engine_run;

/* `seconds` is how long it is meant to run. */
cg_engine_run *cg_engine_run_start(const cg_campaign *campaign, cg_fuzz_target *target,
                                   const cg_engine *engine, double seconds, unsigned seed,
                                   GError **error);

/* Reads its log again, and returns its `execs`, and a bot's `games` and `turns`. */
cg_fuzz_result cg_engine_run_look(cg_engine_run *run);

void cg_engine_run_stop(cg_engine_run *run);

/* Adds to the corpus what the engine has learnt since the last call. Unless `met` is NULL, it also
 * has the target examine the new suspects. */
bool cg_engine_run_take_in(cg_engine_run *run, GHashTable *met, GError **error);

/* Sets an error that says why it ran nothing or ended early, and is false. */
bool cg_engine_run_fail(const cg_engine_run *run, bool ran_nothing, GError **error);

void cg_engine_run_free(cg_engine_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_engine_run, cg_engine_run_free)

/* Takes in the folders that earlier campaigns left for the target. */
bool cg_recover_runs(const cg_campaign *campaign, cg_fuzz_target *target, GHashTable *met,
                     GError **error);

/* How long an engine may take to start, beyond its share of the time. */
enum { CG_ENGINE_START_SECONDS = 120 };

#endif
