#include "runner/process/supervisor.h"

#include "runner/process/interrupt.h"
#include "runner/process/procfs.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SOCKET_FD = 3, MOST_WAITED_FOR = 8 };

/* What this process is, if it is a supervisor. It has every signal blocked, and reads those that
 * matter from `signals`. */
static struct {
    int signals; /* 0 in cgrig itself */
    void (*on_pause)(bool paused, void *data);
    void *data;
} self;

static void become_supervisor(int socket) {
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    /* Holding another supervisor's socket open would keep that one from seeing its end. */
    dup2(socket, SOCKET_FD);
    fcntl(SOCKET_FD, F_SETFD, FD_CLOEXEC);
    closefrom(SOCKET_FD + 1);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, CG_PAUSE_SIGNAL);
    self.signals = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
    cg_forget_supervisors();
}

bool cg_supervisor_start(cg_supervisor *supervisor, void (*body)(int socket, const void *data),
                         const void *data) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    /* The child starts with every signal blocked, so none can reach it before it is ready. */
    sigset_t all, usual;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &usual);
    pid_t pid = fork();
    if (pid == 0) {
        become_supervisor(ends[1]);
        body(SOCKET_FD, data);
        cg_end_descendants();
        _exit(0);
    }
    if (pid > 0) {
        cg_tell_of_pauses(pid, true);
        *supervisor = (cg_supervisor){.pid = pid, .socket = ends[0]};
    } else {
        close(ends[0]);
    }
    sigprocmask(SIG_SETMASK, &usual, NULL);
    close(ends[1]);
    return pid > 0;
}

void cg_supervisor_stop(cg_supervisor *supervisor) {
    if (!supervisor->pid)
        return;
    cg_tell_of_pauses(supervisor->pid, false);
    close(supervisor->socket);
    while (waitpid(supervisor->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    supervisor->pid = 0;
}

void cg_on_pause(void (*handle)(bool paused, void *data), void *data) {
    self.on_pause = handle;
    self.data = data;
}

/* Takes the signals that have come, up to one that begins or ends a pause. Says whether that did.
 */
static bool take_pause_signal(bool paused) {
    for (struct signalfd_siginfo signal; read(self.signals, &signal, sizeof signal) > 0;) {
        if ((int)signal.ssi_signo == CG_PAUSE_SIGNAL && (signal.ssi_int != 0) == paused)
            return true;
    }
    return false;
}

static void pass_on(bool paused) {
    cg_tell_supervisors(paused);
    if (self.on_pause)
        self.on_pause(paused, self.data);
}

/* Returns when the parent goes on, or has gone. */
static void wait_out_pause(void) {
    gint64 before = cg_clock_us();
    pass_on(true);
    struct pollfd fds[] = {{.fd = SOCKET_FD, .events = POLLRDHUP},
                           {.fd = self.signals, .events = POLLIN}};
    while (!fds[0].revents && !take_pause_signal(false))
        poll(fds, G_N_ELEMENTS(fds), -1);
    cg_clock_resume_from(before);
    pass_on(false);
}

bool cg_wait(struct pollfd *fds, size_t count, gint64 until) {
    gint64 wait_us = MAX(until - cg_clock_us(), 0);
    if (!self.signals)
        return cg_poll(fds, count,
                       until == CG_NEVER ? -1 : (int)MIN((wait_us + 999) / 1000, G_MAXINT), NULL);
    struct pollfd all[2 + MOST_WAITED_FOR] = {{.fd = SOCKET_FD, .events = POLLIN},
                                              {.fd = self.signals, .events = POLLIN}};
    struct timespec timeout = {.tv_sec = wait_us / G_USEC_PER_SEC,
                               .tv_nsec = wait_us % G_USEC_PER_SEC * 1000};
    for (size_t i = 0; i < count; i++)
        all[2 + i] = fds[i];
    ppoll(all, 2 + count, until == CG_NEVER ? NULL : &timeout, NULL);
    for (size_t i = 0; i < count; i++)
        fds[i] = all[2 + i];
    if (all[1].revents && take_pause_signal(true))
        wait_out_pause();
    return !all[0].revents;
}

/* Killing a child orphans its own children, which then come to this process in turn. */
long cg_end_descendants(void) {
    long peak_kb = 0;
    struct rusage usage = {0};
    for (pid_t reaped; (reaped = wait4(-1, NULL, WNOHANG, &usage)) >= 0;) {
        if (reaped == 0 && !(cg_kill_children() && wait4(-1, NULL, 0, &usage) > 0))
            break;
        peak_kb = MAX(peak_kb, usage.ru_maxrss);
    }
    return peak_kb;
}
