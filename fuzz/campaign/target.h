/* What a campaign fuzzes: one of cgrig's own targets, a user's, or a bot. */
#ifndef CG_FUZZ_CAMPAIGN_TARGET_H
#define CG_FUZZ_CAMPAIGN_TARGET_H

#include "results/sink.h"

typedef struct cg_campaign cg_campaign;
typedef struct cg_fuzz_target cg_fuzz_target;

/* A target is built once for each engine, and once to measure what a corpus covers. */
typedef enum cg_fuzz_build { CG_LIBFUZZER, CG_AFL, CG_COVERAGE, CG_FUZZ_BUILDS } cg_fuzz_build;

/* An input that failed in an engine. */
typedef struct cg_suspect {
    const char *path;
    /* What the engine printed, or NULL if the input counts only if it fails again. */
    const char *log;
    bool was_slow;
} cg_suspect;

/* What differs between the kinds of target. A function that takes `met` reports each finding that
 * is new to the campaign's sink, and gives every cause that it meets to cg_is_new_cause. */
typedef struct cg_target_kind {
    /* Returns the program's absolute path. */
    char *(*build)(const cg_fuzz_target *target, cg_fuzz_build build, GError **error);
    /* Why this machine cannot run it under that engine, as a static text. NULL if it can. */
    const char *(*lacks)(const cg_fuzz_target *target, cg_fuzz_build engine);
    /* Comes before its first engine, and runs what earlier campaigns found. */
    bool (*begin)(const cg_campaign *campaign, cg_fuzz_target *target, GHashTable *met,
                  GError **error);
    bool (*examine)(const cg_campaign *campaign, cg_fuzz_target *target, cg_suspect suspect,
                    GHashTable *met, GError **error);
    /* Returns a `source_coverage` record. */
    cg_record *(*cover)(const cg_campaign *campaign, cg_fuzz_target *target, GError **error);

    /* All that follows is optional. */

    /* Comes after the campaign's last engine. */
    bool (*end)(const cg_campaign *campaign, cg_fuzz_target *target, GHashTable *met,
                GError **error);
    /* Adds the inputs that it makes itself to a corpus. */
    bool (*seed)(const cg_fuzz_target *target, const char *corpus, GError **error);
    /* Fills in what an engine has run so far, for a target that counts that in the engine's folder.
     */
    void (*count)(const char *folder, cg_fuzz_result *result);
    /* Examines the input that an engine had in hand when it was stopped, which may be one that
     * hangs. */
    bool (*finish_input)(cg_fuzz_target *target, const char *folder, GHashTable *met,
                         GError **error);
    /* Adds what only it knows to a `fuzz` record. */
    void (*describe)(const cg_fuzz_target *target, cg_fuzz_result *result);
    /* Takes the place of the engines until cg_now() is `deadline`, and fills in the result's engine
     * and counts. Such a target is alone in its campaign, and has `describe`. */
    bool (*search)(const cg_campaign *campaign, cg_fuzz_target *target, double deadline,
                   cg_fuzz_result *result, GError **error);
    GDestroyNotify free_data;
} cg_target_kind;

/* It owns its strings. Each pointer from `folder` to `mutator` may be NULL. */
struct cg_fuzz_target {
    const cg_target_kind *kind;
    void *data;        /* the kind's own */
    char *name;        /* which is safe as a file's name */
    char *folder;      /* that its programs run in */
    char *words;       /* that name it after `cgrig fuzz`, quoted for a shell */
    char *dictionary;  /* the text of one that both engines read */
    char **seeds;      /* folders of inputs */
    char *regressions; /* a folder that gets each finding's input, and is run by each campaign */
    char **env;        /* "NAME=VALUE" */
    char *mutator;     /* the path of a custom mutator for AFL++ */
    const char *const *libfuzzer_flags; /* static and NULL-terminated, or NULL */
    const char *asan_options;           /* static */
    bool keeps_comparisons;             /* to itself, so AFL++ has none to log */
    size_t most_bytes;                  /* of an input */
    int most_seconds;                   /* after which an input has hung */

    /* These are filled during a campaign. */
    char *programs[CG_FUZZ_BUILDS];
    GHashTable *causes; /* the set of those that have been reported */
    GHashTable *traces; /* a failure's raw addresses -> its cause's key */
};

/* AFL++ takes no larger input. */
enum { CG_MOST_INPUT_BYTES = 1 << 20 };
enum { CG_USUAL_INPUT_BYTES = 4096, CG_USUAL_INPUT_SECONDS = 10 };

/* Takes the strings and the data of `fields`, and gives the usual value to a limit that is 0. */
cg_fuzz_target *cg_fuzz_target_new(cg_fuzz_target fields);
void cg_fuzz_target_free(cg_fuzz_target *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_fuzz_target, cg_fuzz_target_free)

/* A file's name without its folder and extension, as a target's name. */
char *cg_target_name_for(const char *path);

/* Builds it the first time. The path lasts as long as the target. */
const char *cg_target_program(cg_fuzz_target *target, cg_fuzz_build build, GError **error);

/* An empty set of causes. */
GHashTable *cg_causes_new(void);

/* Adds a cause to `met`, and says whether the campaign has yet to report it. */
bool cg_is_new_cause(const cg_fuzz_target *target, const char *cause, GHashTable *met);

#endif
