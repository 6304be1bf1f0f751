#include "judge/settings.h"

#include "base/escape.h"
#include "puzzle/case_source.h"
#include "puzzle/own/manifest.h"
#include "results/record.h"

/* A sanitized bot is slower, and takes a while to print its report. */
enum { SANITIZED_MS = 10000 };

enum { MOST_MS = 86400000 };

/* A game that sets its limits turn by turn may set any below the one that was given. */
static bool first_turn_is_as_strict(const cg_settings *settings) {
    return !settings->game->sets_limits && settings->first_turn_ms <= settings->game->first_turn_ms;
}

static bool later_turns_are_as_strict(const cg_settings *settings) {
    return !settings->game->sets_limits && settings->turn_ms <= settings->game->later_turn_ms;
}

static bool always(G_GNUC_UNUSED const cg_settings *settings) {
    return true;
}

static const char *lacks_later_turns(const cg_settings *settings) {
    return settings->game->has_no_turns ? "an in/out puzzle, whose limit is --first-turn-ms" : NULL;
}

static const char *compares_no_output(const cg_settings *settings) {
    return cg_source_of(settings->game)->compares_outputs ? NULL
                                                          : "a game whose outputs are not compared";
}

static const char *is_no_source(const cg_settings *settings) {
    return settings->file && cg_language_of(settings->file) ? NULL : "a bot that is no source";
}

#define FLAG(word, field) .name = (word), .offset = offsetof(cg_settings, field)
const cg_play_flag cg_play_flags[] = {
    {FLAG("first-turn-ms", first_turn_ms), .type = CG_NUMBER, .placeholder = "MS", .most = MOST_MS,
     .help = "The first turn's limit (default: CodinGame's)",
     .is_as_strict = first_turn_is_as_strict},
    {FLAG("turn-ms", turn_ms), .type = CG_NUMBER, .placeholder = "MS", .most = MOST_MS,
     .help = "A later turn's limit (default: CodinGame's)", .ignored_with = lacks_later_turns,
     .is_as_strict = later_turns_are_as_strict},
    {FLAG("no-limits", no_limits), .help = "No limit on time or memory, for a debugger"},
    {FLAG("grace", grace),
     .help = "Let two turns of a game be up to 50 ms late, as CodinGame's SDK does"},
    {FLAG("lenient", lenient), .help = "In/out tests: ignore blanks at the ends of lines",
     .ignored_with = compares_no_output},
    {FLAG("empty-folder", empty_folder),
     .help = "Play a source as verify does: in an empty folder, with CodinGame's libraries only",
     .ignored_with = is_no_source, .is_as_strict = always},
    {FLAG("sanitize", sanitize),
     .help = "Build C or C++ with ASan and UBSan, and allow 10 s a turn"},
    {FLAG("cflags", cflags), .type = CG_WORDS_FOR_BOT, .placeholder = "FLAGS",
     .help = "More flags for a C or C++ source (CodinGame passes no -O)"},
    {FLAG("build", build), .type = CG_WORDS_FOR_BOT, .placeholder = "COMMAND",
     .help = "A shell command that makes the --bot file, or a benchmark program",
     .is_as_strict = always},
    {FLAG("against", against), .type = CG_LIST, .placeholder = "FILE",
     .help = "A contest: an opponent. Repeat it for a pool; '' is none", .is_as_strict = always},
    {FLAG("players", players), .type = CG_NUMBER, .placeholder = "N", .most = CG_MAX_SEATS,
     .help = "A contest: how many play (default: the fewest that it allows)",
     .is_as_strict = always},
    {FLAG("league", league), .type = CG_NUMBER, .placeholder = "N", .most = CG_MOST_LEAGUES,
     .help = "The league that the referee plays, counted from 1", .is_as_strict = always},
    {FLAG("set", parameters), .type = CG_LIST, .placeholder = "KEY=VALUE",
     .help = "A contest: add this parameter to each case", .is_as_strict = always},
    {0},
};

static cg_limits overridden(const cg_settings *settings, cg_limits limits) {
    limits.first_turn_ms = settings->first_turn_ms ? settings->first_turn_ms : limits.first_turn_ms;
    limits.later_turn_ms = settings->turn_ms ? settings->turn_ms : limits.later_turn_ms;
    limits.first_is_chosen = settings->first_turn_ms || settings->sanitize;
    limits.later_is_chosen = settings->turn_ms || settings->sanitize;
    limits.grace = settings->grace;
    return limits;
}

cg_limits cg_shown_limits(const cg_settings *settings) {
    return overridden(settings, cg_limits_of(settings->game));
}

cg_limits cg_limits_in_force(const cg_settings *settings) {
    if (settings->no_limits)
        return (cg_limits){.first_is_chosen = true, .later_is_chosen = true};
    if (settings->sanitize)
        return overridden(
            settings, (cg_limits){.first_turn_ms = SANITIZED_MS, .later_turn_ms = SANITIZED_MS});
    return cg_shown_limits(settings);
}

int cg_rule_sets_to_play(const cg_settings *settings) {
    return settings->both_rules && settings->game->rules_differ
               ? cg_game_rules_count(settings->game)
               : 1;
}

const char *cg_rules_played(const cg_settings *settings) {
    return settings->both_rules && settings->game->rule_sets
               ? CG_BOTH_RULES
               : cg_game_rules_name(settings->game, settings->rules);
}

static void append_list(GString *words, const cg_play_flag *flag, char **list) {
    cg_append_word(words, *list ? *list++ : "");
    for (; *list; list++) {
        g_string_append_printf(words, " --%s", flag->name);
        cg_append_word(words, *list);
    }
}

/* The flag as it would be typed, or NULL if it was not given. */
static char *words_of(const cg_settings *settings, const cg_play_flag *flag) {
    const void *field = G_STRUCT_MEMBER_P(settings, flag->offset);
    if (flag->type == CG_SWITCH || flag->type == CG_NUMBER ? !*(const int *)field
                                                           : !*(void *const *)field)
        return NULL;
    GString *words = g_string_append(g_string_new("--"), flag->name);
    if (flag->type == CG_WORDS_FOR_BOT)
        cg_append_word(words, *(const char *const *)field);
    else if (flag->type == CG_LIST)
        append_list(words, flag, *(char **const *)field);
    else if (flag->type == CG_NUMBER)
        g_string_append_printf(words, " %d", *(const int *)field);
    return g_string_free(words, FALSE);
}

void cg_repeat_settings(const cg_settings *settings, const char *rules, GString *command) {
    if (settings->ignores_project)
        cg_append_word(command, "--no-ini");
    /* Even the default is named, as a cgrig.ini or a saved game may give another. */
    if (rules && settings->game->rules_differ) {
        cg_append_word(command, "--rules");
        cg_append_word(command, rules);
    }
    for (const cg_play_flag *flag = cg_play_flags; flag->name; flag++) {
        g_autofree char *words = words_of(settings, flag);
        if (words)
            g_string_append_printf(command, " %s", words);
    }
    if (settings->revision) {
        cg_append_word(command, "--at");
        cg_append_word(command, settings->revision);
    }
    if (settings->file || settings->command)
        cg_append_word(command, settings->file ? "--bot" : "--");
    if (settings->file)
        cg_append_word(command, settings->file);
    for (char **word = settings->command; word && *word; word++)
        cg_append_word(command, *word);
}

void cg_list_differences(const cg_settings *settings, GPtrArray *sentences) {
    for (const cg_play_flag *flag = cg_play_flags; flag->name; flag++) {
        g_autofree char *words = words_of(settings, flag);
        if (words && !(flag->ignored_with && flag->ignored_with(settings)) &&
            !(flag->is_as_strict && flag->is_as_strict(settings)))
            g_ptr_array_add(
                sentences,
                g_strdup_printf("it played with %s, which CodinGame does not allow", words));
    }
}

void cg_warn_of_ignored_flags(const cg_settings *settings, void (*warn)(const char *format, ...)) {
    for (const cg_play_flag *flag = cg_play_flags; flag->name; flag++) {
        g_autofree char *words = words_of(settings, flag);
        if (words && flag->ignored_with && flag->ignored_with(settings))
            warn("warning: --%s is ignored with %s", flag->name, flag->ignored_with(settings));
    }
}

cg_run_id cg_run_id_of(const cg_settings *settings, const cg_player *player, const char *more) {
    g_autoptr(GString) all = g_string_new("");
    g_string_printf(all, "%s\n%s\n%d\n%s\n", settings->game->name, more, settings->warm,
                    player->version ? player->version : "");
    for (guint i = 0; i < player->opponents->len; i++) {
        const char *version = ((const cg_player *)player->opponents->pdata[i])->version;
        g_string_append_printf(all, "%s\n", version ? version : "");
    }
    cg_repeat_settings(settings, cg_rules_played(settings), all);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
    cg_run_id id;
    g_strlcpy(id.text, checksum, sizeof id.text);
    return id;
}
