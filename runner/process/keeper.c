#include "runner/process/keeper.h"

#include "base/scratch.h"
#include "runner/process/message.h"
#include "runner/process/procfs.h"
#include "runner/process/supervisor.h"

#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USUAL_OPEN_FILES = 1024 };

typedef struct keeper {
    int socket;
    pid_t pid; /* of the program, or 0 */
    gboolean pauses_itself;
    bool told_of_exit;
    cg_scratch *empty_folder; /* of the program, or NULL */
} keeper;

GVariant *cg_launch_value(cg_launch launch) {
    return g_variant_new("(^ay^aay^aay^ayttbbb)", launch.program ? launch.program : launch.argv[0],
                         launch.argv, launch.envp, launch.folder ? launch.folder : "",
                         launch.most_bytes, launch.stack_bytes, launch.fixed_addresses,
                         launch.in_empty_folder, launch.pauses_itself);
}

static void tell(const keeper *k, cg_keeper_news news, int first, gint64 second) {
    cg_send(k->socket, g_variant_new("(iix)", news, first, second), NULL, 0);
}

/* The user's ulimit settings must not change a verdict. */
static void lift_soft_limits(rlim_t stack_bytes) {
    static const unsigned resources[] = {RLIMIT_STACK, RLIMIT_AS,    RLIMIT_DATA,  RLIMIT_CPU,
                                         RLIMIT_NPROC, RLIMIT_FSIZE, RLIMIT_NOFILE};
    for (size_t i = 0; i < G_N_ELEMENTS(resources); i++) {
        struct rlimit limit;
        getrlimit(resources[i], &limit);
        limit.rlim_cur = resources[i] == RLIMIT_STACK ? stack_bytes
                         : resources[i] == RLIMIT_NOFILE
                             ? MIN(limit.rlim_max, MAX(limit.rlim_cur, USUAL_OPEN_FILES))
                             : limit.rlim_max;
        setrlimit(resources[i], &limit);
    }
}

/* Starts it as the leader of a new session. Returns its pid, or minus an errno value. */
static int spawn(const char *program, char **argv, char **envp, const char *folder,
                 const int *streams) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; streams[fd] >= 0; fd++)
        posix_spawn_file_actions_adddup2(&actions, streams[fd], fd);
    if (*folder)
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
    pid_t pid;
    int failure = posix_spawn(&pid, program, &actions, &attributes, argv, envp);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure ? -failure : pid;
}

static void start(keeper *k, GVariant *order, const int *streams) {
    g_autoptr(GVariant) launch = NULL;
    g_autofree char **argv = NULL, **envp = NULL;
    const char *program, *folder, *setting;
    guint64 most_bytes, stack_bytes;
    gboolean fixed_addresses, in_empty_folder;
    g_variant_get(order, "(v^&ay)", &launch, &setting);
    g_variant_get(launch, "(^&ay^a&ay^a&ay^&ayttbbb)", &program, &argv, &envp, &folder, &most_bytes,
                  &stack_bytes, &fixed_addresses, &in_empty_folder, &k->pauses_itself);
    guint count = g_strv_length(envp);
    envp = g_renew(char *, envp, count + 2);
    envp[count] = *setting ? (char *)setting : NULL;
    envp[count + 1] = NULL;
    if (stack_bytes)
        lift_soft_limits(stack_bytes);
    if (most_bytes)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = most_bytes, .rlim_max = most_bytes});
    personality(fixed_addresses ? ADDR_NO_RANDOMIZE : PER_LINUX);
    if (in_empty_folder)
        folder = k->empty_folder = cg_scratch_new(g_get_tmp_dir(), NULL);
    gint64 before = g_get_monotonic_time();
    int pid = folder ? spawn(program, argv, envp, folder, streams) : -errno;
    if (pid < 0)
        g_clear_pointer(&k->empty_folder, cg_scratch_free);
    for (; *streams >= 0; streams++)
        close(*streams);
    k->pid = MAX(pid, 0);
    k->told_of_exit = false;
    tell(k, CG_STARTED, pid, before);
}

static void end(keeper *k) {
    int status = 0;
    struct rusage usage = {0};
    kill(-k->pid, SIGKILL);
    wait4(k->pid, &status, 0, &usage);
    k->pid = 0;
    long others_kb = cg_end_descendants();
    g_clear_pointer(&k->empty_folder, cg_scratch_free);
    tell(k, CG_ENDED, status, MAX(usage.ru_maxrss, others_kb));
}

static void look_for_exit(keeper *k) {
    siginfo_t state = {0};
    if (!k->pid || k->told_of_exit)
        return;
    waitid(P_PID, (id_t)k->pid, &state, WEXITED | WNOHANG | WNOWAIT);
    k->told_of_exit = state.si_pid == k->pid;
    if (k->told_of_exit)
        tell(k, CG_EXITED, 0, 0);
}

static void pause_program(bool paused, void *data) {
    const keeper *k = data;
    if (!k->pauses_itself)
        cg_signal_descendants(getpid(), paused ? SIGSTOP : SIGCONT);
    else if (k->pid)
        kill(k->pid, paused ? SIGTSTP : SIGCONT);
}

/* The kernel starts a program's peak resident size at that of the process which started it. This
 * gives back what memory it can, and then sets this process's peak to its present size. */
static void shed_memory(void) {
    malloc_trim(0);
    int file = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
    dprintf(file, "5");
    close(file);
}

void cg_keep(int socket, G_GNUC_UNUSED const void *unused) {
    keeper k = {.socket = socket};
    cg_on_pause(pause_program, &k);
    shed_memory();
    for (;;) {
        while (cg_wait(NULL, 0, CG_NEVER))
            look_for_exit(&k);
        int streams[CG_MOST_DESCRIPTORS + 1];
        g_autoptr(GVariant) order = cg_receive(socket, streams);
        if (!order)
            break;
        if (g_variant_is_container(order))
            start(&k, order, streams);
        else if (k.pid && g_variant_get_int32(order))
            kill(k.pid, g_variant_get_int32(order));
        else if (k.pid)
            end(&k);
        look_for_exit(&k);
    }
    if (k.pid)
        end(&k);
}
