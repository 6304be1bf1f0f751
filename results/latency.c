#include "results/latency.h"

#include <math.h>
#include <stdlib.h>

enum { BINS_A_DECADE = 10 };

cg_latency cg_latency_new(void) {
    return (cg_latency){.counts = g_hash_table_new(NULL, NULL), .worst_us = -1};
}

void cg_latency_clear(cg_latency *latency) {
    g_hash_table_unref(latency->counts);
    g_free(latency->worst_case);
}

static long count_of(const cg_latency *latency, const void *key) {
    return (long)GPOINTER_TO_SIZE(g_hash_table_lookup(latency->counts, key));
}

static void count(cg_latency *latency, void *key, long turns) {
    g_hash_table_insert(latency->counts, key, GSIZE_TO_POINTER(count_of(latency, key) + turns));
    latency->turns += turns;
}

/* Ties are broken in a fixed way, so that the order in which results are merged does not show. */
static bool is_worse(const cg_latency *a, const cg_latency *b) {
    double share_a = (double)a->worst_us / (double)MAX(a->limit_us, 1),
           share_b = (double)b->worst_us / (double)MAX(b->limit_us, 1);
    if (share_a != share_b)
        return share_a > share_b;
    if (a->worst_index != b->worst_index)
        return a->worst_index < b->worst_index;
    if (a->limit_us != b->limit_us)
        return a->limit_us < b->limit_us;
    return g_strcmp0(a->worst_case, b->worst_case) < 0;
}

static void keep_worse(cg_latency *latency, const cg_latency *other) {
    if (other->worst_us < 0 || !is_worse(other, latency))
        return;
    latency->worst_us = other->worst_us;
    latency->worst_index = other->worst_index;
    latency->worst_turn = other->worst_turn;
    latency->limit_us = other->limit_us;
    g_free(latency->worst_case);
    latency->worst_case = g_strdup(other->worst_case);
}

void cg_latency_add(cg_latency *latency, long us, const cg_game_result *game, long turn) {
    count(latency, GINT_TO_POINTER(us), 1);
    keep_worse(latency, &(cg_latency){.worst_us = us,
                                      .worst_index = game->index,
                                      .worst_turn = turn,
                                      .worst_case = (char *)game->case_name,
                                      .limit_us = game->limit_us ? g_array_index(game->limit_us,
                                                                                 long, turn - 1)
                                                                 : latency->limit_us});
}

void cg_latency_merge(cg_latency *latency, const cg_latency *other) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, other->counts);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);)
        count(latency, key, count_of(other, key));
    if (!latency->limit_us && latency->worst_us < 0)
        latency->limit_us = other->limit_us;
    keep_worse(latency, other);
}

static int compare_keys(const void *a, const void *b) {
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static long percentile(const cg_latency *latency, const GList *sorted, long percent) {
    long left = (latency->turns * percent + 99) / 100;
    for (; sorted; sorted = sorted->next) {
        left -= count_of(latency, sorted->data);
        if (left <= 0)
            return GPOINTER_TO_INT(sorted->data);
    }
    return CG_NO_NUMBER;
}

static int bin_of(const GList *value) {
    return (int)(BINS_A_DECADE * log10(MAX(GPOINTER_TO_INT(value->data), 1)));
}

cg_latency_figures cg_latency_summarise(const cg_latency *latency) {
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(latency->counts), compare_keys);
    cg_latency_figures figures = {.p50 = percentile(latency, sorted, 50),
                                  .p99 = percentile(latency, sorted, 99),
                                  .max = percentile(latency, sorted, 100),
                                  .worst_us = latency->turns ? latency->worst_us : CG_NO_NUMBER,
                                  .limit = latency->limit_us,
                                  .worst_case = latency->worst_case,
                                  .worst_turn =
                                      latency->turns ? latency->worst_turn : CG_NO_NUMBER};
    for (const GList *value = sorted; value; value = value->next)
        figures.histogram[bin_of(value)] += count_of(latency, value->data);
    return figures;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double cg_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
