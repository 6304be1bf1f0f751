/* The cases that a command line asks for: those in its PATHs, or else generated ones. */
#ifndef CG_CLI_OPTIONS_CASES_H
#define CG_CLI_OPTIONS_CASES_H

#include "cli/options/game.h"
#include "judge/cases.h"

/* --unusual, --hard and every generator's own options. */
const GOptionEntry *cli_generator_options(void);
/* --count, --seed and --shard, and then those. */
const GOptionEntry *cli_case_options(void);
/* --case */
extern const GOptionEntry cli_one_case_option[];

/* Whether an option was given that asks for generated cases. */
bool cli_asks_to_generate(void);

/* The recipe that the generator's options give. */
cg_recipe cli_recipe(const cg_game *game, guint64 seed);

/* All the cases in these paths. Of the options only --rules applies. */
cg_cases cli_cases_in(const cg_game *game, char **paths);

/* With no PATH and no option that generates, a user's puzzle gives its own cases if `or_own`. */
cg_cases cli_cases_asked(const cg_game *game, char **paths, guint64 default_count, bool or_own);

#endif
