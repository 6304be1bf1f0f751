#include "results/contest_json.h"

#include "results/extras.h"
#include "results/json.h"
#include "results/metrics.h"

static const char *const role_names[CG_ROLES] = {"base", "new", "opponent"};

static const char *text_or_null(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* Counts are kept small enough to be added up and divided by. */
static long count_of(const json_t *object, const char *key) {
    return CLAMP(cg_int_of(object, key), 0, G_MAXINT32);
}

static double real_of(const json_t *object, const char *key) {
    return json_is_number(json_object_get(object, key)) ? cg_number_of(object, key) : NAN;
}

static json_t *seat_json(const cg_seat_result *seat) {
    json_t *score = seat->score == rint(seat->score) && fabs(seat->score) < 1e15
                        ? json_integer((json_int_t)seat->score)
                        : json_real(seat->score);
    json_t *object = json_pack(
        "{s:o, s:o, s:I, s:I, s:o*, s:o*, s:o*, s:o*, s:o*}", "bot", cg_json_text(seat->bot, -1),
        "score", score, "rank", (json_int_t)seat->rank, "turns", (json_int_t)seat->turns, "fault",
        cg_json_text_or_nothing(seat->fault), "cause", cg_json_text_or_nothing(seat->cause),
        "stderr", cg_json_text_or_nothing(seat->errors), "replay",
        cg_json_text_or_nothing(seat->replay_command), "order",
        seat->order ? cg_numbers_json(seat->order) : NULL);
    if (seat->game) {
        json_object_set_new(object, "latency_us", cg_numbers_json(seat->game->game.latency_us));
        cg_replay_write(&seat->game->game, object);
    }
    return object;
}

void cg_write_seats(const cg_record *record, json_t *object) {
    const GArray *seats = record->game.seats;
    if (!seats)
        return;
    json_t *array =
        record->source ? json_incref(json_object_get(record->source, "seats")) : json_array();
    for (guint i = 0; !record->source && i < seats->len; i++)
        json_array_append_new(array, seat_json(&g_array_index(seats, cg_seat_result, i)));
    json_object_set_new(object, "seats", array);
}

const char *cg_read_seats(const json_t *object, cg_record *record) {
    GArray *seats = record->game.seats = cg_record_array(record, sizeof(cg_seat_result));
    size_t i;
    const json_t *each;
    json_array_foreach (json_object_get(object, "seats"), i, each) {
        cg_seat_result seat = {.bot = cg_text_of(each, "bot"),
                               .score = cg_number_of(each, "score"),
                               .rank = count_of(each, "rank"),
                               .turns = count_of(each, "turns"),
                               .fault = text_or_null(each, "fault"),
                               .cause = cg_text_of(each, "cause"),
                               .errors = cg_text_of(each, "stderr"),
                               .replay_command = text_or_null(each, "replay")};
        g_array_append_val(seats, seat);
    }
    bool fits = seats->len >= 2 && seats->len <= CG_MAX_SEATS && record->game.seat >= 0 &&
                record->game.seat < seats->len;
    return fits ? NULL : "2 to 8 \"seats\", and a \"seat\" among them";
}

static json_t *standing_json(cg_standing standing) {
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:f}", "games", (json_int_t)standing.games,
                     "wins", (json_int_t)standing.wins, "draws", (json_int_t)standing.draws,
                     "defeats", (json_int_t)standing.defeats, "faults", (json_int_t)standing.faults,
                     "opponent_faults", (json_int_t)standing.opponent_faults, "points",
                     standing.points);
}

static cg_standing read_standing(const json_t *object) {
    long games = count_of(object, "games");
    return (cg_standing){.games = games,
                         .wins = count_of(object, "wins"),
                         .draws = count_of(object, "draws"),
                         .defeats = count_of(object, "defeats"),
                         .faults = count_of(object, "faults"),
                         .opponent_faults = count_of(object, "opponent_faults"),
                         .points = CLAMP(cg_number_of(object, "points"), 0, (double)games)};
}

/* Returns the object. */
static json_t *with_elo(json_t *object, cg_elo elo) {
    if (!isnan(elo.estimate))
        json_object_update_new(object, json_pack("{s:f, s:f, s:f}", "elo", elo.estimate, "elo_low",
                                                 elo.low, "elo_high", elo.high));
    return object;
}

static cg_elo read_elo(const json_t *object) {
    return (cg_elo){.estimate = real_of(object, "elo"),
                    .low = real_of(object, "elo_low"),
                    .high = real_of(object, "elo_high")};
}

static json_t *opponents_json(const GArray *opponents) {
    json_t *all = json_object();
    for (guint i = 0; i < opponents->len; i++) {
        cg_opponent_result opponent = g_array_index(opponents, cg_opponent_result, i);
        json_t *row = with_elo(standing_json(opponent.own), opponent.elo);
        if (opponent.base.games)
            json_object_set_new(row, "base", standing_json(opponent.base));
        cg_json_set(all, opponent.name, row);
    }
    return all;
}

static GArray *read_opponents(const json_t *object, cg_record *record) {
    GArray *opponents = cg_record_array(record, sizeof(cg_opponent_result));
    const char *name;
    const json_t *each;
    json_object_foreach (json_object_get(object, "opponents"), name, each) {
        cg_opponent_result opponent = {.name = name,
                                       .own = read_standing(each),
                                       .base = read_standing(json_object_get(each, "base")),
                                       .elo = read_elo(each)};
        g_array_append_val(opponents, opponent);
    }
    return opponents;
}

void cg_write_standings(const cg_summary *summary, json_t *object) {
    if (!summary->seats)
        return;
    json_t *seats = json_array();
    for (guint i = 0; i < summary->seats->len; i++)
        json_array_append_new(seats, standing_json(g_array_index(summary->seats, cg_standing, i)));
    json_object_set_new(object, "opponents", opponents_json(summary->opponents));
    json_object_set_new(object, "seats", seats);
}

void cg_write_row_extras(const cg_record *record, json_t *object) {
    g_autoptr(json_t) pairs = json_array();
    bool has_pairs = false;
    for (size_t i = 0; i < G_N_ELEMENTS(record->comparison.pairs); i++) {
        json_array_append_new(pairs, json_integer(record->comparison.pairs[i]));
        has_pairs = has_pairs || record->comparison.pairs[i];
    }
    if (has_pairs)
        json_object_set(object, "pairs", pairs);
}

const char *cg_read_row_extras(const json_t *object, cg_record *record) {
    for (size_t i = 0; i < G_N_ELEMENTS(record->comparison.pairs); i++)
        record->comparison.pairs[i] =
            cg_int_in(json_array_get(json_object_get(object, "pairs"), i));
    return NULL;
}

static json_t *faults_json(const GArray *faults) {
    json_t *array = json_array();
    for (guint i = 0; i < faults->len; i++) {
        cg_fault_result fault = g_array_index(faults, cg_fault_result, i);
        json_array_append_new(
            array,
            json_pack("{s:s, s:o, s:o, s:o, s:I, s:o, s:I, s:o, s:o, s:b, s:o*, s:o*}", "role",
                      role_names[fault.role], "bot", cg_json_text(fault.bot, -1), "case",
                      cg_json_text(fault.case_name, -1), "parameters",
                      cg_json_text(fault.parameters, -1), "seat", (json_int_t)fault.seat, "verdict",
                      cg_json_text(fault.verdict, -1), "turn", (json_int_t)fault.turn, "cause",
                      cg_json_text(fault.cause, -1), "stderr", cg_json_text(fault.errors, -1),
                      "repeats", fault.repeats, "path", cg_json_text_or_nothing(fault.path),
                      "replay", cg_json_text_or_nothing(fault.replay_command)));
    }
    return array;
}

static GArray *read_faults(const json_t *object, cg_record *record) {
    GArray *faults = cg_record_array(record, sizeof(cg_fault_result));
    size_t i;
    const json_t *each;
    json_array_foreach (json_object_get(object, "faults"), i, each) {
        cg_fault_result fault = {.bot = cg_text_of(each, "bot"),
                                 .case_name = cg_text_of(each, "case"),
                                 .parameters = cg_text_of(each, "parameters"),
                                 .verdict = cg_text_of(each, "verdict"),
                                 .cause = cg_text_of(each, "cause"),
                                 .errors = cg_text_of(each, "stderr"),
                                 .path = text_or_null(each, "path"),
                                 .replay_command = text_or_null(each, "replay"),
                                 .seat = count_of(each, "seat"),
                                 .turn = count_of(each, "turn"),
                                 .repeats = cg_flag_of(each, "repeats")};
        while (fault.role < CG_ROLE_OPPONENT &&
               strcmp(role_names[fault.role], cg_text_of(each, "role")) != 0)
            fault.role++;
        g_array_append_val(faults, fault);
    }
    return faults;
}

static const char *const worst_keys[] = {"first_turn", "later_turn"};

static json_t *side_json(const cg_deal_side *side) {
    json_t *object = json_pack("{s:I, s:b}", "sole_faults", (json_int_t)side->sole_faults,
                               "answered", side->has_answered);
    for (int later = 0; later < 2; later++) {
        cg_worst_turn worst = side->worst[later];
        json_object_set_new(object, worst_keys[later],
                            json_pack("{s:I, s:I, s:I}", "turn", (json_int_t)worst.turn, "us",
                                      (json_int_t)worst.us, "limit_us",
                                      (json_int_t)worst.limit_us));
    }
    cg_write_game_metrics(&(cg_game_result){.metrics = side->metrics}, object);
    return object;
}

static cg_deal_side read_side(const json_t *object, cg_record *record) {
    cg_deal_side side = {.sole_faults = MIN(count_of(object, "sole_faults"), G_MAXINT16),
                         .has_answered = cg_flag_of(object, "answered"),
                         .metrics = cg_read_game_metrics(object, record)};
    for (int later = 0; later < 2; later++) {
        const json_t *worst = json_object_get(object, worst_keys[later]);
        side.worst[later] = (cg_worst_turn){.turn = count_of(worst, "turn"),
                                            .us = count_of(worst, "us"),
                                            .limit_us = count_of(worst, "limit_us")};
    }
    return side;
}

void cg_write_deal_extras(const cg_record *record, json_t *object) {
    for (int side = CG_ROLE_BASE; side <= CG_ROLE_NEW; side++)
        json_object_set_new(object, role_names[side], side_json(&record->deal.sides[side]));
    json_object_set_new(object, "opponents", opponents_json(record->deal.opponents));
    json_object_set_new(object, "faults", faults_json(record->deal.faults));
}

const char *cg_read_deal_extras(const json_t *object, cg_record *record) {
    for (int side = CG_ROLE_BASE; side <= CG_ROLE_NEW; side++)
        record->deal.sides[side] = read_side(json_object_get(object, role_names[side]), record);
    record->deal.opponents = read_opponents(object, record);
    record->deal.faults = read_faults(object, record);
    return json_is_array(json_object_get(object, "faults")) ? NULL : "a list in \"faults\"";
}

void cg_write_match_extras(const cg_record *record, json_t *object) {
    json_t *evidence = json_array();
    for (guint i = 0; i < record->match.evidence->len; i++) {
        cg_evidence_point point = g_array_index(record->match.evidence, cg_evidence_point, i);
        json_array_append_new(
            evidence, with_elo(json_pack("{s:I}", "games", (json_int_t)point.games), point.elo));
    }
    json_object_set_new(object, "opponents", opponents_json(record->match.opponents));
    json_object_set_new(object, "faults", faults_json(record->match.faults));
    json_object_set_new(object, "evidence", evidence);
}

/* Only the page draws the evidence, and it takes that from the JSON. */
const char *cg_read_match_extras(const json_t *object, cg_record *record) {
    cg_match_result *match = &record->match;
    match->opponents = read_opponents(object, record);
    match->faults = read_faults(object, record);
    match->evidence = cg_record_array(record, sizeof(cg_evidence_point));
    for (guint i = 0; i < match->metrics->len; i++) {
        if (!strchr(match->metrics->pdata[i], ':'))
            return "NAME:higher or NAME:lower in \"metrics\"";
    }
    bool fits = match->players >= 2 && match->players <= CG_MAX_SEATS && match->least_elo >= 1 &&
                match->least_elo <= CG_MOST_LEAST_ELO;
    return fits ? NULL : "2 to 8 \"players\", and a \"least_elo\" from 1 to 200";
}
