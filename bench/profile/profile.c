#include "bench/profile/profile.h"

#include "bench/profile/choice.h"
#include "bench/turns/call_graph.h"
#include "bench/turns/probe.h"
#include "runner/process/pause.h"

#include <stdlib.h>

enum { MOST_FUNCTIONS = 200 };

/* Times vary, so a Python turn is played again and again, and each function gets its least. */
enum { LEAST_PLAYS = 3, MOST_PLAYS = 25, PLAYING_SECONDS = 6 };

/* One bot's profile of the chosen turn. */
typedef struct measured {
    cg_probe *probe;
    GHashTable *graph;
    char *text; /* of its first play */
    bool is_cut_off;
} measured;

static void measured_clear(measured *one) {
    g_clear_pointer(&one->probe, cg_probe_free);
    g_clear_pointer(&one->graph, g_hash_table_unref);
    g_free(one->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(measured, measured_clear)

static bool play_once(measured *one, const cg_player *bot, const char *path, cg_pool *pool,
                      const cg_recording *recording, GError **error) {
    g_autoptr(GPtrArray) readings = cg_probes_play(pool, &one->probe, 1, recording, error);
    if (!readings || !cg_reading_is_whole(readings->pdata[0], bot, recording, error))
        return false;
    const cg_reading *reading = readings->pdata[0];
    /* callgrind puts "./" before the names of a bundle's files. */
    g_autoptr(GRegex) dot = g_regex_new("(?m)^(c?f[lie]=)\\./", G_REGEX_RAW, 0, NULL);
    g_autofree char *part = g_regex_replace(dot, reading->last_part, -1, 0, "\\1", 0, NULL);
    g_autofree char *text = cg_with_own_path(bot->copy_finder, path, part, -1);
    g_autoptr(GHashTable) graph = cg_call_graph_read(text);
    one->is_cut_off = reading->is_cut_off;
    if (one->graph) {
        cg_call_graph_keep_least(one->graph, graph);
        return true;
    }
    one->graph = g_steal_pointer(&graph);
    one->text = g_steal_pointer(&text);
    return true;
}

/* `base` is NULL if there is none. */
static bool measure(const cg_sides *sides, const cg_recording *recording, measured *base,
                    measured *new, GError **error) {
    measured *both[2] = {base, new};
    int first = base ? CG_BASE : CG_NEW;
    for (int side = first; side <= CG_NEW; side++) {
        both[side]->probe = cg_probe_new(sides->players[side], CG_CALLS, error);
        if (!both[side]->probe)
            return false;
    }
    g_autoptr(cg_pool) pool = cg_pool_new(recording->head.game, 1, NULL, NULL, error);
    double deadline = cg_now() + PLAYING_SECONDS;
    int most = cg_player_is_python(sides->players[CG_NEW]) ? MOST_PLAYS : 1;
    for (int plays = 0;
         pool && plays < most && !new->is_cut_off && (plays < LEAST_PLAYS || cg_now() < deadline);
         plays++) {
        for (int side = first; side <= CG_NEW; side++) {
            if (!play_once(both[side], sides->players[side], sides->settings[side].file, pool,
                           recording, error))
                return false;
        }
    }
    return pool != NULL;
}

static long rise_of(const cg_profiled_function *function) {
    return function->self - function->base_self;
}

/* The bot's own functions are kept even if they only call others. */
static int compare_importance(const void *first, const void *second) {
    const cg_profiled_function *a = first, *b = second;
    long weights[] = {MAX(labs(rise_of(a)), a->is_own ? a->total : a->self / 100),
                      MAX(labs(rise_of(b)), b->is_own ? b->total : b->self / 100)};
    return weights[0] == weights[1] ? strcmp(a->name, b->name) : weights[0] < weights[1] ? 1 : -1;
}

static int compare_rises(const void *first, const void *second) {
    const cg_profiled_function *a = first, *b = second;
    if (rise_of(a) != rise_of(b))
        return rise_of(a) < rise_of(b) ? 1 : -1;
    return a->self == b->self ? strcmp(a->name, b->name) : a->self < b->self ? 1 : -1;
}

/* `now` or `before` is NULL for a function that ran in only the other. */
static void add_function(cg_record *record, const cg_function *now, const cg_function *before,
                         const cg_sides *sides) {
    const cg_function *known = now ? now : before;
    const cg_player *bot = sides->players[CG_NEW];
    const char *file = known->file;
    cg_profiled_function function = {
        .name = cg_shown_function_name(record, known->name),
        .file = cg_record_text(record, file),
        .line = known->line,
        .self = now ? now->self : 0,
        .total = now ? CLAMP(now->total, now->self, record->profile.total) : 0,
        .base_self = before ? before->self : 0,
        .is_own = file && (g_strcmp0(file, sides->settings[CG_NEW].file) == 0 ||
                           (bot->source_files &&
                            g_strv_contains((const char *const *)bot->source_files, file)))};
    if (function.total || function.base_self)
        g_array_append_val(record->profile.functions, function);
}

static void add_functions(cg_record *record, GHashTable *new, GHashTable *base,
                          const cg_sides *sides) {
    GArray *functions = record->profile.functions =
        cg_record_array(record, sizeof(cg_profiled_function));
    GHashTableIter each;
    g_hash_table_iter_init(&each, new);
    for (void *name, *now; g_hash_table_iter_next(&each, &name, &now);)
        add_function(record, now, base ? g_hash_table_lookup(base, name) : NULL, sides);
    if (base)
        g_hash_table_iter_init(&each, base);
    for (void *name, *before; base && g_hash_table_iter_next(&each, &name, &before);) {
        if (!g_hash_table_contains(new, name))
            add_function(record, NULL, before, sides);
    }
    g_array_sort(functions, compare_importance);
    g_array_set_size(functions, MIN(functions->len, MOST_FUNCTIONS));
    g_array_sort(functions, compare_rises);
}

cg_record *cg_profile(const cg_profile_plan *plan, char **file, GError **error) {
    g_auto(cg_sides) sides = plan->sides;
    for (int side = plan->has_base ? CG_BASE : CG_NEW; side <= CG_NEW; side++) {
        if (!cg_make_side(&sides, side, plan->sink, error))
            return NULL;
        cg_steady_player(sides.players[side]);
    }
    const cg_player *bot = sides.players[CG_NEW];
    if (plan->has_base && cg_player_is_python(bot) != cg_player_is_python(sides.players[CG_BASE])) {
        cg_set_error(
            error, "only one of the two bots is in Python, so their profiles have different units");
        return NULL;
    }
    g_autofree char *case_name = NULL;
    g_autoptr(cg_recording) recording = cg_choose_turn(plan, &sides, &case_name, error);
    g_auto(measured) base = {0}, new = {0};
    if (!recording || !measure(&sides, recording, plan->has_base ? &base : NULL, &new, error))
        return NULL;
    cg_profile_result result = {.game = plan->cases->game->name,
                                .bot = bot->name,
                                .case_name = case_name,
                                .unit = cg_player_is_python(bot) ? "ns" : "instructions",
                                .base = plan->has_base ? sides.players[CG_BASE]->name : NULL,
                                .turn = recording->count,
                                .total = cg_call_graph_total(new.graph),
                                .base_total = plan->has_base ? cg_call_graph_total(base.graph) : 0,
                                .is_cut_off = new.is_cut_off};
    cg_record *record = cg_record_new(&(cg_record){.type = CG_RECORD_PROFILE, .profile = result});
    add_functions(record, new.graph, base.graph, &sides);
    cg_call_graph_add_flame(new.graph, record);
    *file = g_steal_pointer(&new.text);
    return record;
}
