/* A supervisor is a forked process that starts other programs and ends all their
 * descendants.
 *
 * Orphans become its children, so it can end even those that left their process group, and it
 * has no other children to mistake for them. It stands in a session of its own and watches a
 * socket, so it cleans up after any death of its parent, SIGKILL included. */
#ifndef CG_RUNNER_PROCESS_SUPERVISOR_H
#define CG_RUNNER_PROCESS_SUPERVISOR_H

#include "base/error.h"

#include <sys/types.h>

/* The parent's side. */
typedef struct cg_supervisor {
    pid_t pid;
    int socket;
} cg_supervisor;

/* The supervisor's own descriptors. */
typedef struct cg_supervisor_fds {
    int socket;   /* to the parent; its end means "clean up and go" */
    int children; /* readable when a child has changed state, or a pause begins */
    int service;  /* the socket of a service (see service.h), if it inherited one */
} cg_supervisor_fds;

/* What a supervisor gets besides its socket. A descriptor of 0 is none. */
typedef struct cg_inherited {
    int outputs[2]; /* these become its standard output and error */
    int service;
} cg_inherited;

/* Runs `body` in a new supervisor. */
bool cg_supervisor_start(cg_supervisor *supervisor,
                         void (*body)(cg_supervisor_fds descriptors, const void *data),
                         const void *data, cg_inherited inherited, GError **error);

/* Tells the supervisor to go, and waits until it has. */
void cg_supervisor_stop(cg_supervisor *supervisor);

/* Whole messages over a supervisor's socket. False once the other side has gone. */
bool cg_send(int socket, const void *data, size_t size);
bool cg_receive(int socket, void *data, size_t size);

/* The rest is for supervisors. */

/* Starts the path `program` as the leader of a new session with `streams` as its first `count`
 * descriptors, at most 5. `folder` may be NULL. Returns an errno value, or 0. */
int cg_spawn(pid_t *pid, const char *program, char *const *argv, char *const *envp,
             const char *folder, const int *streams, int count);

/* Makes this the session that a pause stops, in place of the last that was started. 0 is none. */
void cg_pause_session(pid_t session);

/* Turns address randomisation off, or back on, for what this supervisor starts from now on. The
 * ASan of gcc 12 and clang 14 can crash at start-up on kernels with vm.mmap_rnd_bits=32, and Google
 * Benchmark from 1.9.3 starts itself again unless it is off. */
void cg_fix_addresses(bool fixed);

/* Sets the signal that stops children in a pause. It is SIGSTOP unless this is called. */
void cg_pause_children_by(int number);

/* This supervisor's own. */
cg_supervisor_fds cg_own_descriptors(void);

/* Call when `children` is readable. It empties that, and waits out a pause. */
void cg_take_notices(void);

/* Does that first. The process stays a zombie, which keeps its id ours. */
bool cg_has_exited(pid_t pid);

typedef struct cg_exit_info {
    int status;   /* the leader's, as wait() gives it */
    long peak_kb; /* the largest resident size that any of them reached */
} cg_exit_info;

/* Kills and reaps the leader and everything that it started. */
cg_exit_info cg_end_process_tree(pid_t leader);

/* "exited with status 1" or "was killed by SIGSEGV (Segmentation fault)". */
char *cg_describe_status(int status);

#endif
