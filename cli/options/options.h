/* Reads a subcommand's command line. A mistake in it ends the program with CLI_TROUBLE. */
#ifndef CG_CLI_OPTIONS_OPTIONS_H
#define CG_CLI_OPTIONS_OPTIONS_H

#include "bench/compare/bot_runs.h"
#include "bench/compare/programs.h"
#include "bench/revisions/builder.h"
#include "cli/views/output.h"
#include "fuzz/campaign/campaign.h"
#include "judge/cases.h"
#include "judge/settings.h"
#include "puzzle/own/puzzle.h"
#include "puzzle/registry.h"
#include "verify/project.h"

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
    const char *operands, *examples;
    const char *summary;             /* a line for each paragraph */
    const GOptionEntry *options[13]; /* each ends with G_OPTION_ENTRY_NULL */
    bool takes_command;              /* what follows "--" is a bot's command, not more operands */
    bool takes_both_rules;
} cli_syntax;

/* They last until the program ends. */
typedef struct cli_words {
    char **operands;
    char **command; /* NULL if there was none */
} cli_words;

cli_words cli_parse(const cli_syntax *syntax, char **args);

/* `options` has a pointer to each GOptionEntry of the command. */
void cli_print_help(const char *command, const cli_syntax *syntax, const GPtrArray *options);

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

/* A puzzle lasts until cli_close_puzzle. One that cannot be opened ends the program. */
const cg_game *cli_game(const char *name);

/* Opens a puzzle in place of the last. */
const cg_game *cli_open_puzzle(const char *path, GError **error);
void cli_close_puzzle(void);

/* Has the open puzzle, if there is one, ignore blanks at the ends of lines. */
void cli_be_lenient(bool lenient);

/* Tells the open puzzle what the settings choose of it. It is a mistake if the game has no such
 * choice. */
void cli_choose(const cg_settings *settings);

/* Whether the open puzzle needs a league and has none. If so, `*highest` is set to the highest that
 * is known, or 0. */
bool cli_lacks_league(int *highest);

/* --bot, and an option for each of cg_play_flags. */
const GOptionEntry *cli_bot_options(void);

/* --build alone. */
const GOptionEntry *cli_build_option(void);

/* Every --bot given, NULL-terminated. */
char **cli_bot_files(void);

/* Makes this file the --bot, if none was given. `build`, which may be NULL, becomes the default for
 * --build wherever that file is the bot. It borrows both. */
bool cli_fill_in_bot(char *file, const char *build);

/* Makes these the values of that flag of cg_play_flags, a number or a list, if it was not given. */
bool cli_fill_in_flag(const char *name, char **values);

/* --against, --players and --league, with no --bot. */
const GOptionEntry *cli_contest_options(void);

/* --league alone. */
const GOptionEntry *cli_league_option(void);

/* What was given as --build, or NULL. It lasts. After the second, the option counts as not given.
 */
const char *cli_build_command(void);
const char *cli_take_build_command(void);

/* All that was given as --cflags, or NULL. It lasts. */
const char *cli_cflags(void);

/* The settings for --bot number `nth`, if there is one. Their texts last. */
cg_settings cli_settings(const cg_game *game, guint nth);

/* The same for a command that plays one bot. A source among its operands is a slip. */
cg_settings cli_settings_for_one(cli_words words);

/* --unusual, --hard and every generator's own options. */
const GOptionEntry *cli_generator_options(void);
/* --count, --seed and --shard, and then those. */
const GOptionEntry *cli_case_options(void);
/* --case and --seat */
extern const GOptionEntry cli_one_case_option[];

/* Whether an option was given that asks for generated cases. */
bool cli_asks_to_generate(void);
/* Whether --count was given. */
bool cli_has_count(void);

/* The recipe that the generator's options give. */
cg_recipe cli_recipe(const cg_game *game, guint64 seed);

/* All the cases in these paths. Of the options only --rules applies. */
cg_cases cli_cases_in(const cg_game *game, char **paths);

/* With no PATH and no option that generates, a user's puzzle gives its own cases if `or_own`. */
cg_cases cli_cases_asked(const cg_game *game, char **paths, guint64 default_count, bool or_own);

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

/* For a command that plays no bot: gives the open puzzle the league of --league, or else the
 * project's if `path` is the project's game. */
void cli_choose_league(const cg_game *game, const char *path);

/* --dict, --seeds and --max-len */
extern const GOptionEntry cli_target_options[];

/* The names of the targets that the operands stand for. With none, those are the project's, or else
 * cgrig's own. */
char **cli_target_names(char **operands);

/* A cg_fuzz_target for each of those. A mistake in one ends the program. */
GPtrArray *cli_fuzz_targets(char **operands, const cg_campaign *campaign);

/* The settings for `fuzz --game`, which has sanitizers unless that is turned off. It is a mistake
 * if the engines cannot take the game or the bot's language. */
cg_settings cli_fuzzed_bot(cli_words words, bool sanitize);

/* The path that was given as --seeds, as a list. It lasts. */
char **cli_seed_paths(void);

extern const GOptionEntry cli_measuring_options[];
/* --target and --timeout */
extern const GOptionEntry cli_program_options[];
/* --game, --cases and --metric */
extern const GOptionEntry cli_compared_bot_options[];

double cli_benchmark_timeout(void);

cg_comparison_plan cli_comparison_plan(double default_seconds, cg_sink sink);

/* Whether bots are to be measured, and not benchmarks. If so, this fills in what the project gives.
 * In a project that has both, and where no option tells, `prefers_bench` does. */
bool cli_measures_bots(bool prefers_bench);

/* For the one or two --bot files, with no revisions. It fills `cases`, and borrows them. */
cg_bot_runs cli_bot_runs(cg_comparison_plan plan, cg_cases *cases);

/* Call where benchmarks are measured, after cli_builder or cli_ignore_builder. */
void cli_refuse_bot_options(void);

/* Whether --target or --build was given, or the project has a [bench]. */
bool cli_names_benchmark_program(void);

/* Not yet opened. */
cg_builder cli_builder(cg_sink sink);
/* Warns of --target and --build, which do nothing `with` another option. */
void cli_ignore_builder(const char *with);

/* The absolute path of a benchmark program that the user named. */
char *cli_program_at(const char *path, GError **error);

#endif
