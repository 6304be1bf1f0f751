/* Runs `verify` again whenever something that it depends on changes. */
#ifndef CG_VERIFY_WATCH_H
#define CG_VERIFY_WATCH_H

#include "results/sink.h"

typedef struct cg_watch_plan {
    const char *project_file;
    char **argv;       /* of the command to run */
    char **bot_words;  /* from the command line; those that name code are watched */
    const char *junit; /* a file that the command writes, or NULL */
    cg_sink sink;
} cg_watch_plan;

/* It ends only with an error, such as Ctrl-C. */
void cg_watch(cg_watch_plan plan, GError **error);

#endif
