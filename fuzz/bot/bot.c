#include "fuzz/bot/bot.h"

#include "fuzz/bot/parts.h"
#include "fuzz/campaign/engine.h"
#include "judge/player.h"

#include <string.h>

/* The arena's own watchdog stops a turn that hangs. The engines' limit is for a whole game. */
enum { MOST_GAME_SECONDS = 600 };

static void say_nothing(G_GNUC_UNUSED const char *format, ...) {
}

cg_sink cg_quiet_sink(cg_sink sink) {
    sink.warn = say_nothing;
    return sink;
}

cg_settings cg_with_hang_limits(cg_settings settings) {
    settings.first_turn_ms = MAX(settings.first_turn_ms, CG_HANG_FIRST_TURN_MS);
    settings.turn_ms = MAX(settings.turn_ms, CG_HANG_LATER_TURN_MS);
    return settings;
}

static char *find_program(const cg_fuzz_target *target, cg_fuzz_build build, GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    if (!bot->built) {
        cg_set_error(error, "minimising needs libFuzzer, in which %s is not played",
                     bot->plan.settings->file);
        return NULL;
    }
    g_autofree char *path =
        g_build_filename(bot->built->folder, build == CG_AFL ? "afl" : "libfuzzer", NULL);
    return g_canonicalize_filename(path, NULL);
}

static const char *lacks(G_GNUC_UNUSED const cg_fuzz_target *target, cg_fuzz_build engine) {
    return engine == CG_AFL ? cg_afl_is_lacking() : NULL;
}

/* They are all zeroes until the engine has begun. */
static cg_arena_counts counts_in(const char *folder) {
    g_autofree char *path = g_build_filename(folder, CG_ARENA_COUNTS, NULL);
    g_autoptr(GBytes) bytes = cg_file_bytes(path, NULL);
    if (!bytes || g_bytes_get_size(bytes) != sizeof(cg_arena_counts))
        return (cg_arena_counts){0};
    return *(const cg_arena_counts *)g_bytes_get_data(bytes, NULL);
}

static void count(const char *folder, cg_fuzz_result *result) {
    cg_arena_counts counts = counts_in(folder);
    *result = (cg_fuzz_result){.execs = counts.games, .games = counts.games, .turns = counts.turns};
}

static bool finish_input(cg_fuzz_target *target, const char *folder, GHashTable *met,
                         GError **error) {
    const cg_fuzzed_bot *bot = target->data;
    cg_arena_counts counts = counts_in(folder);
    g_autoptr(cg_case) instance =
        cg_fair_case_of(bot->game, counts.in_hand, MIN(counts.in_hand_size, sizeof counts.in_hand));
    return instance ? cg_play_case_once(target, instance, met, error) : true;
}

/* Each record has the unconfirmed cases since the one before. */
static void describe(const cg_fuzz_target *target, cg_fuzz_result *result) {
    cg_fuzzed_bot *bot = target->data;
    result->game = bot->game->name;
    result->bot = bot->plain.player->name;
    result->rules = cg_rules_played(bot->plan.settings);
    result->unconfirmed = bot->unconfirmed;
    bot->unconfirmed = 0;
}

static void free_bot(void *data) {
    cg_fuzzed_bot *bot = data;
    g_clear_pointer(&bot->pool, cg_pool_free);
    g_clear_pointer(&bot->plain.player, cg_player_free);
    g_clear_pointer(&bot->sanitized.player, cg_player_free);
    g_clear_pointer(&bot->traced, cg_player_free);
    g_clear_pointer(&bot->built, cg_built_free);
    g_free(bot->findings);
    g_free(bot);
}

#define FOR_ANY_BOT                                                                                \
    .build = find_program, .lacks = lacks, .begin = cg_play_saved_losses,                          \
    .examine = cg_examine_lost_case, .cover = cg_cover_bot, .seed = cg_seed_bot,                   \
    .describe = describe, .free_data = free_bot
static const cg_target_kind in_engines = {FOR_ANY_BOT, .end = cg_play_corpus, .count = count,
                                          .finish_input = finish_input};
static const cg_target_kind in_processes = {FOR_ANY_BOT, .search = cg_search_in_processes};

static bool make_real(cg_real_bot *build, const cg_bot_plan *plan, bool sanitize, GError **error) {
    cg_sink sink = plan->campaign->sink;
    build->settings = *plan->settings;
    build->settings.sanitize = sanitize;
    build->settings.warm = true;
    build->player = cg_make_player((cg_player_plan){.settings = &build->settings,
                                                    .sink = sanitize ? cg_quiet_sink(sink) : sink},
                                   error);
    build->replayer = (cg_replayer){.settings = &build->settings, .player = build->player};
    return build->player != NULL;
}

static bool take_slower_way(cg_fuzz_target *target, const char *why, GError **error) {
    cg_fuzzed_bot *bot = target->data;
    cg_sink sink = bot->plan.campaign->sink;
    sink.warn(
        "note: %s gets a slower search, with a process for each game, in place of libFuzzer and "
        "AFL++: %s",
        bot->plan.settings->file, why);
    target->kind = &in_processes;
    g_clear_pointer(&target->programs[CG_LIBFUZZER], g_free);
    cg_settings settings = cg_with_hang_limits(*bot->plan.settings);
    settings.warm = true;
    settings.sanitize = settings.sanitize && !bot->is_too_deep;
    bot->traced = cg_make_player(
        (cg_player_plan){.settings = &settings, .sink = cg_quiet_sink(sink), .coverage = true},
        error);
    return bot->traced != NULL;
}

/* AFL++'s own mutations would hardly ever leave a case valid. */
static char **environment_for(const cg_settings *settings) {
    g_autofree char *game = g_strconcat("CGRIG_FUZZ_TARGET=", settings->game->name, NULL);
    g_autofree char *rules = cg_rule_sets_to_play(settings) > 1
                                 ? g_strdup(CG_ARENA_RULES "=" CG_ARENA_ALL_RULES)
                                 : g_strdup_printf(CG_ARENA_RULES "=%d", settings->rules);
    return g_strdupv((char **)CG_WORDS(game, rules, "AFL_CUSTOM_MUTATOR_ONLY=1"));
}

/* The engines' reports are never shown, so they need no stack of an allocation. A leak is no fault
 * in a bot. */
static cg_fuzz_target *new_target(const cg_bot_plan *plan) {
    static const char *const flags[] = {"-detect_leaks=0", NULL};
    const cg_settings *settings = plan->settings;
    g_autofree char *stem = cg_target_name_for(settings->file);
    cg_fuzzed_bot bot = {.plan = *plan, .game = settings->game};
    return cg_fuzz_target_new((cg_fuzz_target){
        .kind = &in_engines,
        .data = g_memdup2(&bot, sizeof bot),
        .name = g_strconcat(settings->game->name, "-", stem, NULL),
        .env = environment_for(settings),
        .mutator = cg_installed_path("libexec/cgrig/libcgrig-arena.so"),
        .libfuzzer_flags = flags,
        .keeps_comparisons = true,
        .asan_options = "symbolize=0:detect_leaks=0:malloc_context_size=0:quarantine_size_mb=4",
        .most_bytes = CG_MOST_CASE_BYTES,
        .most_seconds = MOST_GAME_SECONDS});
}

cg_fuzz_target *cg_target_of_bot(const cg_bot_plan *plan, GError **error) {
    const cg_campaign *campaign = plan->campaign;
    g_autoptr(cg_fuzz_target) target = new_target(plan);
    cg_fuzzed_bot *bot = target->data;
    bot->findings = plan->findings
                        ? g_strdup(plan->findings)
                        : g_build_filename(campaign->folder, "findings", target->name, NULL);
    if (!make_real(&bot->plain, plan, false, error))
        return NULL;
    if (plan->settings->sanitize && !make_real(&bot->sanitized, plan, true, error))
        return NULL;
    bot->pool = cg_pool_new(bot->game, MIN(campaign->jobs, cg_stress_jobs()), NULL, NULL, error);
    g_autofree char *why_not = NULL;
    if (!bot->pool || !cg_build_for_engines(target, &why_not, error))
        return NULL;
    if (why_not && !take_slower_way(target, why_not, error))
        return NULL;
    return g_steal_pointer(&target);
}
