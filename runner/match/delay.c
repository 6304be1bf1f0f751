#include "runner/match/delay.h"

#include <sched.h>

/* Any wake-up is a little late, so lateness below LEAST_US is not held against the machine. */
enum { SAMPLES_A_LIMIT = 16, LEAST_US = 1000 };

typedef struct thread_history {
    cg_thread first, last;
    gint64 stuck_us; /* for how long it has been ready or blocked, with no sign of running */
} thread_history;

static gint64 lateness(gint64 due, gint64 now) {
    return now - due >= LEAST_US ? now - due : 0;
}

cg_delay cg_delay_begin(gint64 start, gint64 sent, gint64 limit_us, bool new_process) {
    gint64 interval = MAX(limit_us / SAMPLES_A_LIMIT, LEAST_US);
    return (cg_delay){.start = start,
                      .interval = interval,
                      .next_sample = limit_us ? sent + interval : G_MAXINT64,
                      .last_sample = sent,
                      .has_baseline = new_process,
                      .held_up_us = lateness(start, sent)};
}

void cg_delay_clear(cg_delay *delay) {
    g_clear_pointer(&delay->threads, g_hash_table_unref);
}

static thread_history *history_of(cg_delay *delay, cg_thread now) {
    thread_history *thread = g_hash_table_lookup(delay->threads, GINT_TO_POINTER(now.id));
    if (thread)
        return thread;
    thread = g_new0(thread_history, 1);
    /* At the first sample, its times so far belong mostly to earlier turns. Later it must be new.
     */
    if (!delay->has_baseline)
        thread->first = now;
    thread->last = thread->first;
    thread->last.state = 0;
    g_hash_table_insert(delay->threads, GINT_TO_POINTER(now.id), thread);
    return thread;
}

/* What one sample says of the time since the one before. */
typedef struct sighting {
    bool awake, blocked;
    gint64 stuck_us;
} sighting;

static sighting update_threads(cg_delay *delay, const GArray *threads, gint64 elapsed) {
    sighting seen = {0};
    for (guint i = 0; i < threads->len; i++) {
        cg_thread now = g_array_index(threads, cg_thread, i);
        thread_history *thread = history_of(delay, now);
        bool moved = now.cpu_us != thread->last.cpu_us || now.wait_us != thread->last.wait_us;
        thread->stuck_us =
            (now.state == 'R' || now.state == 'D') && !moved ? thread->stuck_us + elapsed : 0;
        seen.stuck_us = MAX(seen.stuck_us, thread->stuck_us);
        seen.awake = seen.awake || now.state == 'R' || now.state == 'D';
        seen.blocked = seen.blocked || (now.state == 'D' && thread->last.state == 'D');
        thread->last = now;
    }
    delay->has_baseline = true;
    return seen;
}

static int usable_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

/* The machine's delay is the threads' wait for a processor (from schedstat), plus the time blocked
 * if pages were read from a disk, plus cgrig's own late wake-ups or time stolen by a hypervisor. It
 * is at most the wall time less the time for which the bot computed. */
static void estimate_delay(cg_delay *delay, cg_session_usage bot, gint64 wall) {
    gint64 waits = 0, all_cpu = 0, most_cpu = 0;
    int waiters = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, delay->threads);
    for (void *value; g_hash_table_iter_next(&each, NULL, &value);) {
        const thread_history *thread = value;
        waits += thread->last.wait_us - thread->first.wait_us;
        waiters += thread->last.wait_us > thread->first.wait_us;
        all_cpu += thread->last.cpu_us - thread->first.cpu_us;
        most_cpu = MAX(most_cpu, thread->last.cpu_us - thread->first.cpu_us);
    }
    /* A thread may begin and end between two samples. */
    all_cpu = MAX(all_cpu, bot.cpu_us - delay->cpu_before_us);
    /* Threads also wait for each other. The machine cannot have cost them more than the time that
     * all other programs used. */
    gint64 others =
        delay->machine_last.busy_us - delay->machine_first.busy_us + delay->unseen_us - all_cpu;
    if (waiters > 1)
        waits = MIN(waits, MAX(others, 0));
    /* With no count from the kernel, all the time awake that is not computing may be a wait. */
    if (!cg_kernel_counts_waits())
        waits = MAX(delay->awake_us - all_cpu, 0);
    gint64 on_disk = bot.page_reads > delay->page_reads_before ? delay->blocked_us : 0;
    delay->cpu_us = MAX(most_cpu, all_cpu / usable_processors());
    delay->machine_us = MAX(MIN(waits + on_disk + delay->held_up_us, wall - delay->cpu_us), 0);
}

static void first_sample(cg_delay *delay, cg_session_usage bot, cg_machine_usage machine,
                         gint64 now) {
    delay->threads = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    delay->machine_first = delay->machine_last = machine;
    if (delay->has_baseline) {
        delay->unseen_us = (now - delay->start) * usable_processors();
    } else {
        delay->cpu_before_us = bot.cpu_us;
        delay->page_reads_before = bot.page_reads;
    }
}

void cg_delay_sample(cg_delay *delay, pid_t session, gint64 now, bool waits_for_us) {
    gint64 elapsed = now - delay->last_sample;
    cg_machine_usage machine = cg_machine_usage_now();
    cg_session_usage bot = cg_session_usage_of(session);
    if (!delay->threads)
        first_sample(delay, bot, machine, now);
    gint64 stolen = machine.stolen_us - delay->machine_last.stolen_us;
    delay->machine_last = machine;
    sighting seen = update_threads(delay, bot.threads, elapsed);
    g_array_unref(bot.threads);
    /* A bot that is still asleep lost nothing by our lateness, or by stolen time. */
    if (seen.blocked)
        delay->blocked_us += elapsed;
    else if (seen.awake || waits_for_us)
        delay->held_up_us += MIN(MAX(lateness(delay->next_sample, now), stolen), elapsed);
    delay->awake_us += seen.awake || !delay->was_asleep ? elapsed : 0;
    delay->was_asleep = !seen.awake;
    delay->unsure_us = seen.awake ? seen.stuck_us + delay->interval : 0;
    delay->last_sample = now;
    delay->next_sample = now + delay->interval;
    estimate_delay(delay, bot, now - delay->start);
}

gint64 cg_delay_since_start(pid_t session) {
    g_autoptr(GArray) threads = cg_session_usage_of(session).threads;
    return threads->len == 1 ? g_array_index(threads, cg_thread, 0).wait_us : 0;
}

bool cg_delay_leaves_time(const cg_delay *delay, gint64 limit_us) {
    gint64 own_us = delay->last_sample - delay->start - delay->machine_us;
    return delay->cpu_us <= limit_us && own_us - delay->unsure_us <= limit_us;
}
