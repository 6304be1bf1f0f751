/* The subcommands, and the exit codes that they return. */
#ifndef CG_CLI_COMMANDS_COMMANDS_H
#define CG_CLI_COMMANDS_COMMANDS_H

enum { CLI_OK = 0, CLI_FINDING = 1, CLI_TROUBLE = 2 };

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
int cli_report(char **args);
int cli_bundle(char **args);

/* How cgrig was started, for the commands that it suggests. */
extern const char *cli_program;

#endif
