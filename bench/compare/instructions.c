/* Each case is played for real, and the input that the new bot had is then sent to both bots under
 * callgrind. Their counts are compared on each turn.
 *
 * Where the bots answer differently, the base gets inputs that do not follow from its answers, and
 * may do more or less work for that alone. So both are then sent the base's input too, and a rise
 * counts only if that shows one as well. A bot may even fail on such input. The turns from there on
 * cannot be counted, and their row then cannot pass.
 *
 * Counts are trusted only if they repeat. A bot must give the same answers under callgrind as
 * without, and the start of the first case and the worst turns are counted twice. */
#include "bench/compare/instructions.h"

#include "bench/compare/bot_rows.h"
#include "bench/turns/probe.h"
#include "runner/process/interrupt.h"
#include "runner/process/pause.h"

/* Where code and data lie changes a turn's count by up to this much, whatever it does. */
enum { NATIVE_NOISE = 500, PYTHON_NOISE = 20000 };

enum { FIRST_TURNS_REPEATED = 12 };

/* A bot may seed its random numbers with the time in seconds. */
static const double seconds_before_repeat = 1.1;

/* Both bots' counts on one recording. */
typedef struct sample {
    cg_recording *recording;
    GPtrArray *readings; /* by side */
} sample;

static void clear_sample(void *data) {
    g_free(((sample *)data)->recording);
    g_clear_pointer(&((sample *)data)->readings, g_ptr_array_unref);
}

static void sample_unref(sample *old) {
    g_rc_box_release_full(old, clear_sample);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sample, sample_unref)

/* The first turns, or the later ones. */
typedef struct turn_kind {
    double sums[2], largest[2]; /* by side */
    long turns, risen;
    /* The turn that is worst against the base. One that has risen beats any that has not. */
    double worst[2];
    bool worst_has_risen;
    cg_turn_place place;
    sample *worst_sample;
} turn_kind;

struct cg_instruction_counter {
    const cg_sides *sides;
    double threshold, noise;
    cg_probe *probes[2];
    cg_pool *pool;
    turn_kind kinds[2];
    sample *first_sample;
    double first_counted_at;
    bool has_later_turns;
    char *unsteady; /* why the counts cannot be trusted, or NULL */
    char *left_out; /* why some later turns could not be counted, or NULL */
};

cg_instruction_counter *cg_instruction_counter_new(const cg_sides *sides, double threshold,
                                                   GError **error) {
    cg_instruction_counter *counter = g_new(cg_instruction_counter, 1);
    *counter = (cg_instruction_counter){
        .sides = sides,
        .threshold = threshold,
        .noise = cg_player_is_python(sides->players[CG_NEW]) ? PYTHON_NOISE : NATIVE_NOISE};
    counter->probes[CG_BASE] = cg_probe_new(sides->players[CG_BASE], CG_COUNTS, error);
    if (counter->probes[CG_BASE])
        counter->probes[CG_NEW] = cg_probe_new(sides->players[CG_NEW], CG_COUNTS, error);
    if (counter->probes[CG_NEW])
        counter->pool =
            cg_pool_new(cg_game_of_recordings(sides->settings[CG_NEW].game), 2, NULL, NULL, error);
    if (!counter->pool)
        g_clear_pointer(&counter, cg_instruction_counter_free);
    return counter;
}

void cg_instruction_counter_free(cg_instruction_counter *counter) {
    g_clear_pointer(&counter->pool, cg_pool_free);
    for (int i = 0; i < 2; i++) {
        g_clear_pointer(&counter->probes[i], cg_probe_free);
        g_clear_pointer(&counter->kinds[i].worst_sample, sample_unref);
        cg_turn_place_clear(&counter->kinds[i].place);
    }
    g_clear_pointer(&counter->first_sample, sample_unref);
    g_free(counter->unsteady);
    g_free(counter->left_out);
    g_free(counter);
}

static void note_unsteady(cg_instruction_counter *counter, int side, const char *what, guint turn) {
    if (!counter->unsteady)
        counter->unsteady = g_strdup_printf("the counts of %s do not repeat, as when a bot watches "
                                            "the clock or chooses at random: on turn %u it %s. "
                                            "Have it print a figure of its own, such as \"[PDATA] "
                                            "simulations = 1234\" on standard error, and "
                                            "compare with --metric simulations:higher",
                                            counter->sides->players[side]->name, turn + 1, what);
}

static void check_answers(cg_instruction_counter *counter, int side, const cg_match *plain,
                          const cg_reading *reading) {
    const GPtrArray *usual = plain->transcript->answers,
                    *counted = reading->match->transcript->answers;
    for (guint turn = 0; turn < MIN(usual->len, counted->len); turn++) {
        if (strcmp(usual->pdata[turn], counted->pdata[turn]) != 0)
            note_unsteady(counter, side, "answers otherwise under callgrind", turn);
    }
}

/* Counts both bots on the input of one side's game, for as many turns as both answer. `*taken`
 * stays NULL if there are none. */
static bool take_sample(cg_instruction_counter *counter, cg_match *const games[2], int whose,
                        sample **taken, GError **error) {
    g_autoptr(sample) one = g_rc_box_new0(sample);
    one->recording = cg_recording_of(counter->sides->settings[CG_NEW].game, games[whose]);
    const cg_match *plain[2] = {games[CG_BASE], games[CG_NEW]};
    g_autoptr(cg_match) replayed = NULL;
    if (one->recording->count && !g_string_equal(games[CG_BASE]->sent, games[CG_NEW]->sent)) {
        cg_match_request request = {.player = counter->sides->players[!whose],
                                    .instance = &one->recording->head,
                                    .seeks_loss = true};
        plain[!whose] = replayed = cg_pool_play(counter->pool, request, error);
        if (!replayed)
            return false;
    }
    one->recording->count =
        MIN(cg_answered_turns(plain[CG_BASE]), cg_answered_turns(plain[CG_NEW]));
    if (!counter->left_out && one->recording->count < MIN(cg_answered_turns(games[CG_BASE]),
                                                          cg_answered_turns(games[CG_NEW])))
        counter->left_out = g_strdup_printf(
            "the bots play differently, and %s fails on turn %u of the other's input, so the "
            "turns from there on cannot be counted: compare their times",
            counter->sides->players[!whose]->name, one->recording->count + 1);
    if (!one->recording->count)
        return true;
    one->readings = cg_probes_play(counter->pool, counter->probes, 2, one->recording, error);
    if (!one->readings)
        return false;
    for (int side = CG_BASE; side <= CG_NEW; side++)
        check_answers(counter, side, plain[side], one->readings->pdata[side]);
    for (int side = CG_BASE; side <= CG_NEW && !counter->unsteady; side++) {
        const cg_reading *reading = one->readings->pdata[side];
        if (!cg_reading_is_whole(reading, counter->sides->players[side], one->recording, error))
            return false;
        if (reading->is_cut_off)
            return cg_throw(error, "under callgrind, %s did not finish turn %u",
                            counter->sides->players[side]->name, reading->costs->len);
    }
    *taken = counter->unsteady ? NULL : g_steal_pointer(&one);
    return true;
}

static double count_of(const sample *one, int side, guint turn) {
    return (double)cg_cost_of(one->readings->pdata[side], turn);
}

static bool is_rise(const cg_instruction_counter *counter, double before, double after) {
    return after - before > MAX(counter->threshold * before, counter->noise);
}

static bool has_later_rise(const cg_instruction_counter *counter, const sample *one) {
    for (guint turn = 1; turn < one->recording->count; turn++) {
        if (is_rise(counter, count_of(one, CG_BASE, turn), count_of(one, CG_NEW, turn)))
            return true;
    }
    return false;
}

static void add_sums(cg_instruction_counter *counter, const sample *one) {
    for (guint turn = 0; turn < one->recording->count; turn++) {
        turn_kind *kind = &counter->kinds[turn > 0];
        kind->turns++;
        for (int side = CG_BASE; side <= CG_NEW; side++) {
            kind->sums[side] += count_of(one, side, turn);
            kind->largest[side] = MAX(kind->largest[side], count_of(one, side, turn));
        }
    }
}

/* Up to the first turn on which the bots answer differently, and on that one, they have had the
 * same game. */
static guint turns_alike(cg_match *const games[2]) {
    const GPtrArray *base = games[CG_BASE]->transcript->answers,
                    *new = games[CG_NEW]->transcript->answers;
    guint same = 0;
    while (same < MIN(base->len, new->len) && strcmp(base->pdata[same], new->pdata[same]) == 0)
        same++;
    return same + 1;
}

/* A rise after the first `alike` turns needs one in `other`, the sample of the base's input. */
static void note_worst(cg_instruction_counter *counter, sample *own, const sample *other,
                       guint alike, const cg_turn_place *place) {
    bool is_confirmed = other && has_later_rise(counter, other);
    for (guint turn = 0; turn < own->recording->count; turn++) {
        turn_kind *kind = &counter->kinds[turn > 0];
        double base = count_of(own, CG_BASE, turn), new = count_of(own, CG_NEW, turn);
        bool has_risen = (turn < alike || is_confirmed) && is_rise(counter, base, new);
        kind->risen += has_risen;
        bool is_worse = has_risen != kind->worst_has_risen
                            ? has_risen
                            : new * kind->worst[CG_BASE] > kind->worst[CG_NEW] * base;
        if (kind->worst_sample && !is_worse)
            continue;
        kind->worst[CG_BASE] = base;
        kind->worst[CG_NEW] = new;
        kind->worst_has_risen = has_risen;
        cg_turn_place_set(&kind->place, place, turn + 1);
        g_clear_pointer(&kind->worst_sample, sample_unref);
        kind->worst_sample = g_rc_box_acquire(own);
    }
}

bool cg_count_case(cg_instruction_counter *counter, cg_match *const games[2],
                   const cg_turn_place *place, GError **error) {
    g_autoptr(sample) own = NULL, other = NULL;
    counter->has_later_turns |= games[CG_NEW]->turns->len > 1;
    if (!counter->unsteady && !take_sample(counter, games, CG_NEW, &own, error))
        return false;
    bool inputs_differ = !g_string_equal(games[CG_BASE]->sent, games[CG_NEW]->sent);
    if (own && inputs_differ && !take_sample(counter, games, CG_BASE, &other, error))
        return false;
    if (!own)
        return true;
    if (!counter->first_sample) {
        counter->first_sample = g_rc_box_acquire(own);
        counter->first_counted_at = cg_now();
    }
    add_sums(counter, own);
    if (other)
        add_sums(counter, other);
    note_worst(counter, own, other, inputs_differ ? turns_alike(games) : G_MAXUINT, place);
    return true;
}

/* A bot that only prints the time that it took differs by a few instructions, which is allowed. */
static bool count_again(cg_instruction_counter *counter, const sample *one, guint turns,
                        GError **error) {
    g_autoptr(cg_recording) start = g_memdup2(one->recording, one->recording->head.size);
    start->count = MIN(start->count, turns);
    g_autoptr(GPtrArray) again = cg_probes_play(counter->pool, counter->probes, 2, start, error);
    for (int side = CG_BASE; again && side <= CG_NEW; side++) {
        const cg_reading *reading = again->pdata[side];
        for (guint turn = 0; turn < start->count; turn++) {
            double first = count_of(one, side, turn);
            double second = turn < reading->costs->len ? (double)cg_cost_of(reading, turn) : 0;
            g_autofree char *what =
                g_strdup_printf("took %.0f instructions, and then %.0f", first, second);
            if (fabs(second - first) >
                MAX(MIN(counter->threshold, 0.005) * first / 2, counter->noise))
                note_unsteady(counter, side, what, turn);
        }
    }
    return again != NULL;
}

static bool check_repeats(cg_instruction_counter *counter, GError **error) {
    double wait = counter->first_counted_at + seconds_before_repeat - cg_now();
    if (wait > 0 && !cg_poll(NULL, 0, (int)(1000 * wait), error))
        return false;
    if (!count_again(counter, counter->first_sample, FIRST_TURNS_REPEATED, error))
        return false;
    for (const turn_kind *kind = counter->kinds; kind < counter->kinds + 2 && !counter->unsteady;
         kind++) {
        bool is_done =
            kind->worst_sample == counter->first_sample && kind->place.turn <= FIRST_TURNS_REPEATED;
        if (kind->worst_has_risen && !is_done &&
            !count_again(counter, kind->worst_sample, (guint)kind->place.turn, error))
            return false;
    }
    return true;
}

/* A change that saves on the whole, and makes the costliest turn no worse, is a gain even if some
 * turns rose. */
static bool is_faster(const cg_instruction_counter *counter, const turn_kind *kind) {
    double turns = (double)kind->turns;
    return is_rise(counter, kind->sums[CG_NEW] / turns, kind->sums[CG_BASE] / turns) &&
           !(kind->risen && is_rise(counter, kind->largest[CG_BASE], kind->largest[CG_NEW]));
}

static bool is_slower(const cg_instruction_counter *counter, const turn_kind *kind) {
    return kind->risen && !is_faster(counter, kind);
}

/* A row that is slower shows the worst turn, and any other the means. */
static cg_record *row_of(const cg_instruction_counter *counter, const turn_kind *kind,
                         const char *name) {
    double means[2] = {kind->sums[CG_BASE] / (double)kind->turns,
                       kind->sums[CG_NEW] / (double)kind->turns};
    cg_change verdict = is_slower(counter, kind)   ? CG_SLOWER
                        : is_faster(counter, kind) ? CG_FASTER
                                                   : CG_SAME;
    const double *amounts = verdict == CG_SLOWER ? kind->worst : means;
    double change = log(amounts[CG_NEW] / amounts[CG_BASE]);
    cg_record *record = cg_comparison_record(
        name, "instructions", amounts,
        (cg_estimate){.median = change, .low = change, .high = change}, counter->threshold);
    cg_comparison *row = &record->comparison;
    row->verdict = verdict;
    if (verdict == CG_SLOWER)
        row->why = cg_record_printf(
            record, "%ld of %ld turns rose, and this is the worst; the mean changed by %+.2f%%",
            kind->risen, kind->turns, 100 * (means[CG_NEW] / means[CG_BASE] - 1));
    else if (kind->risen)
        row->why =
            cg_record_printf(record, "though %ld of %ld turns rose, by up to %.1f%%", kind->risen,
                             kind->turns, 100 * (kind->worst[CG_NEW] / kind->worst[CG_BASE] - 1));
    cg_point_row_at(record, &kind->place, counter->sides);
    return record;
}

static cg_record *skipped_row(const char *name, const char *why) {
    cg_comparison row = {.name = name,
                         .verdict = CG_SKIPPED,
                         .why = why,
                         .ratio = NAN,
                         .low = NAN,
                         .high = NAN,
                         .base_amount = NAN,
                         .new_amount = NAN};
    return cg_record_new(&(cg_record){.type = CG_RECORD_COMPARISON, .comparison = row});
}

GPtrArray *cg_instruction_rows(cg_instruction_counter *counter, GError **error) {
    if (counter->first_sample && !counter->unsteady && !check_repeats(counter, error))
        return NULL;
    const cg_game *game = counter->sides->settings[CG_NEW].game;
    GPtrArray *rows = cg_records_new();
    for (int which = CG_FIRST_TURN;
         which <= (counter->has_later_turns ? CG_LATER_TURN : CG_FIRST_TURN); which++) {
        g_autofree char *name = g_strdup_printf("%s/%s-turn/instructions", game->name,
                                                which == CG_FIRST_TURN ? "first" : "later");
        if (counter->unsteady)
            g_ptr_array_add(rows,
                            skipped_row(name, which == CG_FIRST_TURN ? counter->unsteady
                                                                     : "the counts do not repeat"));
        else if (which == CG_LATER_TURN && counter->left_out &&
                 !is_slower(counter, &counter->kinds[which]))
            g_ptr_array_add(rows, skipped_row(name, counter->left_out));
        else if (counter->kinds[which].turns)
            g_ptr_array_add(rows, row_of(counter, &counter->kinds[which], name));
    }
    return rows;
}
