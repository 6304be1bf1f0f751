#include "runner/match/pool.h"

#include "core/case.h"
#include "runner/match/evidence.h"
#include "runner/match/host.h"
#include "runner/match/player.h"
#include "runner/match/soundness.h"
#include "runner/process/interrupt.h"
#include "runner/process/message.h"
#include "runner/process/supervisor.h"

#include <stdlib.h>

/* At most this many matches for each job are submitted and not yet delivered. */
enum { WINDOW_PER_JOB = 8 };

typedef struct entry {
    cg_match_request request; /* in the pool's queue, it owns its case and name */
    cg_seating seating;
    const char *programs[CG_MAX_SEATS]; /* what was started in each seat */
    cg_warm_check check;
    GPtrArray *in_doubt; /* its plays so far, once the machine has held one up */
    cg_match *match;     /* NULL while it is being played */
} entry;

typedef struct worker {
    cg_supervisor host;
    entry *playing; /* or NULL */
} worker;

struct cg_pool {
    const cg_game *game;
    int jobs;
    worker *workers;
    GQueue entries;
    GQueue to_replay; /* the first is played as soon as no other match is under way */
    cg_match_handler handler;
    void *data;
    GHashTable *values; /* of each player for each program, as they are slow to make */
};

cg_pool *cg_pool_new(const cg_game *game, int jobs, cg_match_handler handler, void *data,
                     GError **error) {
    g_autoptr(cg_pool) pool = g_new(cg_pool, 1);
    *pool = (cg_pool){.game = game,
                      .workers = g_new0(worker, (gsize)jobs),
                      .handler = handler,
                      .data = data,
                      .values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                      (GDestroyNotify)g_variant_unref)};
    while (pool->jobs < jobs) {
        if (!cg_supervisor_start(&pool->workers[pool->jobs++].host, cg_host, game)) {
            cg_set_errno(error, "cannot start a process");
            return NULL;
        }
    }
    return g_steal_pointer(&pool);
}

static int busy_jobs(const cg_pool *pool) {
    int busy = 0;
    for (int i = 0; i < pool->jobs; i++)
        busy += pool->workers[i].playing != NULL;
    return busy;
}

static const cg_player *player_in(const entry *game, int seat) {
    const cg_player *own = game->request.player;
    cg_seating seating = game->seating;
    if (seat == seating.seat || seating.is_saved)
        return own;
    const cg_player *chosen = game->request.rivals[seat - (seat > seating.seat)];
    if (chosen || !own->opponents->len)
        return chosen ? chosen : own;
    return own->opponents->pdata[(guint)seating.opponent % own->opponents->len];
}

static int seats_of(const entry *game) {
    return game->request.player ? game->seating.players : 0;
}

static const char *program_of(const cg_player *player, GError **error) {
    return cg_bot_files_program(player->files, player->argv[0], error);
}

/* Only the bot under test is played warm. A host that has gone shows when its match is collected.
 */
static bool dispatch(const cg_pool *pool, worker *at, entry *next, GError **error) {
    const cg_match_request *request = &next->request;
    int seats = seats_of(next);
    for (int seat = 0; seat < seats; seat++) {
        next->programs[seat] = program_of(player_in(next, seat), error);
        if (!next->programs[seat])
            return false;
    }
    GVariant *players[CG_MAX_SEATS];
    for (int seat = 0; seat < seats; seat++) {
        const cg_player *player = player_in(next, seat);
        const char *program =
            next->check.warm && seat == next->seating.seat ? NULL : next->programs[seat];
        g_autofree char *key =
            g_strdup_printf("%p %p", (const void *)player, (const void *)program);
        if (!g_hash_table_contains(pool->values, key))
            g_hash_table_insert(pool->values, g_strdup(key),
                                g_variant_ref_sink(cg_player_value(player, pool->game, program)));
        players[seat] = g_hash_table_lookup(pool->values, key);
    }
    at->playing = next;
    cg_send(at->host.socket,
            cg_game_order(request->instance, request->rules, request->most_turns, players,
                          (size_t)seats),
            NULL, 0);
    return true;
}

static bool is_tolerated(const cg_match_request *request, const cg_match *match, GError **error) {
    const char *name = request->name ? request->name : "";
    if (match->outcome.verdict || match->outcome.cut_short || request->tolerance == CG_ANY_BREAK ||
        (!request->player && !match->cause->len))
        return true;
    if (match->outcome.spoils_only_case && request->tolerance == CG_REFUSED_CASE)
        return true;
    if (!match->outcome.case_is_invalid)
        return cg_throw(
            error, "the game itself broke after %u turn%s%s%s, so the bot has no verdict: %s",
            match->transcript->answers->len, match->transcript->answers->len == 1 ? "" : "s",
            *name ? " of " : "", name, match->cause->str);
    if (request->tolerance == CG_NO_BREAK)
        return cg_throw_invalid(error, "%s: %s", *name ? name : "a case", match->cause->str);
    return true;
}

static bool explain_busy_machine(const entry *done, GError **error) {
    g_autofree char *hindrance = cg_describe_hindrance(done->in_doubt->pdata[0]);
    const char *name = done->request.name ? done->request.name : "";
    return cg_throw(error,
                    "this machine is too busy to tell how %s plays%s%s: %s. %u more plays did not "
                    "settle it. Try again when other programs leave it a processor",
                    done->request.player->name, *name ? " " : "", name, hindrance,
                    done->in_doubt->len - 1);
}

static void forget_late_turns(cg_outcome *outcome) {
    outcome->late_turns = outcome->first_late_turn = 0;
    outcome->machine_delay_us = 0;
}

/* Takes the match. Sets the entry's own to the play that counts, or queues one more play. */
static bool weigh_play(cg_pool *pool, entry *done, cg_match *match, GError **error) {
    if (!done->in_doubt && done->request.seeks_loss && !cg_match_is_finding(match)) {
        forget_late_turns(&match->outcome);
        done->match = match;
        return true;
    }
    if (!done->in_doubt)
        done->in_doubt = g_ptr_array_new_with_free_func((GDestroyNotify)cg_match_free);
    g_ptr_array_add(done->in_doubt, match);
    int count = (int)done->in_doubt->len;
    int sound = cg_choose_reliable_play((cg_match *const *)done->in_doubt->pdata, count);
    if (sound == CG_TOO_BUSY)
        return explain_busy_machine(done, error);
    if (sound == CG_PLAY_AGAIN) {
        cg_warm_check_clear(&done->check);
        done->check = cg_warm_check_begin(NULL, CG_COLD);
        g_queue_push_tail(&pool->to_replay, done);
        return true;
    }
    done->match = g_ptr_array_steal_index(done->in_doubt, (guint)sound);
    done->match->outcome.delay_retries = count - 1;
    /* A loss counts with no replay, so its late turns were never checked, and are not excused. */
    if (cg_match_is_finding(done->match))
        forget_late_turns(&done->match->outcome);
    return true;
}

/* A saved game excuses a bot that has left it, and cannot see how that bot crashed. A sanitizer's
 * report counts all the same, and so does the saved kind of crash on the saved turn. Sanitizers
 * change a crash's kind. */
static void judge_saved_crash(cg_match *match, cg_seating seating) {
    bool is_reported = match->player->sanitized && cg_has_sanitizer_report(match, true);
    bool is_alike =
        match->player->sanitized || cg_crash_kind(match->player, match) == seating.saved_crash;
    if (is_reported || (match->outcome.undecided && is_alike))
        g_string_truncate(match->excuse, 0);
    match->outcome.undecided = false;
}

/* A runtime with a heap limit of its own, such as the JVM, crashes there. That is a memory loss. */
static cg_match *match_of_seat(GVariant *matches, const entry *game, int seat) {
    g_autoptr(GVariant) value = g_variant_get_child_value(matches, (gsize)seat);
    cg_match *match = cg_match_from_value(value);
    const cg_player *player = match->player = game->request.player ? player_in(game, seat) : NULL;
    if (!player || !cg_match_ended_in(match, CG_CRASH))
        return match;
    if (player->language && player->limits.memory_mb &&
        cg_language_sees(player->language, CG_OUT_OF_MEMORY, match->errors->str)) {
        match->outcome.verdict = CG_MEMORY;
        g_string_assign(match->cause, "its runtime ran out of the memory that it may use");
        g_string_assign(match->expected, "an answer within that limit");
    }
    if (game->seating.is_saved)
        judge_saved_crash(match, game->seating);
    return match;
}

/* The match of the bot under test, which holds its rivals'. A game that did not start has only one.
 */
static cg_match *unpack(GVariant *matches, const entry *game) {
    int count = (int)g_variant_n_children(matches), own = MIN(game->seating.seat, count - 1);
    cg_match *seats[CG_MAX_SEATS] = {0};
    for (int seat = 0; seat < count; seat++)
        seats[seat] = match_of_seat(matches, game, seat);
    for (int seat = 0; game->request.takes_any_seat && seat < count; seat++) {
        if (seats[seat]->player == game->request.player && cg_match_is_finding(seats[seat]) &&
            !cg_match_is_finding(seats[own]))
            own = seat;
    }
    for (int seat = 0; seat < count; seat++) {
        if (seat != own)
            g_ptr_array_add(seats[own]->rivals, seats[seat]);
    }
    return seats[own];
}

static bool bots_had_their_chance(const cg_match *match, GError **error) {
    for (int seat = 0; match->player && seat < cg_match_seats(match); seat++) {
        const cg_match *own = cg_match_in_seat(match, seat);
        if (!cg_bot_had_its_chance(own->player, own, error))
            return false;
        if (own->outcome.stalled)
            return cg_throw(
                error, "the machine held a bot up for a minute in one turn, so it has no verdict");
    }
    return true;
}

static bool receive_match(cg_pool *pool, worker *at, GError **error) {
    entry *done = g_steal_pointer(&at->playing);
    const cg_match_request *request = &done->request;
    g_autoptr(GVariant) matches = cg_receive(at->host.socket, NULL);
    if (!matches)
        return cg_throw(error, "the process that was refereeing a game has died");
    for (int seat = 0; seat < seats_of(done); seat++) {
        const char *program = program_of(player_in(done, seat), error);
        if (!program || !cg_bot_files_unchanged(player_in(done, seat)->files, error))
            return false;
        /* The executable was replaced, so this may have been another bot's game. */
        if (program != done->programs[seat])
            return dispatch(pool, at, done, error);
    }
    g_autoptr(cg_match) match = cg_warm_check_take(
        &done->check, request->player ? request->player->trust : NULL, unpack(matches, done));
    if (!match)
        return dispatch(pool, at, done, error);
    if (!bots_had_their_chance(match, error) || !is_tolerated(request, match, error))
        return false;
    g_queue_remove(&pool->to_replay, done);
    return weigh_play(pool, done, g_steal_pointer(&match), error);
}

/* Waits for at least one of the matches under way. If there is none, it starts a replay first. */
static bool collect(cg_pool *pool, GError **error) {
    if (!busy_jobs(pool) &&
        !dispatch(pool, pool->workers, g_queue_peek_head(&pool->to_replay), error))
        return false;
    g_autofree struct pollfd *fds = g_new(struct pollfd, (gsize)pool->jobs);
    for (int i = 0; i < pool->jobs; i++)
        fds[i] = (struct pollfd){.fd = pool->workers[i].playing ? pool->workers[i].host.socket : -1,
                                 .events = POLLIN};
    if (!cg_poll(fds, (size_t)pool->jobs, -1, error))
        return false;
    for (int i = 0; i < pool->jobs; i++) {
        if (fds[i].revents && !receive_match(pool, &pool->workers[i], error))
            return false;
    }
    return true;
}

/* Waits until at most so many jobs are busy, and no replay is pending. */
static bool wait_for_jobs(cg_pool *pool, int most_busy, GError **error) {
    while (busy_jobs(pool) > most_busy || pool->to_replay.length) {
        if (!collect(pool, error))
            return false;
    }
    return true;
}

static void forget_plays(entry *old) {
    cg_warm_check_clear(&old->check);
    g_clear_pointer(&old->in_doubt, g_ptr_array_unref);
}

static void free_entry(void *data) {
    entry *old = data;
    g_clear_pointer(&old->match, cg_match_free);
    forget_plays(old);
    free((void *)old->request.instance);
    g_free((void *)old->request.name);
    g_free(old);
}

static bool deliver(cg_pool *pool, GError **error) {
    for (entry *head; (head = g_queue_peek_head(&pool->entries)) && head->match;) {
        if (!pool->handler(&head->request, head->match, pool->data, error))
            return false;
        free_entry(g_queue_pop_head(&pool->entries));
    }
    return true;
}

static bool deliver_down_to(cg_pool *pool, guint left, GError **error) {
    while (pool->entries.length > left) {
        const entry *head = g_queue_peek_head(&pool->entries);
        bool going = head->match ? deliver(pool, error) : collect(pool, error);
        if (!going)
            return false;
    }
    return true;
}

bool cg_pool_make_room(cg_pool *pool, GError **error) {
    return wait_for_jobs(pool, pool->jobs - 1, error) && deliver(pool, error);
}

static bool start_when_free(cg_pool *pool, entry *next, GError **error) {
    if (!wait_for_jobs(pool, pool->jobs - 1, error))
        return false;
    const cg_player *player = next->request.player;
    next->seating = cg_case_seating(next->request.instance);
    next->check = cg_warm_check_begin(player ? player->trust : NULL, next->request.warmth);
    worker *idle = pool->workers;
    while (idle->playing)
        idle++;
    return dispatch(pool, idle, next, error);
}

bool cg_pool_submit(cg_pool *pool, cg_match_request request, GError **error) {
    if (!deliver_down_to(pool, (guint)(pool->jobs * WINDOW_PER_JOB - 1), error))
        return false;
    entry *next = g_new(entry, 1);
    *next = (entry){.request = request};
    next->request.instance = cg_case_copy(request.instance);
    next->request.name = g_strdup(request.name);
    g_queue_push_tail(&pool->entries, next);
    if (!start_when_free(pool, next, error))
        return false;
    return deliver(pool, error);
}

bool cg_pool_drain(cg_pool *pool, GError **error) {
    return deliver_down_to(pool, 0, error);
}

GPtrArray *cg_pool_play_all(cg_pool *pool, const cg_match_request *requests, int count,
                            GError **error) {
    if (!wait_for_jobs(pool, 0, error))
        return NULL;
    g_autofree entry *entries = g_new0(entry, (gsize)count);
    bool played = true;
    for (int i = 0; played && i < count; i++) {
        entries[i].request = requests[i];
        played = start_when_free(pool, &entries[i], error);
    }
    played = played && wait_for_jobs(pool, 0, error);
    for (int i = 0; i < pool->jobs; i++)
        pool->workers[i].playing = NULL;
    g_queue_clear(&pool->to_replay);
    g_autoptr(GPtrArray) matches = g_ptr_array_new_with_free_func((GDestroyNotify)cg_match_free);
    for (int i = 0; i < count; i++) {
        forget_plays(&entries[i]);
        if (entries[i].match)
            g_ptr_array_add(matches, entries[i].match);
    }
    return played ? g_steal_pointer(&matches) : NULL;
}

cg_match *cg_pool_play(cg_pool *pool, cg_match_request request, GError **error) {
    g_autoptr(GPtrArray) matches = cg_pool_play_all(pool, &request, 1, error);
    return matches ? g_ptr_array_steal_index(matches, 0) : NULL;
}

void cg_pool_free(cg_pool *pool) {
    for (int i = 0; i < pool->jobs; i++)
        cg_supervisor_stop(&pool->workers[i].host);
    g_queue_clear(&pool->to_replay);
    g_queue_clear_full(&pool->entries, free_entry);
    g_hash_table_unref(pool->values);
    g_free(pool->workers);
    g_free(pool);
}
