#include "fuzz/campaign/campaign.h"

#include "base/files.h"
#include "base/text.h"
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/findings.h"
#include "runner/process/interrupt.h"

#include <string.h>
#include <unistd.h>

enum { LOOK_MS = 40, STOP_MS = 15000, START_SECONDS = 120, LOG_TAIL = 1500 };
static const double least_seconds = 0.1;

/* An engine run that is under way. */
typedef struct slot {
    const cg_target *target;
    const cg_engine *engine;
    char *program, *dictionary, *corpus;
    cg_scratch *folder;
    cg_engine_run engine_run;
    cg_tool *tool;
    GHashTable *causes; /* those that this run has met */
    double start, fuzzing_since, deadline;
    gint64 paused_before_us;
    long execs;
} slot;

typedef struct run {
    const cg_campaign *plan;
    cg_findings findings;
    GPtrArray *slots;
    guint next, total;
    double start;
    long finished_execs;
    GError **error;
} run;

char *cg_campaign_corpus(const cg_campaign *campaign, const cg_target *target) {
    g_autofree char *path = g_build_filename(campaign->folder, "corpus", target->name, NULL);
    return g_canonicalize_filename(path, NULL);
}

static void free_slot(void *data) {
    slot *s = data;
    g_clear_pointer(&s->tool, cg_tool_free);
    g_clear_pointer(&s->folder, cg_scratch_free);
    g_hash_table_unref(s->causes);
    g_free(s->program);
    g_free(s->dictionary);
    g_free(s->corpus);
    g_free(s);
}

/* Runs go engine by engine, so each finds what the engine before it added to the corpus. */
static bool start_slot(run *r) {
    const cg_campaign *plan = r->plan;
    guint number = r->next++, jobs = (guint)plan->jobs;
    slot *s = g_new0(slot, 1);
    g_ptr_array_add(r->slots, s);
    s->target = plan->targets->pdata[number % plan->targets->len];
    s->engine = plan->engines->pdata[number / plan->targets->len];
    s->causes = cg_causes_new();
    s->corpus = cg_campaign_corpus(plan, s->target);
    s->dictionary =
        cg_installed_path("share/cgrig/source/fuzz/dictionaries/%s.dict", s->target->dictionary);
    s->program = cg_engine_program(s->engine, s->target, NULL);
    if (number < plan->targets->len) {
        if (!cg_corpus_seed(s->corpus, s->target, r->error))
            return false;
        if (!cg_findings_revisit(&r->findings, s->target, s->causes, r->error))
            return false;
    }
    s->folder = cg_scratch_new(plan->folder, r->error);
    if (!s->folder)
        return false;
    /* The time left is shared among the runs that this job still has to run. */
    guint runs_left = (r->total - number + jobs - 1) / jobs;
    s->start = cg_now();
    s->paused_before_us = cg_paused_us();
    double seconds = MAX(r->start + plan->seconds - s->start, 0) / runs_left;
    s->deadline = s->start + seconds;
    cg_rng rng = cg_rng_at(plan->seed, number);
    s->engine_run = (cg_engine_run){.program = s->program,
                                    .dictionary = s->dictionary,
                                    .corpus = s->corpus,
                                    .folder = s->folder,
                                    .most_seconds = (int)seconds + 2 * START_SECONDS,
                                    .seed = (unsigned)cg_below(&rng, G_MAXINT),
                                    .fail_fast = plan->fail_fast};
    s->tool = s->engine->start(&s->engine_run, r->error);
    return s->tool != NULL;
}

/* The lines that name a cause may come long before the end of the log. */
static bool fail_engine(const slot *s, int status, const GString *log, GError **error) {
    g_autoptr(GRegex) colour = g_regex_new("\\x1b[[(][0-9;?]*[A-Za-z]|\\x0f", G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(colour, log->str, -1, 0, "", 0, NULL);
    const char *tail = plain + strlen(plain) - MIN(strlen(plain), LOG_TAIL);
    g_auto(GStrv) lines =
        cg_matches("(?m)^.*(?:ABORT|ERROR|FATAL|OS message|invalid option|error while).*$", plain);
    g_autoptr(GString) causes = g_string_new("");
    for (char **line = lines; *line && causes->len < LOG_TAIL; line++)
        g_string_append_printf(causes, "%s\n", g_strstrip(*line));
    g_autofree char *how = cg_describe_status(status);
    if (status)
        g_string_append_printf(causes, "It %s.\n", how);
    const char *advice = s->engine->advice ? s->engine->advice() : NULL;
    if (advice)
        g_string_append_printf(causes, "%s\n", advice);
    return cg_throw(error, "%s %s on %s.\n%sIts last output:\n%s", s->engine->name,
                    s->execs ? "ended early" : "ran nothing", s->target->name, causes->str, tail);
}

/* After an earlier error or an interrupt, `error` is NULL, and this only saves what there is. */
static bool finish_slot(run *r, slot *s, GError **error) {
    /* An engine's own limits on time may end it after a pause. */
    s->engine_run.paused = cg_paused_us() > s->paused_before_us;
    bool ended_itself = s->tool->done && !s->engine_run.paused;
    int status = s->tool->status;
    cg_tool_stop(s->tool, s->engine->stop_signal, STOP_MS);
    double seconds = cg_now() - s->start;
    g_autoptr(GString) log = cg_tool_output(s->tool, STDOUT_FILENO);
    g_clear_pointer(&s->tool, cg_tool_free);
    s->execs = s->engine->execs(&s->engine_run, log->str);
    r->finished_execs += s->execs;

    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) slow = g_ptr_array_new_with_free_func(g_free);
    cg_suspect_inputs found = {.failures = failures, .slow = slow};
    bool saved = s->engine->collect(&s->engine_run, log->str, found, error);
    if (!cg_findings_add(&r->findings, s->target, found, log->str, s->causes, saved ? error : NULL))
        return false;
    if (!saved || !error)
        return false;
    if (!cg_not_interrupted(error))
        return false;
    if (!failures->len && !g_hash_table_size(s->causes) && (ended_itself || !s->execs))
        return fail_engine(s, status, log, error);
    cg_record *record = cg_record_new(&(cg_record){.type = CG_RECORD_FUZZ,
                                                   .fuzz = {
                                                       .target = s->target->name,
                                                       .engine = s->engine->name,
                                                       .execs = s->execs,
                                                       .findings = g_hash_table_size(s->causes),
                                                       .seconds = seconds,
                                                   }});
    record->fuzz.seed = cg_record_printf(record, "%" G_GUINT64_FORMAT, r->plan->seed);
    return cg_sink_put(r->plan->sink, record, error);
}

/* However short its share, an engine gets to finish starting and to fuzz for a moment. */
static bool is_over(const run *r, slot *s) {
    g_autoptr(GString) log = cg_tool_output(s->tool, STDOUT_FILENO);
    s->execs = s->engine->execs(&s->engine_run, log->str);
    if (s->execs && s->fuzzing_since == 0)
        s->fuzzing_since = cg_now();
    if (s->fuzzing_since == 0)
        return s->tool->done || cg_now() > s->deadline + START_SECONDS;
    bool failed =
        g_hash_table_size(r->findings.causes) ||
        (s->engine->failed_seed_message && strstr(log->str, s->engine->failed_seed_message));
    return s->tool->done || cg_now() > MAX(s->deadline, s->fuzzing_since + least_seconds) ||
           (r->plan->fail_fast && failed);
}

static bool watch_slots(run *r) {
    long execs = r->finished_execs;
    g_autoptr(GString) names = g_string_new("");
    for (guint i = r->slots->len; i--;) {
        slot *s = r->slots->pdata[i];
        if (!cg_tool_wait(s->tool, i ? 0 : LOOK_MS, r->error))
            return false;
        bool over = is_over(r, s);
        execs += s->execs;
        g_string_append_printf(names, " %s:%s", s->engine->name, s->target->name);
        if (over && !finish_slot(r, s, r->error))
            return false;
        if (over)
            g_ptr_array_remove_index(r->slots, i);
    }
    cg_sink_progress(r->plan->sink, (cg_now() - r->start) / r->plan->seconds,
                     "%ld inputs, %u findings;%s", execs, g_hash_table_size(r->findings.causes),
                     names->str);
    return true;
}

static bool check_programs(const cg_campaign *plan, GError **error) {
    for (guint i = 0; i <= plan->engines->len; i++) {
        /* libFuzzer's build also reproduces what any engine finds. */
        const cg_engine *engine = i < plan->engines->len ? plan->engines->pdata[i] : &cg_libfuzzer;
        for (guint target = 0; target < plan->targets->len; target++) {
            g_autofree char *program =
                cg_engine_program(engine, plan->targets->pdata[target], error);
            if (!program)
                return false;
        }
    }
    return true;
}

int cg_campaign_run(const cg_campaign *campaign, GError **error) {
    g_autofree char *folder = g_build_filename(campaign->folder, "findings", NULL);
    g_autoptr(GHashTable) causes = cg_causes_new();
    g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(free_slot);
    run r = {.plan = campaign,
             .findings = {.folder = folder,
                          .program = campaign->program,
                          .causes = causes,
                          .sink = campaign->sink},
             .slots = slots,
             .total = campaign->targets->len * campaign->engines->len,
             .start = cg_now(),
             .error = error};
    bool going = check_programs(campaign, error);
    while (going) {
        bool more = r.next < r.total && !(campaign->fail_fast && g_hash_table_size(causes));
        if (!more && !slots->len)
            return (int)g_hash_table_size(causes);
        going = more && slots->len < (guint)campaign->jobs ? start_slot(&r) : watch_slots(&r);
    }
    for (guint i = 0; i < slots->len; i++) {
        if (((slot *)slots->pdata[i])->tool)
            finish_slot(&r, slots->pdata[i], NULL);
    }
    return -1;
}
