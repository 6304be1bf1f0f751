#include "runner/match/host.h"

#include "core/case.h"
#include "runner/match/seat.h"
#include "runner/match/transcript.h"
#include "runner/process/pause.h"

/* What a seat keeps from game to game. */
typedef struct place {
    cg_child *cold;
    bool is_open, has_terminal; /* its streams are ready for the next game */
    cg_runtime *runtimes[2];    /* of the last warm bot, and of the last one that was traced */
    cg_counters counters;
} place;

typedef struct host {
    const cg_game *game;
    place places[CG_MAX_SEATS];
    /* The rest is about the game under way. */
    cg_seat seats[CG_MAX_SEATS];
    int most_turns;
    bool cut_short;
} host;

GVariant *cg_game_order(const cg_case *instance, cg_rules rules, int most_turns,
                        GVariant *const *players, size_t count) {
    return g_variant_new("(@ayii@a(ayv))",
                         cg_bytes_value(instance + 1, instance->size - sizeof *instance), rules,
                         most_turns, g_variant_new_array(G_VARIANT_TYPE("(ayv)"), players, count));
}

/* A case crosses without its head, which has a pointer. */
static cg_case *case_in(GVariant *order, const cg_game *game) {
    size_t size;
    const void *body = cg_bytes_at(order, 0, &size);
    cg_case *instance = g_malloc(sizeof *instance + size);
    *instance = (cg_case){.game = game, .size = sizeof *instance + size};
    memcpy(instance + 1, body, size);
    return instance;
}

static void open_streams(place *at, bool terminal) {
    if (!at->is_open || at->has_terminal != terminal)
        cg_child_open(at->cold, CG_ERRORS + 1, at->has_terminal = terminal);
    at->is_open = true;
}

static cg_seat seat_for(GVariant *player, place *at, const cg_game *game) {
    cg_seat seat = {
        .child = at->cold, .counters = &at->counters, .takes_turns = !game->has_no_turns};
    size_t size;
    memcpy(&seat.terms, cg_bytes_at(player, 0, &size), sizeof seat.terms);
    g_variant_get_child(player, 1, "v", &seat.launch);
    if (!seat.terms.warm) {
        open_streams(at, seat.terms.needs_terminal);
        at->is_open = false;
        return seat;
    }
    cg_runtime **runtime = &at->runtimes[seat.terms.traced];
    if (*runtime && !g_variant_equal((*runtime)->launch, seat.launch))
        g_clear_pointer(runtime, cg_runtime_free);
    if (!*runtime)
        *runtime = cg_runtime_new(seat.launch);
    seat.runtime = *runtime;
    seat.child = seat.runtime->child;
    return seat;
}

/* Ends the bot of a seat, and forfeits that seat if the bot has a fault. */
static void end_seat(host *h, int index, cg_position *position) {
    cg_seat *seat = &h->seats[index];
    cg_outcome *outcome = &seat->match->outcome;
    /* Quick turns are not measured one by one, but their delays can add up to change a score or to
     * empty a bank of time. */
    if (seat->pid &&
        (position->step.has_score || (outcome->has_bank && seat->last_wait == CG_TIMED_OUT)))
        outcome->delay_us = MAX(outcome->delay_us, cg_delay_since_start(seat->pid));
    cg_fault fault = cg_seat_end(seat);
    if (!fault.verdict || position->step.status == CG_GAME_BROKE)
        return;
    position->step.seat = index;
    cg_position_forfeit(position, fault.verdict, fault.cause, fault.expected);
}

static cg_answer ask_bot(cg_position *position, void *data) {
    host *h = data;
    int index = position->step.seat;
    cg_seat *seat = &h->seats[index];
    h->cut_short = h->most_turns && position->turns == h->most_turns;
    if (h->cut_short)
        return (cg_answer){0};
    cg_play_turn(seat, &position->step, position->turns);
    if (seat->last_wait != CG_ANSWERED || !seat->takes_turns)
        end_seat(h, index, position);
    if (seat->last_wait != CG_ANSWERED)
        return (cg_answer){0};
    if (h->game->note_time)
        h->game->note_time(position->play, seat->charged_us);
    if (!seat->takes_turns)
        return (cg_answer){.text = seat->reader.output->str, .size = seat->reader.output->len};
    cg_answer answer = cg_answer_take(&seat->reader, position);
    /* An answer that is too long has put the seat out. */
    if (position->faults[index].verdict)
        cg_seat_end(seat);
    return answer;
}

static void note_ending(const host *h, const cg_position *position, int seat, cg_match *match) {
    const cg_step *step = &position->step;
    cg_blame blame = cg_position_blame(position, seat);
    cg_fault fault = position->faults[seat];
    cg_outcome *outcome = &match->outcome;
    bool is_ranked = step->status == CG_RANKED;
    outcome->verdict = cg_position_verdict(position, seat);
    outcome->seat = seat;
    outcome->rank = is_ranked ? cg_position_rank(position, seat) : 0;
    outcome->has_score = is_ranked || step->has_score;
    outcome->score = is_ranked ? step->scores[seat] : step->score;
    outcome->referee_calls_it_won = step->was_called_won;
    outcome->unsettled = step->unsettled;
    outcome->undecided = blame.undecided;
    outcome->cut_short = h->cut_short && step->status == CG_CONTINUE;
    outcome->case_is_invalid = step->case_is_invalid;
    outcome->spoils_only_case = step->spoils_only_case;
    bool is_out = is_ranked && fault.verdict;
    g_string_assign(match->cause, is_out ? fault.cause : step->cause);
    g_string_assign(match->expected, is_out                    ? fault.expected
                                     : step->status == CG_LOST ? step->expected
                                                               : "");
    g_string_assign(match->excuse, blame.excuse ? blame.excuse : "");
}

/* No process of the game is left afterwards. No seat has a verdict if the game broke or was cut
 * short, the machine stalled, a bot could not be started or cgrig has gone. */
static void play(host *h, cg_position *position, const cg_case *instance, int seats) {
    g_autofree char *setup = cg_case_print(instance, CG_FORM_SETUP);
    cg_transcript *transcripts[CG_MAX_SEATS];
    bool are_open = true;
    for (int i = 0; i < seats; i++) {
        are_open = cg_seat_open(&h->seats[i], setup) && are_open;
        transcripts[i] = h->seats[i].match->transcript;
    }
    if (are_open)
        cg_play_recorded(position, ask_bot, h, transcripts);
    for (int i = 0; i < seats; i++)
        end_seat(h, i, position);
}

static GVariant *fill_order(host *h, GVariant *order) {
    gint64 start = cg_clock_us();
    g_autofree cg_case *instance = case_in(order, h->game);
    g_autoptr(GVariant) players = NULL;
    cg_rules rules;
    g_variant_get(order, "(*ii*)", NULL, &rules, &h->most_turns, &players);
    h->cut_short = false;
    cg_position position = cg_position_start(instance, rules);
    int seats = position.step.status == CG_CONTINUE ? (int)g_variant_n_children(players) : 0;
    for (int i = 0; i < seats; i++) {
        g_autoptr(GVariant) player = g_variant_get_child_value(players, (gsize)i);
        h->seats[i] = seat_for(player, &h->places[i], h->game);
        h->seats[i].table = (cg_table){.seats = h->seats, .count = seats};
    }
    if (seats)
        play(h, &position, instance, seats);
    GVariant *values[CG_MAX_SEATS];
    for (int i = 0; i < MAX(seats, 1); i++) {
        g_autoptr(cg_match) match = seats ? h->seats[i].match : cg_match_new();
        note_ending(h, &position, i, match);
        if (seats) {
            cg_seat_close(&h->seats[i]);
            g_variant_unref(h->seats[i].launch);
        }
        match->outcome.wall_us = cg_clock_us() - start;
        values[i] = cg_match_value(match);
    }
    cg_position_end(&position);
    return g_variant_new_array(NULL, values, (gsize)MAX(seats, 1));
}

void cg_host(int socket, const void *game) {
    host h = {.game = game};
    /* A keeper's size counts towards its bot's, so these are forked before any case has come. */
    for (int i = 0; i <= h.game->rivals; i++)
        h.places[i].cold = cg_child_new();
    for (bool is_sent = true; is_sent;) {
        while (cg_wait(NULL, 0, CG_NEVER))
            continue;
        g_autoptr(GVariant) order = cg_receive(socket, NULL);
        is_sent = order && cg_send(socket, fill_order(&h, order), NULL, 0);
        /* A terminal is slow to open, so that is done while cgrig takes the match in. */
        for (int i = 0; i < MAX(h.seats->table.count, 1); i++)
            open_streams(&h.places[i], h.places[i].has_terminal);
    }
    /* This is quicker than the search of /proc by which a supervisor ends whatever is left. */
    for (int i = 0; i <= h.game->rivals; i++)
        cg_child_free(h.places[i].cold);
}
