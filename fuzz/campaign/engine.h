/* libFuzzer and AFL++ behind one interface. */
#ifndef CG_FUZZ_CAMPAIGN_ENGINE_H
#define CG_FUZZ_CAMPAIGN_ENGINE_H

#include "base/scratch.h"
#include "fuzz/arena/protocol.h"
#include "fuzz/campaign/target.h"
#include "runner/process/tool.h"

/* How one process of an engine is to fuzz one target. All the paths are absolute. */
typedef struct cg_engine_plan {
    const cg_fuzz_target *target; /* which has been built for the engine */
    const char *corpus;
    const char *folder;     /* the engine's own */
    const char *dictionary; /* or NULL */
    int most_seconds;       /* a backstop: the campaign stops the engine long before */
    unsigned seed;
} cg_engine_plan;

/* Under AFL++'s folder, this one holds its copy of the corpus. */
#define CG_SEEDS_FOLDER "seeds"

/* The paths of the files that an engine has left. */
typedef struct cg_yield {
    GPtrArray *inputs; /* that it has not put into the corpus itself */
    GPtrArray *failures;
    GPtrArray *slow; /* these are findings only if they also fail when run again */
} cg_yield;

typedef struct cg_engine {
    const char *name;
    cg_fuzz_build build;
    int stop_signal;
    bool rereads_corpus; /* while it runs, and so learns what another engine adds */

    /* What it prints once it has run all of the corpus, or NULL. */
    const char *ready_message;
    /* A likely reason why it does not run, or NULL. The function may be NULL too. */
    const char *(*advice)(const cg_fuzz_target *target);
    cg_tool *(*start)(const cg_engine_plan *plan, GError **error);
    /* Inputs run so far, or 0 while it is still starting. `log` is all that it has printed. */
    long (*execs)(const char *folder, const char *log);
    /* Lists what it has left outside CG_FAILED_FOLDER. This function may be NULL. */
    void (*list)(const char *folder, const char *log, cg_yield yield);
} cg_engine;

extern const cg_engine cg_libfuzzer, cg_afl;

/* For cg_target_kind's `lacks`: why AFL++ cannot build or run a target on this machine, or NULL. */
const char *cg_afl_is_lacking(void);

/* One run of a libFuzzer program that is no campaign. */
typedef struct cg_libfuzzer_call {
    const cg_fuzz_target *target;
    const char *program;
    const char *const *words; /* after the target's own flags */
    const char *setting;      /* one more "NAME=VALUE", or NULL */
    bool names_frames;        /* of a stack, which takes ten times as long as a run */
} cg_libfuzzer_call;

/* Starts it with the same sanitizer settings, whatever the user's are. Its two streams are merged.
 */
cg_tool *cg_libfuzzer_start(cg_libfuzzer_call call, GError **error);

/* Runs it to its end, and returns what it printed, as UTF-8. */
char *cg_libfuzzer_run(cg_libfuzzer_call call, int *status, GError **error);

/* To merge or to minimise, libFuzzer starts itself again through a shell, with no quoting. This is
 * a scratch folder that also has a plain name, and links in it that have plain names too. */
typedef struct cg_plain_folder {
    cg_scratch *scratch;
    int fd;
    char path[40];
    char program[48], input[48]; /* the paths of the links */
} cg_plain_folder;

/* The three paths are absolute. Without `program` it has no links. */
bool cg_plain_folder_open(cg_plain_folder *folder, const char *parent, const char *program,
                          const char *input, GError **error);
void cg_plain_folder_clear(cg_plain_folder *folder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_plain_folder, cg_plain_folder_clear)

/* Runs all of `folder->input` through libFuzzer's merge, which goes on past an input that fails. It
 * copies those that are worth keeping to "kept" in the folder, and those that fail to
 * CG_FAILED_FOLDER. `setting` is as in cg_libfuzzer_call. */
bool cg_libfuzzer_merge(const cg_fuzz_target *target, const cg_plain_folder *folder,
                        const char *setting, GError **error);

/* The number after the last such label in a text, or 0. */
long cg_number_after_last(const char *text, const char *label);

#endif
