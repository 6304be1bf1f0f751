/* A program that cgrig runs, with all that it starts: a bot, a warm runtime, a referee or a tool.
 *
 * Each child has a keeper of its own (see keeper.h), and can run one program after another. Reading
 * and writing its streams never blocks. */
#ifndef CG_RUNNER_PROCESS_CHILD_H
#define CG_RUNNER_PROCESS_CHILD_H

#include "runner/process/keeper.h"
#include "runner/process/message.h"
#include "runner/process/supervisor.h"

/* The program's descriptors. The last two are pipes for a warm runtime's protocol. */
typedef enum cg_stream {
    CG_INPUT,
    CG_OUTPUT,
    CG_ERRORS,
    CG_COMMANDS,
    CG_REPORTS,
    CG_STREAMS
} cg_stream;

typedef struct cg_exit_info {
    int status;   /* the program's own, as wait() gives it */
    long peak_kb; /* the largest resident size that any of its processes reached */
} cg_exit_info;

typedef struct cg_child {
    cg_supervisor keeper;
    pid_t pid;         /* the leader of the program's session, or 0 while none is started */
    gint64 started_us; /* on cg_clock_us */
    bool exited;
    int failure; /* an errno value if the program could not be started, or its keeper has died */
    /* The two ends of each stream, or -1 for one that is closed. */
    int ours[CG_STREAMS], theirs[CG_STREAMS];
    /* The caller appends to the text of the input, and removes what it has used from the others. A
     * stream is not read while its text holds 1 MiB. */
    GString *texts[CG_STREAMS];
    size_t written;  /* of the input's text */
    bool input_ends; /* the input is closed once all of that is written */
} cg_child;

cg_child *cg_child_new(void);
void cg_child_free(cg_child *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_child, cg_child_free)

/* Makes new pipes for the first `count` streams, or for the output a terminal. A caller may instead
 * set `theirs` to files of its own, which the child takes. */
void cg_child_open(cg_child *child, int count, bool terminal);

/* Takes a floating value from cg_launch_value. `setting` is a further "NAME=VALUE", or NULL. */
bool cg_child_start(cg_child *child, GVariant *launch, const char *setting);

/* Waits until something happens to the child, as cg_wait does, and takes that in. */
bool cg_child_wait(cg_child *child, gint64 until);

/* Writes as much of the input as fits. */
void cg_child_write(cg_child *child);

/* Appends what is waiting in the stream to its text, and says whether there was any. */
bool cg_child_read(cg_child *child, cg_stream stream);

void cg_child_close(cg_child *child, cg_stream stream);

void cg_child_signal(const cg_child *child, int number);

/* Kills the program and all that it started. Its streams stay open, as they may hold its last
 * words. */
cg_exit_info cg_child_end(cg_child *child);

/* A shell, `env` and the dynamic linker exit so when they cannot start a program. */
static inline bool cg_means_not_started(int exit_code) {
    return exit_code == 126 || exit_code == 127;
}

/* "exited with status 1" or "was killed by SIGSEGV (Segmentation fault)". */
char *cg_describe_status(int status);

#endif
