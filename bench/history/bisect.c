#include "bench/history/store.h"
#include "bench/revisions/git.h"

#include <math.h>

typedef struct bisection {
    const cg_history *history;
    /* These run from a good commit to a bad one. Those that cannot be measured are dropped. */
    GPtrArray *commits;
    GError **error;
} bisection;

/* Compares commit `at` with `base`. Drops it and leaves `records` NULL if it cannot be measured. */
static bool try_commit(const bisection *b, const cg_comparison_plan *how, const char *base,
                       guint at, GPtrArray **records) {
    GError *failure = NULL;
    *records = cg_commit_measure(b->history, how, base, b->commits->pdata[at], &failure);
    if (*records && how->only && cg_any_change_is(*records, CG_SKIPPED))
        g_clear_pointer(records, g_ptr_array_unref);
    if (!*records)
        g_ptr_array_remove_index(b->commits, at);
    return cg_commit_skip(b->history, failure, b->error);
}

static const cg_comparison *change_at(const GPtrArray *records, guint index) {
    return &cg_record_at(records, index)->history.change;
}

/* How far from 1 its ratio is. A row that has none has changed its sign, or came from 0. */
static double size_of(const cg_comparison *change) {
    return change->ratio >= 0 ? fabs(log(change->ratio)) : INFINITY;
}

static const cg_comparison *worst_slowdown(const GPtrArray *records) {
    const cg_comparison *worst = NULL;
    for (guint i = 0; i < records->len; i++) {
        const cg_comparison *change = change_at(records, i);
        if (change->verdict == CG_SLOWER && (!worst || size_of(change) > size_of(worst)))
            worst = change;
    }
    return worst;
}

static const cg_comparison *first_skipped(const GPtrArray *records) {
    for (guint i = 0; i < records->len; i++) {
        if (change_at(records, i)->verdict == CG_SKIPPED)
            return change_at(records, i);
    }
    return NULL;
}

/* Whether a commit has half of the whole change or more, which for wins and scores is a fall. The
 * verdict on wins does not tell that, as one lost case makes it worse. */
static bool is_bad(const cg_comparison *change, const cg_comparison *whole) {
    bool is_wins = g_strcmp0(whole->unit, "wins") == 0 && whole->new_amount < whole->base_amount;
    if (change->verdict != CG_UNSURE && !is_wins)
        return change->verdict == CG_SLOWER;
    if (isfinite(size_of(whole)) && change->ratio > 0 && !is_wins)
        return log(change->ratio) / log(whole->ratio) > 0.5;
    return (change->new_amount - change->base_amount) / (whole->new_amount - whole->base_amount) >=
           0.5;
}

/* Drops commits from both ends until the two ends can be compared, and returns that comparison. */
static GPtrArray *compare_ends(const bisection *b) {
    GPtrArray *records = NULL;
    for (int end = 0; end < 2; end++) {
        g_clear_pointer(&records, g_ptr_array_unref);
        while (!records) {
            if (b->commits->len < 2) {
                cg_set_error(b->error, "bisecting needs two commits that can be measured");
                return NULL;
            }
            if (!try_commit(b, &b->history->comparison, end ? b->commits->pdata[0] : NULL,
                            end ? b->commits->len - 1 : 0, &records))
                return NULL;
        }
    }
    return records;
}

/* Narrows the commits down to two. A commit counts as bad if it has half of the whole slowdown,
 * since that is the easiest line to judge by. */
static bool narrow(const bisection *b, const cg_comparison *whole) {
    cg_comparison_plan how = b->history->comparison;
    g_autofree char *good = g_strdup(b->commits->pdata[0]);
    how.only = whole->name;
    if (isfinite(size_of(whole)))
        how.threshold = fabs(sqrt(whole->ratio) - 1);
    while (b->commits->len > 2) {
        guint middle = b->commits->len / 2;
        g_autoptr(GPtrArray) records = NULL;
        if (!try_commit(b, &how, good, middle, &records))
            return false;
        if (records && is_bad(change_at(records, 0), whole))
            g_ptr_array_set_size(b->commits, (int)middle + 1);
        else if (records)
            g_ptr_array_remove_range(b->commits, 0, middle);
    }
    return true;
}

static cg_record *bisect_record(cg_commit_result result) {
    return cg_record_new(&(cg_record){.type = CG_RECORD_BISECT, .history = result});
}

/* The last two commits are compared directly, or a slow drift would be blamed on one of them. */
static cg_record *name_culprit(const bisection *b, const char *name) {
    const char *good = b->commits->pdata[0], *bad = b->commits->pdata[1];
    cg_comparison_plan how = b->history->comparison;
    how.only = name;
    g_autoptr(GPtrArray) records = cg_commit_measure(b->history, &how, good, bad, b->error);
    if (!records)
        return NULL;
    if (change_at(records, 0)->verdict != CG_SLOWER) {
        g_autofree char *why =
            g_strdup_printf("%s is worse over the range, but no one commit is clearly to blame; "
                            "%.10s is where half of it is reached",
                            name, bad);
        return bisect_record(
            (cg_commit_result){.change = {.name = name, .verdict = CG_SLOWER, .why = why}});
    }
    g_autofree char *range = g_strdup_printf("%s..%s", good, bad);
    g_auto(GStrv) since = cg_git_range(range, b->error);
    if (!since)
        return NULL;
    cg_record *record = bisect_record(cg_record_at(records, 0)->history);
    if (since[1])
        record->history.change.why =
            cg_record_printf(record,
                             "the cause may also be in the %u commit%s before it, from %.10s on, "
                             "which could not be measured",
                             g_strv_length(since) - 1, since[2] ? "s" : "", since[0]);
    return record;
}

/* `has_own_ends` is true if the commits that were compared are the range's own ends. */
static cg_record *no_culprit(const bisection *b, const GPtrArray *ends, bool has_own_ends) {
    bool unsure = cg_any_change_is(ends, CG_UNSURE);
    g_autofree char *why = g_strdup_printf(
        "nothing is clearly slower or worse at %.10s than at %.10s%s%s%s",
        (char *)b->commits->pdata[b->commits->len - 1], (char *)b->commits->pdata[0],
        unsure ? "; some rows are unsure, so " : "", unsure ? b->history->subject->advice : "",
        has_own_ends ? "" : "; the rest of the range could not be measured");
    return bisect_record((cg_commit_result){
        .change = {.verdict = unsure || !has_own_ends ? CG_UNSURE : CG_SAME, .why = why}});
}

bool cg_history_bisect(const cg_history *history, GError **error) {
    guint first;
    g_autoptr(GPtrArray) commits = cg_history_commits(history, &first, error);
    if (!commits)
        return false;
    guint count = commits->len;
    bisection b = {.history = history, .commits = commits, .error = error};
    g_autoptr(GPtrArray) ends = compare_ends(&b);
    if (!ends)
        return false;
    const cg_comparison *slowdown = worst_slowdown(ends);
    const cg_comparison *skipped = first_skipped(ends);
    if (!slowdown && skipped)
        return cg_throw(error, "%s is skipped at an end of the range%s%s", skipped->name,
                        skipped->why ? ": " : "", skipped->why ? skipped->why : "");
    if (!slowdown) {
        bool has_own_ends = commits->len == count;
        if (!cg_sink_put(history->comparison.sink, no_culprit(&b, ends, has_own_ends), error))
            return false;
        return has_own_ends ? true : cg_throw(error, "an end of the range could not be measured");
    }
    if (!narrow(&b, slowdown))
        return false;
    cg_record *record = name_culprit(&b, slowdown->name);
    if (!record)
        return false;
    return cg_sink_put(history->comparison.sink, record, error);
}
