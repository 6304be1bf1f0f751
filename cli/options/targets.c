/* What a `fuzz` command line names: cgrig's own targets, the project's, a user's files, or a bot.
 */
#include "base/escape.h"
#include "cli/options/options.h"
#include "fuzz/clients/clients.h"
#include "runner/process/tool.h"

#include <string.h>

static char *dictionary, *seeds[2], *length_text;
const GOptionEntry cli_target_options[] = {
    CLI_VALUE("dict", &dictionary, "FILE", "Words to put into inputs, in libFuzzer's format"),
    CLI_VALUE("seeds", &seeds[0], "DIR", "Inputs to start from; for a bot, cases"),
    CLI_VALUE("max-len", &length_text, "N",
              "The longest input, in bytes (default 4096, or the longest seed)"),
    G_OPTION_ENTRY_NULL};

char **cli_seed_paths(void) {
    return seeds;
}

char **cli_target_names(char **operands) {
    const cg_project *project = cli_own_project();
    if (operands[0])
        return g_strdupv(operands);
    if (!project || !project->fuzz_groups->len)
        return cg_own_target_names();
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < project->fuzz_groups->len; i++)
        g_strv_builder_add(names, ((const cg_fuzz_group *)project->fuzz_groups->pdata[i])->name);
    return g_strv_builder_end(names);
}

/* The words with which a replay command names the same program again. */
static char *words_for(const char *operand) {
    GString *words = g_string_new("");
    g_autofree char *argument = cg_path_argument(operand);
    cg_append_word(words, argument);
    if (cli_any_given(cli_project_option))
        cg_append_word(words, "--no-ini");
    if (cli_cflags()) {
        cg_append_word(words, "--cflags");
        cg_append_word(words, cli_cflags());
    }
    return g_string_free(words, FALSE);
}

/* The command line's settings come before those that `user` has. */
static cg_fuzz_target *with_options(cg_user_target user, const char *operand,
                                    const cg_campaign *campaign, GError **error) {
    g_autofree char *words = words_for(operand);
    g_autofree char *cflags =
        user.cflags ? g_strjoin(" ", user.cflags, cli_cflags(), NULL) : g_strdup(cli_cflags());
    user.words = words;
    user.cflags = cflags;
    user.dictionary = dictionary ? dictionary : user.dictionary;
    user.seeds = seeds[0] ? seeds[0] : user.seeds;
    user.most_bytes = cli_integer("max-len", length_text, 1, CG_MOST_INPUT_BYTES, user.most_bytes);
    user.jobs = campaign->jobs;
    user.sink = campaign->sink;
    return cg_target_of_user(&user, error);
}

static cg_fuzz_target *of_group(const cg_fuzz_group *group, const cg_campaign *campaign,
                                GError **error) {
    const cg_project *project = cli_own_project();
    const char *most = group->values[CG_TARGET_MAX_LEN];
    g_auto(GStrv) files = cg_fuzz_group_sources(project, group, error);
    if (!files)
        return NULL;
    return with_options((cg_user_target){.name = group->name,
                                         .folder = project->folder,
                                         .files = files,
                                         .cflags = group->values[CG_TARGET_CFLAGS],
                                         .dictionary = group->values[CG_TARGET_DICTIONARY],
                                         .seeds = group->values[CG_TARGET_SEEDS],
                                         .regressions = group->values[CG_TARGET_REGRESSIONS],
                                         .most_bytes = most ? g_ascii_strtoull(most, NULL, 10) : 0},
                        group->name, campaign, error);
}

static cg_fuzz_target *of_file(char *path, const cg_campaign *campaign, GError **error) {
    if (cg_language_of(path) && !cg_is_c_source(path))
        cli_usage_error("a target is C or C++, and %s is %s; if it is a bot, run: %s stress GAME "
                        "--bot %s",
                        path, cg_language_of(path)->name, cli_program, path);
    g_autofree char *name = cg_target_name_for(path);
    return with_options(
        (cg_user_target){.name = name, .folder = ".", .files = (char *[]){path, NULL}}, path,
        campaign, error);
}

static cg_fuzz_target *target_named(char *word, const cg_campaign *campaign, GError **error) {
    const cg_fuzz_group *group = cg_fuzz_group_named(cli_own_project(), word);
    if (group)
        return of_group(group, campaign, error);
    if (strchr(word, '/') || cg_is_c_source(word) || cg_language_of(word))
        return of_file(word, campaign, error);
    g_auto(GStrv) own = cg_own_target_names();
    if (cg_game_named(word))
        cli_usage_error("%s is a game: to fuzz a bot, give --game %s --bot FILE", word, word);
    if (!g_strv_contains((const char *const *)own, word))
        cli_usage_error("there is no target \"%s\"; %s", word,
                        g_file_test(word, G_FILE_TEST_IS_REGULAR) ? "put ./ before a program's name"
                                                                  : "--list names them");
    cli_refuse_options(cli_target_options, "a target of your own");
    if (cli_cflags())
        cli_usage_error("--cflags needs a target of your own");
    return cg_own_target(word, error);
}

GPtrArray *cli_fuzz_targets(char **operands, const cg_campaign *campaign) {
    for (const GOptionEntry *option = cli_bot_options(); option->long_name; option++) {
        if (strcmp(option->long_name, "cflags") != 0)
            cli_refuse_options((GOptionEntry[]){*option, G_OPTION_ENTRY_NULL}, "--game and --bot");
    }
    cli_refuse_options(cli_rules_option, "--game and --bot");
    g_auto(GStrv) words = cli_target_names(operands);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *targets = g_ptr_array_new_with_free_func((GDestroyNotify)cg_fuzz_target_free);
    for (char **word = words; *word; word++) {
        GError *error = NULL;
        g_autoptr(cg_fuzz_target) target = target_named(*word, campaign, &error);
        if (!target)
            cli_leave(cli_fail(error));
        const char *earlier = g_hash_table_lookup(named, target->name);
        if (earlier && strcmp(earlier, *word) != 0)
            cli_usage_error(
                "%s and %s would both be the target %s, and share its corpus: give each "
                "a [fuzz NAME] group",
                earlier, *word, target->name);
        if (earlier)
            continue;
        g_hash_table_insert(named, target->name, *word);
        g_ptr_array_add(targets, g_steal_pointer(&target));
    }
    return targets;
}

/* One line, with the command that does search such a bot. */
G_NORETURN static void send_to_stress(const cg_settings *settings, const char *game,
                                      const char *why) {
    const cg_language *language = cg_language_of(settings->file);
    bool is_traced =
        cg_language_takes_flags(language) || (language && cg_language_is(language, CG_WARM_TRACES));
    g_autoptr(GString) command = g_string_new("");
    for (const char *const *word = CG_WORDS(
             cli_program, "stress", game, is_traced && !settings->game->rivals ? "--guided" : NULL);
         *word; word++)
        cg_append_word(command, *word);
    cg_repeat_settings(settings, settings->rules_are_given ? cg_rules_played(settings) : NULL,
                       command);
    g_autofree char *message = g_strdup_printf("%s, so run this instead: %s", why, command->str);
    cli_leave(cli_fail_with(message, ""));
}

cg_settings cli_fuzzed_bot(cli_words words, bool sanitize) {
    if (!cli_bot_files()[0])
        cli_usage_error("expected a bot: --bot FILE");
    cg_settings settings = cli_settings_for_one(words);
    const cg_language *language = cg_language_of(settings.file);
    if (!cg_game_named(words.operands[0]))
        send_to_stress(&settings, words.operands[0], "the engines play only the built-in games");
    if (!language || !g_strv_contains(CG_WORDS("C", "C++"), language->name))
        send_to_stress(&settings, words.operands[0], "the engines take only a C or C++ source");
    if (dictionary || length_text)
        cli_usage_error("a bot's inputs are cases, so it takes no --dict or --max-len");
    if (settings.no_limits)
        cli_usage_error("--no-limits would let a bot that hangs end the campaign");
    if (settings.sanitize && !sanitize)
        cli_usage_error("give either --sanitize, which is the default, or --no-sanitize");
    settings.sanitize = sanitize;
    return settings;
}
