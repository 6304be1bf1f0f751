/* One of a puzzle's programs, built and ready to run in the puzzle's folder. */
#ifndef CG_PUZZLE_OWN_PROGRAM_H
#define CG_PUZZLE_OWN_PROGRAM_H

#include "runner/language/build.h"
#include "runner/match/player.h"
#include "runner/process/tool.h"

/* For a referee's message, and for one run of any other program. */
enum { CG_PROGRAM_SECONDS = 30 };

typedef struct cg_program {
    char *path;  /* as the user would name it from here */
    char **argv; /* argv[0] is a path */
    char *folder;
    char **env; /* how its environment differs from ours */
    cg_built *built;
} cg_program;

/* `folder` is absolute. */
cg_program *cg_program_build(const char *path, const char *folder, GError **error);

/* The JVM that serves an SDK referee. `classpath` is relative to `folder`. */
cg_program *cg_program_for_sdk(const char *classpath, const char *folder, GError **error);

/* Runs it from cgrig itself, and returns its output. Errors are as cg_run's. `words` may be NULL,
 * and so may `ending`. */
GString *cg_program_run(const cg_program *program, const char *const *words, const char *input,
                        cg_tool_ending *ending, GError **error);

/* These three are for a referee or a checker, which runs in a host. */

/* `words` are further arguments, and `setting` one more "NAME=VALUE". Each may be NULL. A program
 * that cannot be started just ends. */
void cg_program_start(const cg_program *program, cg_child *child, const char *const *words,
                      const char *setting);

typedef enum cg_program_news {
    CG_PROGRAM_WROTE,
    CG_PROGRAM_ENDED,
    CG_PROGRAM_SILENT
} cg_program_news;

/* Feeds the child until it prints, and appends that to `output`. `deadline` is on cg_clock_us. The
 * end of its standard error stays in the child. */
cg_program_news cg_program_read(cg_child *child, GString *output, gint64 deadline);

/* Gives a child that has closed its output until `deadline` to exit, and ends it. Returns how it
 * ended, as cg_describe_status does. `*status` is as wait() gives it, or -1 if it never started. */
char *cg_program_stop(cg_child *child, gint64 deadline, int *status);

/* Whether its standard error has one of its language's signs, such as CG_UNCAUGHT. */
bool cg_program_shows(const cg_program *program, cg_language_setting sign, const char *messages);

/* What it wrote to standard error, with its own path for that of the copy which was built. */
char *cg_program_messages(const cg_program *program, const char *written);

cg_player *cg_program_as_player(const cg_program *program, cg_limits limits, GError **error);

void cg_program_free(cg_program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_program, cg_program_free)

#endif
