/* Plays the deals of a comparison on all jobs, and counts them in the order in which they were
 * dealt. */
#include "bench/contest/contest.h"

#include "base/files.h"
#include "bench/compare/instructions.h"
#include "bench/contest/deal.h"
#include "bench/contest/store.h"
#include "bench/contest/totals.h"

#include "judge/player.h"
#include "runner/process/interrupt.h"
#include "runner/process/pause.h"

/* A log gets a line of progress so often, as it cannot show a bar. */
enum { SECONDS_A_LINE = 30 };

typedef struct playing {
    const cg_bot_runs *runs;
    const cg_sides *sides;
    cg_dealer dealer;
    cg_deal_store *store;
    cg_contest_totals *totals;
    cg_pool *pool;
    cg_instruction_counter *counter; /* NULL unless instructions are compared */
    long counted;
    GQueue deals;    /* those under way, and whole ones that are not yet counted */
    GPtrArray *kept; /* the records that are returned between the rows and the `match` */
    long recalled_games;
    bool has_played;
    double deadline, next_line;
} playing;

static void playing_clear(playing *p) {
    g_clear_pointer(&p->pool, cg_pool_free);
    g_queue_clear_full(&p->deals, (GDestroyNotify)cg_deal_free);
    g_clear_pointer(&p->counter, cg_instruction_counter_free);
    g_clear_pointer(&p->store, cg_deal_store_close);
    g_clear_pointer(&p->totals, cg_contest_totals_free);
    g_ptr_array_unref(p->kept);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(playing, playing_clear)

static bool take_match(G_GNUC_UNUSED const cg_match_request *request, const cg_match *match,
                       void *data, GError **error) {
    const playing *p = data;
    const GList *open = p->deals.head;
    while (cg_deal_is_whole(open->data))
        open = open->next;
    return cg_deal_add(open->data, match, error);
}

static void show_progress(playing *p) {
    long games = p->totals->match->match.games, more = cg_games_to_go(p->totals);
    cg_elo elo = cg_contest_elo(p->totals);
    g_autofree char *text = g_strdup_printf("%ld games, about %ld more: %+.0f Elo (%+.0f to %+.0f)",
                                            games, more, elo.estimate, elo.low, elo.high);
    p->runs->how.sink.progress((double)games / (double)(games + more), text);
    if (cg_now() < p->next_line)
        return;
    p->next_line = cg_now() + SECONDS_A_LINE;
    p->runs->how.sink.warn("%s", text);
}

static void count_deal(playing *p, const GPtrArray *records) {
    for (guint i = 0; i < records->len; i++) {
        cg_record *record = cg_record_at(records, i);
        if (record->type == CG_RECORD_DEAL)
            cg_contest_totals_add(p->totals, record);
        if (record->type != CG_RECORD_DEAL || p->runs->cases->shard.count > 1)
            g_ptr_array_add(p->kept, cg_record_ref(record));
    }
}

/* A base that cannot start would make any new bot look stronger. */
static bool base_has_answered(const playing *p, GError **error) {
    const cg_match_result *match = &p->totals->match->match;
    if (p->totals->has_answered[CG_BASE] || p->runs->is_step)
        return true;
    for (guint i = 0; i < match->faults->len; i++) {
        cg_fault_result fault = g_array_index(match->faults, cg_fault_result, i);
        if (fault.role == CG_ROLE_BASE)
            return cg_throw(error,
                            "the base, %s, never answered, so there is nothing to compare: %s\n%s",
                            match->base_bot, fault.cause, fault.errors);
    }
    return true;
}

static bool is_over(const playing *p) {
    return cg_contest_is_decided(p->totals) ||
           (p->totals->match->match.deals >= CG_TELLING_DEALS && !base_has_answered(p, NULL));
}

static bool count_whole_deals(playing *p, GError **error) {
    while (p->deals.head && cg_deal_is_whole(p->deals.head->data) && !is_over(p)) {
        g_autoptr(cg_deal) deal = g_queue_pop_head(&p->deals);
        if (!p->totals->has_repeating_fault &&
            !cg_deal_test_faults(deal, p->pool, p->totals->sole_faults[CG_NEW], error))
            return false;
        const GPtrArray *records = cg_deal_records(deal);
        if (!cg_deal_store_add(p->store, records, error))
            return false;
        count_deal(p, records);
        show_progress(p);
    }
    return true;
}

static bool recall_deal(playing *p, const cg_listed_case *one) {
    g_autoptr(GPtrArray) records =
        cg_deal_store_recall(p->store, (long)one->index, cg_case_checksum(one->instance).text);
    if (!records)
        return false;
    for (guint i = 0; i + 1 < records->len; i++)
        cg_dealer_shows(&p->dealer, &cg_record_at(records, i)->match_game->game);
    count_deal(p, records);
    memcpy(p->dealer.faults_saved, p->totals->faults_listed, sizeof p->dealer.faults_saved);
    p->recalled_games = p->totals->match->match.games;
    return true;
}

static void note_recalled(const playing *p, const char *what) {
    if (p->recalled_games && !p->has_played)
        p->runs->how.sink.warn(
            "%s the %ld games that are stored in .cgrig/matches; delete that folder to start anew",
            what, p->recalled_games);
}

static bool play_deal(playing *p, const cg_listed_case *one, GError **error) {
    const cg_match_result *match = &p->totals->match->match;
    cg_checksum checksum = cg_case_checksum(one->instance);
    cg_deal_result named = {.run = match->run,
                            .shard = match->shard,
                            .index = (long)one->index,
                            .case_name = one->name,
                            .checksum = checksum.text};
    cg_deal *deal =
        cg_deal_new(&p->dealer, cg_record_new(&(cg_record){.type = CG_RECORD_DEAL, .deal = named}),
                    one->instance);
    note_recalled(p, "going on from");
    p->has_played = true;
    g_queue_push_tail(&p->deals, deal);
    const GArray *requests = cg_deal_requests(deal);
    for (guint i = 0, count = requests->len; i < count && !is_over(p); i++) {
        if (!cg_pool_submit(p->pool, g_array_index(requests, cg_match_request, i), error) ||
            !count_whole_deals(p, error))
            return false;
    }
    return true;
}

/* It ends the walk with no error once enough has been dealt. */
static bool take_case(const cg_listed_case *one, void *data, GError **error) {
    playing *p = data;
    const cg_case_source *source = cg_source_of(one->instance->game);
    if (source->count_games(one->instance) == 1 ||
        cg_case_seating(one->instance).players != p->totals->match->match.players)
        return cg_throw(error,
                        "%s is one game of a contest, and a comparison needs every seat: give it "
                        "to judge, or take out its lines that start with cgrig.",
                        one->name);
    if (!recall_deal(p, one) && !play_deal(p, one, error))
        return false;
    return !is_over(p) && !(p->has_played && cg_now() > p->deadline);
}

/* Once the time is up, the deals under way are finished, or short games would count for more. */
static bool play_deals(playing *p, GError **error) {
    cg_cases_each(p->runs->cases, take_case, p, error);
    if (!*error && !is_over(p) && cg_pool_drain(p->pool, error))
        count_whole_deals(p, error);
    if (cg_interruption() && p->totals->match->match.games)
        p->runs->how.sink.warn("%ld games are stored, and the same command goes on from them",
                               p->totals->match->match.games);
    if (*error)
        return false;
    note_recalled(p, "this result is from");
    return !p->runs->cases->unreadable || cg_throw(error, "not every case could be read");
}

/* Each side has the same seat against the same rivals. */
static bool count_instructions(const cg_listed_case *one, void *data, GError **error) {
    playing *p = data;
    const cg_player *new = p->sides->players[CG_NEW];
    cg_match_request requests[2] = {0};
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        requests[side] = (cg_match_request){.player = p->sides->players[side],
                                            .instance = one->instance,
                                            .name = one->name,
                                            .seeks_loss = true};
        for (int i = 0; i < CG_MAX_SEATS - 1; i++)
            requests[side].rivals[i] =
                new->opponents->len ? new->opponents->pdata[cg_case_seating(one->instance).opponent]
                                    : new;
    }
    g_autoptr(GPtrArray) games = cg_pool_play_all(p->pool, requests, 2, error);
    g_autofree char *words = cg_case_words(p->runs->cases, one);
    cg_turn_place place = {.case_name = (char *)one->name, .case_words = words};
    return games && cg_count_case(p->counter, (cg_match *const *)games->pdata, &place, error) &&
           ++p->counted != p->runs->how.most_counted;
}

static bool add_instruction_rows(playing *p, GPtrArray *rows, GError **error) {
    p->counter = cg_instruction_counter_new(p->sides, p->runs->how.threshold, error);
    cg_cases games = *p->runs->cases;
    games.stay_whole = false;
    if (p->counter)
        cg_cases_each(&games, count_instructions, p, error);
    GPtrArray *counts = *error ? NULL : cg_instruction_rows(p->counter, error);
    if (counts)
        g_ptr_array_extend_and_steal(rows, cg_name_sides(counts, p->sides->players[CG_BASE]->name,
                                                         p->sides->players[CG_NEW]->name));
    return counts != NULL;
}

static GPtrArray *finish(playing *p, GError **error) {
    const cg_cases *cases = p->runs->cases;
    bool is_empty = !p->totals->match->match.deals;
    if (is_empty && cases->shard.count == 1) {
        cg_set_error(error, "there is no case to play");
        return NULL;
    }
    if (!base_has_answered(p, error))
        return NULL;
    cg_contest_totals_finish(p->totals);
    const char *advice = cg_now() > p->deadline ? "the same command goes on from these"
                         : cases->paths[0]      ? "give more --cases"
                                                : "raise --count";
    g_autoptr(GPtrArray) records =
        is_empty ? cg_records_new() : cg_contest_rows(p->totals, advice, error);
    if (!records ||
        (p->runs->how.instructions && !is_empty && !add_instruction_rows(p, records, error)))
        return NULL;
    g_ptr_array_extend_and_steal(records, g_steal_pointer(&p->kept));
    p->kept = cg_records_new();
    g_ptr_array_add(records, cg_record_ref(p->totals->match));
    return g_steal_pointer(&records);
}

/* How many cases there are is no part of it, so that a longer run can go on from a shorter. */
static cg_run_id run_id_of(const cg_sides *sides, const cg_cases *cases) {
    cg_cases endless = *cases;
    endless.count = 0;
    g_autoptr(GString) more = cg_describe_cases(&endless);
    const cg_player *base = sides->players[CG_BASE];
    g_string_append_printf(more, "\n%s\n%s\n%s", base->name, base->version,
                           sides->players[CG_NEW]->name);
    return cg_run_id_of(&sides->settings[CG_NEW], sides->players[CG_NEW], more->str);
}

static cg_contest_totals *new_totals(const cg_bot_runs *runs, const cg_sides *sides) {
    cg_run_id run = run_id_of(sides, runs->cases);
    g_autofree char *shard =
        g_strdup_printf("%d/%d", runs->cases->shard.number, runs->cases->shard.count);
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    for (char **metric = runs->how.metrics; metric && *metric; metric++)
        g_ptr_array_add(metrics, *metric);
    return cg_contest_totals_new(
        &(cg_match_result){.game = runs->cases->game->name,
                           .base_bot = sides->players[CG_BASE]->name,
                           .new_bot = sides->players[CG_NEW]->name,
                           .run = run.text,
                           .shard = shard,
                           .players = cg_source_of(runs->cases->game)->players,
                           .has_pool = sides->players[CG_NEW]->opponents->len > 0,
                           .least_elo = runs->how.least_elo,
                           .threshold = runs->how.threshold,
                           .metrics = metrics});
}

static GPtrArray *play_sides(const cg_bot_runs *runs, const cg_sides *sides, GError **error) {
    g_autofree char *folder =
        runs->folder ? g_strdup(runs->folder) : cg_state_folder("compare", error);
    if (!folder)
        return NULL;
    g_auto(playing) p = {.runs = runs,
                         .sides = sides,
                         .dealer = {.sides = sides, .folder = folder},
                         .totals = new_totals(runs, sides),
                         .kept = cg_records_new(),
                         .deadline = cg_now() + runs->how.seconds,
                         .next_line = cg_now() + SECONDS_A_LINE};
    const cg_match_result *match = &p.totals->match->match;
    g_autofree char *run = g_strjoin("\n", match->run, match->shard, folder, NULL);
    p.store = cg_deal_store_open(sides, run, runs->how.sink, error);
    p.pool = p.store ? cg_pool_new(runs->cases->game, runs->how.jobs, take_match, &p, error) : NULL;
    if (!p.pool || !play_deals(&p, error))
        return NULL;
    cg_warn_if_replaced(sides->players[CG_BASE], runs->how.sink);
    cg_warn_if_replaced(sides->players[CG_NEW], runs->how.sink);
    return finish(&p, error);
}

GPtrArray *cg_compare_at_contest(const cg_bot_runs *runs, GError **error) {
    g_auto(cg_sides) sides = runs->sides;
    return cg_make_compared_sides(&sides, &runs->how, error) ? play_sides(runs, &sides, error)
                                                             : NULL;
}
