#include "runner/process/pause.h"

#include <errno.h>
#include <stdatomic.h>

enum { MOST_SUPERVISORS = 1024 };

static _Atomic gint64 paused_us;
static _Atomic pid_t supervisors[MOST_SUPERVISORS];

gint64 cg_paused_us(void) {
    return paused_us;
}

gint64 cg_clock_us(void) {
    /* A pause between the two readings would be counted in one of them only. */
    for (;;) {
        gint64 paused = paused_us, now = g_get_monotonic_time();
        if (paused == paused_us)
            return now - paused;
    }
}

void cg_clock_resume_from(gint64 reading_us) {
    paused_us = g_get_monotonic_time() - reading_us;
}

void cg_tell_of_pauses(pid_t supervisor, bool tell) {
    for (int i = 0; i < MOST_SUPERVISORS; i++) {
        if (supervisors[i] == (tell ? 0 : supervisor)) {
            supervisors[i] = tell ? supervisor : 0;
            return;
        }
    }
}

void cg_forget_supervisors(void) {
    for (int i = 0; i < MOST_SUPERVISORS; i++)
        supervisors[i] = 0;
}

void cg_tell_supervisors(bool paused) {
    for (int i = 0; i < MOST_SUPERVISORS; i++) {
        if (supervisors[i])
            sigqueue(supervisors[i], CG_PAUSE_SIGNAL, (union sigval){.sival_int = paused});
    }
}

static void pause_all(G_GNUC_UNUSED int number) {
    int saved_errno = errno;
    gint64 before = cg_clock_us();
    cg_tell_supervisors(true);
    raise(SIGSTOP);
    cg_clock_resume_from(before);
    cg_tell_supervisors(false);
    errno = saved_errno;
}

void cg_catch_pauses(void) {
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = pause_all, .sa_flags = SA_RESTART}, NULL);
}
