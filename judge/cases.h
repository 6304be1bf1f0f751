/* A set of cases: those in some files, or else generated ones. */
#ifndef CG_JUDGE_CASES_H
#define CG_JUDGE_CASES_H

#include "puzzle/case_source.h"
#include "puzzle/casefile.h"
#include "results/shards.h"
#include "results/sink.h"

typedef struct cg_cases {
    const cg_game *game;
    char **paths;         /* empty if the cases are generated */
    cg_rules rules;       /* for cases that name none */
    bool overrides_rules; /* `rules` is for the others too */
    cg_recipe recipe;
    guint64 count;
    cg_shard shard;
    long only; /* the index of the one case to take, or CG_NO_NUMBER */
    /* A contest's case is handed over once for each of its games, unless it is to stay whole. */
    bool stay_whole;
    long seat; /* the only one to take, or CG_NO_NUMBER */
    bool may_be_empty;
    bool has_only_cases; /* any other file but a README is an error */
    cg_sink sink;
    long passed_over; /* files that hold no case */
    long unreadable;  /* inputs that were reported as problems */
} cg_cases;

/* All the cases in these paths, or if there are none `count` generated ones. */
cg_cases cg_cases_of(const cg_game *game, char **paths, guint64 seed, guint64 count, cg_sink sink);

typedef struct cg_listed_case {
    const cg_case *instance;
    const char *name;
    guint64 index;
    cg_rules rules;   /* to play it under */
    const char *file; /* NULL if it was generated */
    guint64 index_in_file;
    bool needs_seat; /* it is one of several games of its case */
} cg_listed_case;

/* The words with which `judge` takes this case alone, or NULL if it came from a pipe. */
char *cg_case_words(const cg_cases *cases, const cg_listed_case *one);

/* Borrows its arguments. Returning false ends the walk, with or without an error. */
typedef bool (*cg_case_handler)(const cg_listed_case *one, void *data, GError **error);

/* Hands over each case of the shard. False if the handler or an error ended that. */
bool cg_cases_each(cg_cases *cases, cg_case_handler handle, void *data, GError **error);

/* Reports a case that turned out to be invalid, and counts it as unreadable. */
void cg_cases_refuse(cg_cases *cases, const char *name, const char *why);

/* Lists a file that was passed over, unless there have been many, and counts it. */
void cg_note_passed_over(const cg_entry *entry, long *count, cg_sink sink);
/* Says how many there were, if some were not listed. */
void cg_end_passed_over(long count, cg_sink sink);

/* What the names of generated cases start with, such as "chase-7". */
GString *cg_cases_stem(const cg_cases *cases);

/* How far through the cases that index is, or -1 if their number is not known. */
double cg_cases_fraction(const cg_cases *cases, guint64 index);

/* All that decides which cases there are, the shard aside. */
GString *cg_describe_cases(const cg_cases *cases);

#endif
