#include "bench/compare/bot_runs.h"

#include "base/escape.h"
#include "bench/compare/bots.h"
#include "bench/revisions/export.h"
#include "bench/revisions/git.h"
#include "judge/commands.h"
#include "judge/player.h"

/* A script that names the work tree would run today's code at every revision. */
static bool stays_in_revision(const cg_exported_file *exported, const char *name, GError **error) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(exported->path, &text, NULL, NULL) || !g_str_has_prefix(text, "#!"))
        return true;
    /* The first line may name an interpreter in the work tree, such as a virtual environment's. */
    const char *body = text + strcspn(text, "\n");
    g_autofree char *moved = cg_move_into_copy(body, exported->top, exported->copy);
    if (strcmp(moved, body) != 0)
        return cg_throw(error,
                        "%s names the work tree, %s, so it would not run that revision's code: "
                        "give it relative paths",
                        name, exported->top);
    return true;
}

/* `*moved` is set to a language that the player borrows, if it needs one. */
static cg_player *player_of(const cg_bot_runs *runs, int side, const char *scratch,
                            cg_language **moved, GError **error) {
    cg_settings settings = runs->settings[side];
    cg_player_plan plan = {.settings = &settings,
                           .sink = runs->sink,
                           .shows_cflags =
                               g_strcmp0(settings.cflags, runs->settings[!side].cflags) != 0};
    if (!runs->revisions[side])
        return cg_make_player(plan, error);
    g_auto(cg_exported_file) exported = {0};
    if (!cg_export_file(runs->revisions[side], settings.file, scratch, &exported, error))
        return NULL;
    g_autofree char *name = g_strdup_printf("%s at %s", settings.file, runs->revisions[side]);
    if (!stays_in_revision(&exported, name, error))
        return NULL;
    g_autofree char *cflags =
        settings.cflags ? cg_move_into_copy(settings.cflags, exported.top, exported.copy) : NULL;
    g_auto(GStrv) env = cg_moved_search_paths(&exported);
    const cg_language *language = cg_language_of(exported.path);
    plan.language = *moved = language ? cg_moved_language(language, &exported) : NULL;
    plan.name = name;
    plan.folder = exported.folder;
    plan.env = env;
    settings.file = exported.path;
    settings.cflags = cflags;
    return cg_make_player(plan, error);
}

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
             CG_WORDS(runs->settings[1].program, "compare", runs->revisions[0], runs->revisions[1],
                      "--cases", path, "--game", game);
         *word; word++)
        cg_append_word(command, *word);
    cg_repeat_settings(&runs->settings[1], record->game.rules, command);
    return cg_record_text(record, command->str);
}

static void add_commands(cg_record *record, int side, void *data) {
    playing *p = data;
    g_autofree char *words = cg_case_words(p->runs->cases, p->current);
    if (!p->runs->revisions[side])
        cg_add_commands(&p->replayers[side], record, words);
    else if (side && record->game.path)
        record->game.commands.trace = compare_command(p->runs, record);
}

static bool play_case(const cg_listed_case *one, void *data, GError **error) {
    playing *p = data;
    p->current = one;
    p->runs->sink.progress(cg_cases_fraction(p->runs->cases, one->index), one->name);
    return cg_bot_comparison_play(p->comparison, one->instance, one->rules, one->name, error);
}

static GPtrArray *play_both(const cg_bot_runs *runs, const cg_player *base, const cg_player *new,
                            GError **error) {
    cg_cases *cases = runs->cases;
    g_autofree char *folder =
        runs->folder ? g_strdup(runs->folder) : cg_state_folder("compare", error);
    if (!folder)
        return NULL;
    playing p = {.runs = runs,
                 .replayers = {{.settings = &runs->settings[0], .player = base},
                               {.settings = &runs->settings[1], .player = new}}};
    cg_bots_plan plan = {.game = cases->game,
                         .players = {base, new},
                         .folder = folder,
                         .has_all_cases = cases->paths[0] != NULL,
                         .threshold = runs->threshold,
                         .add_commands = add_commands,
                         .data = &p};
    g_autoptr(cg_bot_comparison) comparison = p.comparison = cg_bot_comparison_new(plan, error);
    if (!comparison)
        return NULL;
    if (!cases->paths[0])
        runs->sink.warn("playing cases from seed %" G_GUINT64_FORMAT, cases->recipe.seed);
    if (!cg_cases_each(cases, play_case, &p, error))
        return NULL;
    if (cases->unreadable) {
        cg_set_error(error, "not every case could be read");
        return NULL;
    }
    GPtrArray *records = cg_bot_comparison_finish(
        comparison, cases->paths[0] ? "give more --cases" : "raise --count", error);
    cg_warn_if_replaced(base, runs->sink);
    cg_warn_if_replaced(new, runs->sink);
    return records;
}

GPtrArray *cg_compare_bots(const cg_bot_runs *runs, GError **error) {
    g_autoptr(cg_scratch) scratch = cg_scratch_new(g_get_tmp_dir(), error);
    g_autoptr(cg_language) base_language = NULL, new_language = NULL;
    g_autoptr(cg_player) base = scratch ? player_of(runs, 0, scratch, &base_language, error) : NULL;
    g_autoptr(cg_player) new = base ? player_of(runs, 1, scratch, &new_language, error) : NULL;
    return new ? play_both(runs, base, new, error) : NULL;
}
