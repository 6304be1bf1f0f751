#include "verify/verify.h"
#include "cli/commands/commands.h"
#include "stress/search.h"

enum {
    DEFAULT_SECONDS = 10,
    DEFAULT_COUNT = 100,
    CONTEST_COUNT = 10,
    DEFAULT_SEED = 1,
    LOSSES_DRAWN = 2
};

static char *time_text, *seed_text, *count_text, *junit_path;
static gboolean watch;
static const GOptionEntry options[] = {
    CLI_FLAG("watch", &watch, "Verify again whenever the bot or the project changes"),
    CLI_VALUE("time", &time_text, "SECONDS", "Search for this long (default 10)"),
    CLI_VALUE("seed", &seed_text, "S", "Generate and search from this seed (default 1)"),
    CLI_VALUE("count", &count_text, "N",
              "Generate N cases before the search (default 100; a contest: 10)"),
    CLI_VALUE("junit", &junit_path, "FILE", "Also write JUnit XML"),
    G_OPTION_ENTRY_NULL};

typedef struct showing {
    cli_junit *junit;
    bool names_rules;
    GHashTable *cases, *kinds; /* of the losses that have been shown */
    long findings, unreadable;
} showing;

/* A case that was lost before is played ten times, and shown once for each rule set. */
static void view_saved_loss(const showing *shown, const cg_game_result *game) {
    long ordinal = g_hash_table_size(shown->cases);
    if (!g_hash_table_add(shown->cases, g_strjoin(" ", game->checksum, game->rules, NULL)))
        return;
    cli_view_nth_loss(game, ordinal, false);
    if (g_hash_table_add(shown->kinds,
                         g_strjoin(" ", game->verdict, game->why.crash_place, NULL)) &&
        ordinal < LOSSES_DRAWN)
        cli_kind_of(game->game)->view_loss(game);
}

static bool take_record(cg_record *record, void *data, GError **error) {
    showing *shown = data;
    cli_view view = record->type == CG_RECORD_SUMMARY ? cli_view_summary : cli_view_stress;
    cli_junit_add(shown->junit, record, shown->names_rules);
    if (record->type == CG_RECORD_VERIFY) {
        view = cli_view_verify;
        shown->findings = cg_shows_finding(record);
        shown->unreadable = record->verify.unreadable;
    } else if (record->type == CG_RECORD_GAME && !record->game.shrink.replays) {
        view = NULL;
        if (!cli_json && record->game.is_from_file && cg_game_is_finding(&record->game))
            view_saved_loss(shown, &record->game);
    }
    bool is_shown = cli_emit(record, view, error);
    cli_flush();
    return is_shown;
}

static int verify_once(const cg_project *project, cli_words words) {
    if (!project->game)
        cli_usage_error("%s has no [project] with a game and a bot%s", project->file,
                        project->fuzz_groups->len ? "; the command for its targets is fuzz" : "");
    cli_fill_in(&words, CLI_WANTS_GAME | CLI_WANTS_BOT);
    g_autoptr(cli_junit) junit = cli_junit_open(junit_path, project->game);
    cg_settings settings = cli_settings_for_one(words);
    if (!settings.file && !settings.command)
        cli_usage_error("%s names no bot: add a line such as bot = my_bot.py", project->file);
    g_autoptr(GHashTable) cases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    showing shown = {
        .junit = junit, .names_rules = settings.game->rules_differ, .cases = cases, .kinds = kinds};
    cg_verify_plan plan = {.project = project,
                           .settings = settings,
                           .seed = cli_seed(seed_text, DEFAULT_SEED),
                           .count =
                               cli_integer("count", count_text, 1, G_MAXINT64,
                                           settings.game->rivals ? CONTEST_COUNT : DEFAULT_COUNT),
                           .seconds = cli_seconds(time_text, DEFAULT_SECONDS),
                           .jobs = cli_jobs(cg_stress_jobs()),
                           .sink = cli_sink(take_record, &shown)};
    g_autoptr(GError) error = NULL;
    bool is_done = cg_verify(plan, &error);
    return cli_conclude(junit, is_done ? shown.findings : -1, shown.unreadable, error);
}

static int watch_project(const char *file, char **args, char **command) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_strv_builder_add(words, program ? program : cli_program);
    for (char **word = args; *word; word++) {
        if (strcmp(*word, "--watch") != 0 || (command && word >= command))
            g_strv_builder_add(words, *word);
    }
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_autoptr(GError) error = NULL;
    cli_on_failure(NULL, NULL);
    cg_watch((cg_watch_plan){.project_file = file,
                             .argv = argv,
                             .bot_words = command ? command : cli_bot_files(),
                             .has_build = cli_build_command() != NULL,
                             .junit = junit_path,
                             .sink = cli_sink(NULL, NULL)},
             &error);
    return cli_fail(error);
}

int cli_verify(char **args) {
    cli_junit_guard(args);
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "[-- COMMAND ARGS...]",
            .summary = "Say whether the bot of cgrig.ini is ready to submit. It plays the "
                       "project's cases, the cases that were lost before and generated ones, and "
                       "then searches. A new loss is saved in the project's folder of regressions.",
            .examples = "  cgrig init chase --bot my_bot.py\n  cgrig verify --watch",
            .options = {options, cli_bot_options(), cli_jobs_option, cli_rules_option,
                        cli_json_option},
            .takes_command = true,
            .takes_both_rules = true},
        args);
    cli_expect_operands(words.operands, 0, 0, "");
    g_autofree char *file = cli_find_project();
    if (!file)
        cli_usage_error("there is no " CG_PROJECT_FILE " in this folder or above: make one with "
                        "`%s init GAME --bot FILE`",
                        cli_program);
    return watch ? watch_project(file, args, words.command) : verify_once(cli_own_project(), words);
}
