/* The cgrig.ini of the current folder or of one above, which fills in a command line. */
#ifndef CG_CLI_OPTIONS_PROJECT_H
#define CG_CLI_OPTIONS_PROJECT_H

#include "cli/options/options.h"
#include "verify/project.h"

/* --no-ini */
extern const GOptionEntry cli_project_option[];

/* The path of the nearest cgrig.ini, or NULL. */
char *cli_find_project(void);

/* The nearest project, which lasts. NULL if there is none, or under --no-ini. Its languages join
 * the table. A mistake in its file ends the program. */
const cg_project *cli_own_project(void);

typedef enum cli_wanted { CLI_WANTS_GAME = 1, CLI_WANTS_BOT = 2, CLI_WANTS_CASES = 4 } cli_wanted;

/* Fills in the rules, and what else is `wanted`, and says so. The GAME is the first operand, and
 * the cases follow it. Nothing is filled in if the command names another game than the project's.
 */
void cli_fill_in(cli_words *words, cli_wanted wanted);

#endif
