#include "fuzz/campaign/campaign.h"

#include "base/files.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/run.h"
#include "gen/rng.h"
#include "runner/process/interrupt.h"

#include <string.h>

enum { LOOK_MS = 40, FIRST_REFRESH_SECONDS = 30 };
static const double least_seconds = 0.1, take_in_seconds = 0.5;

/* One target under one engine. */
typedef struct task {
    cg_fuzz_target *target;
    const cg_engine *engine;
    bool is_first; /* for its target */
    GHashTable *met;
    cg_fuzz_result result; /* of the processes that have ended */
    guint slots;           /* that are working on it */
    double start;
} task;

/* A job's share of a task. An engine that dies of a failure is started again within it. */
typedef struct slot {
    task *task;
    cg_engine_run *run;
    cg_rng rng;
    double start, deadline;
    double run_start, fuzzing_since, taken_in_at;
} slot;

typedef struct schedule {
    const cg_campaign *plan;
    GArray *tasks;
    GPtrArray *slots;
    /* Slot number n works on task n, or with more jobs than tasks on task n modulo their number. */
    guint next, total;
    double start;
    GError **error;
} schedule;

static void clear_task(void *data) {
    g_hash_table_unref(((task *)data)->met);
}

static void free_slot(void *data) {
    g_clear_pointer(&((slot *)data)->run, cg_engine_run_free);
    g_free(data);
}

static int count_findings(const cg_campaign *plan) {
    guint count = 0;
    for (guint i = 0; i < plan->targets->len; i++)
        count += g_hash_table_size(((cg_fuzz_target *)plan->targets->pdata[i])->causes);
    return (int)count;
}

static bool has_failed_fast(const cg_campaign *plan) {
    return plan->fail_fast && count_findings(plan);
}

/* Tasks go engine by engine, so each finds what the engine before it added to the corpus. The
 * libFuzzer program also replays what any engine finds, so it is always built. */
static bool add_tasks(const schedule *s, const cg_engine *engine) {
    const cg_campaign *plan = s->plan;
    bool is_asked = plan->engines >> engine->build & 1;
    const char *last_lack = NULL;
    for (guint i = 0; (is_asked || !plan->engines) && i < plan->targets->len; i++) {
        cg_fuzz_target *target = plan->targets->pdata[i];
        const char *lack = target->kind->lacks(target, engine->build);
        if (lack && (is_asked || engine == &cg_libfuzzer))
            return cg_throw(s->error, "%s cannot run %s: %s", engine->name, target->name, lack);
        if (lack && lack != last_lack)
            plan->sink.warn("note: %s is left out: %s", engine->name, lack);
        last_lack = lack;
        if (lack)
            continue;
        if (!cg_target_program(target, CG_LIBFUZZER, s->error))
            return false;
        if (!cg_target_program(target, engine->build, s->error))
            return false;
        task one = {.target = target,
                    .engine = engine,
                    .is_first = engine == &cg_libfuzzer || plan->engines == 1U << engine->build,
                    .met = cg_causes_new()};
        g_array_append_val(s->tasks, one);
    }
    return true;
}

static bool begin_target(const cg_campaign *plan, cg_fuzz_target *target, GHashTable *met,
                         GError **error) {
    g_autofree char *corpus = cg_campaign_folder(plan, "corpus", target);
    if (!cg_corpus_restore(plan, target, error))
        return false;
    if (!cg_corpus_seed(corpus, target, error))
        return false;
    /* libFuzzer would start from this line end too, but not save it. */
    g_autoptr(GPtrArray) inputs = cg_list_folder(corpus, error);
    if (!inputs || (!inputs->len && !cg_corpus_add(corpus, "\n", 1, error)))
        return false;
    if (!target->kind->begin(plan, target, met, error))
        return false;
    return cg_recover_runs(plan, target, met, error);
}

static bool start_run(const schedule *s, slot *job) {
    g_clear_pointer(&job->run, cg_engine_run_free);
    job->run_start = job->taken_in_at = cg_now();
    job->fuzzing_since = 0;
    job->run = cg_engine_run_start(s->plan, job->task->target, job->task->engine,
                                   MAX(job->deadline - job->run_start, 0),
                                   (unsigned)cg_below(&job->rng, G_MAXINT), s->error);
    return job->run != NULL;
}

static bool start_slot(schedule *s) {
    const cg_campaign *plan = s->plan;
    guint number = s->next++, jobs = (guint)plan->jobs;
    task *work = &g_array_index(s->tasks, task, number % s->tasks->len);
    if (number < s->tasks->len && work->is_first &&
        !begin_target(plan, work->target, work->met, s->error))
        return false;
    slot *job = g_new(slot, 1);
    *job = (slot){.task = work, .rng = cg_rng_at(plan->seed, number), .start = cg_now()};
    g_ptr_array_add(s->slots, job);
    /* The time left is shared among the slots that this job still has to fill. */
    guint slots_left = (s->total - number + jobs - 1) / jobs;
    job->deadline = job->start + MAX(s->start + plan->seconds - job->start, 0) / slots_left;
    work->start = work->slots++ ? work->start : job->start;
    return start_run(s, job);
}

/* `result` has its counts, its engine and its seconds. */
static bool put_result(const cg_campaign *plan, const cg_fuzz_target *target, cg_fuzz_result result,
                       GError **error) {
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, plan->seed);
    result.target = target->name;
    result.seed = seed;
    return cg_sink_put(plan->sink,
                       cg_record_new(&(cg_record){.type = CG_RECORD_FUZZ, .fuzz = result}), error);
}

static bool has_more_slots(const schedule *s) {
    return s->next < s->total && !has_failed_fast(s->plan);
}

static bool finish_task(const schedule *s, task *work) {
    cg_fuzz_target *target = work->target;
    work->result.engine = work->engine->name;
    work->result.seconds = cg_now() - work->start;
    bool is_last = s->slots->len == 1 && !has_more_slots(s);
    if (is_last && target->kind->end && !has_failed_fast(s->plan) &&
        !target->kind->end(s->plan, target, work->met, s->error))
        return false;
    work->result.findings = g_hash_table_size(work->met);
    if (target->kind->describe)
        target->kind->describe(target, &work->result);
    return put_result(s->plan, target, work->result, s->error);
}

/* An engine that reads the corpus only when it starts is started again, at intervals that double,
 * to learn what the engines beside it have found. */
static bool needs_refresh(const schedule *s, const slot *job) {
    double now = cg_now();
    return !job->task->engine->rereads_corpus && s->slots->len > 1 &&
           now - job->run_start > MAX(FIRST_REFRESH_SECONDS, job->run_start - job->start) &&
           job->deadline - now > FIRST_REFRESH_SECONDS / 2.0;
}

/* However short its share, an engine gets to finish starting and to fuzz for a moment. */
static bool is_over(const schedule *s, slot *job, long execs) {
    if (execs && job->fuzzing_since == 0)
        job->fuzzing_since = cg_now();
    if (job->fuzzing_since == 0)
        return cg_now() > job->deadline + CG_ENGINE_START_SECONDS;
    return cg_now() > MAX(job->deadline, job->fuzzing_since + least_seconds) ||
           has_failed_fast(s->plan);
}

/* Whether an engine that died of a failure would get further if it were started again. */
static bool can_go_on(const cg_campaign *plan, const cg_engine_run *run) {
    const char *ready = run->engine->ready_message;
    return run->last_failure && ((ready && strstr(run->log->str, ready)) ||
                                 cg_corpus_set_aside(plan, run->target, run->last_failure));
}

static bool stop_and_take_in(const schedule *s, task *work, cg_engine_run *run) {
    cg_engine_run_stop(run);
    cg_fuzz_result counted = cg_engine_run_look(run);
    work->result.execs += counted.execs;
    work->result.games += counted.games;
    work->result.turns += counted.turns;
    if (!cg_engine_run_take_in(run, work->met, s->error) || !cg_not_interrupted(s->error))
        return false;
    const cg_target_kind *kind = work->target->kind;
    if (!kind->finish_input || run->last_failure || has_failed_fast(s->plan))
        return true;
    return kind->finish_input(work->target, run->folder, work->met, s->error);
}

/* Stops the slot's engine, and starts it again if there is reason and time. Otherwise the slot is
 * left with no run. An engine that is stuck, or has run nothing, is an error unless a finding
 * explains it. */
static bool end_run(const schedule *s, slot *job) {
    task *work = job->task;
    cg_engine_run *run = job->run;
    if (!stop_and_take_in(s, work, run))
        return false;
    bool ran_nothing = !work->result.execs;
    bool is_stuck = (run->ended_itself || ran_nothing) && !can_go_on(s->plan, run);
    if (!is_stuck && cg_now() < job->deadline && !has_failed_fast(s->plan))
        return start_run(s, job);
    if ((is_stuck || ran_nothing) && !g_hash_table_size(work->target->causes))
        return cg_engine_run_fail(run, ran_nothing, s->error);
    if (is_stuck && !has_failed_fast(s->plan))
        s->plan->sink.warn("warning: %s cannot get past a finding in %s, so it has stopped early: "
                           "mend that, and fuzz again",
                           work->engine->name, work->target->name);
    g_clear_pointer(&job->run, cg_engine_run_free);
    return --work->slots ? true : finish_task(s, work);
}

static bool watch_slot(const schedule *s, slot *job, int wait_ms, long *execs) {
    if (!cg_tool_wait(job->run->tool, wait_ms, s->error))
        return false;
    long so_far = cg_engine_run_look(job->run).execs;
    if (job->run->tool->done || is_over(s, job, so_far) || needs_refresh(s, job))
        return end_run(s, job);
    *execs += so_far;
    if (cg_now() - job->taken_in_at < take_in_seconds)
        return true;
    job->taken_in_at = cg_now();
    return cg_engine_run_take_in(job->run, job->task->met, s->error);
}

static bool watch_slots(const schedule *s) {
    long execs = 0;
    g_autoptr(GString) names = g_string_new("");
    for (guint i = s->slots->len; i--;) {
        slot *job = s->slots->pdata[i];
        g_string_append_printf(names, " %s:%s", job->task->engine->name, job->task->target->name);
        if (!watch_slot(s, job, i ? 0 : LOOK_MS, &execs))
            return false;
        if (!job->run)
            g_ptr_array_remove_index(s->slots, i);
    }
    for (guint i = 0; i < s->tasks->len; i++)
        execs += g_array_index(s->tasks, task, i).result.execs;
    cg_sink_progress(s->plan->sink, (cg_now() - s->start) / s->plan->seconds,
                     "%ld inputs, %d findings;%s", execs, count_findings(s->plan), names->str);
    return true;
}

/* After an error or an interrupt, the engines' new inputs are still saved. */
static void abandon_slots(const schedule *s) {
    for (guint i = 0; i < s->slots->len; i++) {
        cg_engine_run *run = ((slot *)s->slots->pdata[i])->run;
        if (run && run->tool)
            cg_engine_run_stop(run);
        if (run && !run->is_taken_in)
            cg_engine_run_take_in(run, NULL, NULL);
    }
}

static bool run_engines(const cg_campaign *plan, GError **error) {
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(task));
    g_array_set_clear_func(tasks, clear_task);
    g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(free_slot);
    schedule s = {.plan = plan, .tasks = tasks, .slots = slots, .error = error};
    if (!add_tasks(&s, &cg_libfuzzer) || !add_tasks(&s, &cg_afl))
        return false;
    s.total = MAX(tasks->len, (guint)plan->jobs);
    s.start = cg_now();
    bool going = true;
    while (going && (slots->len || has_more_slots(&s))) {
        bool has_room = slots->len < (guint)plan->jobs;
        going = has_room && has_more_slots(&s) ? start_slot(&s) : watch_slots(&s);
    }
    abandon_slots(&s);
    for (guint i = 0; i < plan->targets->len; i++)
        going = cg_corpus_restore(plan, plan->targets->pdata[i], going ? error : NULL) && going;
    return going;
}

static bool search_alone(const cg_campaign *plan, cg_fuzz_target *target, GError **error) {
    g_autoptr(GHashTable) met = cg_causes_new();
    cg_fuzz_result result = {0};
    double start = cg_now();
    if (!begin_target(plan, target, met, error))
        return false;
    if (!target->kind->search(plan, target, start + plan->seconds, &result, error))
        return false;
    result.seconds = cg_now() - start;
    result.findings = g_hash_table_size(target->causes);
    target->kind->describe(target, &result);
    return put_result(plan, target, result, error);
}

int cg_campaign_run(const cg_campaign *campaign, GError **error) {
    cg_fuzz_target *first = campaign->targets->pdata[0];
    bool is_done =
        first->kind->search ? search_alone(campaign, first, error) : run_engines(campaign, error);
    return is_done ? count_findings(campaign) : -1;
}
