/* Makes a campaign's target of an unchanged C or C++ bot on a built-in game. */
#ifndef CG_FUZZ_BOT_BOT_H
#define CG_FUZZ_BOT_BOT_H

#include "fuzz/campaign/campaign.h"
#include "judge/cases.h"
#include "judge/settings.h"

/* All of it is borrowed, and must outlast the target. */
typedef struct cg_bot_plan {
    const cg_settings
        *settings; /* with a file; `sanitize` says whether the engines have sanitizers */
    const cg_campaign *campaign; /* whose targets need not be set yet */
    cg_cases *seeds;             /* more cases to start from, or NULL */
    const char *findings; /* the folder for lost cases, or NULL for one under the campaign's */
} cg_bot_plan;

/* Builds the bot, and tries it in an engine. One that cannot run there gets a slower search, with a
 * note. */
cg_fuzz_target *cg_target_of_bot(const cg_bot_plan *plan, GError **error);

/* Saves each case of a bot's corpus in a folder, as `gen` would. Returns how many, or -1. */
long cg_write_corpus_cases(const cg_campaign *campaign, const cg_fuzz_target *target,
                           const char *folder, GError **error);

#endif
