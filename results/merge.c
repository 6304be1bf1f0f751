#include "results/merge.h"

#include "base/lines.h"
#include "results/json.h"

enum { MOST_PROBLEMS = 50 };

cg_results *cg_results_new(void) {
    cg_results *results = g_new(cg_results, 1);
    *results = (cg_results){
        .tallies = g_ptr_array_new_with_free_func((GDestroyNotify)cg_tally_free),
        .sample = cg_losses_new(),
        .slowest = g_tree_new_full(cg_compare_keys, NULL, g_free, (GDestroyNotify)cg_record_unref),
        .others = cg_records_new(),
        .found = cg_records_new(),
        .rows = g_hash_table_new(g_str_hash, g_str_equal),
        .shards = cg_shards_new(),
        .recorded_problems = g_ptr_array_new_with_free_func(g_free),
        .problems = g_ptr_array_new_with_free_func(g_free)};
    return results;
}

void cg_results_free(cg_results *results) {
    g_ptr_array_unref(results->tallies);
    g_ptr_array_unref(results->recorded_problems);
    g_ptr_array_unref(results->problems);
    cg_losses_clear(&results->sample);
    g_clear_pointer(&results->losses, g_ptr_array_unref);
    g_tree_unref(results->slowest);
    g_ptr_array_unref(results->others);
    g_ptr_array_unref(results->found);
    g_hash_table_unref(results->rows);
    cg_shards_free(results->shards);
    g_free(results);
}

static cg_tally *tally_for(cg_results *results, const cg_game *game) {
    for (guint i = 0; i < results->tallies->len; i++) {
        cg_tally *tally = results->tallies->pdata[i];
        if (tally->game == game)
            return tally;
    }
    g_ptr_array_add(results->tallies, cg_tally_new(game));
    return tally_for(results, game);
}

/* A tie goes to the earlier case, as it does in a summary. */
static void keep_if_slowest(cg_results *results, cg_record *record, bool later) {
    const cg_game_result *game = &record->game;
    g_autofree char *key = g_strdup_printf("%d %s %s %s", later, game->game->name,
                                           game->run ? game->run : "", game->bot ? game->bot : "");
    const cg_record *kept = g_tree_lookup(results->slowest, key);
    double share = cg_worst_share(game, later);
    double kept_share = kept ? cg_worst_share(&kept->game, later) : -1;
    if (share > kept_share || (kept && share == kept_share && game->index < kept->game.index))
        g_tree_replace(results->slowest, g_steal_pointer(&key), cg_record_ref(record));
}

static void add_game(cg_results *results, cg_record *record) {
    const cg_game_result *game = &record->game;
    if (!cg_shards_add_game(results->shards, game))
        return;
    if (game->shrink.replays)
        g_ptr_array_add(results->found, cg_record_ref(record));
    else
        cg_tally_add(tally_for(results, game->game), game);
    if (cg_game_is_lost(game) || (game->seats && game->replay.text))
        cg_losses_add(&results->sample, record);
    if (game->replay.text || game->path) {
        keep_if_slowest(results, record, false);
        keep_if_slowest(results, record, true);
    }
    if (results->on_game)
        results->on_game(record, results->data);
}

/* A summary is worked out again from the games. Only its limits and its count are used. */
static void add_summary(cg_results *results, const cg_summary *summary) {
    cg_tally *tally = tally_for(results, summary->game);
    long first = summary->first_turn.limit, later = summary->later_turns.limit;
    if (!summary->runs->len)
        cg_tally_set_limits(tally, summary->run, first, later);
    for (guint i = 0; i < summary->runs->len; i++)
        cg_tally_set_limits(tally, g_array_index(summary->runs, cg_count, i).name, first, later);
    for (guint i = 0; i < summary->by_limits->len; i++) {
        const cg_limits_group *group = &g_array_index(summary->by_limits, cg_limits_group, i);
        for (guint run = 0; run < group->runs->len; run++)
            cg_tally_set_limits(tally, group->runs->pdata[run], group->first_turn.limit,
                                group->later_turns.limit);
    }
    results->open_verifies += summary->is_part_of_verify;
    results->games_in_summaries += CLAMP(summary->games, 0, G_MAXINT32);
    cg_shards_add_summary(results->shards, summary);
}

static void end_comparison(cg_results *results) {
    results->comparisons++;
    results->last_row = NULL;
    g_hash_table_remove_all(results->rows);
}

/* One comparison's records follow each other. It ends with its file, its `duel` or its `match`, or
 * where a row comes again or is about something else. */
static void number_comparison(cg_results *results, cg_record *record) {
    if (record->type == CG_RECORD_COMPARISON) {
        const cg_comparison *row = &record->comparison, *last = results->last_row;
        if (last && (g_hash_table_contains(results->rows, row->name) ||
                     g_strcmp0(row->base_name, last->base_name) != 0 ||
                     g_strcmp0(row->new_name, last->new_name) != 0))
            end_comparison(results);
        g_hash_table_add(results->rows, (char *)row->name);
        results->last_row = row;
    }
    record->comparison_number = results->comparisons;
    if (record->type == CG_RECORD_BOTS || record->type == CG_RECORD_MATCH)
        end_comparison(results);
}

static void add_record(cg_results *results, cg_record *record) {
    number_comparison(results, record);
    results->open_verifies -= record->type == CG_RECORD_VERIFY;
    bool tells_nothing = record->type == CG_RECORD_CASE || record->type == CG_RECORD_LANGUAGE ||
                         (record->type == CG_RECORD_CHECK && !record->check.invalid);
    if (record->type == CG_RECORD_PROBLEM)
        g_ptr_array_add(results->recorded_problems, g_strdup(record->problem));
    else if (record->type == CG_RECORD_GAME)
        add_game(results, record);
    else if (record->type == CG_RECORD_SUMMARY)
        add_summary(results, &record->summary);
    else if (!tells_nothing)
        g_ptr_array_add(results->others, cg_record_ref(record));
}

static void add_problem(cg_results *results, char *message) {
    if (results->problems->len < MOST_PROBLEMS)
        g_ptr_array_add(results->problems, message);
    else
        g_free(message);
}

static void add_broken_line(cg_results *results, const cg_lines *lines, const GError *error) {
    bool cut = cg_lines_length(lines) == lines->text->len;
    add_problem(results, g_strconcat(error->message, cut ? " (the file is cut off)" : "", NULL));
    g_autoptr(cg_record) game = cut ? cg_game_from_cut_line(lines->text->str) : NULL;
    if (game)
        cg_shards_add_cut_game(results->shards, &game->game);
}

static void add_line(cg_results *results, const cg_lines *lines) {
    g_autoptr(GError) error = NULL;
    size_t length = cg_lines_length(lines);
    g_autoptr(json_t) object =
        cg_json_parse(lines->name, lines->number, lines->text->str, length, &error);
    const char *lacks = NULL;
    g_autoptr(cg_record) record = object ? cg_record_from_json(object, &lacks) : NULL;
    if (record)
        add_record(results, record);
    else if (!object)
        add_broken_line(results, lines, error);
    else
        add_problem(results,
                    g_strdup_printf("%s:%ld:1: expected %s", lines->name, lines->number, lacks));
}

void cg_results_read(cg_results *results, FILE *in, const char *name) {
    g_auto(cg_lines) lines = cg_lines_open(in, name, CG_RECORD_LIMIT_MIB);
    g_autoptr(GError) error = NULL;
    bool empty = true;
    end_comparison(results);
    while (cg_lines_next(&lines, &error)) {
        const char *content = cg_lines_content(&lines);
        if (content && empty && *content != '{') {
            add_problem(results,
                        g_strdup_printf(
                            "%s:%ld:1: expected the output of --json: one object a line, in UTF-8",
                            name, lines.number));
            return;
        }
        empty = empty && !content;
        if (content)
            add_line(results, &lines);
    }
    if (error)
        add_problem(results, g_strdup(error->message));
    else if (empty)
        add_problem(results, g_strdup_printf(
                                 "%s:1:1: the file is empty, expected the output of --json", name));
}

/* A shrunk loss is no random sample of a bot's games. So it is counted only for a bot that has no
 * other games, together with the turn times of its search's slowest game. */
static void count_searches(cg_results *results) {
    g_autoptr(GPtrArray) games = g_ptr_array_new();
    g_ptr_array_extend(games, results->found, NULL, NULL);
    for (guint i = 0; i < results->others->len; i++) {
        const cg_record *other = cg_record_at(results->others, i);
        if (other->type == CG_RECORD_STRESS && other->stress.slowest.game && other->stress.findings)
            g_ptr_array_add(games, other->stress.slowest.game);
    }
    for (guint i = games->len; i--;) {
        const cg_game_result *game = &cg_record_at(games, i)->game;
        if (cg_tally_has_bot(tally_for(results, game->game), game))
            g_ptr_array_remove_index(games, i);
    }
    for (guint i = 0; i < games->len; i++) {
        const cg_game_result *game = &cg_record_at(games, i)->game;
        if (game->shrink.replays)
            cg_tally_add(tally_for(results, game->game), game);
        else if (cg_tally_has_bot(tally_for(results, game->game), game))
            cg_tally_add_turns(tally_for(results, game->game), game);
    }
}

void cg_results_finish(cg_results *results) {
    count_searches(results);
    results->losses = cg_losses_list(&results->sample);
    long games = 0;
    for (guint i = 0; i < results->tallies->len; i++)
        games += ((const cg_tally *)results->tallies->pdata[i])->counts.games;
    for (guint i = 0; i < results->recorded_problems->len; i++)
        add_problem(results, g_strdup(results->recorded_problems->pdata[i]));
    for (guint i = 0; !results->recorded_problems->len && i < results->others->len; i++) {
        char *skip = cg_describe_skip(cg_record_at(results->others, i));
        if (skip)
            add_problem(results, skip);
    }
    cg_shards_check(results->shards, results->problems);
    if (!results->problems->len && results->open_verifies > 0)
        add_problem(results, g_strdup("the results are cut off: a run of verify has no verdict"));
    if (!results->problems->len && games < results->games_in_summaries)
        add_problem(
            results,
            g_strdup_printf(
                "the results are cut off: their summaries tell of %ld games, and %ld are there",
                results->games_in_summaries, games));
}

GPtrArray *cg_results_summaries(const cg_results *results) {
    GPtrArray *summaries = cg_records_new();
    for (guint i = 0; i < results->tallies->len; i++) {
        cg_record *summary = cg_tally_summary(results->tallies->pdata[i]);
        cg_shards_count_runs(results->shards, summary);
        g_ptr_array_add(summaries, summary);
    }
    return summaries;
}

bool cg_results_have_findings(const cg_results *results) {
    for (guint i = 0; i < results->found->len; i++) {
        if (cg_shows_finding(cg_record_at(results->found, i)))
            return true;
    }
    for (guint i = 0; i < results->others->len; i++) {
        if (cg_shows_finding(cg_record_at(results->others, i)))
            return true;
    }
    for (guint i = 0; i < results->tallies->len; i++) {
        if (cg_tally_has_findings(results->tallies->pdata[i]))
            return true;
    }
    return false;
}
