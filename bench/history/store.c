#include "bench/history/store.h"

#include "bench/revisions/git.h"
#include "results/json.h"
#include "results/merge.h"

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

cg_record *cg_commit_record(const cg_history *history, const char *commit, cg_comparison change,
                            GError **error) {
    g_autofree char *subject = cg_git_subject(commit, error);
    if (!subject)
        return NULL;
    g_autofree char *machine = describe_machine();
    return cg_record_new(&(cg_record){.type = CG_RECORD_HISTORY,
                                      .history = {
                                          .change = change,
                                          .commit = commit,
                                          .subject = subject,
                                          .depth = cg_git_depth(commit),
                                          .compiler = history->subject->toolchain,
                                          .machine = machine,
                                      }});
}

bool cg_any_change_is(const GPtrArray *records, cg_change verdict) {
    for (guint i = 0; i < records->len; i++) {
        if (cg_record_at(records, i)->history.change.verdict == verdict)
            return true;
    }
    return false;
}

static char *store_path(const cg_history *history, const cg_comparison_plan *how, const char *base,
                        const char *commit) {
    g_autofree char *machine = describe_machine();
    g_autofree char *settings =
        g_strdup_printf("%s\n%s\n%s\n%s\n%s\n%.9g %d", history->subject->key, machine,
                        base ? base : "", how->filter ? how->filter : "",
                        how->only ? how->only : "", how->threshold, how->instructions);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, settings, -1);
    return g_strdup_printf("%s/%s-%.12s.jsonl", history->folder, commit, checksum);
}

/* Stored records without `warmed_up` may be wrong for benchmarks that are slow to warm up, have
 * threads or repeat themselves. Those are measured again. */
static bool may_be_mismeasured(const cg_commit_result *stored) {
    const cg_comparison *change = &stored->change;
    if (stored->warmed_up)
        return false;
    bool cold = g_strcmp0(change->unit, "ns") == 0 &&
                (change->base_amount > 3e6 || change->new_amount > 3e6);
    return cold || g_regex_match_simple(
                       "/(real_time|manual_time|process_time|threads:|repeats:|iterations:)",
                       change->name, G_REGEX_RAW, 0);
}

/* Returns what was stored, unless it is damaged or in doubt, or is unsure and there is more time
 * now. */
static GPtrArray *recall(const cg_comparison_plan *how, const char *path) {
    g_autoptr(FILE) in = fopen(path, "re");
    if (!in)
        return NULL;
    g_autoptr(cg_results) stored = cg_results_new();
    cg_results_read(stored, in, path);
    if (stored->problems->len) {
        how->sink.warn("%s; measuring again", (const char *)stored->problems->pdata[0]);
        return NULL;
    }
    GPtrArray *records = stored->others;
    for (guint i = 0; i < records->len; i++) {
        const cg_record *record = cg_record_at(records, i);
        if (record->type != CG_RECORD_HISTORY || !record->history.change.name ||
            may_be_mismeasured(&record->history))
            return NULL;
    }
    if (!records->len || (cg_any_change_is(records, CG_UNSURE) &&
                          cg_record_at(records, 0)->history.seconds < how->seconds))
        return NULL;
    return g_ptr_array_ref(records);
}

static bool store(const GPtrArray *records, const char *path, GError **error) {
    g_autoptr(cg_draft) draft = cg_draft_open(path, error);
    if (!draft)
        return false;
    for (guint i = 0; i < records->len; i++)
        cg_record_write(cg_record_at(records, i), draft->stream);
    return cg_draft_overwrite(draft, error);
}

GPtrArray *cg_commit_measure(const cg_history *history, const cg_comparison_plan *how,
                             const char *base, const char *commit, GError **error) {
    g_autofree char *path = store_path(history, how, base, commit);
    g_autoptr(GPtrArray) records = recall(how, path);
    if (records)
        return g_steal_pointer(&records);
    g_autoptr(GPtrArray) changes =
        history->subject->compare(history->subject->data, how, base, commit, error);
    if (!changes)
        return NULL;
    g_autoptr(cg_record) stamp = cg_commit_record(history, commit, (cg_comparison){0}, error);
    if (!stamp)
        return NULL;
    stamp->history.base_commit = base;
    stamp->history.seconds = how->seconds;
    stamp->history.warmed_up = true;
    records = cg_records_new();
    for (guint i = 0; i < changes->len; i++) {
        stamp->history.change = cg_record_at(changes, i)->comparison;
        g_ptr_array_add(records, cg_record_new(stamp));
    }
    return store(records, path, error) ? g_steal_pointer(&records) : NULL;
}

/* Of the first line, without a colon that leads to the next. */
static int headline_length(const char *message) {
    size_t length = strcspn(message, "\n");
    return (int)length - (length && message[length - 1] == ':');
}

bool cg_commit_skip(const cg_history *history, GError *failure, GError **error) {
    if (failure && !g_error_matches(failure, CG_ERROR, CG_ERROR_INVALID)) {
        g_propagate_error(error, failure);
        return false;
    }
    if (failure)
        history->comparison.sink.warn("skipping a commit: %.*s", headline_length(failure->message),
                                      failure->message);
    g_clear_error(&failure);
    return true;
}

GPtrArray *cg_history_commits(const cg_history *history, guint *first, GError **error) {
    g_auto(GStrv) range = cg_git_range(history->range, error);
    if (!range)
        return NULL;
    if (cg_git_lacks_parent(range[0])) {
        cg_set_error(
            error,
            "the clone is shallow, and lacks the commit before %.10s: run `git fetch --unshallow`",
            range[0]);
        return NULL;
    }
    GPtrArray *commits = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *before = g_strconcat(range[0], "^", NULL);
    char *parent = cg_git_commit(NULL, before, NULL);
    if (parent)
        g_ptr_array_add(commits, parent);
    *first = commits->len;
    for (char **commit = range; *commit; commit++)
        g_ptr_array_add(commits, g_strdup(*commit));
    return commits;
}
