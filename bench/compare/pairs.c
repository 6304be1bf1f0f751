#include "bench/compare/pairs.h"

#include <math.h>

cg_record *cg_comparison_record(const char *name, const char *unit, const double amounts[2],
                                cg_estimate change, double threshold) {
    return cg_record_new(&(cg_record){.type = CG_RECORD_COMPARISON,
                                      .comparison = {
                                          .name = name,
                                          .verdict = cg_judge_change(change, threshold),
                                          .unit = unit,
                                          .ratio = exp(change.median),
                                          .low = isinf(change.low) ? NAN : exp(change.low),
                                          .high = isinf(change.high) ? NAN : exp(change.high),
                                          .base_amount = amounts[0],
                                          .new_amount = amounts[1],
                                          .threshold = threshold,
                                      }});
}

GPtrArray *cg_name_sides(GPtrArray *rows, const char *base, const char *new) {
    for (guint i = 0; rows && i < rows->len; i++) {
        cg_record *row = cg_record_at(rows, i);
        row->comparison.base_name = cg_record_text(row, base);
        row->comparison.new_name = cg_record_text(row, new);
    }
    return rows;
}

static GArray *new_doubles(void) {
    return g_array_new(FALSE, FALSE, sizeof(double));
}

cg_pairs cg_pairs_new(void) {
    return (cg_pairs){.sides = {new_doubles(), new_doubles()}, .log_ratios = new_doubles()};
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

cg_record *cg_pairs_record(const cg_pairs *pairs, const char *name, double risk, double threshold) {
    guint count = pairs->log_ratios->len;
    double medians[2] = {cg_median(values_in(pairs->sides[0]), count),
                         cg_median(values_in(pairs->sides[1]), count)};
    cg_record *record = cg_comparison_record(
        name, "ns", medians, cg_estimate_median(values_in(pairs->log_ratios), count, risk),
        threshold);
    cg_comparison *result = &record->comparison;
    result->rounds = count;
    if (isnan(result->high))
        result->why = cg_record_printf(record, "after %u rounds there is no interval yet", count);
    else if (result->verdict == CG_UNSURE)
        result->why =
            cg_record_printf(record, "after %u rounds the interval still spans the %g%% threshold",
                             count, 100 * threshold);
    return record;
}

void cg_pairs_clear(cg_pairs *pairs) {
    g_array_unref(pairs->sides[0]);
    g_array_unref(pairs->sides[1]);
    g_array_unref(pairs->log_ratios);
}
