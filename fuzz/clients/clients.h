/* Makes a campaign's targets of cgrig's own and of a user's code. For a bot, see fuzz/bot. */
#ifndef CG_FUZZ_CLIENTS_CLIENTS_H
#define CG_FUZZ_CLIENTS_CLIENTS_H

#include "fuzz/campaign/campaign.h"

/* The names of cgrig's own targets, NULL-terminated. */
char **cg_own_target_names(void);

/* `name` is one of those. */
cg_fuzz_target *cg_own_target(const char *name, GError **error);

/* cgrig's own targets share one program for coverage, and one record. */
bool cg_is_own_target(const cg_fuzz_target *target);

/* All of it is borrowed, and each pointer from `cflags` on may be NULL. */
typedef struct cg_user_target {
    const char *name;
    const char *words;  /* as in cg_fuzz_target */
    const char *folder; /* that it is built and run in, from which `files` and `cflags` lead */
    char **files;       /* C and C++ sources, or one program that was built with libFuzzer */
    const char *cflags; /* as a shell would split them; they may name more sources */
    /* These three lead from the current folder. */
    const char *dictionary, *seeds, *regressions;
    size_t most_bytes; /* of an input, or 0 for enough to hold any seed */
    int jobs;          /* for building */
    cg_sink sink;
} cg_user_target;

cg_fuzz_target *cg_target_of_user(const cg_user_target *user, GError **error);

/* Whether the path has the extension of a C or C++ source. */
bool cg_is_c_source(const char *path);

/* The text of a dictionary in the one form that both engines read, or "" if it has no entry. */
char *cg_read_dictionary(const char *path, GError **error);

/* What is needed to build a user's sources. It owns its strings. */
typedef struct cg_sources {
    char *name;
    char *folder; /* absolute */
    char **files, **flags;
    int jobs;
    cg_sink sink;
} cg_sources;

/* Returns the absolute path of the program. It is built again only when the compiler, a flag, or a
 * file that it was made from has changed. */
char *cg_build_sources(const cg_sources *sources, cg_fuzz_build build, GError **error);

/* These are for a program that the user has built, whose path is the target's data. */
extern const cg_target_kind cg_built_program_kind;

#endif
