/* Measures how much of a slow turn was the machine's doing and not the bot's.
 *
 * The machine is charged with the time in which the bot was ready and had no processor, waited for
 * a disk to bring its pages in, or was kept waiting by its supervisor or a hypervisor. It is never
 * charged with time in which the bot computed, slept, or waited behind its own threads. All times
 * are microseconds on cg_clock_us. */
#ifndef CG_RUNNER_MATCH_DELAY_H
#define CG_RUNNER_MATCH_DELAY_H

#include "runner/process/procfs.h"

typedef struct cg_delay {
    gint64 start, interval;
    gint64 next_sample; /* call cg_delay_sample once this has come; a quick turn needs none */
    gint64 last_sample;
    GHashTable *threads;
    bool has_baseline; /* any thread that is first seen from now on began in this turn */
    cg_machine_usage machine_first, machine_last;
    long cpu_before_us, page_reads_before; /* the bot's, in earlier turns */
    gint64 unseen_us;  /* the most that all processors did before the first sample */
    gint64 held_up_us; /* by the supervisor or a hypervisor */
    gint64 blocked_us; /* in a wait that no signal can end, which may be for a disk */
    gint64 awake_us;   /* between samples of which at least one did not find it asleep */
    bool was_asleep;   /* at the last sample */

    /* The last sample's results, each for the whole turn so far. */
    gint64 machine_us;
    gint64 cpu_us;    /* the least wall time that the bot's computing can have taken */
    gint64 unsure_us; /* a wait that may be going on, which the kernel has yet to count */
} cg_delay;

/* `sent` is when the input had been written. `new_process` is true if the bot began after `start`.
 */
cg_delay cg_delay_begin(gint64 start, gint64 sent, gint64 limit_us, bool new_process);
void cg_delay_clear(cg_delay *delay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_delay, cg_delay_clear)

/* `waits_for_us` is true if the bot has answered, or has been waiting for the rest of its input. */
void cg_delay_sample(cg_delay *delay, pid_t session, gint64 now, bool waits_for_us);

/* For how long a bot that has one thread has waited for a processor since it began. It is 0 for any
 * other, as threads also wait for each other. */
gint64 cg_delay_since_start(pid_t session);

/* Whether an answer could still come within the limit, on the bot's own time. */
bool cg_delay_leaves_time(const cg_delay *delay, gint64 limit_us);

#endif
