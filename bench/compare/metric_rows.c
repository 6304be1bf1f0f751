/* Judges the figures that two bots report on the same cases. */
#include "bench/compare/bot_rows.h"

#define UNIT "reported"

typedef struct series {
    GArray *values[2]; /* by side: a double for each pair of games in which both report it */
    GArray *plays;     /* a long for each of those: which pair it was, from 0 */
    double sums[2];    /* by side, over all the games that report it */
    long counts[2];
} series;

static void free_series(void *data) {
    series *old = data;
    g_array_unref(old->values[CG_BASE]);
    g_array_unref(old->values[CG_NEW]);
    g_array_unref(old->plays);
    g_free(old);
}

GTree *cg_metric_pairs_new(void) {
    return g_tree_new_full(cg_compare_keys, NULL, g_free, free_series);
}

/* NULL for a new name once there are too many. */
static series *series_named(GTree *all, const char *name) {
    series *found = g_tree_lookup(all, name);
    if (found || g_tree_nnodes(all) == 2 * CG_MOST_METRICS)
        return found;
    found = g_new(series, 1);
    *found = (series){.values = {g_array_new(FALSE, FALSE, sizeof(double)),
                                 g_array_new(FALSE, FALSE, sizeof(double))},
                      .plays = g_array_new(FALSE, FALSE, sizeof(long))};
    g_tree_insert(all, g_strdup(name), found);
    return found;
}

static double value_in(const GArray *sums, const char *name) {
    for (guint i = 0; i < sums->len; i++) {
        const cg_metric_sum *metric = &g_array_index(sums, cg_metric_sum, i);
        if (strcmp(metric->name, name) == 0)
            return cg_metric_value(metric);
    }
    return NAN;
}

/* Two games that end differently are no pair: one that a crash cut short has less of everything. */
void cg_add_metric_pairs(cg_bot_totals *totals, cg_match *const games[2]) {
    cg_add_metric_sums(totals, (GArray *[]){games[CG_BASE]->metrics, games[CG_NEW]->metrics},
                       cg_match_ended_in(games[CG_BASE], games[CG_NEW]->outcome.verdict));
}

void cg_add_metric_sums(cg_bot_totals *totals, GArray *const sums[2], bool end_alike) {
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        for (guint i = 0; i < sums[side]->len; i++) {
            const cg_metric_sum *metric = &g_array_index(sums[side], cg_metric_sum, i);
            series *all = series_named(totals->metrics, metric->name);
            double value = cg_metric_value(metric), other = value_in(sums[!side], metric->name);
            if (!all)
                continue;
            all->sums[side] += value;
            all->counts[side]++;
            if (side == CG_NEW || !end_alike || isnan(other))
                continue;
            g_array_append_val(all->values[CG_BASE], value);
            g_array_append_val(all->values[CG_NEW], other);
            g_array_append_val(all->plays, totals->metric_plays);
        }
    }
    totals->metric_plays++;
}

/* "higher" or "lower", or NULL for a figure that does not decide. */
static const char *better_way(char **decide, const char *name) {
    for (; decide && *decide; decide++) {
        const char *colon = strrchr(*decide, ':');
        if ((size_t)(colon - *decide) == strlen(name) && g_str_has_prefix(*decide, name))
            return colon + 1;
    }
    return NULL;
}

/* Whether each round has pairs of the same cases, so that a case's own noise can be told. */
static bool has_whole_rounds(const cg_bot_totals *totals, const GArray *plays) {
    guint cases = plays->len / (guint)totals->score_rounds;
    if (plays->len % (guint)totals->score_rounds)
        return false;
    for (guint i = cases; i < plays->len; i++) {
        if (g_array_index(plays, long, i) != g_array_index(plays, long, i - cases) + totals->games)
            return false;
    }
    return true;
}

/* A figure that is to decide and cannot be compared must not pass, unless it is new. */
static cg_record *unpaired_row(const char *name, const series *all, bool decides,
                               double threshold) {
    double means[2] = {NAN, NAN};
    for (int side = CG_BASE; all && side <= CG_NEW; side++)
        means[side] = all->counts[side] ? all->sums[side] / (double)all->counts[side] : NAN;
    cg_estimate none = {.median = NAN, .low = -INFINITY, .high = INFINITY};
    cg_record *record = cg_comparison_record(name, UNIT, means, none, threshold);
    cg_comparison *row = &record->comparison;
    bool in_base = !isnan(means[CG_BASE]), in_new = !isnan(means[CG_NEW]);
    row->verdict = in_new && !in_base ? CG_ADDED
                   : decides          ? CG_SKIPPED
                   : in_new           ? CG_UNSURE
                                      : CG_REMOVED;
    row->why = in_new && in_base ? "no case has it from both bots in games that end alike"
               : in_new          ? "the base does not report it"
               : in_base
                   ? "the new bot does not report it"
                   : "neither bot reports it, in a line such as [PDATA] name = 7 on standard error";
    return record;
}

static cg_record *metric_row(const cg_bot_totals *totals, const char *metric, const char *way,
                             double threshold) {
    const series *all = g_tree_lookup(totals->metrics, metric);
    g_autofree char *name = g_strconcat(totals->game->name, "/metric/", metric, NULL);
    if (!all || !all->plays->len)
        return unpaired_row(name, all, way, threshold);
    cg_paired_values values = {.sides = {&g_array_index(all->values[CG_BASE], double, 0),
                                         &g_array_index(all->values[CG_NEW], double, 0)},
                               .count = all->plays->len,
                               .rounds =
                                   has_whole_rounds(totals, all->plays) ? totals->score_rounds : 1,
                               .lower_is_better = g_strcmp0(way, "lower") == 0};
    cg_record *record = cg_means_row(name, UNIT, values, threshold);
    cg_comparison *row = &record->comparison;
    if (way) {
        row->why = cg_record_printf(record, "%s is better", way);
    } else if (row->verdict == CG_SLOWER || row->verdict == CG_FASTER) {
        row->why = cg_record_printf(
            record, "it is clearly %s: say which way is better with --metric %s:higher or :lower",
            row->verdict == CG_FASTER ? "higher" : "lower", metric);
        row->verdict = CG_UNSURE;
    }
    return record;
}

GPtrArray *cg_metric_rows(const cg_bot_totals *totals, char **decide, bool only_those,
                          double threshold) {
    GPtrArray *rows = cg_records_new();
    for (char **each = decide; each && *each; each++) {
        g_autofree char *name = g_strndup(*each, (size_t)(strrchr(*each, ':') - *each));
        g_ptr_array_add(rows, metric_row(totals, name, better_way(decide, name), threshold));
    }
    for (GTreeNode *node = g_tree_node_first(totals->metrics); node && !only_those;
         node = g_tree_node_next(node)) {
        if (!better_way(decide, g_tree_node_key(node)))
            g_ptr_array_add(rows, metric_row(totals, g_tree_node_key(node), NULL, threshold));
    }
    return rows;
}
