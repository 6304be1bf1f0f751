#include "bench/history/store.h"

#include <string.h>

static bool put_skipped(const cg_history *history, const char *commit, const char *why,
                        GError **error) {
    cg_record *record = cg_commit_record(history, commit,
                                         (cg_comparison){.verdict = CG_SKIPPED, .why = why}, error);
    if (!record)
        return false;
    return cg_sink_put(history->comparison.sink, record, error);
}

/* Leaves `*records` NULL for a commit that cannot be measured. A commit that is not `in_range` is
 * only a base, and gets no record then. */
static bool measure_commit(const cg_history *history, const char *base, const char *commit,
                           bool in_range, GPtrArray **records, GError **error) {
    GError *failure = NULL;
    *records = cg_commit_measure(history, &history->comparison, base, commit, &failure);
    if (g_error_matches(failure, CG_ERROR, CG_ERROR_DISJOINT)) {
        history->comparison.sink.warn(
            "%.10s shares no benchmark with the commit before it, so it is the new baseline",
            commit);
        g_clear_error(&failure);
        *records = cg_commit_measure(history, &history->comparison, NULL, commit, &failure);
    }
    if (*records)
        return true;
    g_autofree char *why = g_strndup(failure->message, strcspn(failure->message, ":\n"));
    if (!cg_commit_skip(history, failure, error))
        return false;
    return in_range ? put_skipped(history, commit, why, error) : true;
}

static bool is_compared(const GPtrArray *records) {
    for (guint i = 0; i < records->len; i++) {
        if (cg_record_at(records, i)->history.base_commit)
            return true;
    }
    return false;
}

bool cg_history_measure(const cg_history *history, GError **error) {
    guint first;
    bool compared = false, found = false;
    g_autoptr(GPtrArray) commits = cg_history_commits(history, &first, error);
    if (!commits)
        return false;
    const char *base = NULL;
    for (guint at = 0; at < commits->len; at++) {
        g_autoptr(GPtrArray) records = NULL;
        if (!measure_commit(history, base, commits->pdata[at], at >= first, &records, error))
            return false;
        if (!records)
            continue;
        for (guint i = 0; at >= first && i < records->len; i++) {
            if (!cg_sink_put(history->comparison.sink, cg_record_ref(cg_record_at(records, i)),
                             error))
                return false;
        }
        base = commits->pdata[at];
        compared = compared || is_compared(records);
        found = found || cg_any_change_is(records, CG_SLOWER);
    }
    const char *last = commits->pdata[commits->len - 1];
    if (base && commits->len == 1)
        history->comparison.sink.warn(
            "%.10s is the first commit, so there is nothing to compare it with", base);
    else if (!compared)
        return cg_throw(error,
                        "nothing was compared: no two commits of \"%s\" and the one before it "
                        "can both be measured in the same way",
                        history->range);
    else if (base != last && !found)
        return cg_throw(error, "the range's last commit, %.10s, could not be measured", last);
    return true;
}
