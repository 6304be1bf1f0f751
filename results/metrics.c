#include "results/metrics.h"

#include "runner/match/metrics.h"

/* Each value of a figure is a group. Past MOST_OWN_GROUPS of them, the groups are ranges. */
enum { MOST_OWN_GROUPS = 8, MOST_RANGES = 4 };

typedef struct grouped_game {
    double value, score; /* the score is NAN unless it counts */
    bool is_won;
} grouped_game;

typedef struct metric_total {
    long games;
    long double sum;
    double min, max;
    GArray *of_case; /* grouped_game */
} metric_total;

static void free_total(void *data) {
    g_array_unref(((metric_total *)data)->of_case);
    g_free(data);
}

GTree *cg_metric_tally_new(void) {
    return g_tree_new_full(cg_compare_keys, NULL, g_free, free_total);
}

static metric_total *total_named(GTree *tally, const char *name) {
    metric_total *total = g_tree_lookup(tally, name);
    if (total || g_tree_nnodes(tally) == CG_MOST_METRICS)
        return total;
    total = g_new(metric_total, 1);
    *total = (metric_total){
        .min = NAN, .max = NAN, .of_case = g_array_new(FALSE, FALSE, sizeof(grouped_game))};
    g_tree_insert(tally, g_strdup(name), total);
    return total;
}

void cg_metric_tally_add(GTree *tally, const cg_game_result *game) {
    for (guint i = 0; game->metrics && i < game->metrics->len; i++) {
        cg_metric metric = g_array_index(game->metrics, cg_metric, i);
        metric_total *total = total_named(tally, metric.name);
        if (!total)
            continue;
        total->games++;
        total->sum += metric.value;
        total->min = fmin(total->min, metric.value);
        total->max = fmax(total->max, metric.value);
        grouped_game one = {.value = metric.value,
                            .score = cg_game_score_counts(game) ? game->score : NAN,
                            .is_won = cg_game_is_won(game)};
        if (metric.is_of_case)
            g_array_append_val(total->of_case, one);
    }
}

static int compare_values(const void *first, const void *second) {
    const grouped_game *a = first, *b = second;
    return (a->value > b->value) - (a->value < b->value);
}

static cg_metric_group group_of(const grouped_game *games, guint count) {
    cg_metric_group group = {.low = games[0].value, .high = games[count - 1].value, .games = count};
    long double sum = 0;
    long scores = 0;
    for (guint i = 0; i < count; i++) {
        group.wins += games[i].is_won;
        scores += !isnan(games[i].score);
        sum += isnan(games[i].score) ? 0 : games[i].score;
    }
    group.mean_score = scores ? (double)(sum / scores) : NAN;
    return group;
}

/* Ranges have about as many games each, and games of one value stay together. */
static GArray *groups_of(GArray *all, cg_record *summary) {
    g_array_sort(all, compare_values);
    const grouped_game *games = &g_array_index(all, grouped_game, 0);
    guint values = 1;
    for (guint i = 1; i < all->len; i++)
        values += games[i].value > games[i - 1].value;
    if (values == 1)
        return NULL;
    GArray *groups = cg_record_array(summary, sizeof(cg_metric_group));
    guint least = values > MOST_OWN_GROUPS ? (all->len + MOST_RANGES - 1) / MOST_RANGES : 1;
    for (guint first = 0, end = 1; end <= all->len; end++) {
        if (end < all->len && (end - first < least || games[end].value == games[end - 1].value))
            continue;
        cg_metric_group group = group_of(games + first, end - first);
        g_array_append_val(groups, group);
        first = end;
    }
    return groups;
}

GArray *cg_metric_tally_figures(GTree *tally, cg_record *summary) {
    GArray *all = g_tree_nnodes(tally) ? cg_record_array(summary, sizeof(cg_metric_figures)) : NULL;
    for (GTreeNode *node = g_tree_node_first(tally); node; node = g_tree_node_next(node)) {
        const metric_total *total = g_tree_node_value(node);
        cg_metric_figures figures = {
            .name = cg_record_text(summary, g_tree_node_key(node)),
            .games = total->games,
            .mean = (double)(total->sum / total->games),
            .min = total->min,
            .max = total->max,
            .groups = total->of_case->len ? groups_of(total->of_case, summary) : NULL};
        g_array_append_val(all, figures);
    }
    return all;
}

/* A whole number is written without a fraction. */
static json_t *number_json(double value) {
    if (!isfinite(value))
        return json_null();
    return value == trunc(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

void cg_write_game_metrics(const cg_game_result *game, json_t *object) {
    if (!game->metrics)
        return;
    json_t *values = json_object();
    g_autoptr(json_t) of_case = json_array();
    for (guint i = 0; i < game->metrics->len; i++) {
        cg_metric metric = g_array_index(game->metrics, cg_metric, i);
        cg_json_set(values, metric.name, number_json(metric.value));
        if (metric.is_of_case)
            json_array_append_new(of_case, cg_json_text(metric.name, -1));
    }
    json_object_set_new(object, "metrics", values);
    if (json_array_size(of_case))
        json_object_set(object, "case_metrics", of_case);
}

GArray *cg_read_game_metrics(const json_t *object, cg_record *game) {
    json_t *values = json_object_get(object, "metrics");
    const json_t *of_case = json_object_get(object, "case_metrics"), *value;
    GArray *metrics = json_object_size(values) ? cg_record_array(game, sizeof(cg_metric)) : NULL;
    const char *name;
    json_object_foreach (values, name, value) {
        cg_metric metric = {.name = name, .value = json_number_value(value)};
        for (size_t i = 0; i < MIN(json_array_size(of_case), CG_MOST_METRICS); i++)
            metric.is_of_case |=
                g_strcmp0(json_string_value(json_array_get(of_case, i)), name) == 0;
        if (json_is_number(value))
            g_array_append_val(metrics, metric);
    }
    return metrics;
}

static json_t *groups_json(const GArray *groups) {
    json_t *array = json_array();
    for (guint i = 0; i < groups->len; i++) {
        cg_metric_group group = g_array_index(groups, cg_metric_group, i);
        json_array_append_new(
            array, json_pack("{s:o, s:o, s:I, s:I, s:o}", "low", number_json(group.low), "high",
                             number_json(group.high), "games", (json_int_t)group.games, "wins",
                             (json_int_t)group.wins, "mean_score", number_json(group.mean_score)));
    }
    return array;
}

void cg_write_summary_metrics(const cg_summary *summary, json_t *object) {
    if (!summary->metrics)
        return;
    json_t *all = json_object();
    for (guint i = 0; i < summary->metrics->len; i++) {
        cg_metric_figures figures = g_array_index(summary->metrics, cg_metric_figures, i);
        cg_json_set(all, figures.name,
                    json_pack("{s:I, s:o, s:o, s:o, s:o*}", "games", (json_int_t)figures.games,
                              "mean", number_json(figures.mean), "min", number_json(figures.min),
                              "max", number_json(figures.max), "groups",
                              figures.groups ? groups_json(figures.groups) : NULL));
    }
    json_object_set_new(object, "metrics", all);
}
