/* A keeper is a forked process that starts other programs and answers for all their descendants.
 *
 * Orphans become its children, so it can end even those that left their process group, and it
 * has no other children to mistake for them. It stands in a session of its own and watches a
 * socket, so it cleans up after any death of its parent, SIGKILL included. */
#ifndef CG_RUNNER_KEEPER_H
#define CG_RUNNER_KEEPER_H

#include "base/error.h"

#include <sys/types.h>

/* The parent's side. */
typedef struct cg_keeper {
    pid_t pid;
    int socket;
} cg_keeper;

/* The keeper's side. */
typedef struct cg_post {
    int socket;   /* to the parent; its end means "clean up and go" */
    int children; /* readable when a child has changed state */
} cg_post;

/* Runs `body` in a new keeper. `outputs`, unless NULL, become its standard output and error. */
bool cg_keeper_start(cg_keeper *keeper, void (*body)(cg_post post, const void *data),
                     const void *data, const int outputs[2], GError **error);

/* Tells the keeper to go, and waits until it has. */
void cg_keeper_stop(cg_keeper *keeper);

/* Whole messages over a keeper's socket. False once the other side has gone. */
bool cg_send(int socket, const void *data, size_t size);
bool cg_receive(int socket, void *data, size_t size);

/* The rest is for keepers. */

/* Starts `argv`, whose first word is a path, as the leader of a new session with `streams` as its
 * standard input, output and error. `folder` may be NULL. Returns an errno value, or 0. */
int cg_spawn(pid_t *pid, char *const *argv, char *const *envp, const char *folder,
             const int streams[3]);

/* Turns address randomisation off, or back on, for what this keeper starts from now on. The ASan
 * of gcc 12 and clang 14 can crash at start-up on kernels with vm.mmap_rnd_bits=32. */
void cg_fix_addresses(bool fixed);

/* Call when `post.children` is readable. The process stays a zombie, which keeps its id ours. */
bool cg_has_exited(cg_post post, pid_t pid);

typedef struct cg_remains {
    int status;   /* the leader's, as wait() gives it */
    long peak_kb; /* the largest resident size that any of them reached */
} cg_remains;

/* Kills and reaps the leader and everything that it started. */
cg_remains cg_end_family(pid_t leader);

/* "exited with status 1" or "was killed by SIGSEGV (Segmentation fault)". */
char *cg_describe_status(int status);

#endif
