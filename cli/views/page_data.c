#include "cli/views/page_data.h"

#include "results/json.h"

#include <string.h>

/* Bytes of JSON for each part of the page. The losses that are only named get what the other parts
 * leave of the whole. */
enum { WHOLE_BUDGET = 4700000 };
enum { SLOWEST_BUDGET = 700000, REPLAYS_BUDGET = 2500000, OTHERS_BUDGET = 1200000 };

/* The text with every "<" escaped, so that nothing in it can end the script element it stands in.
 */
static char *as_script_data(const json_t *value) {
    g_autofree char *text = json_dumps(value, JSON_COMPACT);
    g_auto(GStrv) parts = g_strsplit(text, "<", -1);
    return g_strjoinv("\\u003c", parts);
}

/* Takes the value, which may be NULL, and appends it if the budget covers it. */
static bool append_within(json_t *array, json_t *value, size_t *budget) {
    g_autofree char *data = value ? as_script_data(value) : NULL;
    bool fits = data && strlen(data) <= *budget;
    if (fits) {
        *budget -= strlen(data);
        json_array_append(array, value);
    }
    json_decref(value);
    return fits;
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

/* Takes what cg_loss_in_brief made. */
static json_t *named_loss(const cg_record *record) {
    const cg_game_result *game = &record->game;
    return json_pack("{s:o, s:s*, s:s*, s:s*, s:s*, s:s*, s:I, s:s*, s:s*, s:s*}", "game",
                     cg_json_text(game->game->name, -1), "case", game->case_name, "checksum",
                     game->checksum, "bot", game->bot, "rules", game->rules, "verdict",
                     game->verdict, "turns", (json_int_t)game->turns, "cause", game->why.cause,
                     "excuse", game->why.excuse, "replay", game->commands.trace);
}

/* The names of the rule sets that were played, or none if they make no difference to the game. */
static json_t *rules_played(const cg_summary *summary) {
    json_t *names = json_array();
    const cg_game *game = summary->game;
    for (cg_rules rules = 0; game->rules_differ && rules < cg_game_rules_count(game); rules++) {
        if (summary->rules_played >> rules & 1)
            json_array_append_new(names, cg_json_text(cg_game_rules_name(game, rules), -1));
    }
    return names;
}

static json_t *summary_of(const cg_record *record) {
    json_t *summary = cg_record_fields_to_json(record);
    for (guint i = 0; i < record->summary.bots->len; i++) {
        const cg_summary *own = &cg_record_at(record->summary.bots, i)->summary;
        json_t *bot = json_array_get(json_object_get(summary, "bots"), i);
        json_object_set_new(bot, "casesSum", json_sprintf("%" G_GUINT64_FORMAT, own->cases_sum));
        json_object_set_new(bot, "rulesPlayed", rules_played(own));
    }
    return summary;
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

/* An array of as many replays as fit the budget. Each other lost game is added to `named`. */
static json_t *replays_or_names(const GPtrArray *games, size_t budget, GPtrArray *named) {
    json_t *array = json_array();
    for (guint i = 0; i < games->len; i++) {
        const cg_record *record = cg_record_at(games, i);
        if (!append_within(array, replay_of(record), &budget) && cg_game_is_lost(&record->game))
            g_ptr_array_add(named, cg_loss_in_brief(&record->game));
    }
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
    g_autoptr(GPtrArray) named = cg_records_new();
    json_t *losses = replays_or_names(games, share, named);
    for (guint i = 0; i < results->sample.named->len; i++)
        g_ptr_array_add(named, cg_record_ref(cg_record_at(results->sample.named, i)));
    json_t *pairs = fitting(paired, replays_of_pair, share);
    json_t *slowest = fitting(worst, replay_of, SLOWEST_BUDGET);
    json_t *others = fitting(unpaired, other_record, OTHERS_BUDGET);
    json_t *left_out =
        json_pack("{s:I, s:I, s:I, s:I}", "losses",
                  not_in(losses, results->sample.count + games->len - results->losses->len),
                  "pairs", not_in(pairs, paired->len), "slowest", not_in(slowest, worst->len),
                  "others", not_in(others, unpaired->len));
    json_t *data = json_pack("{s:s, s:b, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "version", CG_VERSION,
                             "findings", cg_results_have_findings(results), "summaries",
                             fitting(summaries, summary_of, G_MAXSIZE), "losses", losses, "pairs",
                             pairs, "slowest", slowest, "others", others, "problems",
                             cg_json_texts(results->problems), "leftOut", left_out);
    g_autofree char *so_far = as_script_data(data);
    size_t room = WHOLE_BUDGET - MIN(strlen(so_far), WHOLE_BUDGET);
    json_object_set_new(data, "namedLosses", fitting(named, named_loss, room));
    return data;
}

char *cli_page_data(const cg_results *results) {
    g_autoptr(json_t) data = page_data(results);
    return as_script_data(data);
}
