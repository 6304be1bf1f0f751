#include "runner/process/procfs.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The text of /proc/PID/FILE, which is empty if the process has gone. */
static char *read_text(pid_t pid, const char *file) {
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, file);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* The number after `label` in that text, or 0. */
static long read_number(pid_t pid, const char *file, const char *label) {
    g_autofree char *text = read_text(pid, file);
    const char *found = strstr(text, label);
    return found ? strtol(found + strlen(label), NULL, 10) : 0;
}

/* The ids that name a folder's entries; with a `session`, only those of its members. */
static GArray *ids_in(const char *folder, pid_t session) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(pid_t));
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        pid_t pid = (pid_t)strtol(name, NULL, 10);
        if (pid > 0 && (!session || getsid(pid) == session))
            g_array_append_val(ids, pid);
    }
    return ids;
}

static GArray *children_of(pid_t parent) {
    /* /proc/PID/task/TID/children would be quicker, but many kernels are built without it. */
    g_autoptr(GArray) all = ids_in("/proc", 0);
    GArray *children = g_array_new(FALSE, FALSE, sizeof(pid_t));
    for (guint i = 0; i < all->len; i++) {
        pid_t pid = g_array_index(all, pid_t, i);
        /* Kernel threads, which are many, are in session 0. */
        if (getsid(pid) != 0 && read_number(pid, "status", "\nPPid:") == parent)
            g_array_append_val(children, pid);
    }
    return children;
}

bool cg_kill_children(void) {
    g_autoptr(GArray) children = children_of(getpid());
    bool reached = false;
    for (guint i = 0; i < children->len; i++)
        reached |= kill(g_array_index(children, pid_t, i), SIGKILL) == 0;
    return reached;
}

int cg_count_children(pid_t parent) {
    g_autoptr(GArray) children = children_of(parent);
    return (int)children->len;
}

long cg_peak_kb(pid_t pid) {
    return read_number(pid, "status", "\nVmHWM:");
}

static long sum_over(const GArray *pids, const char *file, const char *label) {
    long sum = 0;
    for (guint i = 0; i < pids->len; i++)
        sum += read_number(g_array_index(pids, pid_t, i), file, label);
    return sum;
}

bool cg_session_exceeds(pid_t session, long limit_kb) {
    g_autoptr(GArray) members = ids_in("/proc", session);
    /* Resident sizes are quick to read, but count twice the pages that a fork shares. */
    return sum_over(members, "status", "\nVmRSS:") > limit_kb &&
           sum_over(members, "smaps_rollup", "\nPss:") > limit_kb;
}

/* Each is signalled before its own children are listed, so that a stopped one cannot add to them.
 */
void cg_signal_descendants(pid_t parent, int number) {
    g_autoptr(GArray) children = children_of(parent);
    for (guint i = 0; i < children->len; i++) {
        kill(g_array_index(children, pid_t, i), number);
        cg_signal_descendants(g_array_index(children, pid_t, i), number);
    }
}

bool cg_is_zombie(pid_t pid) {
    g_autofree char *status = read_text(pid, "status");
    return strstr(status, "\nState:\tZ") && strstr(status, "\nThreads:\t1\n");
}

bool cg_kernel_counts_waits(void) {
    static enum { UNKNOWN, NO, YES } counts;
    if (counts == UNKNOWN) {
        g_autofree char *times = read_text(getpid(), "schedstat");
        counts = strpbrk(times, "123456789") ? YES : NO;
    }
    return counts == YES;
}

static void add_thread(GArray *threads, pid_t id) {
    g_autofree char *stat_file = g_strdup_printf("task/%d/stat", id);
    g_autofree char *status = read_text(id, stat_file);
    g_autofree char *times = read_text(id, "schedstat");
    /* The state follows the program's name, which may itself hold brackets. */
    const char *name_end = strrchr(status, ')');
    if (!name_end)
        return;
    char *rest;
    cg_thread thread = {.id = id, .state = name_end[2], .cpu_us = strtol(times, &rest, 10) / 1000};
    thread.wait_us = strtol(rest, NULL, 10) / 1000;
    g_array_append_val(threads, thread);
}

static long ticks_in_us(long ticks) {
    return ticks * (G_USEC_PER_SEC / sysconf(_SC_CLK_TCK));
}

static void add_process(cg_session_usage *usage, pid_t pid) {
    /* These count from the state, which is the third field of /proc/PID/stat. */
    enum { FAULTS = 9, CHILDREN_FAULTS, CHILDREN_USER = 13, CHILDREN_SYSTEM, FIELDS };
    g_autofree char *status = read_text(pid, "stat");
    char *at = strrchr(status, ')');
    if (!at)
        return;
    long fields[FIELDS] = {0};
    at += strlen(") R");
    for (int i = 1; i < FIELDS; i++)
        fields[i] = strtol(at, &at, 10);
    clockid_t clock;
    struct timespec own = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &own);
    usage->cpu_us += own.tv_sec * G_USEC_PER_SEC + own.tv_nsec / 1000 +
                     ticks_in_us(fields[CHILDREN_USER] + fields[CHILDREN_SYSTEM]);
    usage->page_reads += fields[FAULTS] + fields[CHILDREN_FAULTS];
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", pid);
    g_autoptr(GArray) ids = ids_in(folder, 0);
    for (guint thread = 0; thread < ids->len; thread++)
        add_thread(usage->threads, g_array_index(ids, pid_t, thread));
}

cg_session_usage cg_session_usage_of(pid_t session) {
    g_autoptr(GArray) members = ids_in("/proc", session);
    cg_session_usage usage = {.threads = g_array_new(FALSE, FALSE, sizeof(cg_thread))};
    for (guint i = 0; i < members->len; i++)
        add_process(&usage, g_array_index(members, pid_t, i));
    return usage;
}

cg_machine_usage cg_machine_usage_now(void) {
    enum { USER, NICE, SYSTEM, IDLE, DISK, INTERRUPTS, SOFT_INTERRUPTS, STOLEN, COLUMNS };
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/stat", &text, NULL, NULL))
        return (cg_machine_usage){0};
    char *at = text + strcspn(text, " ");
    long ticks[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        ticks[column] = strtol(at, &at, 10);
    return (cg_machine_usage){.busy_us = ticks_in_us(ticks[USER] + ticks[NICE] + ticks[SYSTEM] +
                                                     ticks[INTERRUPTS] + ticks[SOFT_INTERRUPTS]),
                              .stolen_us = ticks_in_us(ticks[STOLEN])};
}
