#include "results/extras.h"

#include "results/contest_json.h"
#include "results/json.h"
#include "results/metrics.h"

#include <string.h>

static json_t *counts_json(const GArray *counts) {
    json_t *object = json_object();
    for (guint i = 0; i < counts->len; i++) {
        cg_count each = g_array_index(counts, cg_count, i);
        cg_json_set(object, each.name, json_integer(each.count));
    }
    return object;
}

json_t *cg_numbers_json(const GArray *numbers) {
    json_t *array = json_array();
    for (guint turn = 0; turn < numbers->len; turn++)
        json_array_append_new(array, json_integer(g_array_index(numbers, long, turn)));
    return array;
}

void cg_write_game_extras(const cg_record *record, json_t *object) {
    const cg_game_result *game = &record->game;
    json_object_set_new(object, "winnable",
                        game->winnable == CG_MAYBE_WINNABLE
                            ? json_null()
                            : json_boolean(game->winnable == CG_IS_WINNABLE));
    json_object_set_new(object, "latency_us", cg_numbers_json(game->latency_us));
    if (game->limit_us)
        json_object_set_new(object, "limit_us", cg_numbers_json(game->limit_us));
    if (game->replay.errors_cut_by_turn)
        json_object_set_new(object, "stderr_cut_by_turn",
                            cg_numbers_json(game->replay.errors_cut_by_turn));
    if (game->shrink.replay_verdicts)
        json_object_set_new(object, "replay_verdicts", counts_json(game->shrink.replay_verdicts));
    cg_write_game_metrics(game, object);
    cg_write_seats(record, object);
    if (game->replay.played)
        cg_replay_write(game, object);
}

static bool is_count(const json_t *value) {
    return json_is_number(value) && json_number_value(value) >= 0 &&
           json_number_value(value) <= G_MAXINT32;
}

/* NULL unless it is a list of counts, such as microseconds. */
static GArray *read_numbers(const json_t *array, cg_record *record) {
    GArray *numbers = json_is_array(array) ? cg_record_array(record, sizeof(long)) : NULL;
    for (size_t turn = 0; turn < json_array_size(array); turn++) {
        if (!is_count(json_array_get(array, turn)))
            return NULL;
        long number = cg_int_in(json_array_get(array, turn));
        g_array_append_val(numbers, number);
    }
    return numbers;
}

static cg_winnable read_winnable(const json_t *winnable, long best) {
    if (json_is_null(winnable))
        return CG_MAYBE_WINNABLE;
    /* Records from before this field came from games with an exact solver. */
    return json_is_true(winnable) || best > 0 ? CG_IS_WINNABLE : CG_NOT_WINNABLE;
}

const char *cg_read_game_extras(const json_t *object, cg_record *record) {
    cg_game_result *game = &record->game;
    if (!game->game)
        return "a known \"game\"";
    const char *verdict;
    for (int i = 0; (verdict = cg_game_verdict(game->game, i)) &&
                    !cg_json_text_equals(game->verdict, verdict);)
        i++;
    if (!verdict)
        return "a known \"verdict\"";
    game->verdict = verdict;
    const json_t *best = json_object_get(object, "best");
    if (!is_count(json_object_get(object, "turns")) || (json_is_number(best) && !is_count(best)))
        return "counts in \"turns\" and \"best\"";
    game->latency_us = read_numbers(json_object_get(object, "latency_us"), record);
    if (!game->latency_us)
        return "a list of times in \"latency_us\"";
    game->limit_us = read_numbers(json_object_get(object, "limit_us"), record);
    if (game->limit_us && game->limit_us->len != game->latency_us->len)
        return "a time for each turn in \"limit_us\"";
    game->replay.errors_cut_by_turn =
        read_numbers(json_object_get(object, "stderr_cut_by_turn"), record);
    game->metrics = cg_read_game_metrics(object, record);
    game->winnable = read_winnable(json_object_get(object, "winnable"), game->best);
    return game->game->rivals ? cg_read_seats(object, record) : NULL;
}

static void write_histogram(const cg_latency_figures *figures, json_t *object) {
    json_t *bins = json_array();
    for (int bin = 0; bin < CG_LATENCY_BINS; bin++) {
        if (figures->histogram[bin])
            json_array_append_new(bins,
                                  json_pack("[i, I]", bin, (json_int_t)figures->histogram[bin]));
    }
    json_object_set_new(object, "histogram", bins);
}

/* Each group's figures are written as those of a summary that has nothing else. */
static json_t *limits_groups_json(const cg_summary *summary) {
    json_t *groups = json_array();
    for (guint i = 0; i < summary->by_limits->len; i++) {
        const cg_limits_group *group = &g_array_index(summary->by_limits, cg_limits_group, i);
        cg_record alone = {.type = CG_RECORD_SUMMARY, .summary = *summary};
        alone.summary.first_turn = group->first_turn;
        alone.summary.later_turns = group->later_turns;
        alone.summary.by_limits = NULL;
        alone.summary.bots = NULL;
        g_autoptr(json_t) figures = cg_record_fields_to_json(&alone);
        json_array_append_new(
            groups, json_pack("{s:o, s:O, s:O}", "runs", cg_json_texts(group->runs),
                              "first_turn_us", json_object_get(figures, "first_turn_us"),
                              "later_turns_us", json_object_get(figures, "later_turns_us")));
    }
    return groups;
}

static cg_limits_group read_limits_group(const json_t *object, cg_record *record) {
    cg_limits_group group = {
        .first_turn.limit = cg_int_of(json_object_get(object, "first_turn_us"), "limit"),
        .later_turns.limit = cg_int_of(json_object_get(object, "later_turns_us"), "limit"),
        .runs = cg_record_strings(record)};
    cg_read_texts(json_object_get(object, "runs"), group.runs);
    return group;
}

static json_t *bots_json(const GPtrArray *bots) {
    json_t *array = json_array();
    for (guint i = 0; i < bots->len; i++) {
        const cg_record *summary = cg_record_at(bots, i);
        const char *name = summary->summary.bot;
        json_t *object = json_pack("{s:o?}", "bot", cg_json_text_or_nothing(name));
        json_object_update_new(object, cg_record_fields_to_json(summary));
        json_object_del(object, "type");
        json_object_del(object, "version");
        json_array_append_new(array, object);
    }
    return array;
}

void cg_write_summary_extras(const cg_record *record, json_t *object) {
    const cg_summary *summary = &record->summary;
    write_histogram(&summary->first_turn, json_object_get(object, "first_turn_us"));
    write_histogram(&summary->later_turns, json_object_get(object, "later_turns_us"));
    json_object_set_new(object, "verdicts", counts_json(summary->verdicts));
    json_t *groups = json_object();
    for (guint i = 0; i < summary->groups->len; i++) {
        cg_group_count group = g_array_index(summary->groups, cg_group_count, i);
        cg_json_set(groups, group.name,
                    json_pack("{s:I, s:I}", "games", (json_int_t)group.games, "losses",
                              (json_int_t)group.losses));
    }
    json_object_set_new(object, "groups", groups);
    cg_write_summary_metrics(summary, object);
    cg_write_standings(summary, object);
    if (summary->by_limits)
        json_object_set_new(object, "by_limits", limits_groups_json(summary));
    if (summary->bots)
        json_object_set_new(object, "bots", bots_json(summary->bots));
    if (summary->runs)
        json_object_set_new(object, "runs", counts_json(summary->runs));
}

/* A summary is worked out again from its games, so only its runs and their limits are read. */
const char *cg_read_summary_extras(const json_t *object, cg_record *record) {
    record->summary.runs = cg_record_array(record, sizeof(cg_count));
    const char *run;
    const json_t *games;
    json_object_foreach (json_object_get(object, "runs"), run, games) {
        cg_count each = {.name = run, .count = cg_int_in(games)};
        g_array_append_val(record->summary.runs, each);
    }
    record->summary.by_limits = cg_record_array(record, sizeof(cg_limits_group));
    const json_t *groups = json_object_get(object, "by_limits");
    for (size_t i = 0; i < json_array_size(groups); i++) {
        cg_limits_group group = read_limits_group(json_array_get(groups, i), record);
        g_array_append_val(record->summary.by_limits, group);
    }
    return record->summary.game ? NULL : "a known \"game\"";
}

void cg_write_check_extras(const cg_record *record, json_t *object) {
    json_object_set_new(object, "verdict",
                        json_string(record->check.invalid ? "invalid" : "valid"));
}

const char *cg_read_check_extras(const json_t *object, cg_record *record) {
    record->check.invalid = strcmp(cg_text_of(object, "verdict"), "invalid") == 0;
    return NULL;
}

void cg_write_coverage_extras(const cg_record *record, json_t *object) {
    const char *const *names = record->coverage.game->features;
    json_t *features = json_object();
    for (int i = 0; names && names[i]; i++)
        cg_json_set(features, names[i], json_integer(record->coverage.features[i]));
    json_object_set_new(object, "features", features);
}

const char *cg_read_coverage_extras(const json_t *object, cg_record *record) {
    const char *const *names = record->coverage.game ? record->coverage.game->features : NULL;
    for (int i = 0; names && names[i]; i++)
        record->coverage.features[i] = cg_int_of(json_object_get(object, "features"), names[i]);
    return NULL;
}

const char *cg_read_benchmark_extras(G_GNUC_UNUSED const json_t *object, cg_record *record) {
    return record->benchmark.ns > 0 ? NULL : "a time in \"ns\"";
}

void cg_write_verify_extras(const cg_record *record, json_t *object) {
    json_object_set_new(object, "ready", json_boolean(cg_is_ready(&record->verify)));
}

const char *cg_read_verify_extras(G_GNUC_UNUSED const json_t *object, cg_record *record) {
    cg_verify_result *verify = &record->verify;
    /* A record of format 1 may tell only that there was a difference. */
    if (verify->eased_limits && !verify->differences->len)
        g_ptr_array_add(verify->differences,
                        g_strdup("it played under easier limits than CodinGame's"));
    return NULL;
}

/* Reads a `game` record that stands inside another. Returns what it lacks, or NULL. */
static const char *read_inner_game(json_t *object, cg_record *outer, cg_record **game) {
    const char *lacks = "a record of the type \"game\" inside it";
    if (strcmp(cg_text_of(object, "type"), "game") == 0)
        *game = cg_record_own(outer, cg_record_from_json(object, &lacks),
                              (GDestroyNotify)cg_record_unref);
    return lacks;
}

void cg_write_stress_extras(const cg_record *record, json_t *object) {
    if (record->stress.slowest.game)
        json_object_set_new(json_object_get(object, "slowest"), "game",
                            cg_record_to_json(record->stress.slowest.game));
}

const char *cg_read_stress_extras(const json_t *object, cg_record *record) {
    json_t *game = json_object_get(json_object_get(object, "slowest"), "game");
    return game ? read_inner_game(game, record, &record->stress.slowest.game) : NULL;
}

static const char *const side_keys[] = {"base", "new"};

void cg_write_pair_extras(const cg_record *record, json_t *object) {
    for (int side = 0; side < 2; side++)
        json_object_set_new(object, side_keys[side], cg_record_to_json(record->pair.games[side]));
}

const char *cg_read_pair_extras(const json_t *object, cg_record *record) {
    const char *lacks = NULL;
    for (int side = 0; side < 2 && !lacks; side++)
        lacks = read_inner_game(json_object_get(object, side_keys[side]), record,
                                &record->pair.games[side]);
    return lacks;
}

void cg_write_match_game_extras(const cg_record *record, json_t *object) {
    json_object_set_new(object, "game", cg_record_to_json(record->match_game));
}

const char *cg_read_match_game_extras(const json_t *object, cg_record *record) {
    return read_inner_game(json_object_get(object, "game"), record, &record->match_game);
}

static json_t *sole_losses_json(const GArray *losses) {
    json_t *array = json_array();
    for (guint i = 0; i < losses->len; i++) {
        cg_sole_loss loss = g_array_index(losses, cg_sole_loss, i);
        json_array_append_new(array, json_pack("{s:o, s:o, s:I, s:o*, s:o*}", "case",
                                               cg_json_text(loss.case_name, -1), "verdict",
                                               cg_json_text(loss.verdict, -1), "turns",
                                               (json_int_t)loss.turns, "path",
                                               cg_json_text_or_nothing(loss.path), "replay",
                                               cg_json_text_or_nothing(loss.replay_command)));
    }
    return array;
}

void cg_write_bots_extras(const cg_record *record, json_t *object) {
    json_object_set_new(object, "only_new_loses", sole_losses_json(record->bots.only_new_loses));
    json_object_set_new(object, "only_new_wins", sole_losses_json(record->bots.only_new_wins));
}

static GArray *read_sole_losses(const json_t *array, cg_record *record) {
    GArray *losses = cg_record_array(record, sizeof(cg_sole_loss));
    size_t i;
    const json_t *each;
    json_array_foreach (array, i, each) {
        cg_sole_loss loss = {.case_name = cg_text_of(each, "case"),
                             .verdict = cg_text_of(each, "verdict"),
                             .turns = cg_int_of(each, "turns"),
                             .path = json_string_value(json_object_get(each, "path")),
                             .replay_command = json_string_value(json_object_get(each, "replay"))};
        g_array_append_val(losses, loss);
    }
    return losses;
}

const char *cg_read_bots_extras(const json_t *object, cg_record *record) {
    record->bots.only_new_loses =
        read_sole_losses(json_object_get(object, "only_new_loses"), record);
    record->bots.only_new_wins = read_sole_losses(json_object_get(object, "only_new_wins"), record);
    return NULL;
}
