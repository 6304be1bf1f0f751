#include "cli/options/replay.h"

#include "base/escape.h"
#include "cli/commands/commands.h"
#include "cli/options/project.h"
#include "cli/views/output.h"
#include "runner/language/languages.h"

#include <string.h>

enum { MOST_INPUTS_SAVED = 5 };

static char *command_for(const cli_replayer *replayer, const cg_game *game, const char *rules,
                         const char *case_words, const char *options) {
    GString *command = g_string_new("");
    cg_append_word(command, cli_program);
    cg_append_word(command, "judge");
    cli_game_repeat(game, command);
    g_string_append_printf(command, " %s %s", case_words, options);
    cli_project_repeat(command);
    /* Even the default is named, as a cgrig.ini or a saved game may give another. */
    if (game->rules_differ) {
        cg_append_word(command, "--rules");
        cg_append_word(command, rules);
    }
    cli_bot_repeat(replayer->bot, command);
    return g_string_free(command, FALSE);
}

static const char *judge_command(const cli_replayer *replayer, cg_record *record,
                                 const char *case_words, const char *options) {
    return cg_record_own(
        record, command_for(replayer, record->game.game, record->game.rules, case_words, options),
        g_free);
}

static char *path_word(const char *path) {
    GString *word = g_string_new("");
    g_autofree char *argument = cg_path_argument(path);
    cg_append_word(word, argument);
    return g_string_free(word, FALSE);
}

void cli_add_slowest_command(cli_replayer *replayer, cg_record *record, const cg_game *game) {
    cg_slowest *slowest = &record->stress.slowest;
    g_autofree char *word = path_word(slowest->path);
    slowest->replay_command =
        cg_record_own(record, command_for(replayer, game, slowest->rules, word, "--trace"), g_free);
    if (slowest->game)
        cli_add_commands(replayer, slowest->game, word);
}

static const cg_language *language_of(const cli_replayer *replayer) {
    return replayer->player->source ? replayer->player->language : NULL;
}

static bool is_native(const cli_replayer *replayer) {
    const cg_language *language = replayer->player->language;
    /* A command that is found on the PATH is a wrapper, such as `timeout`. */
    bool is_own = !replayer->bot.command || strchr(replayer->bot.command[0], '/');
    return is_own && (!language || cg_language_is(language, CG_NATIVE)) &&
           cg_is_machine_code(replayer->player->argv[0]);
}

/* NULL if the input cannot be saved. */
static const char *debug_command(const cli_replayer *replayer, cg_record *record) {
    const char *sent = record->game.sent;
    char **argv = replayer->player->argv;
    g_autofree char *folder = cg_state_folder("crashes", NULL);
    if (!folder)
        return NULL;
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, sent, -1);
    g_autofree char *input = g_strdup_printf("%s/%.10s.input", folder, checksum);
    if (!cg_file_save(input, sent, strlen(sent), NULL))
        return NULL;
    /* A redirection in `run` replaces the program's arguments, so they go there too. */
    g_autoptr(GString) run = g_string_new("run");
    for (char **word = argv + 1; *word; word++)
        cg_append_word(run, *word);
    g_string_append_printf(run, " < %s", input);
    g_autoptr(GString) command = g_string_new("gdb -q -ex");
    cg_append_word(command, run->str);
    g_string_append(command, " -ex backtrace");
    g_autofree char *current = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(current, "/", NULL);
    g_autofree char *program =
        cg_path_argument(argv[0] + (g_str_has_prefix(argv[0], prefix) ? strlen(prefix) : 0));
    if (language_of(replayer)) {
        g_autofree char *sources = g_path_get_dirname(program);
        cg_append_word(command, "-d");
        cg_append_word(command, sources);
    }
    cg_append_word(command, program);
    return cg_record_text(record, command->str);
}

static void add_for_crash(cli_replayer *replayer, cg_record *record, const char *case_words) {
    if (!record->game.sent || replayer->player->sanitized || !is_native(replayer))
        return;
    const cg_language *language = language_of(replayer);
    if (case_words && cg_language_takes_flags(language))
        record->game.replay_sanitized = judge_command(replayer, record, case_words, "--sanitize");
    if (!cg_bot_files_are_temporary(replayer->player->files) &&
        replayer->inputs_saved++ < MOST_INPUTS_SAVED)
        record->game.debug_command = debug_command(replayer, record);
}

void cli_add_commands(cli_replayer *replayer, cg_record *record, const char *case_words) {
    cg_game_result *game = &record->game;
    g_autofree char *saved = game->path ? path_word(game->path) : NULL;
    if (saved)
        case_words = saved;
    if (case_words)
        game->replay_command = judge_command(replayer, record, case_words, "--trace");
    if (game->text) {
        g_autofree char *word = cg_file_word(game->game->name);
        game->save_as = cg_record_printf(record, "case-%s-%s.%s", word, game->checksum,
                                         game->game->kind == CG_IN_OUT ? "in" : "txt");
        game->replay_saved = judge_command(replayer, record, game->save_as, "--trace");
    }
    add_for_crash(replayer, record, case_words);
}
