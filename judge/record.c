#include "judge/record.h"

#include "core/case.h"
#include "core/play.h"
#include "puzzle/case_source.h"
#include "puzzle/casefile.h"
#include "puzzle/own/case.h"
#include "runner/language/languages.h"
#include "runner/match/player.h"
#include "runner/match/transcript.h"

static const char *valid_text(cg_record *record, const GString *bytes) {
    return cg_record_own(record, g_utf8_make_valid(bytes->str, (gssize)bytes->len), g_free);
}

static void add_start(GPtrArray *list, const char *text, glong most) {
    bool cut = g_utf8_strlen(text, -1) > most;
    g_autofree char *start = cut ? g_utf8_substring(text, 0, most) : NULL;
    g_ptr_array_add(list, cut ? g_strconcat(start, "...", NULL) : g_strdup(text));
}

/* The input is in `text` or in the file, so the transcript has only its start. */
static void add_test(cg_record *record, const cg_case *instance, const cg_match *match) {
    enum { START = 200, OUTPUT = 1 << 16 };
    cg_game_result *game = &record->game;
    cg_own_parts parts = cg_own_case_parts(instance);
    bool large = cg_own_case_is_large(instance);
    game->replay.played = cg_record_transcript(record, cg_transcript_new());
    add_start(game->replay.played->inputs, match->transcript->inputs->pdata[0], START);
    if (match->transcript->answers->len)
        add_start(game->replay.played->answers, match->transcript->answers->pdata[0],
                  large ? START : OUTPUT);
    if (large) {
        game->path = cg_record_text(record, parts.path);
    } else {
        game->replay.text = cg_record_text(record, parts.input.bytes);
        game->replay.expected_output = cg_record_text(record, parts.expected.bytes);
    }
}

static void add_times(cg_record *record, const cg_match *match) {
    cg_game_result *game = &record->game;
    game->latency_us = cg_record_array(record, sizeof(long));
    game->limit_us = game->game->sets_limits ? cg_record_array(record, sizeof(long)) : NULL;
    for (guint i = 0; i < match->turns->len; i++) {
        cg_turn turn = g_array_index(match->turns, cg_turn, i);
        g_array_append_vals(game->latency_us, &(long){turn.latency_us}, 1);
        if (game->limit_us)
            g_array_append_vals(game->limit_us, &(long){MIN(turn.limit_ms * 1000L, G_MAXINT32)}, 1);
    }
}

GArray *cg_metrics_of(cg_record *owner, const GArray *sums) {
    GArray *metrics = sums->len ? cg_record_array(owner, sizeof(cg_metric)) : NULL;
    for (guint i = 0; i < sums->len; i++) {
        const cg_metric_sum *sum = &g_array_index(sums, cg_metric_sum, i);
        cg_metric metric = {.name = cg_record_text(owner, sum->name),
                            .value = cg_metric_value(sum),
                            .is_of_case = sum->is_of_case};
        g_array_append_val(metrics, metric);
    }
    return metrics;
}

/* How much of a text to keep so that it ends with a whole line, or else with a whole word. */
static size_t whole_words(const char *text, size_t size) {
    const char *end = memrchr(text, '\n', size);
    end = end && (size_t)(end - text) >= size / 2 ? end : memrchr(text, ' ', size);
    return end && (size_t)(end - text) >= size / 2 ? (size_t)(end - text) + 1 : size;
}

/* A turn has all that it wrote if that lies within the end which was kept, and otherwise its start.
 */
static void add_errors_by_turn(cg_record *record, const cg_player *player, const cg_match *match) {
    cg_game_result *game = &record->game;
    GArray *cuts = cg_record_array(record, sizeof(long));
    game->replay.errors_by_turn = cg_record_strings(record);
    uint64_t dropped = match->outcome.stderr_total - match->errors->len;
    cg_turn before = {0};
    for (guint i = 0; i < match->turns->len; i++) {
        cg_turn turn = g_array_index(match->turns, cg_turn, i);
        size_t whole = turn.stderr_end - before.stderr_end;
        bool in_end = before.stderr_end >= dropped;
        const char *text = in_end ? match->errors->str + (before.stderr_end - dropped)
                                  : match->error_starts->str + before.starts_end;
        size_t kept = in_end ? whole : turn.starts_end - before.starts_end;
        if (kept < whole) {
            kept = whole_words(text, kept);
            game->replay.errors_cut_by_turn = cuts;
        }
        g_ptr_array_add(game->replay.errors_by_turn,
                        cg_with_own_path(player->copy_finder, player->source, text, (gssize)kept));
        g_array_append_vals(cuts, &(long){(long)MIN(whole - kept, G_MAXINT32)}, 1);
        before = turn;
    }
}

static void add_turns(cg_record *record, const cg_player *player, const cg_match *match) {
    record->game.replay.played = cg_record_transcript(record, cg_transcript_ref(match->transcript));
    if (match->outcome.stderr_total)
        add_errors_by_turn(record, player, match);
}

static void add_turns_of_seats(cg_record *record, const cg_match *match) {
    for (guint at = 0; at < record->game.seats->len; at++) {
        cg_seat_result *seat = &g_array_index(record->game.seats, cg_seat_result, at);
        const cg_match *own = cg_match_in_seat(match, (int)at);
        seat->order = cg_record_array(record, sizeof(long));
        for (guint i = 0; i < own->turns->len; i++)
            g_array_append_vals(seat->order, &(long){g_array_index(own->turns, cg_turn, i).number},
                                1);
        if (own == match || !own->turns->len)
            continue;
        seat->game = cg_record_own(
            record,
            cg_record_new(&(cg_record){.type = CG_RECORD_GAME, .game.game = record->game.game}),
            (GDestroyNotify)cg_record_unref);
        add_times(seat->game, own);
        add_turns(seat->game, own->player, own);
    }
}

void cg_game_add_replay(cg_record *record, const cg_match_request *request, const cg_match *match) {
    cg_game_result *game = &record->game;
    if (game->replay.played)
        return;
    if (game->game->has_no_turns) {
        add_test(record, request->instance, match);
        return;
    }
    g_autoptr(cg_case) kept =
        cg_game_is_lost(game) ? cg_case_of_match(request->instance, match) : NULL;
    game->replay.text =
        cg_record_own(record, cg_case_print(kept ? kept : request->instance, CG_FORM_CASE), free);
    add_turns(record, request->player, match);
    if (game->seats)
        add_turns_of_seats(record, match);
}

void cg_game_add_trace(cg_record *record, const cg_match_request *request, const cg_match *match) {
    cg_game_add_replay(record, request, match);
    if (!record->game.replay.errors_by_turn)
        add_errors_by_turn(record, request->player, match);
    record->game.replay.traced = true;
}

const char *cg_last_errors(cg_record *owner, const cg_match *match) {
    return cg_record_own(owner,
                         cg_with_own_path(match->player->copy_finder, match->player->source,
                                          match->errors->str, (gssize)match->errors->len),
                         g_free);
}

/* Only the order of a contest's scores means anything, so the game has none of its own. */
static void add_seats(cg_record *record, const cg_case *instance, const cg_match *match) {
    cg_game_result *game = &record->game;
    game->seats = cg_record_array(record, sizeof(cg_seat_result));
    game->seat = match->outcome.seat;
    game->moves = cg_match_hash(match);
    game->score = NAN;
    game->is_saved_game = cg_case_seating(instance).is_saved;
    game->plays_itself = !game->is_saved_game &&
                         ((const cg_match *)match->rivals->pdata[0])->player == match->player;
    for (int at = 0; at < cg_match_seats(match); at++) {
        const cg_match *own = cg_match_in_seat(match, at);
        cg_seat_result seat = {
            .bot = own != match && game->is_saved_game ? "a saved game"
                                                       : cg_record_text(record, own->player->name),
            .score = own->outcome.score,
            .rank = own->outcome.rank,
            .turns = own->turns->len,
            .fault = cg_is_faultless(own->outcome.verdict) ? NULL : own->outcome.verdict};
        if (seat.fault && own != match) {
            seat.cause = valid_text(record, own->cause);
            seat.errors = cg_last_errors(record, own);
        }
        g_array_append_val(game->seats, seat);
    }
}

static void add_loss(cg_record *record, const cg_player *player, const cg_match *match) {
    cg_game_result *game = &record->game;
    game->why.input = cg_string_at(game->replay.played->inputs, game->turns - 1);
    game->why.cause = valid_text(record, match->cause);
    game->why.expected = valid_text(record, match->expected);
    game->why.excuse = match->excuse->len ? valid_text(record, match->excuse) : NULL;
    game->why.undecided = match->outcome.undecided;
    game->why.unread = valid_text(record, match->unread);
    game->why.errors = cg_last_errors(record, match);
    game->why.errors_cut = (long)(match->outcome.stderr_total - match->errors->len);
    game->why.crash_place = cg_record_own(record, cg_crash_place(player, match), g_free);
    game->why.toolchain =
        cg_record_text(record, game->why.crash_place ? player->toolchain_note : NULL);
    game->why.loop = cg_find_loop(game->replay.played);
}

static cg_winnable winnable(cg_solution solution, const cg_match *match) {
    if (solution.turns || cg_match_ended_in(match, CG_WIN))
        return CG_IS_WINNABLE;
    return solution.kind == CG_UNWINNABLE ? CG_NOT_WINNABLE : CG_MAYBE_WINNABLE;
}

cg_record *cg_game_record(const cg_match_request *request, const cg_match *match) {
    const cg_case *instance = request->instance;
    cg_facts facts = cg_case_facts(instance);
    cg_solution solution = cg_case_solve(instance, request->rules, false);
    cg_record *record = cg_record_new(&(cg_record){
        .type = CG_RECORD_GAME,
        .game = {
            .game = instance->game,
            .case_name = request->name ? request->name : "",
            .bot = request->player->name,
            .bot_version = request->player->version,
            .timing.first_limit_us = 1000L * request->player->shown_limits.first_turn_ms,
            .timing.later_limit_us = 1000L * request->player->shown_limits.later_turn_ms,
            .timing.played_again = match->outcome.delay_retries,
            .memory_kb = instance->game->parse ? 0 : match->outcome.peak_kb,
            .referee_calls_it_won = match->outcome.referee_calls_it_won,
            .rules = cg_game_rules_name(instance->game, request->rules),
            .verdict = match->outcome.verdict,
            .turns = match->turns->len,
            .best = solution.kind == CG_FASTEST ? solution.turns : CG_NO_NUMBER,
            .winnable = winnable(solution, match),
            .score = match->outcome.has_score ? match->outcome.score : NAN,
            .best_score = NAN,
            .group = facts.group,
            .unusual = facts.unusual,
            .unsettled = match->outcome.unsettled,
            .timing.excused_overruns = match->outcome.late_turns,
            .timing.machine_delay_us = match->outcome.machine_delay_us,
            .timing.unconfirmed_timeout_turn = match->outcome.first_late_turn,
            .timing.start_up_us = match->outcome.start_up_us,
            .timing.warm = match->outcome.warm,
            .timing.unconfirmed_warm_loss = match->outcome.lost_only_warm,
            .timing.early_answers = match->outcome.early_answers,
            .timing.first_early_turn = match->outcome.first_early_turn,
        }});
    cg_game_result *game = &record->game;
    game->checksum = cg_record_text(record, cg_case_checksum(instance).text);
    add_times(record, match);
    game->metrics = cg_metrics_of(record, match->metrics);
    if (match->rivals->len)
        add_seats(record, instance, match);
    if (request->player->keeps_input || match->outcome.killed_by)
        game->replay.sent = cg_record_text(record, match->sent->str);
    if (cg_game_is_lost(game)) {
        cg_game_add_replay(record, request, match);
        add_loss(record, request->player, match);
    }
    return record;
}

void cg_add_solution(cg_record *record, const cg_case *instance, cg_rules rules) {
    cg_solution solution = cg_case_solve(instance, rules, true);
    if (solution.turns)
        record->game.replay.solution = cg_record_transcript(
            record, cg_transcribe(instance, rules, cg_solution_answers(solution)));
    free(solution.answers);
}

bool cg_explain(cg_record *record, const cg_case *instance, cg_rules rules, GError **error) {
    const cg_case_source *source = cg_source_of(instance->game);
    cg_add_solution(record, instance, rules);
    if (!cg_game_is_lost(&record->game))
        return true;
    cg_find_mistake(record, instance, rules);
    cg_proof proof = {0};
    if (source->prove && !source->prove(instance, &proof, error))
        return false;
    if (proof.is_winnable)
        record->game.winnable = CG_IS_WINNABLE;
    if (proof.game)
        record->game.replay.solution = cg_record_transcript(record, cg_transcript_ref(proof.game));
    return true;
}
