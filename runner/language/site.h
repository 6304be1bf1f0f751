/* What would keep a source that plays well here from doing so on CodinGame. */
#ifndef CG_RUNNER_LANGUAGE_SITE_H
#define CG_RUNNER_LANGUAGE_SITE_H

#include "runner/language/build.h"

/* Sentences about a bot, with no capital or full stop. Each array owns its strings. */
typedef struct cg_site_report {
    GPtrArray *refusals;    /* the site would not take it, or could not run it */
    GPtrArray *differences; /* it was played otherwise than the site would play it */
    GPtrArray *notes;       /* cgrig cannot tell whether these matter */
} cg_site_report;

cg_site_report cg_site_report_new(void);
void cg_site_report_clear(cg_site_report *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_site_report, cg_site_report_clear)

/* Adds to the report. `built` is the source at `path` as it is played, perhaps `with_flags`. */
bool cg_check_for_site(cg_site_report *report, const char *path, const cg_built *built,
                       bool with_flags, GError **error);

/* Why the site would refuse the text for its length, or NULL. */
char *cg_describe_excess_length(const char *text);

/* A sentence that names both versions, or NULL if the toolchain's is the site's or is not known. */
char *cg_describe_versions(const cg_built *built);

#endif
