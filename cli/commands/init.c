#include "base/escape.h"
#include "base/ini.h"

#include "cli/commands/commands.h"
#include "fuzz/clients/clients.h"
#include "puzzle/casefile.h"
#include "runner/language/languages.h"

#include <string.h>
#include <unistd.h>

static char *bot, *cases, **fuzz_files, *cflags, *bench_target, *build;
static gboolean github;
static const GOptionEntry for_bot[] = {
    CLI_VALUE("bot", &bot, "FILE", "The bot: a source as you would paste it, or an executable"),
    CLI_VALUE("cases", &cases, "PATH", "The project's own cases"), G_OPTION_ENTRY_NULL};
static const GOptionEntry for_library[] = {
    CLI_VALUES("fuzz", &fuzz_files, "FILE",
               "A fuzz target: a source that defines LLVMFuzzerTestOneInput"),
    CLI_VALUE("cflags", &cflags, "FLAGS", "The flags, and the other sources, of those targets"),
    CLI_VALUE("target", &bench_target, "NAME",
              "A Google Benchmark program that the project builds"),
    CLI_VALUE("build", &build, "COMMAND",
              "A shell command that builds that program, or without --target the bot"),
    G_OPTION_ENTRY_NULL};
static const GOptionEntry options[] = {
    CLI_FLAG("github", &github, "Also write a workflow for GitHub Actions"), G_OPTION_ENTRY_NULL};

static void append_setting(GString *text, const char *setting, const char *value) {
    if (!*value || !g_utf8_validate(value, -1, NULL) ||
        (value[cg_ini_value_length(value)] && strcmp(setting, "build") != 0) ||
        g_regex_match_simple("[\\r\\n]|^\\s|\\s$", value, 0, 0))
        cli_usage_error("an .ini file cannot hold \"%s\" as its %s", value, setting);
    g_string_append_printf(text, "%s = %s\n", setting, value);
}

/* A path in the current folder is written as a relative one, so that it holds in every clone. */
static char *project_path(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        cli_usage_error("%s does not exist", path);
    g_autofree char *current = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(current, "/", NULL);
    const char *inside = g_str_has_prefix(path, prefix) ? path + strlen(prefix) : path;
    return g_strconcat(!*inside || cg_game_named(inside) ? "./" : "", inside, NULL);
}

static void append_path(GString *text, const char *setting, const char *path) {
    g_autofree char *value = project_path(path);
    append_setting(text, setting, value);
}

static void expect_cases(const char *path, const cg_game *game) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !cg_holds_case(path, game))
        cli_usage_error("%s holds no case of this game", path);
}

static bool find_usable(const cg_entry *entry, void *fault) {
    if (entry->error && !*(char **)fault)
        *(char **)fault = g_strdup(entry->error->message);
    return !entry->instance;
}

/* An empty folder may still get its tests, and a file has all that it will have. */
static void expect_puzzle(const char *path, const cg_game *game) {
    g_autofree char *fault = NULL;
    if (!cg_has_manifest(path) && !g_file_test(path, G_FILE_TEST_IS_DIR) &&
        cg_walk_path(path, game, find_usable, &fault))
        cli_usage_error(
            "%s is no puzzle: expected a built-in game, a puzzle.ini, or a folder or file of "
            "tests%s%s",
            path, fault ? ". " : "", fault ? fault : "");
}

/* The SDK's own default is the tutorial, which nobody means. */
static void ask_for_league(void) {
    static char answer[16];
    int highest;
    if (!cli_lacks_league(&highest) || !isatty(STDIN_FILENO) ||
        !cli_fill_in_flag("league", (char *[]){answer}))
        return;
    if (highest)
        fprintf(stderr,
                "Which league do you play, from 1 to %d? The last has all the rules: ", highest);
    else
        fputs("Which league do you play, counted from 1? ", stderr);
    if (fgets(answer, sizeof answer, stdin))
        g_strstrip(answer);
}

static void append_contest(GString *text, const cg_game *game) {
    ask_for_league();
    cg_settings settings = cli_settings(game, 0);
    if (settings.league)
        g_string_append_printf(text, "league = %d\n", settings.league);
    if (settings.players > 1)
        g_string_append_printf(text, "players = %d\n", settings.players);
    g_autoptr(GString) against = g_string_new("");
    for (char **file = settings.against; file && *file; file++) {
        g_autofree char *path = project_path(*file);
        cg_append_word(against, path);
    }
    if (against->len)
        append_setting(text, "against", against->str);
    else if (game->rivals)
        g_string_append(text, "# With opponents, the bot plays those, and not itself or the "
                              "base.\n# against = boss.py old_bot.cpp\n");
}

static GString *project_text(const cg_game *game) {
    const char *game_name = cg_source_of(game)->name;
    cg_rules rules = cli_rules(game);
    if (!bot)
        cli_usage_error("expected the project's bot: --bot FILE");
    GString *text = g_string_new("[project]\n");
    if (!cg_game_named(game_name)) {
        expect_puzzle(game_name, game);
        append_path(text, "game", game_name);
    } else {
        g_string_append_printf(text, "game = %s\n", game_name);
    }
    if (build && !bench_target) {
        append_setting(text, "bot", bot);
        append_setting(text, "build", build);
    } else if (g_file_test(bot, G_FILE_TEST_IS_REGULAR) &&
               (cg_language_of(bot) || g_file_test(bot, G_FILE_TEST_IS_EXECUTABLE))) {
        append_path(text, "bot", bot);
    } else if (!g_file_test(bot, G_FILE_TEST_EXISTS)) {
        cli_usage_error("%s does not exist", bot);
    } else {
        cli_usage_error(
            "%s is neither an executable nor a source in a language that `%s languages` lists", bot,
            cli_program);
    }
    append_contest(text, game);
    if (game->rule_sets && cli_any_given(cli_rules_option))
        g_string_append_printf(text, "# statement, referee or both\nrules = %s\n",
                               cli_both_rules() ? "both" : cg_game_rules_name(game, rules));
    else if (game->rules_differ)
        g_string_append(
            text, "# verify plays both rule sets, unless you choose one.\n# rules = referee\n");
    if (cases)
        expect_cases(cases, game);
    if (cases)
        append_path(text, "cases", cases);
    else
        g_string_append(text, "# cases = tests\n");
    return g_string_append(
        text,
        "# verify saves each new loss in this folder. Commit it.\nregressions = regressions\n");
}

static void begin_group(GString *text, const char *heading, const char *name) {
    g_string_append_printf(text, "%s[%s%s]\n", text->len ? "\n" : "", heading, name);
}

static void append_fuzz_group(GString *text, const char *file, const cg_project *before) {
    g_autofree char *name = cg_target_name_for(file);
    g_autofree char *heading = g_strdup_printf("[fuzz %s]\n", g_strdelimit(name, "-", '_'));
    g_autofree char *path = project_path(file);
    if (!cg_is_c_source(file))
        cli_usage_error("%s is no C or C++ source", file);
    if (cg_fuzz_group_named(before, name) || strstr(text->str, heading))
        cli_usage_error("there is a [fuzz %s] already", name);
    g_autoptr(GString) sources = g_string_new("");
    cg_append_word(sources, path);
    begin_group(text, "fuzz ", name);
    append_setting(text, "sources", sources->str);
    if (cflags)
        append_setting(text, "cflags", cflags);
    g_string_append_printf(
        text,
        "# seeds = fuzz/seeds\n# dictionary = fuzz/words.dict\n# fuzz saves the input of each "
        "finding in this folder. Commit it.\nregressions = fuzz/regressions/%s\n",
        name);
}

static void append_library(GString *text, const cg_project *before) {
    if (cflags && !fuzz_files)
        cli_usage_error("--cflags needs --fuzz FILE");
    for (char **file = fuzz_files; file && *file; file++)
        append_fuzz_group(text, *file, before);
    if (build && !bench_target && !bot)
        cli_usage_error("--build needs --target or --bot, the file that it builds");
    if (!bench_target)
        return;
    if (before && before->bench_line)
        cli_usage_error("there is a [bench] already");
    begin_group(text, "bench", "");
    append_setting(text, "target", bench_target);
    if (build)
        append_setting(text, "build", build);
}

/* The file may be a link to a shared one. */
static bool add_to_file(const GString *text, GError **error) {
    g_autofree char *old = NULL;
    if (!g_file_get_contents(CG_PROJECT_FILE, &old, NULL, error))
        return false;
    g_autofree char *target = realpath(CG_PROJECT_FILE, NULL);
    g_autoptr(cg_draft) draft = cg_draft_open(target ? target : CG_PROJECT_FILE, error);
    if (!draft)
        return false;
    fprintf(draft->stream, "%s\n%s", old, text->str);
    if (!cg_draft_overwrite(draft, error))
        return false;
    cli_say(CLI_PLAIN, "added %.*s to " CG_PROJECT_FILE "\n", (int)strcspn(text->str, "\n"),
            text->str);
    return true;
}

/* A file that lacks the new groups gets them at its end. Any other is left as it is. */
static bool write_project(char *game, GError **error) {
    const cg_project *before =
        g_file_test(CG_PROJECT_FILE, G_FILE_TEST_EXISTS) ? cli_own_project() : NULL;
    bool has_bot = game || cli_any_given(cli_contest_options()) || cli_any_given(for_bot) ||
                   cli_any_given(cli_rules_option);
    if (!has_bot && !cli_any_given(for_library))
        cli_usage_error("expected a GAME and --bot FILE, or --fuzz FILE, or --target NAME");
    g_autoptr(GString) text = has_bot ? project_text(cli_game(game)) : g_string_new("");
    append_library(text, before);
    if (before && !(has_bot && before->game))
        return add_to_file(text, error);
    if (!cg_file_save(CG_PROJECT_FILE, text->str, text->len, error))
        return false;
    cli_say(CLI_PLAIN, "wrote " CG_PROJECT_FILE "\n");
    return true;
}

int cli_init(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "[GAME]",
            .summary = "Write cgrig.ini in the current folder: for a bot, for fuzz targets, or for "
                       "benchmarks. Other commands then take the game, the bot and the rest from "
                       "it.\nIn a project that has one, --github alone adds the workflow.",
            .examples =
                "  cgrig init chase --bot my_bot.py --rules both --github\n"
                "  cgrig init path/to/referee --bot my_bot.cpp --league 3\n"
                "  cgrig init --fuzz fuzz/decode.c --cflags '-Isrc src/rle.c' --target my_bench",
            .options = {for_bot, cli_contest_options(), cli_rules_option, for_library, options},
            .takes_both_rules = true},
        args);
    g_autoptr(GError) error = NULL;
    bool adds_nothing = !words.operands[0] && !cli_any_given(for_bot) &&
                        !cli_any_given(for_library) && !cli_any_given(cli_rules_option);
    const cg_project *known = github && adds_nothing ? cli_own_project() : NULL;
    if (known)
        return cli_write_workflow(known, &error) ? CLI_OK : cli_fail(error);
    if (words.operands[0] && !bot && cg_is_c_source(words.operands[0]))
        cli_usage_error("if %s is a fuzz target, put --fuzz before it", words.operands[0]);
    if (words.operands[0] && words.operands[1] && !bot)
        cli_usage_error("if %s is your bot, put --bot before it", words.operands[1]);
    cli_expect_operands(words.operands, 0, 1, "");
    if (!write_project(words.operands[0], &error))
        return cli_fail(error);
    g_autoptr(cg_project) project = cg_read_project(CG_PROJECT_FILE, &error);
    if (!project || (github && !cli_write_workflow(project, &error)))
        return cli_fail(error);
    cli_say(CLI_PLAIN, "Next: %s %s\n", cli_program,
            bot          ? "verify"
            : fuzz_files ? "fuzz"
                         : "compare HEAD");
    return CLI_OK;
}
