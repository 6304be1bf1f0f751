#include "bench/contest/deal.h"

#include "bench/contest/totals.h"
#include "judge/commands.h"
#include "judge/player.h"
#include "judge/record.h"
#include "puzzle/case_source.h"
#include "puzzle/own/contest.h"
#include "results/standings.h"

enum { SHOWN_OF_A_KIND = 3, MOST_REPEATS = 40, MOST_FAULTS_TESTED = 20, ERRORS_KEPT = 1000 };

/* One seat against one opponent, which each side has once. */
typedef struct place {
    cg_case *instance;
    guint32 moves[2];
    bool has_fault[2];
    cg_case *saved; /* the game of the new bot's fault, or NULL */
    guint fault;    /* its index in the record */
} place;

struct cg_deal {
    cg_dealer *dealer;
    cg_record *record;
    GPtrArray *records;
    GArray *requests;
    guint added;
    bool has_pool;
    int players, count;
    place *places;
    GArray *metrics[2]; /* cg_metric_sum, whose lines are games */
};

bool cg_dealer_shows(cg_dealer *dealer, const cg_game_result *game) {
    bool has_fault = cg_game_is_lost(game) || cg_faulty_rival(game);
    long *shown =
        &dealer->games_shown[has_fault                               ? 3
                             : strcmp(game->verdict, CG_DEFEAT) == 0 ? 2
                                                                     : !cg_game_is_won(game)];
    return *shown < SHOWN_OF_A_KIND && ++*shown;
}

static cg_match_request request_for(const cg_deal *deal, int side, const cg_case *instance) {
    cg_player *const *players = deal->dealer->sides->players;
    cg_match_request request = {
        .player = players[side], .instance = instance, .name = deal->record->deal.case_name};
    for (int i = 0; i < CG_MAX_SEATS - 1; i++)
        request.rivals[i] =
            deal->has_pool ? players[CG_NEW]->opponents->pdata[cg_case_seating(instance).opponent]
                           : players[CG_BASE];
    return request;
}

/* Against a pool the two sides take turns to go first, so that whatever depends on that favours
 * neither. */
cg_deal *cg_deal_new(cg_dealer *dealer, cg_record *record, const cg_case *instance) {
    const cg_case_source *source = cg_source_of(instance->game);
    cg_deal *deal = g_new(cg_deal, 1);
    *deal = (cg_deal){.dealer = dealer,
                      .record = record,
                      .records = cg_records_new(),
                      .requests = g_array_new(FALSE, FALSE, sizeof(cg_match_request)),
                      .has_pool = dealer->sides->players[CG_NEW]->opponents->len > 0,
                      .players = cg_case_seating(instance).players,
                      .count = source->count_games(instance),
                      .metrics = {g_array_new(FALSE, FALSE, sizeof(cg_metric_sum)),
                                  g_array_new(FALSE, FALSE, sizeof(cg_metric_sum))}};
    deal->places = g_new0(place, (gsize)deal->count);
    record->deal.opponents = cg_record_array(record, sizeof(cg_opponent_result));
    record->deal.faults = cg_record_array(record, sizeof(cg_fault_result));
    for (int nth = 0; nth < deal->count; nth++) {
        deal->places[nth].instance = source->nth_game(instance, nth);
        for (int turn = 0; turn <= deal->has_pool; turn++) {
            cg_match_request request = request_for(
                deal, deal->has_pool ? (int)((record->deal.index + nth + turn) % 2) : CG_NEW,
                deal->places[nth].instance);
            request.index = (uint64_t)nth;
            g_array_append_val(deal->requests, request);
            if (nth % deal->players == 0 && !turn)
                g_array_append_vals(
                    record->deal.opponents,
                    &(cg_opponent_result){.name = cg_record_text(record, request.rivals[0]->name),
                                          .elo = CG_NO_ELO},
                    1);
        }
    }
    return deal;
}

void cg_deal_free(cg_deal *deal) {
    for (int nth = 0; nth < deal->count; nth++) {
        free(deal->places[nth].instance);
        free(deal->places[nth].saved);
    }
    g_free(deal->places);
    g_array_unref(deal->metrics[CG_BASE]);
    g_array_unref(deal->metrics[CG_NEW]);
    g_array_unref(deal->requests);
    g_ptr_array_unref(deal->records);
    cg_record_unref(deal->record);
    g_free(deal);
}

const GArray *cg_deal_requests(const cg_deal *deal) {
    return deal->requests;
}

bool cg_deal_is_whole(const cg_deal *deal) {
    return deal->added == deal->requests->len;
}

static cg_role role_of(const cg_deal *deal, const cg_player *player) {
    cg_player *const *players = deal->dealer->sides->players;
    return player == players[CG_NEW]    ? CG_ROLE_NEW
           : player == players[CG_BASE] ? CG_ROLE_BASE
                                        : CG_ROLE_OPPONENT;
}

/* A turn that timed out is a fault, and not a time. */
static void add_turns(cg_deal_side *side, const cg_match *own) {
    guint count = own->turns->len - cg_match_ended_in(own, CG_TIMEOUT);
    for (guint i = 0; i < count; i++) {
        cg_turn turn = g_array_index(own->turns, cg_turn, i);
        cg_worst_turn now = {
            .turn = i + 1, .us = turn.own_us, .limit_us = 1000L * MAX(turn.limit_ms, 1)};
        cg_worst_turn *worst = &side->worst[i > 0];
        if (!worst->turn ||
            (double)now.us * (double)worst->limit_us > (double)worst->us * (double)now.limit_us)
            *worst = now;
    }
}

static void add_metrics(GArray *means, const GArray *sums) {
    for (guint i = 0; i < sums->len; i++) {
        cg_metric_sum game = g_array_index(sums, cg_metric_sum, i);
        guint at = 0;
        while (at < means->len &&
               strcmp(g_array_index(means, cg_metric_sum, at).name, game.name) != 0)
            at++;
        double value = cg_metric_value(&game);
        if (at == means->len) {
            game.sum = 0;
            game.lines = game.adds_up = false;
            g_array_append_val(means, game);
        }
        g_array_index(means, cg_metric_sum, at).sum += value;
        g_array_index(means, cg_metric_sum, at).lines++;
    }
}

/* A game that a fault cut short has less of everything, so its figures are left out. */
static void add_side(cg_deal *deal, const cg_game_result *game, const cg_match *match, int seat,
                     int first_place) {
    const cg_match *own = cg_match_in_seat(match, seat);
    cg_role side = role_of(deal, own->player);
    cg_opponent_result *against = &g_array_index(deal->record->deal.opponents, cg_opponent_result,
                                                 first_place / deal->players);
    cg_standing standing =
        cg_standing_in(&g_array_index(game->seats, cg_seat_result, 0), deal->players, seat);
    cg_standing_add(side == CG_ROLE_NEW ? &against->own : &against->base, standing);
    deal->places[first_place + seat].moves[side] = (guint32)game->moves;
    deal->places[first_place + seat].has_fault[side] = standing.faults;
    deal->record->deal.sides[side].has_answered |= own->transcript->answers->len > 0;
    add_turns(&deal->record->deal.sides[side], own);
    if (!standing.faults && !standing.opponent_faults)
        add_metrics(deal->metrics[side], own->metrics);
}

static const char *replay_command(const cg_deal *deal, const cg_match *match, int seat,
                                  const char *path) {
    const cg_player *player = cg_match_in_seat(match, seat)->player;
    const cg_sides *sides = deal->dealer->sides;
    cg_role role = role_of(deal, player);
    cg_settings settings =
        role == CG_ROLE_OPPONENT ? cg_shared_settings(sides) : sides->settings[role];
    if (role == CG_ROLE_OPPONENT)
        settings = cg_opponent_settings(&settings, player->name);
    else
        settings.revision = sides->revisions[role];
    return cg_saved_game_command(&settings, deal->record, path, match, seat);
}

static bool add_fault(cg_deal *deal, place *at, const cg_match *match, int seat, GError **error) {
    const cg_match *own = cg_match_in_seat(match, seat);
    cg_record *record = deal->record;
    cg_role role = role_of(deal, own->player);
    if (deal->dealer->faults_saved[role]++ >= CG_FAULTS_LISTED)
        return true;
    const char *path =
        cg_save_fault(record, at->instance, match, seat, deal->dealer->folder, error);
    if (!path)
        return false;
    g_autofree char *text = cg_case_print(at->instance, CG_FORM_CASE);
    const char *errors = cg_last_errors(record, own);
    cg_fault_result fault = {
        .role = role,
        .bot = cg_record_text(record, own->player->name),
        .case_name = record->deal.case_name,
        .parameters = g_strchomp(cg_record_own(record, cg_contest_parameters(text), g_free)),
        .verdict = own->outcome.verdict,
        .cause = cg_record_text(record, own->cause->str),
        .errors = g_utf8_offset_to_pointer(errors, MAX(g_utf8_strlen(errors, -1) - ERRORS_KEPT, 0)),
        .path = path,
        .replay_command = replay_command(deal, match, seat, path),
        .seat = seat,
        .turn = own->turns->len};
    if (role == CG_ROLE_NEW) {
        at->saved = cg_case_of_match(at->instance, match);
        at->fault = record->deal.faults->len;
    }
    g_array_append_val(record->deal.faults, fault);
    return true;
}

/* The faults from index `first` on are this game's. */
static void show_game(cg_deal *deal, cg_record *game, const cg_match_request *request,
                      const cg_match *match, guint first) {
    cg_game_add_replay(game, request, match);
    for (guint i = first; i < deal->record->deal.faults->len; i++) {
        cg_fault_result fault = g_array_index(deal->record->deal.faults, cg_fault_result, i);
        const char *command = cg_record_text(game, fault.replay_command);
        if (fault.seat == game->game.seat)
            game->game.commands.trace = command;
        else
            g_array_index(game->game.seats, cg_seat_result, fault.seat).replay_command = command;
    }
    cg_record *shown = cg_record_new(&(cg_record){.type = CG_RECORD_MATCH_GAME});
    shown->match_game = cg_record_own(shown, cg_record_ref(game), (GDestroyNotify)cg_record_unref);
    g_ptr_array_add(deal->records, shown);
}

/* Met alone, the base has all the other seats. The one before the new bot's counts for it, so that
 * it too has each seat once. */
bool cg_deal_add(cg_deal *deal, const cg_match *match, GError **error) {
    const cg_match_request *request =
        &g_array_index(deal->requests, cg_match_request, deal->added++);
    cg_deal_result *result = &deal->record->deal;
    g_autoptr(cg_record) game = cg_game_record(request, match);
    int seat = match->outcome.seat, first_place = (int)request->index - seat;
    add_side(deal, &game->game, match, seat, first_place);
    if (!deal->has_pool)
        add_side(deal, &game->game, match, (seat + deal->players - 1) % deal->players, first_place);
    result->played_again += match->outcome.delay_retries > 0;
    result->faultless_games += !cg_game_is_lost(&game->game) && !cg_faulty_rival(&game->game);
    guint first_fault = result->faults->len;
    for (int each = 0; each < deal->players; each++) {
        if (cg_match_is_finding(cg_match_in_seat(match, each)) &&
            !add_fault(deal, &deal->places[request->index], match, each, error))
            return false;
    }
    if (role_of(deal, match->player) == CG_ROLE_NEW && cg_dealer_shows(deal->dealer, &game->game))
        show_game(deal, game, request, match, first_fault);
    return true;
}

/* Both bots play the case until cg_repeat_test knows. A fault that a saved game excuses counts for
 * neither. */
static bool replay_both(const cg_deal *deal, cg_pool *pool, const cg_case *instance, long nth,
                        cg_change *verdict, bool *base_was_excused, GError **error) {
    cg_match_request requests[2] = {request_for(deal, CG_BASE, instance),
                                    request_for(deal, CG_NEW, instance)};
    long counts[3] = {0};
    requests[CG_BASE].seeks_loss = requests[CG_NEW].seeks_loss = true;
    *verdict = CG_UNSURE;
    for (int i = 0; i < MOST_REPEATS && *verdict == CG_UNSURE; i++) {
        g_autoptr(GPtrArray) games = cg_pool_play_all(pool, requests, 2, error);
        if (!games)
            return false;
        const cg_match *base = games->pdata[CG_BASE], *new = games->pdata[CG_NEW];
        counts[1 + (cg_match_is_finding(new) && cg_is_faultless(base->outcome.verdict)) -
               (cg_match_is_finding(base) && cg_is_faultless(new->outcome.verdict))]++;
        *base_was_excused |= base->excuse->len > 0;
        *verdict = cg_repeat_test(counts, nth, CG_BOT_TEST_RISK / 2);
    }
    return true;
}

/* A base that remembers its moves cannot follow the new bot's saved game. Then both play the seed
 * and seat anew. */
bool cg_deal_test_faults(cg_deal *deal, cg_pool *pool, long earlier, GError **error) {
    cg_change verdict = CG_UNSURE;
    for (const place *at = deal->places; at < deal->places + deal->count && verdict != CG_SLOWER;
         at++) {
        if (!at->saved || at->has_fault[CG_BASE] || ++earlier > MOST_FAULTS_TESTED)
            continue;
        bool base_was_excused = false;
        if (!replay_both(deal, pool, at->saved, earlier, &verdict, &base_was_excused, error))
            return false;
        if (verdict != CG_SLOWER && base_was_excused &&
            !replay_both(deal, pool, at->instance, earlier, &verdict, &base_was_excused, error))
            return false;
        g_array_index(deal->record->deal.faults, cg_fault_result, at->fault).repeats =
            verdict == CG_SLOWER;
    }
    return true;
}

GPtrArray *cg_deal_records(cg_deal *deal) {
    cg_deal_result *result = &deal->record->deal;
    guint32 moves = 0;
    result->is_alike = true;
    for (const place *at = deal->places; at < deal->places + deal->count; at++) {
        moves = (moves * 31 + at->moves[CG_BASE]) * 37 + at->moves[CG_NEW];
        result->is_alike = result->is_alike && at->moves[CG_BASE] == at->moves[CG_NEW];
        for (int side = CG_BASE; side <= CG_NEW; side++)
            result->sides[side].sole_faults += at->has_fault[side] && !at->has_fault[!side];
    }
    result->moves = moves;
    for (int side = CG_BASE; side <= CG_NEW; side++)
        result->sides[side].metrics = cg_metrics_of(deal->record, deal->metrics[side]);
    g_ptr_array_add(deal->records, cg_record_ref(deal->record));
    return deal->records;
}
