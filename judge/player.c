#include "judge/player.h"

#include "base/escape.h"
#include "judge/bot_file.h"
#include "puzzle/case_source.h"
#include "runner/language/languages.h"
#include "runner/language/toolchain.h"
#include "runner/match/trust.h"
#include "runner/process/procfs.h"

#include <unistd.h>

enum { SANITIZED_STDERR = 32768, VERSION_DIGITS = 8 };

/* Takes the player, which may be NULL. */
static cg_player *with_snapshot(cg_player *player, GError **error) {
    if (player && access(player->argv[0], R_OK) == 0 &&
        !cg_bot_files_snapshot(player->files, player->argv[0], error))
        g_clear_pointer(&player, cg_player_free);
    return player;
}

static void watch_build(const cg_player *player, cg_built *built) {
    g_autoptr(GPtrArray) paths = cg_list_files(built->folder);
    for (guint i = 0; i < paths->len; i++)
        cg_bot_files_watch(player->files, paths->pdata[i]);
    cg_bot_files_keep(player->files, g_steal_pointer(&built->uncached));
}

/* A newer toolchain may take what the site's refuses, unless it can be held to the older one. */
static void warn_of_build(const cg_player_plan *plan, const cg_built *built) {
    g_autofree char *length = cg_describe_excess_length(built->source.text);
    g_autofree char *versions = cg_describe_versions(built);
    const cg_language *language = built->language;
    const char *name = plan->name ? plan->name : plan->settings->file;
    const char *variable = language->settings[CG_SEARCH_PATH];
    if (built->warning)
        plan->sink.warn("%s: warning: %s", name, built->warning);
    if (variable && !plan->settings->empty_folder && g_getenv(variable) && *g_getenv(variable))
        plan->sink.warn("warning: %s is set, so %s may load files that CodinGame does not have",
                        variable, name);
    if (built->other_file_line)
        plan->sink.warn("%s:%d: warning: this seems to load another file, and CodinGame gets only "
                        "the one that you paste",
                        name, built->other_file_line);
    if (length && !plan->site)
        plan->sink.warn("%s: warning: %s", plan->settings->file, length);
    if (language->project)
        plan->sink.warn("from cgrig.ini: the settings for %s", language->name);
    if (!plan->site && !cg_language_is(language, CG_HELD_TO_SITE) &&
        cg_is_older(language->settings[CG_SITE_VERSION], built->version))
        plan->sink.warn("note: %s", versions);
}

static char **environment_of(const cg_player_plan *plan, const cg_language *language) {
    g_autoptr(GStrvBuilder) env = g_strv_builder_new();
    /* Without the last setting, ASan refuses to start under any LD_PRELOAD. */
    if (plan->settings->sanitize)
        g_strv_builder_add_many(
            env, "ASAN_OPTIONS=detect_leaks=0:print_legend=0:verify_asan_link_order=0",
            "UBSAN_OPTIONS=print_stacktrace=1", NULL);
    if (plan->env)
        g_strv_builder_addv(env, (const char **)plan->env);
    g_auto(GStrv) hidden =
        language && plan->settings->empty_folder ? cg_site_environment(language) : NULL;
    if (hidden)
        g_strv_builder_addv(env, (const char **)hidden);
    return g_strv_builder_end(env);
}

static char *version_of(const char *checksum, const cg_settings *settings) {
    return g_strdup_printf("%.*s%s%s%s", VERSION_DIGITS, checksum, settings->cflags ? " " : "",
                           settings->cflags ? settings->cflags : "",
                           settings->sanitize ? " --sanitize" : "");
}

/* Completes the player of a source. */
static bool settle_source(cg_player *player, const cg_player_plan *plan, cg_built *built,
                          GError **error) {
    cg_player_set_source(player, plan->name ? plan->name : plan->settings->file, built->copy_name);
    player->toolchain_note = cg_describe_versions(built);
    const cg_source *source = &built->source;
    player->source_files = g_strdupv(source->files);
    if (source->bad_line)
        player->bad_place = g_strdup_printf(
            "%s:%d", source->bad_file ? source->bad_file : player->source, source->bad_line);
    if (plan->site && !cg_check_for_site(plan->site, plan->settings->file, built,
                                         plan->settings->cflags != NULL, error))
        return false;
    watch_build(player, built);
    player->in_empty_folder = plan->settings->empty_folder;
    if (plan->folder || player->in_empty_folder)
        cg_player_move(player, plan->folder);
    return true;
}

/* On the site a script is pasted like any source. */
static void check_executable_for_site(const cg_player_plan *plan) {
    g_auto(cg_source) script = {0};
    char *length = !cg_is_machine_code(plan->settings->file) &&
                           cg_source_read(&script, plan->settings->file, NULL)
                       ? cg_describe_excess_length(script.text)
                       : NULL;
    if (length)
        g_ptr_array_add(plan->site->refusals, length);
}

static cg_player *built_player(const cg_player_plan *plan, cg_limits limits, GError **error) {
    const cg_settings *settings = plan->settings;
    g_autoptr(cg_built) built =
        cg_build_bot(plan->settings->file,
                     (cg_build_options){.limits_memory = limits.memory_mb > 0,
                                        .is_quiet = plan->coverage,
                                        .warm = settings->warm && !settings->game->rivals,
                                        .name = plan->name,
                                        .language = plan->language,
                                        .cflags = settings->cflags,
                                        .shown_path = plan->shown_path,
                                        .sanitize = settings->sanitize,
                                        .coverage = plan->coverage},
                     error);
    if (!built)
        return NULL;
    if (built->folder && !plan->coverage)
        warn_of_build(plan, built);
    g_auto(GStrv) env = environment_of(plan, built->language);
    g_autofree char *name = g_strjoin(" ", plan->name ? plan->name : plan->settings->file,
                                      plan->shows_cflags ? settings->cflags : NULL, NULL);
    g_autoptr(cg_player) player =
        cg_player_new(name, built->language, (const char *const *)built->argv,
                      (const char *const *)env, limits, error);
    if (!player)
        return NULL;
    if (settings->sanitize) {
        player->stderr_kept = SANITIZED_STDERR;
        player->sanitized = true;
    }
    player->traced = plan->coverage;
    player->version = version_of(built->checksum, settings);
    if (built->warm_argv)
        cg_player_set_warm(player, (const char *const *)built->warm_argv, built->preload,
                           cg_trust_new(player->name, plan->sink.warn));
    if (built->folder)
        return settle_source(player, plan, built, error) ? g_steal_pointer(&player) : NULL;
    if (plan->site)
        check_executable_for_site(plan);
    player->folder = g_strdup(plan->folder);
    return with_snapshot(g_steal_pointer(&player), error);
}

/* Whether a word of a command names the bot's code. Another file could be a log that it writes. A
 * program on the PATH is a runtime, which may differ between the machines that share a run. */
static bool names_code(char **command, char **word) {
    if (!g_file_test(*word, G_FILE_TEST_IS_REGULAR))
        return false;
    if (word == command)
        return strchr(*word, '/') != NULL;
    bool follows_runtime = word == command + 1 && !strchr(command[0], '/');
    return follows_runtime || cg_language_of(*word) ||
           g_file_test(*word, G_FILE_TEST_IS_EXECUTABLE) ||
           g_regex_match_simple("\\.(jar|dll|wasm|pyc)$", *word, G_REGEX_RAW, 0);
}

static char *version_of_command(char **command) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    bool has_code = false;
    for (char **word = command; *word; word++) {
        g_autoptr(GMappedFile) file =
            names_code(command, word) ? g_mapped_file_new(*word, FALSE, NULL) : NULL;
        if (file)
            g_checksum_update(sum, (const guchar *)g_mapped_file_get_contents(file),
                              (gssize)g_mapped_file_get_length(file));
        has_code = has_code || file;
    }
    return has_code ? g_strndup(g_checksum_get_string(sum), VERSION_DIGITS) : NULL;
}

static cg_player *command_player(char **command, cg_limits limits, GError **error) {
    g_autoptr(GString) name = g_string_new("");
    for (char **word = command; *word; word++)
        cg_append_word(name, *word);
    cg_player *player =
        cg_player_new(name->str, NULL, (const char *const *)command, NULL, limits, error);
    if (!player)
        return NULL;
    player->version = version_of_command(command);
    for (char **word = command + 1; *word; word++) {
        if (cg_language_of(*word) && g_file_test(*word, G_FILE_TEST_IS_REGULAR))
            cg_bot_files_watch(player->files, *word);
    }
    return strchr(command[0], '/') ? with_snapshot(player, error) : player;
}

static cg_player *default_player(const cg_player_plan *plan, cg_limits limits, GError **error) {
    const cg_game *game = plan->settings->game;
    cg_player *player =
        cg_source_of(game)->default_player(game, plan->settings->rules, limits, error);
    if (player)
        plan->sink.warn("no bot was given, so %s plays", player->name);
    else if (!*error)
        cg_set_error(error, "cgrig has no bot for %s: give --bot FILE, or -- COMMAND", game->name);
    return player && game->bot ? with_snapshot(player, error) : player;
}

cg_settings cg_opponent_settings(const cg_settings *settings, const char *file) {
    cg_settings own = *settings;
    own.file = file;
    own.cflags = cg_language_takes_flags(cg_language_of(file)) ? settings->cflags : NULL;
    own.command = own.against = NULL;
    own.build = own.revision = NULL;
    own.sanitize = own.empty_folder = FALSE;
    return own;
}

bool cg_add_opponents(cg_player *player, const cg_settings *settings, cg_sink sink,
                      GError **error) {
    for (char **file = settings->against; file && *file; file++) {
        cg_settings own = cg_opponent_settings(settings, *file);
        cg_player *opponent =
            cg_make_player((cg_player_plan){.settings = &own, .sink = sink}, error);
        if (!opponent)
            return false;
        g_ptr_array_add(player->opponents, opponent);
    }
    return true;
}

cg_player *cg_make_player(cg_player_plan plan, GError **error) {
    const cg_settings *settings = plan.settings;
    cg_limits limits = cg_limits_in_force(settings);
    if (!cg_kernel_counts_waits() && !plan.coverage)
        plan.sink.warn(
            "warning: this system has no /proc/PID/schedstat, so cgrig cannot measure how long "
            "the machine holds a bot up. All the time in which a bot is awake and not computing is "
            "charged to the machine");
    if (!cg_make_bot_file(settings, NULL, NULL, plan.sink, error))
        return NULL;
    cg_player *player = settings->file      ? built_player(&plan, limits, error)
                        : settings->command ? command_player(settings->command, limits, error)
                                            : default_player(&plan, limits, error);
    if (player && !cg_add_opponents(player, settings, plan.sink, error))
        g_clear_pointer(&player, cg_player_free);
    if (player)
        player->shown_limits = cg_shown_limits(settings);
    if (player && !player->source && plan.site)
        g_ptr_array_add(
            plan.site->notes,
            g_strdup("it was not given as a source, so cgrig cannot check that CodinGame "
                     "would build it, or has what it needs"));
    return player;
}

void cg_warn_if_replaced(const cg_player *player, cg_sink sink) {
    if (cg_bot_files_replaced(player->files))
        sink.warn(
            "warning: %s changed during the run; every game was played as it was at the start",
            player->name);
    for (guint i = 0; i < player->opponents->len; i++)
        cg_warn_if_replaced(player->opponents->pdata[i], sink);
}
