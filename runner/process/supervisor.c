#include "runner/process/supervisor.h"

#include "runner/process/pause.h"
#include "runner/process/procfs.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SOCKET_FD = 3, SERVICE_FD };

/* These are set only in a supervisor. */
static cg_supervisor_fds own;
static pid_t running; /* the session that a pause must stop, or 0 */

static void become_supervisor(int socket, cg_inherited inherited) {
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    for (int i = 0; i < 2 && inherited.outputs[i]; i++)
        dup2(inherited.outputs[i], STDOUT_FILENO + i);
    int service = inherited.service ? fcntl(inherited.service, F_DUPFD, SERVICE_FD + 1) : 0;
    /* Holding another supervisor's socket open would keep that one from seeing its end. */
    dup2(socket, SOCKET_FD);
    fcntl(SOCKET_FD, F_SETFD, FD_CLOEXEC);
    if (service)
        dup3(service, SERVICE_FD, O_CLOEXEC);
    closefrom((service ? SERVICE_FD : SOCKET_FD) + 1);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, CG_PAUSE_SIGNAL);
    own = (cg_supervisor_fds){.socket = SOCKET_FD,
                              .service = service ? SERVICE_FD : -1,
                              .children = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC)};
}

bool cg_supervisor_start(cg_supervisor *supervisor,
                         void (*body)(cg_supervisor_fds descriptors, const void *data),
                         const void *data, cg_inherited inherited, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return cg_throw_errno(error, "cannot make a socket");
    /* The child starts with every signal blocked, so none can reach it before it is ready. */
    sigset_t all, usual;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &usual);
    pid_t pid = fork();
    if (pid == 0) {
        become_supervisor(ends[1], inherited);
        body(own, data);
        _exit(0);
    }
    if (pid < 0)
        cg_set_errno(error, "cannot start a process");
    else
        cg_tell_of_pauses(pid, true);
    sigprocmask(SIG_SETMASK, &usual, NULL);
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return false;
    }
    *supervisor = (cg_supervisor){.pid = pid, .socket = ends[0]};
    return true;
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

bool cg_send(int socket, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(socket, (const char *)data + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(sent, 0);
    }
    return true;
}

bool cg_receive(int socket, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = recv(socket, (char *)data + done, size - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += (size_t)MAX(got, 0);
    }
    return true;
}

int cg_spawn(pid_t *pid, const char *program, char *const *argv, char *const *envp,
             const char *folder, const int *streams, int count) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < count; fd++)
        posix_spawn_file_actions_adddup2(&actions, streams[fd], fd);
    if (folder)
        posix_spawn_file_actions_addchdir_np(&actions, folder);

    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    int failure = posix_spawn(pid, program, &actions, &attributes, argv, envp);
    running = failure ? 0 : *pid;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

void cg_pause_session(pid_t session) {
    running = session;
}

void cg_fix_addresses(bool fixed) {
    personality(fixed ? ADDR_NO_RANDOMIZE : PER_LINUX);
}

static int pause_signal = SIGSTOP;

void cg_pause_children_by(int number) {
    pause_signal = number;
}

cg_supervisor_fds cg_own_descriptors(void) {
    return own;
}

/* Returns when the parent goes on, or has gone. */
static void wait_out_pause(void) {
    gint64 before = cg_clock_us();
    if (running)
        cg_signal_session(running, pause_signal);
    struct pollfd fds[] = {{.fd = own.socket, .events = POLLRDHUP},
                           {.fd = own.children, .events = POLLIN}};
    while (poll(fds, G_N_ELEMENTS(fds), -1) >= 0 && !fds[0].revents) {
        struct signalfd_siginfo notice = {0};
        if (read(own.children, &notice, sizeof notice) > 0 &&
            (int)notice.ssi_signo == CG_PAUSE_SIGNAL && !notice.ssi_int)
            break;
    }
    cg_clock_resume_from(before);
    if (running)
        cg_signal_session(running, SIGCONT);
}

void cg_take_notices(void) {
    struct signalfd_siginfo notice;
    while (read(own.children, &notice, sizeof notice) > 0) {
        if ((int)notice.ssi_signo == CG_PAUSE_SIGNAL && notice.ssi_int)
            wait_out_pause();
    }
}

bool cg_has_exited(pid_t pid) {
    cg_take_notices();
    siginfo_t state = {0};
    waitid(P_PID, (id_t)pid, &state, WEXITED | WNOHANG | WNOWAIT);
    return state.si_pid == pid;
}

cg_exit_info cg_end_process_tree(pid_t leader) {
    cg_exit_info exit_info = {0};
    struct rusage usage = {0};
    running = 0;
    kill(-leader, SIGKILL);
    wait4(leader, &exit_info.status, 0, &usage);
    exit_info.peak_kb = usage.ru_maxrss;
    /* What is left was orphaned to this supervisor. Killing a child orphans its own children in
     * turn.
     */
    for (pid_t reaped; (reaped = wait4(-1, NULL, WNOHANG, &usage)) >= 0;) {
        if (reaped == 0 && !(cg_kill_children() && wait4(-1, NULL, 0, &usage) > 0))
            break;
        exit_info.peak_kb = MAX(exit_info.peak_kb, usage.ru_maxrss);
    }
    return exit_info;
}

char *cg_describe_status(int status) {
    if (WIFEXITED(status))
        return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
    const char *name = sigabbrev_np(WTERMSIG(status));
    return g_strdup_printf("was killed by SIG%s (%s)", name ? name : "RT",
                           g_strsignal(WTERMSIG(status)));
}
