/* Makes Ctrl-Z stop everything that cgrig has started, and cgrig's clock with it. */
#ifndef CG_RUNNER_PROCESS_PAUSE_H
#define CG_RUNNER_PROCESS_PAUSE_H

#include <glib.h>
#include <signal.h>
#include <stdbool.h>

/* A supervisor gets this signal with the value 1 when cgrig stops, and with 0 when it goes on.
 * Real-time signals arrive in order, and do not cancel each other as SIGTSTP and SIGCONT do. */
#define CG_PAUSE_SIGNAL SIGRTMIN

void cg_catch_pauses(void);

/* Adds a supervisor to those that are told of pauses, or takes it off. */
void cg_tell_of_pauses(pid_t supervisor, bool tell);

/* Sends the signal to all of those. A new supervisor has none. */
void cg_tell_supervisors(bool paused);
void cg_forget_supervisors(void);

/* Microseconds on a monotonic clock that stands still in a pause. */
gint64 cg_clock_us(void);

/* The same in seconds. */
static inline double cg_now(void) {
    return (double)cg_clock_us() / G_USEC_PER_SEC;
}

/* For how long this process has been paused in all. */
gint64 cg_paused_us(void);

/* Sets the clock back to an earlier reading, because all the time since was a pause. */
void cg_clock_resume_from(gint64 reading_us);

#endif
