/* Counts are trusted only if they repeat. A bot must give the same answers under callgrind as
 * without, and the worst turns are counted twice. So is the start of the first case, once with the
 * bot's clocks as they are, and once slowed down as for all the other counts. That shows a bot
 * which looks at the clock so seldom that it always stops at its first look. */
#include "bench/turns/samples.h"

#include "runner/process/interrupt.h"
#include "runner/process/pause.h"

/* Where code and data lie changes a turn's count by up to this much, whatever it does. */
enum { NATIVE_NOISE = 500, PYTHON_NOISE = 20000 };

enum { FIRST_TURNS_REPEATED = 12, QUICK_START_US = 60000 };

/* A bot may seed its random numbers with the time in seconds. */
static const double seconds_before_repeat = 1.3;

bool cg_sampler_open(cg_sampler *sampler, const cg_sides *sides, double threshold, GError **error) {
    *sampler = (cg_sampler){.sides = sides,
                            .threshold = threshold,
                            .noise = cg_player_is_python(sides->players[CG_NEW]) ? PYTHON_NOISE
                                                                                 : NATIVE_NOISE};
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        sampler->probes[side] = cg_probe_new(sides->players[side], CG_COUNTS, error);
        if (!sampler->probes[side])
            return false;
    }
    sampler->pool =
        cg_pool_new(cg_game_of_recordings(sides->settings[CG_NEW].game), 2, NULL, NULL, error);
    return sampler->pool != NULL;
}

void cg_sampler_clear(cg_sampler *sampler) {
    g_clear_pointer(&sampler->pool, cg_pool_free);
    g_clear_pointer(&sampler->probes[CG_BASE], cg_probe_free);
    g_clear_pointer(&sampler->probes[CG_NEW], cg_probe_free);
    g_clear_pointer(&sampler->unsteady, g_free);
    g_clear_pointer(&sampler->left_out, g_free);
}

static void clear_sample(void *data) {
    g_free(((cg_sample *)data)->recording);
    g_clear_pointer(&((cg_sample *)data)->readings, g_ptr_array_unref);
}

void cg_sample_unref(cg_sample *sample) {
    g_rc_box_release_full(sample, clear_sample);
}

static void note_unsteady(cg_sampler *sampler, int side, const char *what, guint turn) {
    if (!sampler->unsteady)
        sampler->unsteady =
            g_strdup_printf("the counts of %s do not repeat, as when a bot watches "
                            "the clock or chooses at random: on turn %u it %s. "
                            "Have it print a figure, such as \"[PDATA] NAME = 1234\" on standard "
                            "error, and give --metric NAME:higher in place of --instructions",
                            sampler->sides->players[side]->name, turn + 1, what);
}

static void check_answers(cg_sampler *sampler, int side, const cg_match *plain,
                          const cg_reading *reading) {
    const GPtrArray *usual = plain->transcript->answers,
                    *counted = reading->match->transcript->answers;
    for (guint turn = 0; turn < MIN(usual->len, counted->len); turn++) {
        if (strcmp(usual->pdata[turn], counted->pdata[turn]) != 0)
            note_unsteady(sampler, side, "answers otherwise under callgrind", turn);
    }
}

/* On the turns that both plays have. A bot that only prints the time that it took differs by a few
 * instructions, which is allowed. */
static void check_counts(cg_sampler *sampler, const GPtrArray *one, const GPtrArray *other) {
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        const cg_reading *a = one->pdata[side], *b = other->pdata[side];
        for (guint turn = 0; turn < MIN(a->costs->len, b->costs->len); turn++) {
            double first = (double)cg_cost_of(a, turn), second = (double)cg_cost_of(b, turn);
            g_autofree char *what =
                g_strdup_printf("took %.0f instructions, and then %.0f", first, second);
            if (fabs(second - first) >
                MAX(MIN(sampler->threshold, 0.005) * first / 2, sampler->noise))
                note_unsteady(sampler, side, what, turn);
        }
    }
}

/* Both bots' readings of a recording's first turns. */
static GPtrArray *count_start(const cg_sampler *sampler, const cg_recording *recording, guint turns,
                              bool slows_clocks, GError **error) {
    g_autoptr(cg_recording) start = g_memdup2(recording, recording->head.size);
    start->count = MIN(start->count, turns);
    for (int side = CG_BASE; side <= CG_NEW; side++)
        cg_probe_slow_clocks(sampler->probes[side], slows_clocks);
    return cg_probes_play(sampler->pool, sampler->probes, 2, start, error);
}

static bool starts_quickly(const cg_match *game) {
    gint64 us = 0;
    for (guint turn = 0; turn < MIN(game->turns->len, FIRST_TURNS_REPEATED); turn++)
        us += g_array_index(game->turns, cg_turn, turn).own_us;
    return us < QUICK_START_US;
}

/* A bot that searches until its time is up would take very long with slow clocks, so one that might
 * is first tried twice without. */
static GPtrArray *count_on_real_clocks(cg_sampler *sampler, cg_match *const games[2],
                                       const cg_recording *recording, GError **error) {
    double begun = cg_now();
    g_autoptr(GPtrArray) first =
        count_start(sampler, recording, FIRST_TURNS_REPEATED, false, error);
    if (!first)
        return NULL;
    if (!starts_quickly(games[CG_BASE]) || !starts_quickly(games[CG_NEW])) {
        g_autoptr(GPtrArray) second =
            count_start(sampler, recording, FIRST_TURNS_REPEATED, false, error);
        if (!second)
            return NULL;
        check_counts(sampler, first, second);
    }
    double wait = begun + seconds_before_repeat - cg_now();
    return wait <= 0 || cg_poll(NULL, 0, (int)(1000 * wait), error) ? g_steal_pointer(&first)
                                                                    : NULL;
}

/* It leaves the sample with no readings if the counts are seen not to repeat before it is counted.
 */
static bool count_sample(cg_sampler *sampler, cg_match *const games[2], cg_sample *one,
                         GError **error) {
    g_autoptr(GPtrArray) trial =
        sampler->has_counted ? NULL : count_on_real_clocks(sampler, games, one->recording, error);
    if (!sampler->has_counted && !trial)
        return false;
    sampler->has_counted = true;
    if (sampler->unsteady)
        return true;
    one->readings = count_start(sampler, one->recording, G_MAXUINT, true, error);
    if (one->readings && trial)
        check_counts(sampler, trial, one->readings);
    return one->readings != NULL;
}

bool cg_take_sample(cg_sampler *sampler, cg_match *const games[2], int whose, cg_sample **taken,
                    GError **error) {
    g_autoptr(cg_sample) one = g_rc_box_new0(cg_sample);
    one->recording = cg_recording_of(sampler->sides->settings[CG_NEW].game, games[whose]);
    const cg_match *plain[2] = {games[CG_BASE], games[CG_NEW]};
    g_autoptr(cg_match) replayed = NULL;
    if (one->recording->count && !g_string_equal(games[CG_BASE]->sent, games[CG_NEW]->sent)) {
        cg_match_request request = {.player = sampler->sides->players[!whose],
                                    .instance = &one->recording->head,
                                    .seeks_loss = true};
        plain[!whose] = replayed = cg_pool_play(sampler->pool, request, error);
        if (!replayed)
            return false;
    }
    one->recording->count =
        MIN(cg_answered_turns(plain[CG_BASE]), cg_answered_turns(plain[CG_NEW]));
    if (!sampler->left_out && one->recording->count < MIN(cg_answered_turns(games[CG_BASE]),
                                                          cg_answered_turns(games[CG_NEW])))
        sampler->left_out = g_strdup_printf(
            "the bots play differently, and %s fails on turn %u of the other's input, so the "
            "turns from there on cannot be counted: compare their times",
            sampler->sides->players[!whose]->name, one->recording->count + 1);
    if (!one->recording->count)
        return true;
    if (!count_sample(sampler, games, one, error))
        return false;
    for (int side = CG_BASE; side <= CG_NEW && !sampler->unsteady; side++)
        check_answers(sampler, side, plain[side], one->readings->pdata[side]);
    for (int side = CG_BASE; side <= CG_NEW && !sampler->unsteady; side++) {
        const cg_reading *reading = one->readings->pdata[side];
        if (!cg_reading_is_whole(reading, sampler->sides->players[side], one->recording, error))
            return false;
        if (reading->is_cut_off)
            return cg_throw(error, "under callgrind, %s did not finish turn %u",
                            sampler->sides->players[side]->name, reading->costs->len);
    }
    *taken = sampler->unsteady ? NULL : g_steal_pointer(&one);
    return true;
}

bool cg_repeat_rise(cg_sampler *sampler, const cg_sample *sample, guint turn, GError **error) {
    if (sampler->unsteady)
        return true;
    g_autoptr(GPtrArray) readings = count_start(sampler, sample->recording, turn + 1, true, error);
    if (!readings)
        return false;
    check_counts(sampler, sample->readings, readings);
    const cg_reading *base = readings->pdata[CG_BASE], *new = readings->pdata[CG_NEW];
    double rise = cg_count_of(sample, CG_NEW, turn) - cg_count_of(sample, CG_BASE, turn);
    if (MIN(base->costs->len, new->costs->len) <= turn ||
        (double)(cg_cost_of(new, turn) - cg_cost_of(base, turn)) < 0.9 * rise)
        note_unsteady(sampler, CG_NEW, "rose once, and not when it was counted again", turn);
    return true;
}
