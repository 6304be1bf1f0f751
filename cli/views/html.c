/* Writes merged results as one page that needs nothing else. */
#include "cli/views/views.h"

#include "results/json.h"
#include "results/merge.h"

#include <string.h>

extern const char cg_embedded_page_html[], cg_embedded_page_css[], cg_embedded_page_js[],
    cg_embedded_dom_js[], cg_embedded_charts_js[], cg_embedded_board_js[], cg_embedded_story_js[],
    cg_embedded_replay_js[], cg_embedded_games_js[], cg_embedded_comparisons_js[],
    cg_embedded_searches_js[], cg_embedded_profiles_js[], cg_embedded_contests_js[],
    cg_embedded_seats_js[];

/* Bytes of JSON for each part of the page, which together keep it under 5 MB. */
enum { SLOWEST_BUDGET = 700000, REPLAYS_BUDGET = 2500000, OTHERS_BUDGET = 1200000 };

/* The text with every "<" escaped, so that nothing in it can end the script element it stands in.
 */
static char *as_script_data(const json_t *value) {
    g_autofree char *text = json_dumps(value, JSON_COMPACT);
    g_auto(GStrv) parts = g_strsplit(text, "<", -1);
    return g_strjoinv("\\u003c", parts);
}

/* Takes the value, which may be NULL, and appends it if the budget covers it. */
static void append_within(json_t *array, json_t *value, size_t *budget) {
    g_autofree char *data = value ? as_script_data(value) : NULL;
    if (data && strlen(data) <= *budget) {
        *budget -= strlen(data);
        json_array_append(array, value);
    }
    json_decref(value);
}

/* A game's record with its replay, or NULL if it has none. */
static json_t *replay_of(const cg_record *record) {
    if (!record->game.replay.played->inputs->len && !record->game.seats)
        return NULL;
    json_t *replay = cg_record_fields_to_json(record);
    json_object_set_new(replay, "rulesDiffer", json_boolean(record->game.game->rules_differ));
    json_object_set_new(replay, "hasChoices", json_boolean(record->game.game->has_choices));
    return replay;
}

static json_t *replays_of_pair(const cg_record *record) {
    return json_pack("[o, o, i]", replay_of(record->pair.games[0]),
                     replay_of(record->pair.games[1]), record->comparison_number);
}

static json_t *other_record(const cg_record *record) {
    g_autoptr(json_t) fields = cg_record_to_json(record);
    json_t *object = json_deep_copy(fields);
    json_object_set_new(object, "comparisonNumber", json_integer(record->comparison_number));
    json_object_del(json_object_get(object, "slowest"), "game");
    return object;
}

/* An array of as many of the records as fit the budget. */
static json_t *fitting(const GPtrArray *records, json_t *(*convert)(const cg_record *),
                       size_t budget) {
    json_t *array = json_array();
    for (guint i = 0; i < records->len; i++)
        append_within(array, convert(cg_record_at(records, i)), &budget);
    return array;
}

static void part_others(const cg_results *results, GPtrArray *games, GPtrArray *pairs,
                        GPtrArray *rest) {
    for (guint i = 0; i < results->others->len; i++) {
        cg_record *record = cg_record_at(results->others, i);
        if (record->type == CG_RECORD_MATCH_GAME)
            g_ptr_array_add(games, record->match_game);
        else if (record->type != CG_RECORD_HISTORY)
            g_ptr_array_add(record->type == CG_RECORD_PAIR ? pairs : rest, cg_record_ref(record));
    }
    g_ptr_array_extend_and_steal(rest, cg_history_in_order(results->others));
}

/* The games of the turns that searches found slowest, and then of those in the summaries. */
static GPtrArray *slowest_games(const cg_results *results, const GPtrArray *summaries) {
    GPtrArray *games = cg_records_new();
    for (guint i = 0; i < results->others->len; i++) {
        const cg_record *record = cg_record_at(results->others, i);
        if (record->type == CG_RECORD_STRESS && record->stress.slowest.game)
            g_ptr_array_add(games, cg_record_ref(record->stress.slowest.game));
    }
    g_ptr_array_extend_and_steal(games, cg_worst_games(results, summaries));
    return games;
}

static json_int_t not_in(const json_t *array, long count) {
    return count - (json_int_t)json_array_size(array);
}

static json_t *page_data(const cg_results *results) {
    g_autoptr(GPtrArray) summaries = cg_results_summaries(results);
    g_autoptr(GPtrArray) worst = slowest_games(results, summaries);
    g_autoptr(GPtrArray) paired = cg_records_new();
    g_autoptr(GPtrArray) unpaired = cg_records_new();
    g_autoptr(GPtrArray) games = g_ptr_array_new();
    g_ptr_array_extend(games, results->losses, NULL, NULL);
    part_others(results, games, paired, unpaired);
    size_t share = paired->len && games->len ? REPLAYS_BUDGET / 2 : REPLAYS_BUDGET;
    json_t *losses = fitting(games, replay_of, share);
    json_t *pairs = fitting(paired, replays_of_pair, share);
    json_t *slowest = fitting(worst, replay_of, SLOWEST_BUDGET);
    json_t *others = fitting(unpaired, other_record, OTHERS_BUDGET);
    json_t *left_out =
        json_pack("{s:I, s:I, s:I, s:I}", "losses",
                  not_in(losses, results->sample.count + games->len - results->losses->len),
                  "pairs", not_in(pairs, paired->len), "slowest", not_in(slowest, worst->len),
                  "others", not_in(others, unpaired->len));
    return json_pack("{s:s, s:b, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "version", CG_VERSION,
                     "findings", cg_results_have_findings(results), "summaries",
                     fitting(summaries, cg_record_to_json, G_MAXSIZE), "losses", losses, "pairs",
                     pairs, "slowest", slowest, "others", others, "problems",
                     cg_json_texts(results->problems), "leftOut", left_out);
}

bool cli_write_html(const cg_results *results, const char *path, GError **error) {
    g_autoptr(cg_draft) draft = cli_output_file(path, CLI_PAGE_MARK, error);
    if (!draft)
        return false;
    g_autoptr(json_t) data = page_data(results);
    g_autofree char *text = as_script_data(data);
    g_autofree char *script =
        g_strconcat(cg_embedded_dom_js, cg_embedded_charts_js, cg_embedded_board_js,
                    cg_embedded_story_js, cg_embedded_replay_js, cg_embedded_games_js,
                    cg_embedded_comparisons_js, cg_embedded_searches_js, cg_embedded_profiles_js,
                    cg_embedded_contests_js, cg_embedded_seats_js, cg_embedded_page_js, NULL);
    g_autoptr(GString) page = g_string_new(cg_embedded_page_html);
    /* The users' text goes in last, so that none of it is taken for a placeholder. */
    g_string_replace(page, "/*STYLE*/", cg_embedded_page_css, 1);
    g_string_replace(page, "/*SCRIPT*/", script, 1);
    g_string_replace(page, "/*DATA*/", text, 1);
    fputs(page->str, draft->stream);
    return cg_draft_overwrite(draft, error);
}
