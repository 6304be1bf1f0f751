#include "bench/history.h"

#include "bench/git.h"
#include "bench/results.h"
#include "runner/tool.h"

#include <math.h>
#include <string.h>
#include <sys/utsname.h>

static char *describe_machine(void) {
    struct utsname system;
    uname(&system);
    g_autofree char *processors = NULL;
    const char *model = g_file_get_contents("/proc/cpuinfo", &processors, NULL, NULL)
                            ? strstr(processors, "model name")
                            : NULL;
    model = model ? model + strcspn(model, ":") + 2 : system.machine;
    g_autofree char *text =
        g_strdup_printf("%s: %.*s, %u processors", system.nodename, (int)strcspn(model, "\n"),
                        model, g_get_num_processors());
    return g_utf8_make_valid(text, -1);
}

/* The fields that every record on this commit has. */
static json_t *stamp_of(const cg_history *history, const char *commit, GError **error) {
    g_autofree char *subject = cg_git_subject(commit, error);
    g_autofree char *machine = describe_machine();
    return subject ? json_pack("{s:s, s:o, s:s, s:s}", "commit", commit, "subject",
                               cg_json_text(subject, -1), "compiler", history->builder->compiler,
                               "machine", machine)
                   : NULL;
}

static char *store_path(const cg_history *history, const cg_comparison *how, const char *base,
                        const char *commit) {
    g_autofree char *machine = describe_machine();
    g_autofree char *settings =
        g_strdup_printf("%s\n%s\n%s\n%s\n%s\n%.9g %d", history->builder->key, machine,
                        base ? base : "", how->filter ? how->filter : "",
                        how->only ? how->only : "", how->threshold, how->instructions);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, settings, -1);
    return g_strdup_printf("%s/%s-%.12s.jsonl", history->folder, commit, checksum);
}

/* What was stored, unless it is damaged, or unsure and there is more time now. */
static json_t *recall(const cg_comparison *how, const char *path) {
    g_autoptr(FILE) in = fopen(path, "re");
    if (!in)
        return NULL;
    g_autoptr(cg_results) stored = cg_results_new();
    cg_results_read(stored, in, path);
    if (stored->problems->len)
        how->sink.warn("%s; measuring again", (const char *)stored->problems->pdata[0]);
    bool improvable = cg_any_verdict_is(stored->others, "unsure") &&
                      cg_number_of(json_array_get(stored->others, 0), "seconds") < how->seconds;
    return stored->problems->len || improvable || !json_array_size(stored->others)
               ? NULL
               : json_incref(stored->others);
}

static bool store(const json_t *records, const char *path, GError **error) {
    g_autoptr(cg_draft) draft = cg_draft_open(path, error);
    for (size_t i = 0; draft && i < json_array_size(records); i++)
        cg_json_write(json_array_get(records, i), draft->stream);
    return draft && cg_draft_overwrite(draft, error);
}

/* The `history` records of `commit` against `base`, which builds or is NULL. CG_ERROR_INVALID says
 * that the commit does not build, or shares no benchmark with the base. */
static json_t *measure(const cg_history *history, const cg_comparison *how, const char *base,
                       const char *commit, GError **error) {
    g_autofree char *path = store_path(history, how, base, commit);
    g_autoptr(json_t) records = recall(how, path);
    if (records)
        return g_steal_pointer(&records);
    g_autofree char *program = cg_build_revision(history->builder, commit, error);
    g_autofree char *base_program =
        program && base ? cg_build_revision(history->builder, base, error) : NULL;
    g_autoptr(json_t) stamp =
        program && (base_program || !base) ? stamp_of(history, commit, error) : NULL;
    records = stamp ? cg_compare_programs(how, base_program, program, error) : NULL;
    for (size_t i = 0; i < json_array_size(records); i++) {
        json_object_update(json_array_get(records, i), stamp);
        cg_json_add(json_array_get(records, i), "{s:s, s:s?, s:f}", "type", "history",
                    "base_commit", base, "seconds", how->seconds);
    }
    return records && store(records, path, error) ? g_steal_pointer(&records) : NULL;
}

/* Takes a failure, which may be NULL. One that only rules a commit out is warned of, and true. */
static bool is_skippable(const cg_history *history, GError *failure, GError **error) {
    if (failure && !g_error_matches(failure, CG_ERROR, CG_ERROR_INVALID)) {
        g_propagate_error(error, failure);
        return false;
    }
    if (failure)
        history->comparison.sink.warn("skipping a commit: %.*s",
                                      (int)strcspn(failure->message, "\n"), failure->message);
    g_clear_error(&failure);
    return true;
}

/* The range's commits, after the parent of its first if it has one. `first` says where they start.
 */
static GPtrArray *list_commits(const cg_history *history, guint *first, GError **error) {
    g_autofree char **range = cg_git_range(history->range, error);
    if (!range)
        return NULL;
    GPtrArray *commits = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *before = g_strconcat(range[0], "^", NULL);
    char *parent = cg_git_commit(before, NULL);
    if (parent)
        g_ptr_array_add(commits, parent);
    *first = commits->len;
    for (char **commit = range; *commit; commit++)
        g_ptr_array_add(commits, *commit);
    return commits;
}

static bool put_skipped(const cg_history *history, const char *commit, GError *failure,
                        GError **error) {
    g_autofree char *why =
        g_utf8_make_valid(failure->message, (gssize)strcspn(failure->message, ":\n"));
    g_autoptr(json_t) stamp =
        is_skippable(history, failure, error) ? stamp_of(history, commit, error) : NULL;
    if (!stamp)
        return false;
    json_t *record = cg_record("history", "{s:s, s:s}", "verdict", "skipped", "why", why);
    json_object_update(record, stamp);
    return cg_sink_put(history->comparison.sink, record, error);
}

bool cg_history_measure(const cg_history *history, GError **error) {
    guint first, measured = 0;
    g_autoptr(GPtrArray) commits = list_commits(history, &first, error);
    if (!commits)
        return false;
    const char *base = NULL;
    for (guint at = 0; at < commits->len; at++) {
        const char *commit = commits->pdata[at];
        GError *failure = NULL;
        g_autoptr(json_t) records = measure(history, &history->comparison, base, commit, &failure);
        if (!records && !(at < first ? is_skippable(history, failure, error)
                                     : put_skipped(history, commit, failure, error)))
            return false;
        for (size_t i = 0; at >= first && i < json_array_size(records); i++, measured++) {
            if (!cg_sink_put(history->comparison.sink, json_incref(json_array_get(records, i)),
                             error))
                return false;
        }
        base = records ? commit : base;
    }
    return measured || cg_throw(error, "no commit of \"%s\" could be measured", history->range);
}

typedef struct bisection {
    const cg_history *history;
    GPtrArray
        *commits; /* from a good one to a bad one; those that cannot be measured are dropped */
    GError **error;
} bisection;

/* Compares commit `at` with `base`. Drops it and leaves `records` NULL if it cannot be measured. */
static bool try_commit(const bisection *b, const cg_comparison *how, const char *base, guint at,
                       json_t **records) {
    GError *failure = NULL;
    *records = measure(b->history, how, base, b->commits->pdata[at], &failure);
    if (!*records)
        g_ptr_array_remove_index(b->commits, at);
    return is_skippable(b->history, failure, b->error);
}

static const json_t *worst_slowdown(const json_t *records) {
    const json_t *worst = NULL;
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        if (cg_verdict_is(record, "slower") &&
            cg_number_of(record, "ratio") > cg_number_of(worst, "ratio"))
            worst = record;
    }
    return worst;
}

/* Drops commits from both ends until the two ends can be compared, and returns that comparison. */
static json_t *compare_ends(const bisection *b) {
    json_t *records = NULL;
    for (int end = 0; end < 2; end++) {
        g_clear_pointer(&records, json_decref);
        while (!records) {
            if ((b->commits->len < 2 &&
                 !cg_throw(b->error, "bisecting needs two commits that can be measured")) ||
                !try_commit(b, &b->history->comparison, end ? b->commits->pdata[0] : NULL,
                            end ? b->commits->len - 1 : 0, &records))
                return NULL;
        }
    }
    return records;
}

/* Narrows the commits down to two. Halfway to the whole slowdown is the easiest line to judge by.
 */
static bool narrow(const bisection *b, const json_t *whole) {
    cg_comparison how = b->history->comparison;
    g_autofree char *good = g_strdup(b->commits->pdata[0]);
    how.only = cg_text_of(whole, "name");
    how.threshold = sqrt(cg_number_of(whole, "ratio")) - 1;
    while (b->commits->len > 2) {
        guint middle = b->commits->len / 2;
        g_autoptr(json_t) records = NULL;
        if (!try_commit(b, &how, good, middle, &records))
            return false;
        if (records && cg_number_of(json_array_get(records, 0), "ratio") > 1 + how.threshold)
            g_ptr_array_set_size(b->commits, (int)middle + 1);
        else if (records)
            g_ptr_array_remove_range(b->commits, 0, middle);
    }
    return true;
}

/* The last two commits are compared directly, or a slow drift would be blamed on one of them. */
static json_t *name_culprit(const bisection *b, const char *name) {
    const char *good = b->commits->pdata[0], *bad = b->commits->pdata[1];
    cg_comparison how = b->history->comparison;
    how.only = name;
    g_autoptr(json_t) records = measure(b->history, &how, good, bad, b->error);
    g_autofree char *range = g_strdup_printf("%s..%s", good, bad);
    g_auto(GStrv) since = records ? cg_git_range(range, b->error) : NULL;
    if (!since)
        return NULL;
    json_t *step = json_array_get(records, 0);
    if (!cg_verdict_is(step, "slower"))
        return cg_record("bisect", "{s:n, s:s, s:s, s:o}", "commit", "name", name, "verdict",
                         "slower", "why",
                         json_sprintf("%s is slower over the range, but no one commit is clearly "
                                      "to blame; %.10s is where half of it is reached",
                                      name, bad));
    json_object_set_new(step, "type", json_string("bisect"));
    if (since[1])
        json_object_set_new(step, "why",
                            json_sprintf("the cause may also be in the %u before it, from %.10s "
                                         "on, which could not be measured",
                                         g_strv_length(since) - 1, since[0]));
    return json_incref(step);
}

bool cg_history_bisect(const cg_history *history, GError **error) {
    guint first;
    g_autoptr(GPtrArray) commits = list_commits(history, &first, error);
    bisection b = {.history = history, .commits = commits, .error = error};
    g_autoptr(json_t) ends = commits ? compare_ends(&b) : NULL;
    if (!ends)
        return false;
    const json_t *whole = worst_slowdown(ends);
    bool unsure = cg_any_verdict_is(ends, "unsure");
    json_t *record =
        !whole              ? cg_record("bisect", "{s:n, s:s, s:s}", "commit", "verdict",
                           unsure ? "unsure" : "same", "why",
                           unsure ? "no benchmark is clearly slower at the range's end than at its "
                                                              "start, but some are unsure: raise --time"
                                               : "no benchmark is slower at the range's end than at its start")
        : narrow(&b, whole) ? name_culprit(&b, cg_text_of(whole, "name"))
                            : NULL;
    return record && cg_sink_put(history->comparison.sink, record, error);
}
