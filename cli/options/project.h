/* The cgrig.ini of the current folder or of one above, which fills in a command line. */
#ifndef CG_CLI_OPTIONS_PROJECT_H
#define CG_CLI_OPTIONS_PROJECT_H

#include "cli/options/options.h"

#define CLI_PROJECT_FILE "cgrig.ini"

/* --no-ini */
extern const GOptionEntry cli_project_option[];

/* Its paths lead from the current folder. `bot`, `rules` and `cases` may be NULL, and so may `game`
 * in a file that has only languages. */
typedef struct cli_project {
    char *file, *folder;
    char *game, *bot, *rules, *cases, *regressions;
    GPtrArray *languages;
} cli_project;

/* The path of the nearest cgrig.ini, or NULL. */
char *cli_find_project(void);

cli_project *cli_read_project(const char *file, GError **error);
void cli_project_free(cli_project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cli_project, cli_project_free)

/* The nearest project, which lasts. NULL if there is none, or under --no-ini. Its languages join
 * the table. A mistake in its file ends the program. */
const cli_project *cli_own_project(void);

typedef enum cli_wanted { CLI_WANTS_GAME = 1, CLI_WANTS_BOT = 2, CLI_WANTS_CASES = 4 } cli_wanted;

/* Fills in the rules, and what else is `wanted`, and says so. The GAME is the first operand, and
 * the cases follow it. Nothing is filled in if the command names another game than the project's.
 */
void cli_fill_in(cli_words *words, cli_wanted wanted);

/* Appends --no-ini if it was given. */
void cli_project_repeat(GString *command);

#endif
