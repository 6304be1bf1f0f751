/* Turns the file that an author would paste into CodinGame into a command that runs it. */
#ifndef CG_RUNNER_LANGUAGE_BUILD_H
#define CG_RUNNER_LANGUAGE_BUILD_H

#include "base/scratch.h"
#include "runner/language/languages.h"
#include "runner/language/source.h"

enum { CG_COUNTERS = 1 << 16 };

typedef struct cg_build_options {
    bool limits_memory;          /* the runtime is to keep within CodinGame's limit */
    bool is_quiet;               /* the source has had its warnings already */
    const char *name;            /* for the file in messages; if NULL, its path */
    bool warm;                   /* also make its warm runtime ready, if its language has one */
    bool coverage;               /* it is to count the blocks of its code that run */
    bool as_on_site;             /* the compiler is not to find what only this machine has */
    const cg_language *language; /* in place of the one that its extension stands for, or NULL */
    /* The rest are for C and C++ only. */
    const char *cflags;     /* may be NULL */
    const char *shown_path; /* from which messages name its other files; if NULL, its path */
    const char *neighbours; /* the absolute path of a folder whose files it may include; if NULL, it
                               is bundled */
    bool sanitize;
} cg_build_options;

typedef struct cg_built {
    char **argv;
    char **warm_argv;            /* NULL unless a warm runtime was asked for, and there is one */
    const char *preload;         /* the library that makes `warm_argv` a warm runtime, or NULL */
    const cg_language *language; /* NULL for an executable */
    char *copy_name;             /* of the source in `folder` */
    char *checksum;              /* of the file, and of all else that made the program what it is */
    cg_source source;            /* its text is NULL for an executable */
    char *version;               /* of the toolchain, or NULL */
    char *warning;               /* on how the build differs from the site's, or NULL */
    int other_file_line;         /* the first that seems to load another file, or 0 */
    char *folder;                /* what a source was built into; NULL for an executable */
    cg_scratch *uncached; /* that folder, if it is not for the cache and goes with this struct */
} cg_built;

/* Where builds say that they are still working, and what they have noticed. */
void cg_builds_report_to(void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2));

/* A cg_command's `while_slow`, whose data is the name of what is being built. */
void cg_say_still_building(double seconds, const void *what);

/* Builds a source under .cgrig/bots, unless it is there already and undamaged. An executable is
 * taken as it is.
 */
cg_built *cg_build_bot(const char *path, cg_build_options options, GError **error);
void cg_built_free(cg_built *built);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_built, cg_built_free)

/* The public top-level type, after which the file must be named, or NULL. */
char *cg_java_unit(const char *source);

/* The class under FOLDER/classes that has a main method: Player or Solution if several do. */
char *cg_java_main(const char *folder, GError **error);

/* Fills an empty folder. */
typedef bool (*cg_builder_of_bot)(const char *folder, const void *data, GError **error);

/* Returns the relative path of a folder that `build` has filled, now or for an earlier call with
 * the same `key`. With a NULL key nothing is reused or kept, and `*uncached` is set to what removes
 * the folder. */
char *cg_cached_build(const char *key, cg_builder_of_bot build, const void *data,
                      cg_scratch **uncached, GError **error);

/* Adds the contents of the files outside a build's folder that its compiler read, as far as it
 * listed them in the file .deps there. */
void cg_checksum_dependencies(GChecksum *sum, const char *folder);

/* The words of a file that holds a rule for make, as .deps does. A file that is not there has none.
 */
char **cg_words_of_rule(const char *path);
void cg_append_to_rule(GString *rule, const char *path);

/* Appends a line that changes when the program is replaced. */
void cg_append_program_stamp(GString *text, const char *program);

/* Adds the names, modes and contents of a folder's files to a checksum. */
void cg_checksum_folder(GChecksum *sum, const char *folder);

/* Adds a file to a checksum, with the files beside it and the environment variables that it names,
 * as it may read those. What a named program or source names is added in turn. */
void cg_checksum_program(GChecksum *sum, const char *path);

#endif
