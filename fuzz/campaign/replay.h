/* Runs a target's libFuzzer program on single inputs. */
#ifndef CG_FUZZ_CAMPAIGN_REPLAY_H
#define CG_FUZZ_CAMPAIGN_REPLAY_H

#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/cause.h"

/* What one run on one input gave. It starts as all zeroes. */
typedef struct cg_reproduction {
    char *report;
    cg_cause cause; /* all NULL if the input passed */
} cg_reproduction;

bool cg_reproduce(cg_reproduction *reproduction, cg_fuzz_target *target, const char *input,
                  GError **error);
void cg_reproduction_clear(cg_reproduction *reproduction);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_reproduction, cg_reproduction_clear)

/* Sets `*key` to that of the input's cause, or to NULL if it passes. The key lasts as long as the
 * target. This is quick for a failure whose stack has been seen before. */
bool cg_cause_key_of(cg_fuzz_target *target, const char *input, const char **key, GError **error);

/* The bytes of the smallest input found that fails with the same cause. `reproduction` is of
 * `input`, and is replaced by that of the result. */
GBytes *cg_minimise_input(const cg_campaign *campaign, cg_fuzz_target *target, const char *input,
                          cg_reproduction *reproduction, GError **error);

/* Fails, with the cause, if the target reports no coverage or fails on every input that is tried.
 */
bool cg_check_target(const cg_campaign *campaign, cg_fuzz_target *target, GError **error);

/* Returns a `replay` record. */
cg_record *cg_replay_input(cg_fuzz_target *target, const char *input, GError **error);

#endif
