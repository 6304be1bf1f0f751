#include "bench/profile/profile.h"

#include "bench/profile/choice.h"
#include "bench/profile/plays.h"
#include "bench/turns/probe.h"

#include <stdlib.h>

enum { MOST_FUNCTIONS = 200 };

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

/* `known` is the base's for a function that no longer runs. */
static void add_function(cg_record *record, const cg_function *known, bool runs, long base_self,
                         const cg_sides *sides) {
    const cg_player *bot = sides->players[CG_NEW];
    const char *file = known->file;
    cg_profiled_function function = {
        .name = cg_shown_function_name(record, known->name),
        .file = cg_record_text(record, file),
        .line = known->line,
        .self = runs ? known->self : 0,
        .total = runs ? CLAMP(known->total, known->self, record->profile.total) : 0,
        .base_self = base_self,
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
        add_function(record, now, true, base ? cg_self_cost(base, name) : 0, sides);
    if (base)
        g_hash_table_iter_init(&each, base);
    for (void *name, *before; base && g_hash_table_iter_next(&each, &name, &before);) {
        if (!g_hash_table_contains(new, name))
            add_function(record, before, false, cg_self_cost(base, name), sides);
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
    g_auto(cg_turn_profile) turn = {0};
    if (!recording || !cg_profile_turn(&turn, &sides, recording, error))
        return NULL;
    cg_profile_result result = {.game = plan->cases->game->name,
                                .bot = bot->name,
                                .case_name = case_name,
                                .unit = cg_player_is_python(bot) ? "ns" : "instructions",
                                .base = plan->has_base ? sides.players[CG_BASE]->name : NULL,
                                .turn = recording->count,
                                .total = cg_call_graph_total(turn.graph),
                                .base_total = plan->has_base ? cg_call_graph_total(turn.base) : 0,
                                .is_cut_off = turn.is_cut_off};
    cg_record *record = cg_record_new(&(cg_record){.type = CG_RECORD_PROFILE, .profile = result});
    add_functions(record, turn.graph, turn.base, &sides);
    cg_call_graph_add_flame(turn.graph, record);
    *file = g_steal_pointer(&turn.text);
    return record;
}
