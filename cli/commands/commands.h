/* The subcommands. Each returns its exit status. */
#ifndef CG_CLI_COMMANDS_COMMANDS_H
#define CG_CLI_COMMANDS_COMMANDS_H

#include "cli/options/options.h"
#include "cli/views/views.h"

/* Each gets the command line from its own name on. */
int cli_init(char **args);
int cli_verify(char **args);
int cli_languages(char **args);
int cli_all(char **args);
int cli_gen(char **args);
int cli_check(char **args);
int cli_solve(char **args);
int cli_judge(char **args);
int cli_stress(char **args);
int cli_fuzz(char **args);
int cli_bench(char **args);
int cli_compare(char **args);
int cli_history(char **args);
int cli_profile(char **args);
int cli_report(char **args);
int cli_bundle(char **args);

/* For `init --github`. */
bool cli_write_workflow(const cg_project *project, GError **error);

#endif
