/* Instructions need one play of each bot. Python's profiler takes times, and those of one function
 * differ between processes by far more than most commits change them. So its turn is played many
 * times, and a quick play is shown. Its base is then worked out function by function: from the
 * steps that each takes, which repeat exactly, unless the times differ in a way that the steps do
 * not explain, as when a list that is searched has grown. */
#include "bench/profile/plays.h"

#include "bench/turns/probe.h"
#include "results/latency.h"
#include "runner/process/pause.h"

enum { LEAST_PLAYS = 5, MOST_PLAYS = 21, PLAYING_SECONDS = 5 };

/* Three plays in four must be this far from what the steps lead one to expect. */
static const double clear_ratio = 1.15;

typedef struct play {
    GHashTable *graph;
    char *text;
    bool is_cut_off;
} play;

static void clear_play(void *data) {
    g_hash_table_unref(((play *)data)->graph);
    g_free(((play *)data)->text);
}

static GArray *new_plays(void) {
    GArray *plays = g_array_new(FALSE, FALSE, sizeof(play));
    g_array_set_clear_func(plays, clear_play);
    return plays;
}

static const play *play_at(const GArray *plays, guint index) {
    return &g_array_index(plays, play, index);
}

/* callgrind puts "./" before the names of a bundle's files. It also counts 0 for a call that began
 * before the turn, whose cost callgrind_annotate then takes for the caller's own. */
static play play_of(const cg_reading *reading, const cg_player *bot, const char *path) {
    g_autoptr(GRegex) dot = g_regex_new("(?m)^(c?f[lie]=)(?:\\./)+", G_REGEX_RAW, 0, NULL);
    g_autofree char *undotted = g_regex_replace(dot, reading->last_part, -1, 0, "\\1", 0, NULL);
    g_autoptr(GString) part = g_string_new(undotted);
    g_string_replace(part, "\ncalls=0 ", "\ncalls=1 ", 0);
    char *text = cg_with_own_path(bot->copy_finder, path, part->str, -1);
    return (play){
        .graph = cg_call_graph_read(text), .text = text, .is_cut_off = reading->is_cut_off};
}

/* Adds at least one play to the array of each side that has a player. The sides take turns. */
static bool play_sides(const cg_sides *sides, const cg_recording *recording, cg_probe_kind kind,
                       guint most, GArray *const plays[2], GError **error) {
    int first = sides->players[CG_BASE] ? CG_BASE : CG_NEW;
    g_autoptr(cg_probe) new = cg_probe_new(sides->players[CG_NEW], kind, error);
    g_autoptr(cg_probe) base =
        new &&first == CG_BASE ? cg_probe_new(sides->players[CG_BASE], kind, error) : NULL;
    cg_probe *probes[2] = {base, new};
    g_autoptr(cg_pool) pool =
        probes[first] ? cg_pool_new(recording->head.game, 1, NULL, NULL, error) : NULL;
    double deadline = cg_now() + PLAYING_SECONDS;
    for (guint round = 0; pool && round < most && (round < LEAST_PLAYS || cg_now() < deadline);
         round++) {
        for (int side = first; side <= CG_NEW; side++) {
            g_autoptr(GPtrArray) readings =
                cg_probes_play(pool, &probes[side], 1, recording, error);
            if (!readings ||
                !cg_reading_is_whole(readings->pdata[0], sides->players[side], recording, error))
                return false;
            play one =
                play_of(readings->pdata[0], sides->players[side], sides->settings[side].file);
            g_array_append_val(plays[side], one);
        }
    }
    return pool != NULL;
}

/* The one at the lower quartile of the turn's times. */
static const play *quick_play(const GArray *plays) {
    g_autofree double *totals = g_new(double, plays->len);
    for (guint i = 0; i < plays->len; i++)
        totals[i] = (double)cg_call_graph_total(play_at(plays, i)->graph);
    cg_median(totals, plays->len); /* which sorts them */
    guint index = 0;
    while ((double)cg_call_graph_total(play_at(plays, index)->graph) != totals[plays->len / 4])
        index++;
    return play_at(plays, index);
}

/* What a function that both bots have costs the base, as a multiple of what it costs the new bot.
 */
static double base_ratio(const char *name, GArray *const times[2], GArray *const steps[2]) {
    guint count = times[CG_NEW]->len;
    g_autofree double *ratios = g_new(double, count);
    for (guint i = 0; i < count; i++)
        ratios[i] = (double)cg_self_cost(play_at(times[CG_BASE], i)->graph, name) /
                    (double)MAX(cg_self_cost(play_at(times[CG_NEW], i)->graph, name), 1);
    double timed = cg_median(ratios, count);
    long base_steps = cg_self_cost(play_at(steps[CG_BASE], 0)->graph, name),
         new_steps = cg_self_cost(play_at(steps[CG_NEW], 0)->graph, name);
    if (!base_steps || !new_steps)
        return timed;
    double counted = (double)base_steps / (double)new_steps;
    bool is_clear = ratios[count / 4] > counted * clear_ratio ||
                    ratios[count - 1 - count / 4] < counted / clear_ratio;
    return is_clear ? timed : counted;
}

static bool work_out_base(const cg_turn_profile *profile, const cg_sides *sides,
                          const cg_recording *recording, GArray *const times[2], GError **error) {
    g_autoptr(GArray) base_steps = new_plays(), new_steps = new_plays();
    GArray *const steps[2] = {base_steps, new_steps};
    if (!play_sides(sides, recording, CG_STEPS, 1, steps, error))
        return false;
    g_autoptr(GList) functions = g_hash_table_get_values(profile->base);
    for (GList *each = functions; each; each = each->next) {
        cg_function *function = each->data;
        long now = cg_self_cost(profile->graph, function->name);
        if (now)
            function->self = lround((double)now * base_ratio(function->name, times, steps));
    }
    return true;
}

bool cg_profile_turn(cg_turn_profile *profile, const cg_sides *sides, const cg_recording *recording,
                     GError **error) {
    bool is_timed = cg_player_is_python(sides->players[CG_NEW]) &&
                    !recording->turns[recording->count - 1].timed_out;
    g_autoptr(GArray) base = new_plays(), new = new_plays();
    GArray *const plays[2] = {base, new};
    if (!play_sides(sides, recording, CG_CALLS, is_timed ? MOST_PLAYS : 1, plays, error))
        return false;
    const play *shown = quick_play(new);
    *profile =
        (cg_turn_profile){.graph = g_hash_table_ref(shown->graph),
                          .text = g_strdup(shown->text),
                          .is_cut_off = shown->is_cut_off,
                          .base = base->len ? cg_call_graph_read(quick_play(base)->text) : NULL};
    return profile->base && is_timed ? work_out_base(profile, sides, recording, plays, error)
                                     : true;
}

void cg_turn_profile_clear(cg_turn_profile *profile) {
    g_clear_pointer(&profile->graph, g_hash_table_unref);
    g_clear_pointer(&profile->base, g_hash_table_unref);
    g_clear_pointer(&profile->text, g_free);
}
