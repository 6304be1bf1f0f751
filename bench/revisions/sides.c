#include "bench/revisions/sides.h"

#include "base/escape.h"
#include "bench/revisions/export.h"
#include "bench/revisions/git.h"
#include "judge/bot_file.h"
#include "judge/commands.h"
#include "judge/player.h"

#include <fcntl.h>
#include <sys/stat.h>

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

static char *moved(const char *text, const cg_exported_file *exported) {
    return text ? cg_move_into_copy(text, exported->top, exported->copy) : NULL;
}

/* A revision may hold an old copy of the file that its build makes, which make must not take for
 * new. */
static bool make_file(cg_player_plan plan, const cg_exported_file *exported, GError **error) {
    if (plan.settings->build)
        utimensat(AT_FDCWD, exported->path, (struct timespec[2]){{.tv_sec = 1}, {.tv_sec = 1}},
                  AT_SYMLINK_NOFOLLOW);
    const char *folder = exported->folder ? exported->folder : exported->copy;
    if (cg_make_bot_file(plan.settings, folder, plan.env, plan.sink, error))
        return true;
    g_prefix_error(error, "%s: ", plan.name);
    return false;
}

static cg_player *player_at_revision(cg_sides *sides, int side, cg_player_plan plan,
                                     GError **error) {
    cg_settings settings = *plan.settings;
    const char *revision = sides->revisions[side];
    g_auto(cg_exported_file) exported = {0};
    if (!cg_export_file(revision, settings.file, sides->scratch, &exported, error))
        return NULL;
    /* A whole commit id would crowd out all else. */
    bool is_id = g_regex_match_simple("^[0-9a-f]{40}$", revision, G_REGEX_RAW, 0);
    g_autofree char *name =
        g_strdup_printf("%s at %.*s", settings.file, is_id ? 10 : G_MAXINT, revision);
    g_autofree char *cflags = moved(settings.cflags, &exported);
    g_autofree char *build = moved(settings.build, &exported);
    g_auto(GStrv) env = cg_moved_search_paths(&exported);
    plan.settings = &settings;
    plan.name = name;
    plan.shown_path = settings.file;
    plan.folder = exported.folder;
    plan.env = env;
    settings.file = exported.path;
    settings.cflags = cflags;
    settings.build = build;
    if (!make_file(plan, &exported, error) || !cg_check_exported_file(&exported, name, error))
        return NULL;
    if (!stays_in_revision(&exported, name, error))
        return NULL;
    settings.build = NULL;
    const cg_language *language = cg_language_of(exported.path);
    plan.language = sides->languages[side] =
        language ? cg_moved_language(language, &exported) : NULL;
    return cg_make_player(plan, error);
}

static cg_player *make_side(cg_sides *sides, int side, cg_player_plan plan, GError **error) {
    if (!sides->revisions[side])
        return cg_make_player(plan, error);
    if (!sides->scratch)
        sides->scratch = cg_scratch_new(g_get_tmp_dir(), error);
    cg_player *player = sides->scratch ? player_at_revision(sides, side, plan, error) : NULL;
    if (error && g_error_matches(*error, CG_ERROR, CG_ERROR_EXIT))
        (*error)->code = CG_ERROR_INVALID;
    return player;
}

cg_settings cg_shared_settings(const cg_sides *sides) {
    cg_settings shared = sides->settings[CG_NEW];
    if (g_strcmp0(shared.cflags, sides->settings[CG_BASE].cflags) != 0)
        shared.cflags = NULL;
    return shared;
}

bool cg_make_side(cg_sides *sides, int side, cg_sink sink, GError **error) {
    cg_settings alone = sides->settings[side], shared = cg_shared_settings(sides);
    alone.against = NULL;
    cg_player_plan plan = {.settings = &alone,
                           .sink = sink,
                           .shows_cflags =
                               g_strcmp0(alone.cflags, sides->settings[!side].cflags) != 0};
    sides->players[side] = make_side(sides, side, plan, error);
    if (!sides->players[side])
        return false;
    if (side == CG_BASE || cg_add_opponents(sides->players[side], &shared, sink, error))
        return true;
    /* That is no fault of the revision. */
    if (error && g_error_matches(*error, CG_ERROR, CG_ERROR_INVALID))
        (*error)->code = CG_ERROR_EXIT;
    return false;
}

void cg_sides_clear(cg_sides *sides) {
    for (int side = CG_BASE; side <= CG_NEW; side++) {
        g_clear_pointer(&sides->players[side], cg_player_free);
        g_clear_pointer(&sides->languages[side], cg_language_free);
    }
    g_clear_pointer(&sides->scratch, cg_scratch_free);
}

void cg_turn_place_set(cg_turn_place *place, const cg_turn_place *other, long turn) {
    cg_turn_place_clear(place);
    *place = (cg_turn_place){.case_name = g_strdup(other->case_name),
                             .case_words = g_strdup(other->case_words),
                             .rules = other->rules,
                             .turn = turn};
}

void cg_turn_place_clear(cg_turn_place *place) {
    g_clear_pointer(&place->case_name, g_free);
    g_clear_pointer(&place->case_words, g_free);
}

/* A flag that differs between two files is given once for each, the base's first. The new bot's
 * comes with its other settings, unless it has none. */
static void append_other_file(GString *words, const cg_settings settings[2]) {
    for (const cg_play_flag *flag = cg_play_flags; flag->name; flag++) {
        if (flag->type != CG_WORDS_FOR_BOT)
            continue;
        const char *base = G_STRUCT_MEMBER(const char *, &settings[CG_BASE], flag->offset);
        const char *new = G_STRUCT_MEMBER(const char *, &settings[CG_NEW], flag->offset);
        if (g_strcmp0(base, new) == 0)
            continue;
        g_string_append_printf(words, " --%s", flag->name);
        cg_append_word(words, base ? base : "");
        if (!new)
            g_string_append_printf(words, " --%s ''", flag->name);
    }
    g_string_append(words, " --bot");
    cg_append_word(words, settings[CG_BASE].file);
}

void cg_point_row_at(cg_record *record, const cg_turn_place *place, const cg_sides *sides) {
    cg_comparison *row = &record->comparison;
    row->case_name = cg_record_text(record, place->case_name);
    row->turn = place->turn;
    if (!place->turn || row->verdict != CG_SLOWER)
        return;
    g_autoptr(GString) words = g_string_new("");
    for (int side = CG_BASE; side <= CG_NEW && sides->revisions[side]; side++) {
        g_string_append(words, side == CG_BASE ? " --base" : " --at");
        cg_append_word(words, sides->revisions[side]);
    }
    if (!sides->revisions[CG_BASE])
        append_other_file(words, sides->settings);
    const cg_settings *settings = &sides->settings[CG_NEW];
    cg_replayer replayer = {.settings = settings, .player = sides->players[CG_NEW]};
    row->profile_command =
        cg_profile_command(&replayer, record, cg_game_rules_name(settings->game, place->rules),
                           place->case_words, place->turn, words->str);
}
