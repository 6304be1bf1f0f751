/* Replays failing inputs, groups them by cause, minimises them, and keeps them across campaigns. */
#ifndef CG_FUZZ_FINDINGS_H
#define CG_FUZZ_FINDINGS_H

#include "base/json.h"
#include "fuzz/engine.h"

/* What one run of a target on one input gave. */
typedef struct cg_autopsy {
    char *report;
    char *cause; /* the kind of fault and its place in our source, or NULL if the input passed */
} cg_autopsy;

bool cg_autopsy_run(cg_autopsy *autopsy, const cg_target *target, const char *input,
                    GError **error);
void cg_autopsy_clear(cg_autopsy *autopsy);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_autopsy, cg_autopsy_clear)

typedef struct cg_findings {
    const char *folder;  /* holds a folder for each finding */
    const char *program; /* how to start cgrig, for the replay command */
    json_t *causes;      /* an object whose keys are those reported in this campaign */
    cg_sink sink;        /* gets a `finding` record for each new cause */
} cg_findings;

/* Each adds the causes that it meets to the keys of `met`. */

/* Replays what earlier campaigns saved for the target. */
bool cg_findings_revisit(const cg_findings *findings, const cg_target *target, json_t *met,
                         GError **error);

/* Takes in what an engine found, and printed as `log`. What there is no time to examine is saved
 * as it is, for the next campaign to replay. */
bool cg_findings_add(const cg_findings *findings, const cg_target *target, cg_harvest found,
                     const char *log, json_t *met, GError **error);

#endif
