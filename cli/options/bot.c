#include "cli/options/bot.h"

#include "base/escape.h"
#include "cli/options/project.h"
#include "cli/views/output.h"
#include "results/game.h"
#include "runner/language/build.h"
#include "runner/language/languages.h"
#include "runner/process/tool.h"

#include <string.h>
#include <unistd.h>

/* A sanitized bot is slower, and takes a while to print its report. */
enum { SANITIZED_MS = 10000, SANITIZED_STDERR = 32768, MOST_MS = 86400000 };

static char **files, *cflags, *first_turn_text, *turn_text;
static gboolean sanitize, no_limits, grace;

const GOptionEntry cli_bot_options[] = {
    CLI_VALUES("bot", &files, "FILE", "The bot: a source as you would paste it, or an executable"),
    CLI_VALUE("cflags", &cflags, "FLAGS",
              "More flags for a C or C++ source (CodinGame passes no -O)"),
    CLI_FLAG("sanitize", &sanitize, "Build C or C++ with ASan and UBSan, and allow 10 s a turn"),
    CLI_VALUE("first-turn-ms", &first_turn_text, "MS",
              "The first turn's limit (default: CodinGame's)"),
    CLI_VALUE("turn-ms", &turn_text, "MS", "A later turn's limit (default: CodinGame's)"),
    CLI_FLAG("no-limits", &no_limits, "No limit on time or memory, for a debugger"),
    CLI_FLAG("grace", &grace, "Let two turns of a game overrun by up to 50 ms, as the SDK does"),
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
    if (!files && (cflags || sanitize))
        cli_usage_error("--cflags and --sanitize need --bot with a C or C++ source");
    return (cli_bot){.file = cli_bot_files()[0], .command = command};
}

static cg_limits overridden(cg_limits limits) {
    limits.first_turn_ms = (int)cli_integer("first-turn-ms", first_turn_text, 1, MOST_MS,
                                            (guint64)limits.first_turn_ms);
    limits.later_turn_ms =
        (int)cli_integer("turn-ms", turn_text, 1, MOST_MS, (guint64)limits.later_turn_ms);
    limits.first_is_chosen = first_turn_text || sanitize;
    limits.later_is_chosen = turn_text || sanitize;
    limits.grace = grace;
    return limits;
}

cg_limits cli_shown_limits(const cg_game *game) {
    return overridden(cg_limits_of(game));
}

bool cli_limits_are_eased(const cg_game *game) {
    cg_limits given = cli_shown_limits(game);
    bool by_referee = game->kind == CG_REFEREED;
    return no_limits || sanitize ||
           (first_turn_text && (by_referee || given.first_turn_ms > game->first_turn_ms)) ||
           (turn_text && (by_referee || given.later_turn_ms > game->later_turn_ms));
}

static cg_limits limits_in_force(const cg_game *game) {
    if (game->kind == CG_IN_OUT)
        cli_ignore_options(cli_bot_options, CG_WORDS("turn-ms"),
                           "an in/out puzzle, whose limit is --first-turn-ms");
    if (no_limits && (first_turn_text || turn_text))
        cli_usage_error("--no-limits leaves no limit to set");
    if (no_limits)
        return (cg_limits){.first_is_chosen = true, .later_is_chosen = true};
    return overridden(
        sanitize ? (cg_limits){.first_turn_ms = SANITIZED_MS, .later_turn_ms = SANITIZED_MS}
                 : cg_limits_of(game));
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

static cg_player *built_player(cli_bot bot, cg_limits limits, bool coverage, GString *identity,
                               GError **error) {
    const char *file = bot.file;
    g_autoptr(cg_built) built =
        cg_build_bot(file,
                     (cg_build_options){.limits_memory = limits.memory_mb > 0,
                                        .is_bot = !coverage,
                                        .warm = bot.warm,
                                        .name = bot.name,
                                        .cflags = cflags,
                                        .sanitize = sanitize,
                                        .coverage = coverage},
                     error);
    if (!built)
        return NULL;
    if (built->characters > CG_MAX_SOURCE_CHARACTERS && !coverage)
        cli_warn("%s has %ld characters, past CodinGame's limit of 100,000", file,
                 built->characters);
    if (built->language && built->language->project && !coverage)
        cli_warn("from " CLI_PROJECT_FILE ": the settings for %s", built->language->name);
    if (identity)
        g_string_append(identity, built->checksum);
    if (bot.folder && cflags &&
        (strchr(cflags, '/') || strstr(cflags, "-I") || strstr(cflags, "-i")))
        cli_warn("warning: the files that --cflags names are the work tree's, for %s too",
                 bot.name);
    /* Without the last setting, ASan refuses to start under any LD_PRELOAD. */
    const char *const *env =
        CG_WORDS("ASAN_OPTIONS=detect_leaks=0:print_legend=0:verify_asan_link_order=0",
                 "UBSAN_OPTIONS=print_stacktrace=1");
    g_autoptr(cg_player) player =
        cg_player_new(bot.name ? bot.name : file, built->language, (const char *const *)built->argv,
                      sanitize ? env : NULL, limits, error);
    if (!player)
        return NULL;
    if (sanitize) {
        player->stderr_kept = SANITIZED_STDERR;
        player->sanitized = true;
    }
    player->traced = coverage;
    if (built->warm_argv)
        cg_player_set_warm(player, (const char *const *)built->warm_argv, built->preload,
                           cg_trust_new(player->name, cli_warn));
    if (built->folder) {
        cg_player_set_source(player, player->name, built->copy_name);
        watch_build(player, built);
        return g_steal_pointer(&player);
    }
    player->folder = g_strdup(bot.folder);
    return with_snapshot(g_steal_pointer(&player), error);
}

static cg_player *command_player(char **command, cg_limits limits, GError **error) {
    g_autoptr(GString) name = g_string_new("");
    for (char **word = command; *word; word++)
        cg_append_word(name, *word);
    cg_player *player =
        cg_player_new(name->str, NULL, (const char *const *)command, NULL, limits, error);
    for (char **word = command + 1; player && *word; word++) {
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

cg_player *cli_player(cli_bot bot, const cg_game *game, bool coverage, GString *identity,
                      GError **error) {
    cg_limits limits = limits_in_force(game);
    if (identity && (cli_rules(game) || cli_both_rules())) {
        cg_append_word(identity, "--rules");
        cg_append_word(identity, cli_both_rules() ? CG_BOTH_RULES
                                                  : cg_game_rules_name(game, cli_rules(game)));
    }
    if (identity)
        cli_bot_repeat(bot, identity);
    if (bot.file)
        return built_player(bot, limits, coverage, identity, error);
    return bot.command ? command_player(bot.command, limits, error)
                       : own_player(game, limits, error);
}

void cli_warn_if_replaced(const cg_player *player) {
    if (cg_bot_files_replaced(player->files))
        cli_warn("warning: %s changed during the run; every game was played as it was at the start",
                 player->name);
}

static void repeat_option(GString *command, const char *option, bool given, const char *value) {
    if (given)
        cg_append_word(command, option);
    if (given && value)
        cg_append_word(command, value);
}

void cli_bot_repeat(cli_bot bot, GString *command) {
    repeat_option(command, "--first-turn-ms", first_turn_text, first_turn_text);
    repeat_option(command, "--turn-ms", turn_text, turn_text);
    repeat_option(command, "--no-limits", no_limits, NULL);
    repeat_option(command, "--grace", grace, NULL);
    repeat_option(command, "--sanitize", sanitize, NULL);
    repeat_option(command, "--cflags", cflags, cflags);
    repeat_option(command, "--bot", bot.file, bot.file);
    repeat_option(command, "--", bot.command, NULL);
    for (char **word = bot.command; word && *word; word++)
        cg_append_word(command, *word);
}
