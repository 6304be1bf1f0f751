/* libFuzzer and AFL++ behind one interface. */
#ifndef CG_FUZZ_CAMPAIGN_ENGINE_H
#define CG_FUZZ_CAMPAIGN_ENGINE_H

#include "fuzz/inputs/targets.h"
#include "runner/process/tool.h"

/* One run of one engine on one target. All the paths are absolute. */
typedef struct cg_engine_run {
    const char *program, *dictionary, *corpus;
    const char *folder; /* the engine's own, and empty at first */
    int most_seconds;   /* a backstop: the campaign stops the engine long before */
    unsigned seed;
    bool fail_fast;
    bool paused; /* by Ctrl-Z, at some time since it began */
} cg_engine_run;

/* The paths of the inputs that a run leaves to be examined. */
typedef struct cg_suspect_inputs {
    GPtrArray *failures;
    GPtrArray *slow; /* these are findings only if they also time out when run again */
} cg_suspect_inputs;

typedef struct cg_engine {
    const char *name, *packages;
    int stop_signal;
    /* What it prints when a seed fails and it goes on regardless, or NULL. */
    const char *failed_seed_message;
    /* A likely reason why it does not run, or NULL. The function may be NULL too. */
    const char *(*advice)(void);
    cg_tool *(*start)(const cg_engine_run *engine_run, GError **error);
    /* Inputs run so far, or 0 while it is still starting. `log` is all that it has printed. */
    long (*execs)(const cg_engine_run *engine_run, const char *log);
    /* Once it has ended: adds what it learnt to the corpus, and its suspects to `found`. */
    bool (*collect)(const cg_engine_run *engine_run, const char *log, cg_suspect_inputs found,
                    GError **error);
} cg_engine;

extern const cg_engine cg_libfuzzer, cg_afl;

/* The target as built for that engine. The error names the packages that it needs. */
char *cg_engine_program(const cg_engine *engine, const cg_target *target, GError **error);

/* How to run a libFuzzer program, whatever the user's own sanitizer settings. Borrows both. */
cg_command cg_libfuzzer_command(const char *const *argv, const char *folder);

/* The folders of inputs that ship with cgrig for a target, those that exist. NULL-terminated. */
char **cg_corpus_shipped(const cg_target *target);

/* Adds the files in and below another folder, if there is one. Empty files are left out. */
bool cg_corpus_import(const char *corpus, const char *from, GError **error);

/* Adds the generated seeds, and the inputs that ship with cgrig. */
bool cg_corpus_seed(const char *corpus, const cg_target *target, GError **error);

#endif
