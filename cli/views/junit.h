/* Writes `game` records as a JUnit XML file, in flat memory. */
#ifndef CG_CLI_VIEWS_JUNIT_H
#define CG_CLI_VIEWS_JUNIT_H

#include "base/error.h"
#include "results/record.h"

typedef struct cli_junit cli_junit;

/* Call before reading the options, so that a mistake in them also replaces the file of --junit. */
void cli_junit_guard(char **args);

/* From here on the file tells of an error until it is finished, so an earlier run's file never
 * stands for a run that failed or was killed. NULL if `path` is. A failure ends the program. */
cli_junit *cli_junit_open(const char *path, const char *suite);
/* Adds the tests that a record stands for. A game is one, named by its case, its repeat, and with
 * `names_rules` its rule set. So is a search that found nothing, and each reason why `verify` does
 * not call a bot ready. `junit` may be NULL. */
void cli_junit_add(cli_junit *junit, const cg_record *record, bool names_rules);
/* The exit status of a command that made `findings`, or if that is negative failed with `error`. It
 * finishes the file, unless `junit` is NULL. */
int cli_conclude(cli_junit *junit, long findings, long unreadable, const GError *error);
void cli_junit_free(cli_junit *junit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cli_junit, cli_junit_free)

#endif
