/* Reads a sanitizer's report, and says what went wrong, and where in the target's own code. */
#ifndef CG_FUZZ_CAMPAIGN_CAUSE_H
#define CG_FUZZ_CAMPAIGN_CAUSE_H

#include <glib.h>

/* How a sanitizer is to print a frame: its function, its place and its module, between tabs. */
#define CG_FRAME_FORMAT "    #%n %p %F\t%L\t%M"

typedef struct cg_cause {
    char *text; /* such as "heap-buffer-overflow in src/rle.c:12" */
    /* What tells one fault from another. One wild access can show as several kinds of error, so
     * this is its place alone. */
    char *key;
} cg_cause;

/* `target` names the place if no frame does. A path under the current folder is made relative. */
cg_cause cg_cause_in(const char *report, const char *target);

/* The cause of any input that takes too long: where it happened to be stopped says nothing. */
cg_cause cg_timeout_cause(const char *target);

void cg_cause_clear(cg_cause *cause);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_cause, cg_cause_clear)

/* The report with its frames in the sanitizers' usual form. */
char *cg_usual_report(const char *report);

/* A path as the user would write it from the current folder. */
char *cg_path_from_here(const char *path);

#endif
