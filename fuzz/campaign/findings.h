/* Groups a target's failing inputs by cause, and keeps one of each across campaigns. A bot's
 * findings are games, and are made in fuzz/bot. */
#ifndef CG_FUZZ_CAMPAIGN_FINDINGS_H
#define CG_FUZZ_CAMPAIGN_FINDINGS_H

#include "fuzz/campaign/campaign.h"

/* These are cg_target_kind's `begin` and `examine`. A target that reports no coverage, or fails on
 * every input, cannot be fuzzed, and is an error at its beginning. */
bool cg_findings_begin(const cg_campaign *campaign, cg_fuzz_target *target, GHashTable *met,
                       GError **error);
bool cg_findings_examine(const cg_campaign *campaign, cg_fuzz_target *target, cg_suspect suspect,
                         GHashTable *met, GError **error);

#endif
