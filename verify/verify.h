/* Says whether a project's bot is ready to submit. */
#ifndef CG_VERIFY_VERIFY_H
#define CG_VERIFY_VERIFY_H

#include "judge/settings.h"
#include "results/sink.h"
#include "verify/project.h"

typedef struct cg_verify_plan {
    const cg_project *project;
    cg_settings settings;
    guint64 seed, count; /* of the generated cases */
    double seconds;      /* for the search */
    int jobs;
    /* Gets the `game` records, the `summary`, those of the search, and last the `verify` record. */
    cg_sink sink;
} cg_verify_plan;

bool cg_verify(cg_verify_plan plan, GError **error);

typedef struct cg_watch_plan {
    const char *project_file;
    char **argv;       /* of the command to run */
    char **bot_words;  /* from the command line; those that name code are watched */
    bool has_build;    /* --build was given */
    const char *junit; /* a file that the command writes, or NULL */
    cg_sink sink;
} cg_watch_plan;

/* It ends only with an error, such as Ctrl-C. */
void cg_watch(cg_watch_plan plan, GError **error);

#endif
