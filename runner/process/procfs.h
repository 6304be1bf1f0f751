/* What /proc says about the processes that a supervisor started. */
#ifndef CG_RUNNER_PROCESS_PROCFS_H
#define CG_RUNNER_PROCESS_PROCFS_H

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* Sends SIGKILL to each child of this process. False if that reached none. */
bool cg_kill_children(void);

/* Those that have ended and were not waited for count too. */
int cg_count_children(pid_t parent);

/* The largest resident size that a living process has had. */
long cg_peak_kb(pid_t pid);

/* Whether the processes of a session together hold more resident memory than this. */
bool cg_session_exceeds(pid_t session, long limit_kb);

void cg_signal_descendants(pid_t parent, int number);

/* Whether all its threads have ended, and its parent has yet to wait for it. */
bool cg_is_zombie(pid_t pid);

/* Whether the kernel counts each thread's waits for a processor. gVisor's does not. */
bool cg_kernel_counts_waits(void);

/* Times are since the thread began. They are 0 on a kernel that does not keep them. */
typedef struct cg_thread {
    pid_t id;
    char state; /* 'R' is running or ready to, 'D' is waiting for a disk, 'S' is asleep */
    long cpu_us;
    long wait_us; /* ready, with no processor; a wait is counted only once it is over */
} cg_thread;

typedef struct cg_session_usage {
    GArray *threads; /* a cg_thread for each that is alive */
    long cpu_us;     /* of all its threads, and of the threads and children that have ended */
    long page_reads; /* faults that had to wait for a disk */
} cg_session_usage;

cg_session_usage cg_session_usage_of(pid_t session);

/* Each is added up over the processors, and moves in steps of 10 ms. */
typedef struct cg_machine_usage {
    long busy_us;
    long stolen_us; /* kept from the machine by a hypervisor */
} cg_machine_usage;

cg_machine_usage cg_machine_usage_now(void);

#endif
