#include "bench/compare/bot_runs.h"

#include "base/escape.h"
#include "bench/compare/bots.h"
#include "bench/turns/probe.h"
#include "judge/commands.h"
#include "judge/player.h"
#include "runner/process/tool.h"

typedef struct playing {
    const cg_bot_runs *runs;
    cg_bot_comparison *comparison;
    cg_replayer replayers[2];
    const cg_listed_case *current;
} playing;

/* `judge` cannot play a revision, so its loss is replayed by comparing on that case alone. */
static const char *compare_command(const cg_bot_runs *runs, cg_record *record) {
    g_autoptr(GString) command = g_string_new("");
    g_autofree char *path = cg_path_argument(record->game.path);
    g_autofree char *game = cg_path_argument(cg_source_of(record->game.game)->name);
    for (const char *const *word =
             CG_WORDS(runs->sides.settings[1].program, "compare", runs->sides.revisions[0],
                      runs->sides.revisions[1], "--cases", path, "--game", game);
         *word; word++)
        cg_append_word(command, *word);
    cg_repeat_settings(&runs->sides.settings[1], record->game.rules, command);
    return cg_record_text(record, command->str);
}

static void add_commands(cg_record *record, int side, void *data) {
    playing *p = data;
    g_autofree char *words = cg_case_words(p->runs->cases, p->current);
    if (!p->runs->sides.revisions[side])
        cg_add_commands(&p->replayers[side], record, words);
    else if (side && record->game.path)
        record->game.commands.trace = compare_command(p->runs, record);
}

static bool play_case(const cg_listed_case *one, void *data, GError **error) {
    playing *p = data;
    p->current = one;
    p->runs->how.sink.progress(cg_cases_fraction(p->runs->cases, one->index), one->name);
    g_autofree char *words = cg_case_words(p->runs->cases, one);
    cg_turn_place place = {
        .case_name = (char *)one->name, .case_words = words, .rules = one->rules};
    return cg_bot_comparison_play(p->comparison, one->instance, &place, error);
}

static GPtrArray *play_both(const cg_bot_runs *runs, const cg_sides *sides, GError **error) {
    const cg_player *base = sides->players[CG_BASE], *new = sides->players[CG_NEW];
    cg_cases *cases = runs->cases;
    g_autofree char *folder =
        runs->folder ? g_strdup(runs->folder) : cg_state_folder("compare", error);
    if (!folder)
        return NULL;
    playing p = {.runs = runs,
                 .replayers = {{.settings = &runs->sides.settings[0], .player = base},
                               {.settings = &runs->sides.settings[1], .player = new}}};
    cg_bots_plan plan = {.game = cases->game,
                         .sides = sides,
                         .folder = folder,
                         .has_all_cases = cases->paths[0] != NULL,
                         .how = &runs->how,
                         .takes_silent_base = runs->is_step,
                         .add_commands = add_commands,
                         .data = &p};
    g_autoptr(cg_bot_comparison) comparison = p.comparison = cg_bot_comparison_new(plan, error);
    if (!comparison)
        return NULL;
    if (!cases->paths[0] && !runs->is_step)
        runs->how.sink.warn("playing cases from seed %" G_GUINT64_FORMAT, cases->recipe.seed);
    if (!cg_cases_each(cases, play_case, &p, error))
        return NULL;
    if (cases->unreadable) {
        cg_set_error(error, "not every case could be read");
        return NULL;
    }
    const cg_case_source *source = cg_source_of(cases->game);
    bool can_generate =
        !source->cannot_generate && g_strcmp0(cases->paths[0], source->own_cases) == 0;
    const char *advice = !cases->paths[0] ? "raise --count"
                         : can_generate   ? "generate more with --count"
                                          : "give more --cases";
    GPtrArray *records = cg_bot_comparison_finish(comparison, advice, error);
    cg_warn_if_replaced(base, runs->how.sink);
    cg_warn_if_replaced(new, runs->how.sink);
    return records;
}

bool cg_make_compared_sides(cg_sides *sides, const cg_comparison_plan *how, GError **error) {
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        if (!cg_make_side(sides, side, how->sink, error))
            return false;
        if (how->instructions)
            cg_steady_player(sides->players[side]);
    }
    return true;
}

GPtrArray *cg_compare_bots(const cg_bot_runs *runs, GError **error) {
    g_auto(cg_sides) sides = runs->sides;
    return cg_make_compared_sides(&sides, &runs->how, error) ? play_both(runs, &sides, error)
                                                             : NULL;
}
