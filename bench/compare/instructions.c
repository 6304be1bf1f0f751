/* Each case is played for real, and the input that the new bot had is then sent to both bots under
 * callgrind. Their counts are compared on each turn.
 *
 * Where the bots answer differently, the base gets inputs that do not follow from its answers, and
 * may do more or less work for that alone. So both are then sent the base's input too, and a rise
 * counts only if that shows one as well. A bot may even fail on such input. The turns from there on
 * cannot be counted, and their row then cannot pass. */
#include "bench/compare/instructions.h"

#include "bench/compare/bot_rows.h"
#include "bench/turns/samples.h"

/* The first turns, or the later ones. */
typedef struct turn_kind {
    double sums[2], largest[2]; /* by side */
    long turns, risen;
    /* The turn that is worst against the base. One that has risen beats any that has not. */
    double worst[2];
    bool worst_has_risen;
    cg_turn_place place;
    cg_sample *worst_sample;
} turn_kind;

struct cg_instruction_counter {
    cg_sampler sampler;
    turn_kind kinds[2];
    bool has_later_turns;
};

cg_instruction_counter *cg_instruction_counter_new(const cg_sides *sides, double threshold,
                                                   GError **error) {
    cg_instruction_counter *counter = g_new0(cg_instruction_counter, 1);
    if (!cg_sampler_open(&counter->sampler, sides, threshold, error))
        g_clear_pointer(&counter, cg_instruction_counter_free);
    return counter;
}

void cg_instruction_counter_free(cg_instruction_counter *counter) {
    cg_sampler_clear(&counter->sampler);
    for (int i = 0; i < 2; i++) {
        g_clear_pointer(&counter->kinds[i].worst_sample, cg_sample_unref);
        cg_turn_place_clear(&counter->kinds[i].place);
    }
    g_free(counter);
}

static bool is_rise(const cg_instruction_counter *counter, double before, double after) {
    return after - before > MAX(counter->sampler.threshold * before, counter->sampler.noise);
}

static bool has_later_rise(const cg_instruction_counter *counter, const cg_sample *one) {
    for (guint turn = 1; turn < one->recording->count; turn++) {
        if (is_rise(counter, cg_count_of(one, CG_BASE, turn), cg_count_of(one, CG_NEW, turn)))
            return true;
    }
    return false;
}

static void add_sums(cg_instruction_counter *counter, const cg_sample *one) {
    for (guint turn = 0; turn < one->recording->count; turn++) {
        turn_kind *kind = &counter->kinds[turn > 0];
        kind->turns++;
        for (int side = CG_BASE; side <= CG_NEW; side++) {
            kind->sums[side] += cg_count_of(one, side, turn);
            kind->largest[side] = MAX(kind->largest[side], cg_count_of(one, side, turn));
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
static void note_worst(cg_instruction_counter *counter, cg_sample *own, const cg_sample *other,
                       guint alike, const cg_turn_place *place) {
    bool is_confirmed = other && has_later_rise(counter, other);
    for (guint turn = 0; turn < own->recording->count; turn++) {
        turn_kind *kind = &counter->kinds[turn > 0];
        double base = cg_count_of(own, CG_BASE, turn), new = cg_count_of(own, CG_NEW, turn);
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
        g_clear_pointer(&kind->worst_sample, cg_sample_unref);
        kind->worst_sample = g_rc_box_acquire(own);
    }
}

bool cg_count_case(cg_instruction_counter *counter, cg_match *const games[2],
                   const cg_turn_place *place, GError **error) {
    g_autoptr(cg_sample) own = NULL, other = NULL;
    counter->has_later_turns |= games[CG_NEW]->turns->len > 1;
    if (!counter->sampler.unsteady &&
        !cg_take_sample(&counter->sampler, games, CG_NEW, &own, error))
        return false;
    bool inputs_differ = !g_string_equal(games[CG_BASE]->sent, games[CG_NEW]->sent);
    if (own && inputs_differ && !cg_take_sample(&counter->sampler, games, CG_BASE, &other, error))
        return false;
    if (!own)
        return true;
    add_sums(counter, own);
    if (other)
        add_sums(counter, other);
    note_worst(counter, own, other, inputs_differ ? turns_alike(games) : G_MAXUINT, place);
    return true;
}

/* The worst of many turns may have risen by chance, so each is counted again. */
static bool repeat_worst_turns(cg_instruction_counter *counter, GError **error) {
    for (const turn_kind *kind = counter->kinds; kind < counter->kinds + 2; kind++) {
        if (kind->worst_has_risen && !cg_repeat_rise(&counter->sampler, kind->worst_sample,
                                                     (guint)kind->place.turn - 1, error))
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
        (cg_estimate){.median = change, .low = change, .high = change}, counter->sampler.threshold);
    cg_comparison *row = &record->comparison;
    row->verdict = verdict;
    if (verdict == CG_SLOWER)
        row->why = cg_record_printf(
            record,
            "%ld of %ld turns rose, and the row shows the worst; the mean changed by %+.2f%%",
            kind->risen, kind->turns, 100 * (means[CG_NEW] / means[CG_BASE] - 1));
    else if (kind->risen)
        row->why =
            cg_record_printf(record, "though %ld of %ld turns rose, by up to %.1f%%", kind->risen,
                             kind->turns, 100 * (kind->worst[CG_NEW] / kind->worst[CG_BASE] - 1));
    cg_point_row_at(record, &kind->place, counter->sampler.sides);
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
    if (!repeat_worst_turns(counter, error))
        return NULL;
    const cg_game *game = counter->sampler.sides->settings[CG_NEW].game;
    GPtrArray *rows = cg_records_new();
    for (int which = CG_FIRST_TURN;
         which <= (counter->has_later_turns ? CG_LATER_TURN : CG_FIRST_TURN); which++) {
        g_autofree char *name = g_strdup_printf("%s/%s-turn/instructions", game->name,
                                                which == CG_FIRST_TURN ? "first" : "later");
        if (counter->sampler.unsteady)
            g_ptr_array_add(rows,
                            skipped_row(name, which == CG_FIRST_TURN ? counter->sampler.unsteady
                                                                     : "the counts do not repeat"));
        else if (which == CG_LATER_TURN && counter->sampler.left_out &&
                 !is_slower(counter, &counter->kinds[which]))
            g_ptr_array_add(rows, skipped_row(name, counter->sampler.left_out));
        else if (counter->kinds[which].turns)
            g_ptr_array_add(rows, row_of(counter, &counter->kinds[which], name));
    }
    return rows;
}
