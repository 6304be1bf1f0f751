/* The cases that a command line asks for: those in its PATHs, or else generated ones. */
#ifndef CG_CLI_OPTIONS_CASES_H
#define CG_CLI_OPTIONS_CASES_H

#include "cli/options/game.h"
#include "puzzle/casefile.h"
#include "results/shards.h"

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

typedef struct cli_cases {
    const cg_game *game;
    char **paths;   /* empty if the cases are generated */
    cg_rules rules; /* of those that bring none */
    cg_recipe recipe;
    guint64 count;
    cg_shard shard;
    long only; /* the index of the one case to take, or CG_NO_NUMBER */
    bool may_be_empty;
    bool has_only_cases; /* so that any other file but a README is unreadable */
    long passed_over;    /* files that hold no case */
    long unreadable;     /* inputs that were reported and passed over */
} cli_cases;

/* All the cases in these paths, or if there are none `count` generated ones. No option applies. */
cli_cases cli_cases_of(const cg_game *game, char **paths, guint64 seed, guint64 count);

/* With no PATH and no option that generates, a user's puzzle gives its own cases if `or_own`. */
cli_cases cli_cases_asked(const cg_game *game, char **paths, guint64 default_count, bool or_own);

typedef struct cli_case {
    const cg_case *instance;
    const char *name;
    guint64 index;
    cg_rules rules;   /* to play it under */
    const char *file; /* NULL if it was generated */
    guint64 index_in_file;
} cli_case;

/* The words with which `judge` takes this case alone, or NULL if it came from a pipe. */
char *cli_case_words(const cli_cases *cases, const cli_case *one);

/* Borrows its arguments. Returning false ends the walk, with or without an error. */
typedef bool (*cli_case_handler)(const cli_case *one, void *data, GError **error);

/* Hands over each case of the shard. False if the handler or an error ended that. */
bool cli_cases_each(cli_cases *cases, cli_case_handler handle, void *data, GError **error);

/* Reports a case that turned out to be invalid, and counts it as unreadable. */
void cli_cases_refuse(cli_cases *cases, const char *name, const char *why);

/* Lists a file that was passed over, unless there have been many, and counts it. */
void cli_note_passed_over(const cg_entry *entry, long *count);
/* Says how many of them were not listed. */
void cli_end_passed_over(long count);

/* What the names of generated cases start with, such as "chase-7". */
GString *cli_cases_stem(const cli_cases *cases);

/* How far through the cases that index is, or -1 if their number is not known. */
double cli_cases_fraction(const cli_cases *cases, guint64 index);

/* Appends all that decides which cases there are, the shard aside. */
void cli_cases_identify(const cli_cases *cases, GString *identity);

#endif
