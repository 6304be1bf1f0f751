#include "results/tally.h"

#include "base/json.h"
#include "results/metrics.h"

#include <string.h>

typedef struct latencies {
    cg_latency first, later;
} latencies;

typedef struct scored_game {
    guint64 checksum; /* of its case */
    double score, best;
} scored_game;

static latencies *new_latencies(void) {
    latencies *made = g_new(latencies, 1);
    *made = (latencies){.first = cg_latency_new(), .later = cg_latency_new()};
    return made;
}

static void free_latencies(void *data) {
    latencies *old = data;
    cg_latency_clear(&old->first);
    cg_latency_clear(&old->later);
    g_free(old);
}

static cg_tally *new_tally(const cg_game *game) {
    cg_tally *tally = g_new(cg_tally, 1);
    *tally = (cg_tally){.game = game,
                        .counts.game = game,
                        .verdicts = g_array_new(FALSE, FALSE, sizeof(cg_count)),
                        .groups = g_array_new(FALSE, FALSE, sizeof(cg_group_count)),
                        .scores = g_array_new(FALSE, FALSE, sizeof(double)),
                        .against_best = g_array_new(FALSE, FALSE, sizeof(scored_game)),
                        .metrics = cg_metric_tally_new(),
                        .contest = game->rivals ? cg_contest_tally_new() : NULL,
                        .runs = g_tree_new_full(cg_compare_keys, NULL, g_free, free_latencies)};
    for (int i = 0; cg_game_verdict(game, i); i++)
        g_array_append_vals(tally->verdicts, &(cg_count){.name = cg_game_verdict(game, i)}, 1);
    for (int i = 0; game->features && game->features[i]; i++)
        g_array_append_vals(tally->groups, &(cg_group_count){.name = game->features[i]}, 1);
    return tally;
}

cg_tally *cg_tally_new(const cg_game *game) {
    cg_tally *tally = new_tally(game);
    tally->bots = g_tree_new_full(cg_compare_keys, NULL, g_free, (GDestroyNotify)cg_tally_free);
    return tally;
}

static latencies *run_latencies(cg_tally *tally, const char *run) {
    latencies *found = g_tree_lookup(tally->runs, run ? run : "");
    if (!found) {
        found = new_latencies();
        found->first.limit_us = tally->game->first_turn_ms * 1000L;
        found->later.limit_us = tally->game->later_turn_ms * 1000L;
        g_tree_insert(tally->runs, g_strdup(run ? run : ""), found);
    }
    return found;
}

static void set_limits(cg_tally *tally, const char *run, long first_us, long later_us) {
    if (first_us <= 0 || later_us <= 0 || tally->game->sets_limits)
        return;
    latencies *times = run_latencies(tally, run);
    times->first.limit_us = first_us;
    times->later.limit_us = later_us;
}

void cg_tally_set_limits(cg_tally *tally, const char *run, long first_us, long later_us) {
    set_limits(tally, run, first_us, later_us);
    for (GTreeNode *node = g_tree_node_first(tally->bots); node; node = g_tree_node_next(node)) {
        cg_tally *of_bot = g_tree_node_value(node);
        if (g_tree_lookup(of_bot->runs, run ? run : ""))
            set_limits(of_bot, run, first_us, later_us);
    }
}

static void add_score_and_memory(cg_tally *tally, const cg_game_result *game) {
    if (cg_game_score_counts(game)) {
        g_array_append_val(tally->scores, game->score);
        tally->referee_wins += game->referee_calls_it_won;
        scored_game one = {.checksum = g_ascii_strtoull(game->checksum, NULL, 16),
                           .score = game->score,
                           .best = game->best_score};
        if (!isnan(one.best))
            g_array_append_val(tally->against_best, one);
    }
    if (game->memory_kb > tally->counts.most_memory_kb ||
        (game->memory_kb && game->memory_kb == tally->counts.most_memory_kb &&
         strcmp(game->case_name, tally->most_memory_case) < 0)) {
        tally->counts.most_memory_kb = game->memory_kb;
        g_free(tally->most_memory_case);
        tally->most_memory_case = g_strdup(game->case_name);
    }
}

static void count_game(cg_tally *tally, const cg_game_result *game) {
    bool finding = cg_game_is_finding(game);
    tally->counts.games++;
    tally->counts.findings += finding;
    tally->counts.cases_sum += g_ascii_strtoull(game->checksum, NULL, 16);
    int rules = game->rules ? cg_rules_named(game->game->rule_sets, game->rules) : 0;
    tally->counts.rules_played |= 1U << MAX(rules, 0);
    tally->counts.excused_overruns += CLAMP(game->timing.excused_overruns, 0, G_MAXINT32);
    tally->counts.undecided_losses += game->why.undecided;
    tally->counts.unsettled_games += game->unsettled != NULL;
    tally->counts.slow_starts += game->timing.start_up_us > 0;
    tally->counts.warm_games += game->timing.warm;
    tally->counts.played_again += game->timing.played_again > 0;
    tally->counts.unconfirmed_warm_losses += game->timing.unconfirmed_warm_loss;
    tally->counts.unconfirmed_timeouts += game->timing.unconfirmed_timeout_turn > 0;
    if (cg_game_is_won(game)) {
        tally->counts.wins++;
        tally->counts.fastest_wins += game->turns == game->best;
        tally->counts.turns_in_wins += game->turns;
        tally->counts.best_in_wins += MAX(game->best, 0);
    }
    for (guint i = 0; i < tally->verdicts->len; i++) {
        cg_count *verdict = &g_array_index(tally->verdicts, cg_count, i);
        verdict->count += strcmp(verdict->name, game->verdict) == 0;
    }
    for (guint i = 0; game->group && i < tally->groups->len; i++) {
        cg_group_count *group = &g_array_index(tally->groups, cg_group_count, i);
        if (cg_json_text_equals(game->group, group->name)) {
            group->games++;
            group->losses += finding;
        }
    }
    add_score_and_memory(tally, game);
    cg_metric_tally_add(tally->metrics, game);
    if (tally->contest)
        cg_contest_tally_add(tally->contest, game);
    tally->has_own_copy_fault |= game->plays_itself && cg_faulty_rival(game);
}

static void count_turns(cg_tally *tally, const cg_game_result *game) {
    latencies *times = run_latencies(tally, game->run);
    for (guint turn = 0; turn < game->latency_us->len; turn++)
        cg_latency_add(turn ? &times->later : &times->first,
                       g_array_index(game->latency_us, long, turn), game, (long)turn + 1);
}

static char *key_of_bot(const cg_game_result *game) {
    return g_strjoin("\n", game->bot ? game->bot : "", game->bot_version, NULL);
}

bool cg_tally_has_bot(const cg_tally *tally, const cg_game_result *game) {
    g_autofree char *key = key_of_bot(game);
    return g_tree_lookup(tally->bots, key) != NULL;
}

static cg_tally *tally_of_bot(cg_tally *tally, const cg_game_result *game) {
    g_autofree char *key = key_of_bot(game);
    cg_tally *of_bot = g_tree_lookup(tally->bots, key);
    if (!of_bot) {
        of_bot = new_tally(tally->game);
        of_bot->bot = g_strdup(game->bot);
        of_bot->bot_version = g_strdup(game->bot_version);
        g_tree_insert(tally->bots, g_steal_pointer(&key), of_bot);
    }
    return of_bot;
}

void cg_tally_add_turns(cg_tally *tally, const cg_game_result *game) {
    cg_tally *of_bot = tally_of_bot(tally, game);
    set_limits(tally, game->run, game->timing.first_limit_us, game->timing.later_limit_us);
    const latencies *times = run_latencies(tally, game->run);
    set_limits(of_bot, game->run, times->first.limit_us, times->later.limit_us);
    count_turns(of_bot, game);
    count_turns(tally, game);
}

void cg_tally_add(cg_tally *tally, const cg_game_result *game) {
    count_game(tally_of_bot(tally, game), game);
    count_game(tally, game);
    cg_tally_add_turns(tally, game);
}

static cg_latency_figures figures_for(cg_record *record, const cg_latency *latency) {
    cg_latency_figures figures = cg_latency_summarise(latency);
    figures.worst_case = cg_record_text(record, figures.worst_case);
    return figures;
}

/* Pools the runs that have the same limits as `like`, or with a NULL `like` every run. */
static cg_limits_group pool_runs(const cg_tally *tally, const latencies *like, cg_record *record) {
    latencies *pooled = new_latencies();
    GPtrArray *ids = cg_record_strings(record);
    for (GTreeNode *node = g_tree_node_first(tally->runs); node; node = g_tree_node_next(node)) {
        const latencies *run = g_tree_node_value(node);
        if (like && (run->first.limit_us != like->first.limit_us ||
                     run->later.limit_us != like->later.limit_us))
            continue;
        cg_latency_merge(&pooled->first, &run->first);
        cg_latency_merge(&pooled->later, &run->later);
        g_ptr_array_add(ids, g_strdup(g_tree_node_key(node)));
    }
    cg_limits_group group = {.first_turn = figures_for(record, &pooled->first),
                             .later_turns = figures_for(record, &pooled->later),
                             .runs = ids};
    free_latencies(pooled);
    return group;
}

static bool has_group_for(const GArray *groups, const latencies *run) {
    for (guint i = 0; i < groups->len; i++) {
        const cg_limits_group *group = &g_array_index(groups, cg_limits_group, i);
        if (group->first_turn.limit == run->first.limit_us &&
            group->later_turns.limit == run->later.limit_us)
            return true;
    }
    return false;
}

static void add_latencies(const cg_tally *tally, cg_record *record) {
    cg_limits_group all = pool_runs(tally, NULL, record);
    record->summary.first_turn = all.first_turn;
    record->summary.later_turns = all.later_turns;
    GArray *groups = cg_record_array(record, sizeof(cg_limits_group));
    for (GTreeNode *node = g_tree_node_first(tally->runs); node; node = g_tree_node_next(node)) {
        const latencies *run = g_tree_node_value(node);
        if (run->first.turns && !has_group_for(groups, run)) {
            cg_limits_group group = pool_runs(tally, run, record);
            g_array_append_val(groups, group);
        }
    }
    record->summary.by_limits = groups->len > 1 ? groups : NULL;
}

static int compare_cases(const void *first, const void *second) {
    const scored_game *a = first, *b = second;
    return (a->checksum > b->checksum) - (a->checksum < b->checksum);
}

/* A later play of a case may have raised its best. NAN unless every game knows its best. */
static double relative_total(const cg_tally *tally) {
    GArray *all = tally->against_best;
    if (all->len < tally->scores->len)
        return NAN;
    g_array_sort(all, compare_cases);
    const scored_game *games = &g_array_index(all, scored_game, 0);
    long double total = 0;
    for (guint first = 0, end = 0; first < all->len;) {
        double best = NAN;
        for (; end < all->len && games[end].checksum == games[first].checksum; end++)
            best = (tally->game->lower_score_is_better ? fmin : fmax)(best, games[end].best);
        for (; first < end; first++)
            total += cg_relative_score(games[first].score, best);
    }
    return (double)total;
}

/* They are added up in sorted order, so that the order of the shards does not show.
 *
 * Leaving out a lost game could improve the total and the mean. So it counts in those as 0 where 0
 * is the worst score, and elsewhere there is no total and no mean. */
static cg_score_figures score_figures(const cg_tally *tally) {
    GArray *scores = tally->scores;
    guint count = scores->len;
    if (!count)
        return (cg_score_figures){0};
    double *values = &g_array_index(scores, double, 0), median = cg_median(values, count);
    cg_score_figures figures = {.games = count,
                                .lost =
                                    tally->counts.games - tally->counts.wins - tally->referee_wins,
                                .referee_wins = tally->referee_wins,
                                .min = values[0],
                                .max = values[count - 1],
                                .median = median};
    for (guint i = 0; i < count; i++)
        figures.total += values[i];
    figures.mean = figures.total / count;
    double squares = 0;
    for (guint i = 0; i < count; i++)
        squares += pow(values[i] - figures.mean, 2);
    figures.deviation = sqrt(squares / MAX(count - 1, 1));
    if (figures.lost && (tally->game->lower_score_is_better || figures.min < 0))
        figures.total = NAN;
    figures.mean = figures.total / (double)(count + figures.lost);
    figures.relative = relative_total(tally) / (double)(count + figures.lost);
    return figures;
}

static cg_record *summarise(const cg_tally *tally) {
    cg_record *record =
        cg_record_new(&(cg_record){.type = CG_RECORD_SUMMARY, .summary = tally->counts});
    cg_summary *summary = &record->summary;
    summary->score = score_figures(tally);
    summary->metrics = cg_metric_tally_figures(tally->metrics, record);
    summary->bot_version = cg_record_text(record, tally->bot_version);
    summary->most_memory_case = cg_record_text(record, tally->most_memory_case);
    if (tally->contest)
        cg_contest_tally_summarise(tally->contest, record);
    add_latencies(tally, record);
    summary->verdicts = cg_record_array(record, sizeof(cg_count));
    for (guint i = 0; i < tally->verdicts->len; i++) {
        cg_count verdict = g_array_index(tally->verdicts, cg_count, i);
        if (verdict.count)
            g_array_append_val(summary->verdicts, verdict);
    }
    summary->groups = cg_record_array(record, sizeof(cg_group_count));
    for (guint i = 0; i < tally->groups->len; i++) {
        cg_group_count group = g_array_index(tally->groups, cg_group_count, i);
        if (group.games)
            g_array_append_val(summary->groups, group);
    }
    return record;
}

static bool has_name(GTreeNode *node, const char *name) {
    return node && name && g_strcmp0(((const cg_tally *)g_tree_node_value(node))->bot, name) == 0;
}

cg_record *cg_tally_summary(const cg_tally *tally) {
    cg_record *record = summarise(tally);
    record->summary.bots =
        cg_record_own(record, cg_records_new(), (GDestroyNotify)g_ptr_array_unref);
    for (GTreeNode *node = g_tree_node_first(tally->bots); node; node = g_tree_node_next(node)) {
        const cg_tally *games = g_tree_node_value(node);
        cg_record *of_bot = summarise(games);
        of_bot->summary.bot = cg_record_text(of_bot, games->bot);
        if (games->bot_version && (has_name(g_tree_node_previous(node), games->bot) ||
                                   has_name(g_tree_node_next(node), games->bot)))
            of_bot->summary.bot_label =
                cg_record_printf(of_bot, "%s (%s)", games->bot, games->bot_version);
        g_ptr_array_add(record->summary.bots, of_bot);
    }
    return record;
}

void cg_tally_free(cg_tally *tally) {
    g_clear_pointer(&tally->bots, g_tree_unref);
    g_array_unref(tally->verdicts);
    g_array_unref(tally->groups);
    g_array_unref(tally->scores);
    g_array_unref(tally->against_best);
    g_tree_unref(tally->metrics);
    g_clear_pointer(&tally->contest, cg_contest_tally_free);
    g_free(tally->most_memory_case);
    g_tree_unref(tally->runs);
    g_free(tally->bot);
    g_free(tally->bot_version);
    g_free(tally);
}
