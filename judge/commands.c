#include "judge/commands.h"

#include "base/escape.h"
#include "puzzle/case_source.h"
#include "puzzle/casefile.h"
#include "puzzle/own/contest.h"

enum { MOST_INPUTS_SAVED = 5 };

char *cg_path_word(const char *path) {
    GString *word = g_string_new("");
    g_autofree char *argument = cg_path_argument(path);
    cg_append_word(word, argument);
    return g_string_free(word, FALSE);
}

static const char *command_for(const char *verb, const cg_settings *settings, cg_record *owner,
                               const char *rules, const char *case_words, const char *options) {
    g_autoptr(GString) command = g_string_new("");
    g_autofree char *game = cg_path_word(cg_source_of(settings->game)->name);
    cg_append_word(command, settings->program);
    g_string_append_printf(command, " %s %s %s %s", verb, game, case_words, options);
    cg_repeat_settings(settings, rules, command);
    return cg_record_text(owner, command->str);
}

const char *cg_judge_command(const cg_settings *settings, cg_record *owner, const char *rules,
                             const char *case_words, const char *options) {
    return command_for("judge", settings, owner, rules, case_words, options);
}

const char *cg_save_fault(cg_record *owner, const cg_case *instance, const cg_match *match,
                          int seat, const char *folder, GError **error) {
    g_autoptr(cg_case) kept = cg_source_of(instance->game)->keep_game(instance, match, seat);
    return cg_record_own(
        owner, cg_case_save(kept, folder, cg_match_in_seat(match, seat)->outcome.verdict, error),
        g_free);
}

const char *cg_saved_game_command(const cg_settings *settings, cg_record *owner, const char *path,
                                  const cg_match *match, int seat) {
    const cg_player *rival =
        seat == match->outcome.seat ? cg_match_in_seat(match, !seat)->player : match->player;
    char *rivals[] = {rival ? (char *)rival->name : NULL, NULL};
    cg_settings alone = *settings;
    alone.against = cg_game_can_be_saved(match) || !rival ? NULL : rivals;
    if (alone.against && !g_file_test(*rivals, G_FILE_TEST_EXISTS))
        return NULL;
    g_autofree char *word = cg_path_word(path);
    return cg_judge_command(&alone, owner, NULL, word, "--trace");
}

static const cg_language *language_of(const cg_replayer *replayer) {
    return replayer->player->source ? replayer->player->language : NULL;
}

static bool is_native(const cg_replayer *replayer) {
    const cg_language *language = replayer->player->language;
    /* A command that is found on the PATH is a wrapper, such as `timeout`. */
    bool is_own = !replayer->settings->command || strchr(replayer->settings->command[0], '/');
    return is_own && (!language || cg_language_is(language, CG_NATIVE)) &&
           cg_is_machine_code(replayer->player->argv[0]);
}

const char *cg_profile_command(const cg_replayer *replayer, cg_record *owner, const char *rules,
                               const char *case_words, long turn, const char *more) {
    const cg_settings *settings = replayer->settings;
    if (!case_words || settings->sanitize || !(settings->file || settings->command) ||
        !(is_native(replayer) || cg_player_is_python(replayer->player)))
        return NULL;
    g_autofree char *options = g_strdup_printf("--turn %ld%s", turn, more);
    return command_for("profile", settings, owner, rules, case_words, options);
}

/* NULL if the input cannot be saved. */
static const char *debug_command(const cg_replayer *replayer, cg_record *record) {
    const char *sent = record->game.replay.sent;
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

static void add_for_crash(cg_replayer *replayer, cg_record *record, const char *case_words) {
    if (!record->game.replay.sent || strcmp(record->game.verdict, CG_CRASH) != 0 ||
        replayer->player->sanitized || !is_native(replayer))
        return;
    const cg_language *language = language_of(replayer);
    if (case_words && cg_language_takes_flags(language))
        record->game.commands.sanitize = cg_judge_command(
            replayer->settings, record, record->game.rules, case_words, "--sanitize");
    if (!cg_bot_files_are_temporary(replayer->player->files) &&
        replayer->inputs_saved++ < MOST_INPUTS_SAVED)
        record->game.commands.debug = debug_command(replayer, record);
}

void cg_add_commands(cg_replayer *replayer, cg_record *record, const char *case_words) {
    cg_game_result *game = &record->game;
    g_autofree char *saved = game->path ? cg_path_word(game->path) : NULL;
    if (saved)
        case_words = saved;
    if (case_words)
        game->commands.trace =
            cg_judge_command(replayer->settings, record, record->game.rules, case_words, "--trace");
    if (game->replay.text) {
        g_autofree char *word = cg_file_word(game->game->name);
        game->commands.save_as = cg_record_printf(record, "case-%s-%s.%s", word, game->checksum,
                                                  cg_source_of(game->game)->extension);
        game->commands.trace_saved = cg_judge_command(
            replayer->settings, record, record->game.rules, game->commands.save_as, "--trace");
    }
    add_for_crash(replayer, record, case_words);
    if (strcmp(game->verdict, CG_TIMEOUT) == 0)
        game->commands.profile =
            cg_profile_command(replayer, record, game->rules, case_words, game->turns, "");
}
