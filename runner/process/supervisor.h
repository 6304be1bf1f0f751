/* A supervisor is a forked copy of cgrig that leaves no process behind. There are two kinds: a
 * keeper holds one program (see child.h), and a host plays games (see runner/match/host.h).
 *
 * It is a subreaper, so the orphans among its descendants become its children, even those that left
 * their session. It watches a socket to its parent, and ends them all once that is closed. So it
 * cleans up after any death of its parent, SIGKILL included. */
#ifndef CG_RUNNER_PROCESS_SUPERVISOR_H
#define CG_RUNNER_PROCESS_SUPERVISOR_H

#include "base/error.h"

#include <poll.h>
#include <sys/types.h>

/* The parent's side. */
typedef struct cg_supervisor {
    pid_t pid;
    int socket;
} cg_supervisor;

/* Runs `body` in a new supervisor, with its end of the socket. False, with errno, if that fails. */
bool cg_supervisor_start(cg_supervisor *supervisor, void (*body)(int socket, const void *data),
                         const void *data);

/* Tells the supervisor to go, and waits until it has. */
void cg_supervisor_stop(cg_supervisor *supervisor);

#define CG_NEVER G_MAXINT64

/* The one way to wait: until one of at most 8 descriptors is ready, or cg_clock_us reaches `until`.
 * It may return sooner. It is false if the caller is to stop: in cgrig itself after Ctrl-C, and in
 * a supervisor once the parent has written or gone. */
bool cg_wait(struct pollfd *fds, size_t count, gint64 until);

/* The rest is for supervisors. */

/* Has cg_wait call this as a pause begins and ends (see pause.h). */
void cg_on_pause(void (*handle)(bool paused, void *data), void *data);

/* Kills and reaps every descendant. Returns the largest resident size that any of them reached. */
long cg_end_descendants(void);

#endif
