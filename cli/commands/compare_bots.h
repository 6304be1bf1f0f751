/* The half of `compare` that plays two bots. */
#ifndef CG_CLI_COMMANDS_COMPARE_BOTS_H
#define CG_CLI_COMMANDS_COMPARE_BOTS_H

#include "cli/options/options.h"

extern const GOptionEntry cli_compare_bots_options[];

/* Whether --game was given. */
bool cli_compares_bots(void);

/* In a project, this makes the comparison one of bots. */
void cli_fill_in_bots(void);

/* Returns the records of cg_bot_comparison_finish. */
GPtrArray *cli_compare_bots(double threshold, char **revisions, GError **error);

#endif
