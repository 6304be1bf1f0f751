/* Writes `game` records as a JUnit XML file, in flat memory. */
#ifndef CG_CLI_VIEWS_JUNIT_H
#define CG_CLI_VIEWS_JUNIT_H

#include "base/error.h"
#include "results/record.h"

typedef struct cli_junit cli_junit;

/* Call before reading the options, so that a mistake in them also replaces the file of --junit. */
void cli_junit_guard(char **args);

/* From here on the file tells of an error until it is finished, so an earlier run's file never
 * stands for a run that failed or was killed. */
cli_junit *cli_junit_open(const char *path, const char *suite, GError **error);
/* A test is named by its case, its repeat, and with `names_rules` its rule set. */
void cli_junit_add(cli_junit *junit, const cg_game_result *game, bool names_rules);
/* A search that found nothing is one test that passes. Any other has its games. */
void cli_junit_add_search(cli_junit *junit, const cg_stress_result *search);
/* A reason for the site to refuse the bot is a test that fails, and a difference one that is
 * skipped. */
void cli_junit_add_site(cli_junit *junit, const cg_verify_result *result);
/* `unreadable` inputs become one test that is in error. */
bool cli_junit_finish(cli_junit *junit, long unreadable, GError **error);
void cli_junit_free(cli_junit *junit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cli_junit, cli_junit_free)

#endif
