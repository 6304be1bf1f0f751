#include "bench/compare.h"

#include "bench/callgrind.h"
#include "bench/gbench.h"
#include "runner/interrupt.h"
#include "runner/tool.h"

#include <math.h>
#include <sched.h>
#include <string.h>

/* Noise comes in spells, so many short rounds beat a few long ones. */
static const double round_seconds = 0.003;

bool cg_any_verdict_is(const json_t *records, const char *verdict) {
    bool found = false;
    for (size_t i = 0; i < json_array_size(records); i++)
        found = found || cg_verdict_is(json_array_get(records, i), verdict);
    return found;
}

/* JSON has no infinity and no NaN, for which json_real gives NULL and "o?" null. */
json_t *cg_comparison_record(const char *name, const char *unit, const double amounts[2],
                             cg_estimate change, double threshold) {
    return cg_record("comparison", "{s:o, s:o?, s:o?, s:o?, s:s, s:s, s:o?, s:o?, s:f}", "name",
                     cg_json_text(name, -1), "ratio", json_real(exp(change.median)), "low",
                     isinf(change.low) ? NULL : json_real(exp(change.low)), "high",
                     json_real(exp(change.high)), "verdict", cg_judge_change(change, threshold),
                     "unit", unit, "base", json_real(amounts[0]), "new", json_real(amounts[1]),
                     "threshold", threshold);
}

cg_pairs cg_pairs_new(void) {
    return (cg_pairs){
        {g_array_new(FALSE, FALSE, sizeof(double)), g_array_new(FALSE, FALSE, sizeof(double))},
        g_array_new(FALSE, FALSE, sizeof(double))};
}

void cg_pairs_add(cg_pairs *pairs, const double ns[2]) {
    /* A loop that was optimised away takes no time at all. */
    double log_ratio = log(MAX(ns[1], 1e-6) / MAX(ns[0], 1e-6));
    g_array_append_val(pairs->log_ratios, log_ratio);
    for (int side = 0; side < 2; side++)
        g_array_append_vals(pairs->sides[side], &ns[side], 1);
}

static double *values_in(const GArray *array) {
    return &g_array_index(array, double, 0);
}

json_t *cg_pairs_record(const cg_pairs *pairs, const char *name, double risk, double threshold) {
    guint count = pairs->log_ratios->len;
    double medians[2] = {cg_median(values_in(pairs->sides[0]), count),
                         cg_median(values_in(pairs->sides[1]), count)};
    json_t *record = cg_comparison_record(
        name, "ns", medians, cg_estimate_median(values_in(pairs->log_ratios), count, risk),
        threshold);
    json_object_set_new(record, "rounds", json_integer(count));
    if (cg_verdict_is(record, "unsure"))
        json_object_set_new(
            record, "why",
            json_sprintf("after %u rounds the interval still spans the %g%% threshold", count,
                         100 * threshold));
    return record;
}

void cg_pairs_clear(cg_pairs *pairs) {
    g_array_unref(pairs->sides[0]);
    g_array_unref(pairs->sides[1]);
    g_array_unref(pairs->log_ratios);
}

typedef struct row {
    char *name;
    const char *programs[2]; /* NULL for a side that lacks the benchmark */
    cg_pairs pairs;
    json_t *record;
} row;

static void clear_row(void *data) {
    row *old = data;
    g_free(old->name);
    cg_pairs_clear(&old->pairs);
    json_decref(old->record);
}

static bool add_rows(GArray *rows, const cg_comparison *plan, const char *program, int side,
                     GError **error) {
    g_auto(GStrv) names = cg_gbench_list(program, plan->filter, error);
    for (char **name = names; name && *name; name++) {
        guint at = 0;
        while (at < rows->len && strcmp(g_array_index(rows, row, at).name, *name) != 0)
            at++;
        if (plan->only && strcmp(*name, plan->only) != 0)
            continue;
        if (at == rows->len)
            g_array_append_vals(rows, &(row){.name = g_strdup(*name), .pairs = cg_pairs_new()}, 1);
        g_array_index(rows, row, at).programs[side] = program;
    }
    return names != NULL;
}

static bool measure(const cg_comparison *plan, const char *program, const char *name,
                    double *amount, GError **error) {
    if (plan->instructions)
        return cg_count_instructions(program, name, amount, error);
    g_autoptr(json_t) run = cg_gbench_run(CG_WORDS(program), name, round_seconds, error);
    *amount = cg_number_of(run, "cpu_ns");
    return run != NULL;
}

/* In random order, and on one processor: they differ in speed from moment to moment. */
static bool measure_sides(const cg_comparison *plan, const row *one, double amounts[2],
                          GError **error) {
    cpu_set_t allowed, here;
    CPU_ZERO(&here);
    CPU_SET((size_t)MAX(sched_getcpu(), 0), &here);
    bool pinned = sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
                  sched_setaffinity(0, sizeof here, &here) == 0;
    bool measured = true;
    for (int i = 0, first = g_random_boolean(); i < 2 && measured; i++) {
        int side = first ^ i;
        amounts[side] = NAN;
        measured = !one->programs[side] ||
                   measure(plan, one->programs[side], one->name, &amounts[side], error);
    }
    if (pinned)
        sched_setaffinity(0, sizeof allowed, &allowed);
    return measured;
}

static bool play_round(const cg_comparison *plan, row *one, double risk, GError **error) {
    double amounts[2];
    if (!measure_sides(plan, one, amounts, error))
        return false;
    json_decref(one->record);
    bool paired = one->programs[0] && one->programs[1];
    if (paired && !plan->instructions) {
        cg_pairs_add(&one->pairs, amounts);
        one->record = cg_pairs_record(&one->pairs, one->name, risk, plan->threshold);
        return true;
    }
    double exact = log(amounts[1] / amounts[0]);
    one->record =
        cg_comparison_record(one->name, plan->instructions ? "instructions" : "ns", amounts,
                             (cg_estimate){exact, exact, exact}, plan->threshold);
    if (!paired)
        json_object_set_new(one->record, "verdict",
                            json_string(one->programs[1] ? "added" : "removed"));
    return true;
}

/* Every benchmark gets a round, and those that are unsure get more while there is time. */
static bool play_rounds(const cg_comparison *plan, GArray *rows, GError **error) {
    double start = cg_now();
    for (guint open = rows->len, pass = 0; open; pass++) {
        guint were_open = open;
        open = 0;
        for (guint i = 0; i < rows->len; i++) {
            row *one = &g_array_index(rows, row, i);
            if (pass &&
                (!cg_verdict_is(one->record, "unsure") || cg_now() - start >= plan->seconds))
                continue;
            cg_sink_progress(plan->sink,
                             plan->instructions ? (double)i / rows->len
                                                : (cg_now() - start) / plan->seconds,
                             "round %u, %u undecided: %s", pass + 1, were_open, one->name);
            if (!play_round(plan, one, CG_RUN_RISK / rows->len, error))
                return false;
            open++;
        }
    }
    return true;
}

json_t *cg_compare_programs(const cg_comparison *plan, const char *base, const char *new,
                            GError **error) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(row));
    g_array_set_clear_func(rows, clear_row);
    if (!add_rows(rows, plan, new, 1, error) || (base && !add_rows(rows, plan, base, 0, error)))
        return NULL;
    guint in_both = 0;
    for (guint i = 0; i < rows->len; i++)
        in_both += g_array_index(rows, row, i).programs[1] &&
                   (!base || g_array_index(rows, row, i).programs[0]);
    if (!in_both) {
        (void)cg_throw_invalid(error, "no benchmark that matches \"%s\" is in both programs",
                               plan->filter ? plan->filter : ".");
        return NULL;
    }
    if (!play_rounds(plan, rows, error))
        return NULL;
    json_t *records = json_array();
    for (guint i = 0; i < rows->len; i++)
        json_array_append(records, g_array_index(rows, row, i).record);
    return records;
}
