#include "cli/commands/commands.h"
#include "stress/search.h"

enum { DEFAULT_SECONDS = 20 };

static char *time_text, *seed_text, *folder, *junit_path;
static gboolean guided, keep_going, slowest, cold;
static const GOptionEntry options[] = {
    CLI_VALUE("time", &time_text, "SECONDS", "Search for this long (default 20)"),
    CLI_VALUE("seed", &seed_text, "S", "Search from this seed (default: a random one)"),
    CLI_VALUE("out", &folder, "DIR",
              "Save lost cases there, and try those first (default .cgrig/stress)"),
    CLI_FLAG("guided", &guided, "Steer towards code that a C, C++ or Python bot has not yet run"),
    CLI_FLAG("slowest", &slowest,
             "Climb towards the turn that is nearest its limit, and save its case"),
    CLI_FLAG("cold", &cold, "Start a new process for every game of the search"),
    CLI_FLAG("keep-going", &keep_going,
             "Use all the time, and keep one case for each kind of loss"),
    CLI_VALUE("junit", &junit_path, "FILE", "Also write JUnit XML"),
    G_OPTION_ENTRY_NULL};

static bool take_record(cg_record *record, void *junit, GError **error) {
    cli_junit_add(junit, record, false);
    bool shown = cli_emit(record, cli_view_stress, error);
    cli_flush();
    return shown;
}

int cli_stress(char **args) {
    cli_junit_guard(args);
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "GAME [PATH...] [-- COMMAND ARGS...]",
            .summary = "Search for a case that a bot loses, shrink it, and save it. The cases in "
                       "each PATH are played first.\nIn a contest, search for the bot's crashes, "
                       "timeouts and disqualifications.",
            .examples =
                "  cgrig stress chase --bot my_bot.py\n  cgrig stress tunnel "
                "--guided --time 60 --bot my_bot.c\n  cgrig stress chase "
                "lost.txt --k 3 --bot my_bot.py\n  cgrig stress chase --slowest --bot my_bot.py",
            .options = {cli_bot_options(), options, cli_jobs_option, cli_rules_option,
                        cli_json_option, cli_project_option, cli_generator_options()},
            .takes_command = true,
            .takes_both_rules = true},
        args);
    cli_fill_in(&words, CLI_WANTS_GAME | CLI_WANTS_BOT);
    g_autoptr(cli_junit) junit = cli_junit_open(junit_path, words.operands[0]);
    cg_settings settings = cli_settings_for_one(words);
    settings.warm = !cold;
    cg_recipe recipe = cli_recipe(settings.game, cli_seed(seed_text, g_random_int()));
    cg_stress plan = {.settings = &settings,
                      .game = settings.game,
                      .recipe = cli_any_given(cli_generator_options()) ? &recipe : NULL,
                      .seed = recipe.seed,
                      .seconds = cli_seconds(time_text, DEFAULT_SECONDS),
                      .jobs = cli_jobs(cg_stress_jobs()),
                      .keep_going = keep_going,
                      .slowest = slowest,
                      .folder = folder,
                      .sink = cli_sink(take_record, junit)};
    if (guided && slowest)
        cli_usage_error("--guided and --slowest steer in different ways: give one");
    if (!settings.file && (guided || !settings.command))
        cli_usage_error(guided ? "--guided needs --bot with a C, C++ or Python source"
                               : "expected a bot: --bot FILE, or -- COMMAND");
    cg_cases given = cli_cases_in(settings.game, words.operands + 1);
    g_autoptr(GError) error = NULL;
    int findings = cg_stress_bot(plan, &given, guided, &error);
    return cli_conclude(junit, findings, given.unreadable, error);
}
