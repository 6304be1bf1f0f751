#include "bench/profile/profile.h"
#include "base/escape.h"
#include "cli/commands/commands.h"
#include "stress/search.h"

#include <sys/stat.h>

#define FILE_MARK "# callgrind format"

enum { DEFAULT_COUNT = 4 };

static char *turn_text, *base, *revision, *out;
static const GOptionEntry options[] = {
    CLI_VALUE("turn", &turn_text, "N", "Take this turn, counted from 1, and not the costliest"),
    CLI_VALUE("base", &base, "REV",
              "Show what has changed since that revision; a second --bot does that for two files"),
    CLI_VALUE("at", &revision, "REV", "Profile the bot as it is at that revision"),
    CLI_VALUE("out", &out, "FILE",
              "Also save the turn in callgrind's format, for KCachegrind or speedscope"),
    G_OPTION_ENTRY_NULL};

static bool is_saved_as_slowest(const char *path) {
    return g_regex_match_simple("-" CG_SLOWEST_LABEL "-[0-9a-f]+\\.(txt|in)$", path, G_REGEX_RAW,
                                0);
}

/* The newest that `stress --slowest` saved for the game, or NULL. */
static char *saved_slowest(const cg_game *game) {
    g_autoptr(GPtrArray) paths = cg_list_files(".cgrig/stress");
    g_autofree char *word = cg_file_word(game->name);
    g_autofree char *prefix = g_strdup_printf(".cgrig/stress/%s-" CG_SLOWEST_LABEL, word);
    const char *newest = NULL;
    time_t saved_at = 0;
    for (guint i = 0; i < paths->len; i++) {
        struct stat file;
        if (g_str_has_prefix(paths->pdata[i], prefix) && is_saved_as_slowest(paths->pdata[i]) &&
            stat(paths->pdata[i], &file) == 0 && file.st_mtime >= saved_at) {
            newest = paths->pdata[i];
            saved_at = file.st_mtime;
        }
    }
    return g_strdup(newest);
}

static cg_sides sides_asked(cli_words words) {
    guint bots = g_strv_length(cli_bot_files());
    if (bots > 2 || (bots == 2 && (base || revision || words.command)))
        cli_usage_error("give one --bot, or for a comparison two with no --base or --at");
    if (bots == 2) {
        const cg_game *game = cli_game(words.operands[0]);
        return (cg_sides){.settings = {cli_settings(game, 0), cli_settings(game, 1)}};
    }
    cg_settings settings = cli_settings_for_one(words);
    if (!settings.file && (base || revision || !settings.command))
        cli_usage_error("expected a bot: --bot FILE");
    return (cg_sides){.settings = {settings, settings}, .revisions = {base, revision}};
}

static bool save(const char *text, GError **error) {
    g_autoptr(cg_draft) draft = cli_output_file(out, FILE_MARK, error);
    if (!draft)
        return false;
    fputs(text, draft->stream);
    if (!cg_draft_overwrite(draft, error))
        return false;
    cli_warn("saved the profile as %s", out);
    return true;
}

int cli_profile(char **args) {
    cli_words words = cli_parse(
        &(cli_syntax){.operands = "GAME [PATH...] [-- COMMAND ARGS...]",
                      .summary = "Show where a bot's costliest turn goes, by function. It takes "
                                 "native bots and Python.\nThe cases are the given ones, or else "
                                 "the one that stress --slowest saved, or else 4 generated ones.",
                      .examples = "  cgrig profile chase --bot my_bot.cpp\n  cgrig profile chase "
                                  "--bot my_bot.py --base main --json > profile.jsonl",
                      .options = {options, cli_bot_options(), cli_rules_option, cli_json_option,
                                  cli_project_option, cli_one_case_option, cli_case_options()},
                      .takes_command = true},
        args);
    cli_fill_in(&words, CLI_WANTS_GAME | CLI_WANTS_BOT);
    cg_sides sides = sides_asked(words);
    const cg_game *game = sides.settings[CG_NEW].game;
    bool asks_for_cases =
        words.operands[1] || cli_asks_to_generate() || cli_any_given(cli_one_case_option);
    g_autofree char *slowest = asks_for_cases ? NULL : saved_slowest(game);
    if (slowest)
        cli_warn("taking the case that stress --slowest saved: %s", slowest);
    char *saved_paths[] = {slowest, NULL};
    cg_cases cases =
        cli_cases_asked(game, slowest ? saved_paths : words.operands + 1, DEFAULT_COUNT, true);
    cg_profile_plan plan = {.sides = sides,
                            .has_base = base || g_strv_length(cli_bot_files()) == 2,
                            .cases = &cases,
                            .turn = (long)cli_integer("turn", turn_text, 1, G_MAXINT, 0),
                            .weighs_limits = cases.paths[0] && is_saved_as_slowest(cases.paths[0]),
                            .sink = cli_sink(NULL, NULL)};
    g_autoptr(GError) error = NULL;
    if (out && !cli_may_replace(out, FILE_MARK, &error))
        return cli_fail(error);
    g_autofree char *text = NULL;
    g_autoptr(cg_record) record = cg_profile(&plan, &text, &error);
    if (!record || !cli_emit(record, cli_view_profile, &error) || (out && !save(text, &error)))
        return cli_fail(error);
    return CLI_OK;
}
