/* Builds a bot for the engines, and sees whether it plays there as it does in a new process. */
#include "base/escape.h"
#include "base/text.h"
#include "fuzz/bot/parts.h"
#include "fuzz/campaign/engine.h"

#include <string.h>

enum { TRIALS = 6, TRIAL_US = G_USEC_PER_SEC, SLOW_GAME_US = 250000 };

cg_language *cg_language_for_clang(const cg_fuzzed_bot *bot, const char *mode, const char *flags) {
    cg_language *language = cg_language_copy(cg_language_as_shipped(bot->plain.player->language));
    const struct {
        cg_language_setting setting;
        char *value;
    } changes[] = {
        {CG_BUILD, g_strdup_printf("sh {tools}/clang.sh %s {file} {flags} %s", mode, flags)},
        {CG_NEEDS, g_strdup("clang")},
        {CG_PACKAGE, g_strdup("clang")},
        {CG_VERSION_COMMAND, g_strdup("clang -dumpversion")}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_free(language->settings[changes[i].setting]);
        language->settings[changes[i].setting] = changes[i].value;
    }
    return language;
}

/* The build's command holds what else it depends on, so that the cache sees a change in that. */
static cg_built *build(const cg_fuzz_target *target, GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    g_autoptr(GString) stamps = g_string_new("");
    cg_append_program_stamp(stamps, "afl-clang-fast");
    g_autoptr(GBytes) arena = cg_file_bytes(target->mutator, error);
    if (!arena)
        return NULL;
    g_autofree char *comment =
        g_strdup_printf("# %x %x", g_bytes_hash(arena), g_string_hash(stamps));

    g_autoptr(cg_language) language = cg_language_for_clang(bot, "engines", comment);
    const cg_settings *settings = bot->plan.settings;
    cg_built *built = cg_build_bot(settings->file,
                                   (cg_build_options){.is_quiet = true,
                                                      .language = language,
                                                      .cflags = settings->cflags,
                                                      .sanitize = settings->sanitize},
                                   error);
    if (built)
        built->language = NULL;
    return built;
}

typedef struct trials {
    GPtrArray *paths; /* of the cases that it won in a new process */
    int played;
    gint64 spent_us, own_us;
} trials;

static bool play_trials(const cg_fuzzed_bot *bot, const char *scratch, trials *made,
                        GError **error) {
    for (; made->played < TRIALS && made->spent_us < TRIAL_US; made->played++) {
        g_autoptr(cg_case) instance =
            cg_source_of(bot->game)->search(bot->game, 1, (uint64_t)made->played, error);
        cg_match_request request = {.player = bot->plain.player,
                                    .instance = instance,
                                    .rules = cg_nth_rules(bot->plan.settings, 0),
                                    .seeks_loss = true};
        g_autoptr(cg_match) match = instance ? cg_pool_play(bot->pool, request, error) : NULL;
        if (!match)
            return false;
        made->spent_us += match->outcome.wall_us;
        if (!cg_match_ended_in(match, CG_WIN))
            continue;
        made->own_us += match->outcome.wall_us - match->outcome.delay_us;
        char *path = cg_case_save(instance, scratch, "trial", error);
        if (!path)
            return false;
        g_ptr_array_add(made->paths, path);
    }
    return true;
}

/* Sets `*repeats` if a new process has a sanitizer's report on the case that the log ends with. */
static bool repeat_report(const cg_fuzzed_bot *bot, const char *log, bool *repeats,
                          GError **error) {
    g_autofree char *path = cg_first_match("(?s).*\\nRunning: ([^\\n]*)", log);
    g_autoptr(cg_case) instance = path ? cg_fair_case_in(bot->game, path) : NULL;
    if (!instance || !bot->sanitized.player)
        return true;
    cg_match_request request = {.player = bot->sanitized.player,
                                .instance = instance,
                                .rules = cg_nth_rules(bot->plan.settings, 0),
                                .seeks_loss = true};
    g_autoptr(cg_match) match = cg_pool_play(bot->pool, request, error);
    *repeats = match && cg_has_sanitizer_report(match, false);
    return match != NULL;
}

/* The cases are played in one process, so a game that spoils the next shows too. A sanitizer's
 * report that a new process repeats is no unfitness, but a finding to come. Nor are a few losses
 * one, as the bot may choose at random. */
static bool try_in_engine(cg_fuzz_target *target, GPtrArray *paths, char **why_not,
                          GError **error) {
    const char *program = cg_target_program(target, CG_LIBFUZZER, error);
    guint count = paths->len;
    /* Any file that is no case will do to keep libFuzzer from fuzzing if there are none. */
    g_ptr_array_add(paths, g_strdup(target->mutator));
    g_ptr_array_add(paths, NULL);
    int status;
    g_autofree char *log =
        cg_libfuzzer_run((cg_libfuzzer_call){.target = target,
                                             .program = program,
                                             .words = (const char *const *)paths->pdata,
                                             .setting = CG_ARENA_SAYS "=1"},
                         &status, error);
    if (!log)
        return false;
    g_auto(GStrv) wins = cg_matches("(?m)^Running: .*\\nverdict: " CG_WIN " ", log);
    g_autofree char *failure = cg_first_match("(?m)^ERROR: (the bot cannot be loaded: .*)", log);
    bool loses = 2 * g_strv_length(wins) < count, is_at_fault = false;
    cg_fuzzed_bot *bot = target->data;
    bot->is_too_deep = loses && strstr(log, "Sanitizer: stack-overflow");
    if (loses && !repeat_report(bot, log, &is_at_fault, error))
        return false;
    if (failure || !strstr(log, "Running: "))
        *why_not = g_strdup(failure ? failure : "its program for libFuzzer does not start");
    else if (bot->is_too_deep)
        *why_not = g_strdup("it runs out of stack under sanitizers, so the search is without them");
    else if (loses && !is_at_fault)
        *why_not = g_strdup("it loses games there that it wins in a new process");
    return true;
}

static char *why_build_failed(const char *messages) {
    char *own = cg_first_match("(?m)^error: (it .*)", messages);
    g_autofree char *line = cg_first_match("(?m)^.*(?:error|cannot find|undefined).*", messages);
    return own ? own : g_strconcat("clang does not build it: ", line ? line : messages, NULL);
}

/* An engine saves the start of a process, which is nothing beside a slow game, and plays each case
 * of its corpus before any new one. So a slow bot gets the engines only if they were asked for. */
bool cg_build_for_engines(cg_fuzz_target *target, char **why_not, GError **error) {
    cg_fuzzed_bot *bot = target->data;
    g_autoptr(cg_scratch) scratch = cg_scratch_new(bot->plan.campaign->folder, error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    trials made = {.paths = paths};
    if (!scratch || !play_trials(bot, scratch, &made, error))
        return false;
    if (made.own_us > (gint64)SLOW_GAME_US * paths->len && !bot->plan.campaign->engines) {
        *why_not = g_strdup_printf("a game takes it %.1f s, so they would gain nothing",
                                   (double)made.own_us / paths->len / G_USEC_PER_SEC);
        return true;
    }
    g_autoptr(GError) failure = NULL;
    bot->built = build(target, &failure);
    if (!bot->built && !g_error_matches(failure, CG_ERROR, CG_ERROR_EXIT)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (!bot->built)
        *why_not = why_build_failed(failure->message);
    else if (!try_in_engine(target, paths, why_not, error))
        return false;
    if (*why_not)
        g_clear_pointer(&bot->built, cg_built_free);
    return true;
}
