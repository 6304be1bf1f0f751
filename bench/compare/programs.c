#include "bench/compare/programs.h"

#include "bench/compare/pairs.h"
#include "bench/measure/gbench.h"
#include "runner/process/interrupt.h"
#include "runner/process/tool.h"

#include <math.h>
#include <sched.h>
#include <string.h>

/* Noise comes in spells, so many short rounds beat a few long ones. */
static const double round_seconds = 0.003;

typedef struct row {
    char *name;
    const char *programs[2]; /* NULL for a side that lacks the benchmark */
    cg_pairs pairs;
    cg_record *record;
    char *skipped; /* why a side skipped it, or NULL */
} row;

static void clear_row(void *data) {
    row *old = data;
    g_free(old->name);
    g_free(old->skipped);
    cg_pairs_clear(&old->pairs);
    g_clear_pointer(&old->record, cg_record_unref);
}

static bool add_rows(GArray *rows, const cg_comparison_plan *plan, const char *program, int side,
                     GError **error) {
    g_auto(GStrv) names = cg_gbench_list(program, plan->filter, plan->timeout, error);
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

static bool measure(const cg_comparison_plan *plan, row *one, int side, double *amount,
                    GError **error) {
    const char *program = one->programs[side];
    cg_gbench_request request = {.command = CG_WORDS(program),
                                 .name = one->name,
                                 .seconds = round_seconds,
                                 .timeout = plan->timeout};
    g_autoptr(cg_gbench_result) run =
        plan->instructions ? cg_count_instructions(program, one->name, plan->timeout, amount, error)
                           : cg_gbench_run(request, error);
    if (!run)
        return false;
    if (run->skipped && !one->skipped)
        one->skipped =
            g_strdup_printf("%s, in the %s program", run->skipped, side ? "new" : "base");
    if (!run->skipped && !plan->instructions)
        *amount = cg_gbench_ns(run);
    return true;
}

/* The sides run in random order. A single thread's CPU time is measured on one processor, since
 * processors differ in speed from moment to moment. Any other benchmark may need them all. */
static bool measure_sides(const cg_comparison_plan *plan, row *one, double amounts[2],
                          GError **error) {
    cpu_set_t allowed, here;
    CPU_ZERO(&here);
    CPU_SET((size_t)MAX(sched_getcpu(), 0), &here);
    long threads = cg_gbench_setting(one->name, "threads", 1);
    bool pinned = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    if (pinned && !one->record && threads > CPU_COUNT(&allowed))
        plan->sink.warn("%s has %ld threads, which must share %d processors", one->name, threads,
                        CPU_COUNT(&allowed));
    if (threads > 1 || strstr(one->name, "/process_time") ||
        strcmp(cg_gbench_clock(one->name), "cpu") != 0)
        pinned = false;
    if (pinned)
        pinned = sched_setaffinity(0, sizeof here, &here) == 0;
    bool measured = true;
    for (int i = 0, first = g_random_boolean(); i < 2 && measured; i++) {
        int side = first ^ i;
        amounts[side] = NAN;
        if (one->programs[side])
            measured = measure(plan, one, side, &amounts[side], error);
    }
    if (pinned)
        sched_setaffinity(0, sizeof allowed, &allowed);
    return measured;
}

static bool measure_round(const cg_comparison_plan *plan, row *one, double risk, GError **error) {
    double amounts[2];
    if (!measure_sides(plan, one, amounts, error))
        return false;
    g_clear_pointer(&one->record, cg_record_unref);
    bool paired = one->programs[0] && one->programs[1] && !one->skipped;
    if (paired && !plan->instructions) {
        cg_pairs_add(&one->pairs, amounts);
        one->record = cg_pairs_record(&one->pairs, one->name, risk, plan->threshold);
        return true;
    }
    double exact = log(amounts[1] / amounts[0]);
    one->record = cg_comparison_record(
        one->name, plan->instructions ? "instructions" : "ns", amounts,
        (cg_estimate){.median = exact, .low = exact, .high = exact}, plan->threshold);
    if (one->skipped) {
        one->record->comparison.verdict = CG_SKIPPED;
        one->record->comparison.why = cg_record_text(one->record, one->skipped);
    } else if (!paired) {
        one->record->comparison.verdict = one->programs[1] ? CG_ADDED : CG_REMOVED;
    }
    return true;
}

/* Every benchmark gets a round, and those that are unsure get more while there is time. */
static bool measure_rounds(const cg_comparison_plan *plan, GArray *rows, GError **error) {
    double start = cg_now();
    for (guint open = rows->len, pass = 0; open; pass++) {
        guint were_open = open;
        open = 0;
        for (guint i = 0; i < rows->len; i++) {
            row *one = &g_array_index(rows, row, i);
            if (pass &&
                (one->record->comparison.verdict != CG_UNSURE || cg_now() - start >= plan->seconds))
                continue;
            cg_sink_progress(plan->sink,
                             plan->instructions ? (double)i / rows->len
                                                : (cg_now() - start) / plan->seconds,
                             "round %u, %u undecided: %s", pass + 1, were_open, one->name);
            if (!measure_round(plan, one, CG_RUN_RISK / rows->len, error))
                return false;
            one->record->comparison.clock = plan->instructions ? NULL : cg_gbench_clock(one->name);
            open++;
        }
    }
    return true;
}

GPtrArray *cg_compare_programs(const cg_comparison_plan *plan, const char *base, const char *new,
                               GError **error) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(row));
    g_array_set_clear_func(rows, clear_row);
    if (!add_rows(rows, plan, new, 1, error))
        return NULL;
    if (base && !add_rows(rows, plan, base, 0, error))
        return NULL;
    guint in_new = 0, in_both = 0;
    for (guint i = 0; i < rows->len; i++) {
        const row *one = &g_array_index(rows, row, i);
        in_new += one->programs[1] != NULL;
        in_both += one->programs[1] && (!base || one->programs[0]);
    }
    if (!in_both) {
        g_set_error(error, CG_ERROR, in_new ? CG_ERROR_DISJOINT : CG_ERROR_INVALID,
                    "no benchmark matches \"%s\"%s", plan->filter ? plan->filter : ".",
                    in_new ? " in both programs" : "");
        return NULL;
    }
    if (!measure_rounds(plan, rows, error))
        return NULL;
    GPtrArray *records = cg_records_new();
    for (guint i = 0; i < rows->len; i++)
        g_ptr_array_add(records, cg_record_ref(g_array_index(rows, row, i).record));
    return records;
}
