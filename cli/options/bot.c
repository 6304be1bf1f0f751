#include "cli/options/bot.h"

#include "base/escape.h"
#include "cli/options/project.h"
#include "cli/views/output.h"
#include "results/game.h"
#include "runner/language/build.h"
#include "runner/language/environment.h"
#include "runner/language/languages.h"
#include "runner/language/toolchain.h"
#include "runner/process/procfs.h"
#include "runner/process/tool.h"

#include <string.h>
#include <unistd.h>

enum { SANITIZED_STDERR = 32768, VERSION_DIGITS = 8 };

static char **files;

const GOptionEntry cli_bot_options[] = {
    CLI_VALUES("bot", &files, "FILE", "The bot: a source as you would paste it, or an executable"),
    G_OPTION_ENTRY_NULL};

char **cli_bot_files(void) {
    static char *none[] = {NULL};
    return files ? files : none;
}

bool cli_fill_in_bot(char *file) {
    static char *filled[2];
    if (files)
        return false;
    filled[0] = file;
    files = filled;
    return true;
}

cli_bot cli_bot_asked(char **command, char **operands) {
    for (; !files && !command && *operands; operands++) {
        if (cg_language_of(*operands) && !g_file_test(*operands, G_FILE_TEST_IS_DIR))
            cli_usage_error("if %s is your bot, put --bot before it", *operands);
    }
    if (g_strv_length(cli_bot_files()) + (command != NULL) > 1)
        cli_usage_error("give one bot: either --bot FILE or -- COMMAND");
    cli_play play = cli_play_asked(0, 1);
    if (!files && (play.cflags || play.sanitize))
        cli_usage_error("--cflags and --sanitize need --bot with a C or C++ source");
    return (cli_bot){.file = cli_bot_files()[0], .command = command, .play = play};
}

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
static void warn_of_build(const cli_bot *bot, const cg_built *built) {
    g_autofree char *length = cg_describe_excess_length(built->source.text);
    g_autofree char *versions = cg_describe_versions(built);
    const cg_language *language = built->language;
    if (length && !bot->site)
        cli_warn("%s: warning: %s", bot->file, length);
    if (language->project)
        cli_warn("from " CLI_PROJECT_FILE ": the settings for %s", language->name);
    if (!bot->site && !cg_language_is(language, CG_HELD_TO_SITE) &&
        cg_is_older(language->settings[CG_SITE_VERSION], built->version))
        cli_warn("note: %s", versions);
}

static char **environment_of(const cli_bot *bot, const cg_language *language) {
    g_autoptr(GStrvBuilder) env = g_strv_builder_new();
    /* Without the last setting, ASan refuses to start under any LD_PRELOAD. */
    if (bot->play.sanitize)
        g_strv_builder_add_many(
            env, "ASAN_OPTIONS=detect_leaks=0:print_legend=0:verify_asan_link_order=0",
            "UBSAN_OPTIONS=print_stacktrace=1", NULL);
    if (bot->env)
        g_strv_builder_addv(env, (const char **)bot->env);
    g_auto(GStrv) hidden =
        language && bot->play.empty_folder ? cg_site_environment(language) : NULL;
    if (hidden)
        g_strv_builder_addv(env, (const char **)hidden);
    return g_strv_builder_end(env);
}

static char *version_of(const char *checksum, const cli_play *play) {
    return g_strdup_printf("%.*s%s%s%s", VERSION_DIGITS, checksum, play->cflags ? " " : "",
                           play->cflags ? play->cflags : "", play->sanitize ? " --sanitize" : "");
}

/* Completes the player of a source. */
static bool settle_source(cg_player *player, const cli_bot *bot, cg_built *built, GError **error) {
    cg_player_set_source(player, bot->name ? bot->name : bot->file, built->copy_name);
    player->toolchain_note = cg_describe_versions(built);
    player->bad_line = built->source.bad_line;
    if (bot->site &&
        !cg_check_for_site(bot->site, bot->file, built, bot->play.cflags != NULL, error))
        return false;
    watch_build(player, built);
    const char *folder =
        bot->play.empty_folder ? cg_bot_files_empty_folder(player->files, error) : bot->folder;
    if (folder)
        cg_player_move(player, folder);
    return folder || !bot->play.empty_folder;
}

/* On the site a script is pasted like any source. */
static void check_executable_for_site(const cli_bot *bot) {
    g_auto(cg_source) script = {0};
    char *length = !cg_is_machine_code(bot->file) && cg_source_read(&script, bot->file, NULL)
                       ? cg_describe_excess_length(script.text)
                       : NULL;
    if (length)
        g_ptr_array_add(bot->site->refusals, length);
}

static cg_player *built_player(const cli_bot *bot, cg_limits limits, bool coverage,
                               GError **error) {
    const cli_play *play = &bot->play;
    g_autoptr(cg_built) built =
        cg_build_bot(bot->file,
                     (cg_build_options){.limits_memory = limits.memory_mb > 0,
                                        .is_bot = !coverage,
                                        .is_quiet = coverage,
                                        .warm = bot->warm,
                                        .name = bot->name,
                                        .language = bot->language,
                                        .cflags = play->cflags,
                                        .sanitize = play->sanitize,
                                        .coverage = coverage},
                     error);
    if (!built)
        return NULL;
    if (built->folder && !coverage)
        warn_of_build(bot, built);
    g_auto(GStrv) env = environment_of(bot, built->language);
    g_autofree char *name = g_strjoin(" ", bot->name ? bot->name : bot->file,
                                      bot->shows_cflags ? play->cflags : NULL, NULL);
    g_autoptr(cg_player) player =
        cg_player_new(name, built->language, (const char *const *)built->argv,
                      (const char *const *)env, limits, error);
    if (!player)
        return NULL;
    if (play->sanitize) {
        player->stderr_kept = SANITIZED_STDERR;
        player->sanitized = true;
    }
    player->traced = coverage;
    player->version = version_of(built->checksum, play);
    if (built->warm_argv)
        cg_player_set_warm(player, (const char *const *)built->warm_argv, built->preload,
                           cg_trust_new(player->name, cli_warn));
    if (built->folder)
        return settle_source(player, bot, built, error) ? g_steal_pointer(&player) : NULL;
    if (bot->site)
        check_executable_for_site(bot);
    player->folder = g_strdup(bot->folder);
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

static cg_player *own_player(const cg_game *game, cg_limits limits, GError **error) {
    const cg_own_puzzle *puzzle = cg_own_puzzle_of(game);
    if (puzzle && puzzle->programs[CG_REFERENCE]) {
        const cg_program *reference = puzzle->programs[CG_REFERENCE];
        cli_warn("no bot was given, so the reference %s plays", reference->path);
        return cg_program_as_player(reference, limits, error);
    }
    if (!game->bot)
        cli_usage_error("cgrig has no bot for %s: give --bot FILE, or -- COMMAND", game->name);
    cli_warn("no bot was given, so cgrig's own plays");
    g_autofree char *word = cg_file_word(game->name);
    g_autofree char *path = cg_own_path("bin/cgrig-%s-bot", word);
    g_autofree char *name = g_path_get_basename(path);
    const char *rules = cg_game_rules_name(game, cli_rules(game));
    const char *const *argv = CG_WORDS(path, rules ? "--rules" : NULL, rules);
    return with_snapshot(cg_player_new(name, NULL, argv, NULL, limits, error), error);
}

static void warn_once_if_waits_are_unknown(void) {
    static bool warned;
    if (!warned && !cg_kernel_counts_waits())
        cli_warn(
            "warning: this system has no /proc/PID/schedstat, so cgrig cannot measure how long "
            "the machine holds a bot up. A late turn counts only if the bot computed for all of "
            "it");
    warned = true;
}

static void identify(const cli_bot *bot, const cg_player *player, const cg_game *game,
                     GString *identity) {
    if (cli_rules(game) || cli_both_rules()) {
        cg_append_word(identity, "--rules");
        cg_append_word(identity, cli_both_rules() ? CG_BOTH_RULES
                                                  : cg_game_rules_name(game, cli_rules(game)));
    }
    cli_bot_repeat(*bot, identity);
    g_string_append_printf(identity, "\n%s\n", player->version ? player->version : "");
}

cg_player *cli_player(cli_bot bot, const cg_game *game, bool coverage, GString *identity,
                      GError **error) {
    cg_limits limits = cli_play_limits(&bot.play, game);
    warn_once_if_waits_are_unknown();
    cg_player *player = bot.file      ? built_player(&bot, limits, coverage, error)
                        : bot.command ? command_player(bot.command, limits, error)
                                      : own_player(game, limits, error);
    if (!player)
        return NULL;
    player->shown_limits = cli_play_shown_limits(&bot.play, game);
    if (!player->source)
        cli_ignore_options(cli_play_options(), CG_WORDS("empty-folder"), "a bot that is no source");
    if (!player->source && bot.site)
        g_ptr_array_add(
            bot.site->notes,
            g_strdup("it was not given as a source, so cgrig cannot check that CodinGame "
                     "would build it, or has what it needs"));
    if (identity)
        identify(&bot, player, game, identity);
    return player;
}

cli_run_id cli_run_id_of(const GString *identity) {
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity->str, -1);
    cli_run_id id;
    g_strlcpy(id.text, checksum, sizeof id.text);
    return id;
}

void cli_warn_if_replaced(const cg_player *player) {
    if (cg_bot_files_replaced(player->files))
        cli_warn("warning: %s changed during the run; every game was played as it was at the start",
                 player->name);
}

void cli_bot_repeat(cli_bot bot, GString *command) {
    cli_play_repeat(&bot.play, command);
    if (bot.file || bot.command)
        cg_append_word(command, bot.file ? "--bot" : "--");
    if (bot.file)
        cg_append_word(command, bot.file);
    for (char **word = bot.command; word && *word; word++)
        cg_append_word(command, *word);
}
