/* One of a puzzle's programs, built and ready to run in the puzzle's folder. */
#ifndef CG_PUZZLE_OWN_PROGRAM_H
#define CG_PUZZLE_OWN_PROGRAM_H

#include "runner/language/build.h"
#include "runner/match/player.h"
#include "runner/process/service.h"
#include "runner/process/tool.h"

/* For a referee's message, and for one run of any other program. */
enum { CG_PROGRAM_SECONDS = 30 };

typedef struct cg_program {
    char *path; /* as the user would name it from here */
    cg_helper_program run;
    char **env; /* how its environment differs from ours */
    cg_built *built;
} cg_program;

/* `folder` is absolute. */
cg_program *cg_program_build(const char *path, const char *folder, GError **error);

/* The JVM that serves an SDK referee. `classpath` is relative to `folder`. */
cg_program *cg_program_for_sdk(const char *classpath, const char *folder, GError **error);

/* Runs it from cgrig itself, and returns its output. Errors are as cg_run's. `words` may be NULL,
 * and so may `has_read`, which is set to whether it read any of its input. */
GString *cg_program_run(const cg_program *program, const char *const *words, const char *input,
                        bool *has_read, GError **error);

/* Whether its standard error shows an exception that it did not catch. Many runtimes exit with 1
 * then, as a program does on purpose. */
bool cg_program_threw(const cg_program *program, const char *messages);

/* What it wrote to standard error, with its own path for that of the copy which was built. */
char *cg_program_messages(const cg_program *program, const char *written);

cg_player *cg_program_as_player(const cg_program *program, cg_limits limits, GError **error);

void cg_program_free(cg_program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_program, cg_program_free)

#endif
