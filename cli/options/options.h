/* Reads a subcommand's command line. A mistake in it ends the program with CLI_TROUBLE. */
#ifndef CG_CLI_OPTIONS_OPTIONS_H
#define CG_CLI_OPTIONS_OPTIONS_H

#include "puzzle/registry.h"

/* Values are taken as bytes, like file names: they need no locale. */
#define CLI_VALUE(name, variable, placeholder, help)                                               \
    {                                                                                              \
        .long_name = (name), .arg = G_OPTION_ARG_FILENAME, .arg_data = (variable),                 \
        .description = (help), .arg_description = (placeholder)                                    \
    }
#define CLI_VALUES(name, variable, placeholder, help)                                              \
    {                                                                                              \
        .long_name = (name), .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = (variable),           \
        .description = (help), .arg_description = (placeholder)                                    \
    }
#define CLI_FLAG(name, variable, help)                                                             \
    { .long_name = (name), .arg = G_OPTION_ARG_NONE, .arg_data = (variable), .description = (help) }

typedef struct cli_syntax {
    const char *operands, *summary, *examples;
    const GOptionEntry *options[11]; /* each ends with G_OPTION_ENTRY_NULL */
    bool takes_command;              /* what follows "--" is a bot's command, not more operands */
    bool takes_both_rules;
} cli_syntax;

/* They last until the program ends. */
typedef struct cli_words {
    char **operands;
    char **command; /* NULL if there was none */
} cli_words;

cli_words cli_parse(const cli_syntax *syntax, char **args);

G_NORETURN void cli_usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Insists on `min` to `max` operands; `what` names those that are needed. */
void cli_expect_operands(char **operands, guint min, guint max, const char *what);

/* Whether one of these options was given. */
bool cli_any_given(const GOptionEntry *options);

/* Refuses each of these options that was given: it `needs` something else. */
void cli_refuse_options(const GOptionEntry *options, const char *needs);

/* Warns of each option with one of these names that was given: it does nothing `with` another. */
void cli_ignore_options(const GOptionEntry *options, const char *const *names, const char *with);

/* Each reads the value of the option `name`; a NULL `text` gives `fallback`. */
guint64 cli_integer(const char *name, const char *text, guint64 min, guint64 max, guint64 fallback);
double cli_real(const char *name, const char *text, double min, double max, double fallback);
int cli_choice(const char *name, const char *text, const char *const *choices, int fallback);

/* The options that many commands share. */
extern const GOptionEntry cli_json_option[], cli_rules_option[], cli_jobs_option[];
/* What stands for --rules at this game, if that was not given. False if the command cannot use it.
 */
bool cli_fill_in_rules(const cg_game *game, const char *text);
/* Whether each case is to be played under every rule set. The rule set is otherwise the default. */
bool cli_both_rules(void);
/* The rule set that --rules names. It is a mistake if the game has no such set. */
cg_rules cli_rules(const cg_game *game);
/* For commands that take several games: a game that lacks the set keeps its default. */
cg_rules cli_rules_if_any(const cg_game *game);
/* The same, except that without --rules a saved game keeps the set `recorded`, unless that is NULL.
 */
cg_rules cli_rules_of_case(const cg_game *game, const char *recorded);
int cli_jobs(int fallback);
double cli_seconds(const char *text, double fallback);
guint64 cli_seed(const char *text, guint64 fallback);

#endif
