#include "cli/views/stress.h"
#include "cli/commands/commands.h"
#include "cli/options/cases.h"
#include "cli/options/project.h"
#include "cli/options/replay.h"
#include "cli/views/junit.h"
#include "cli/views/output.h"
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

typedef struct reporting {
    cli_replayer replayer;
    const cg_game *game;
    cli_junit *junit;
} reporting;

static bool take_record(cg_record *record, void *data, GError **error) {
    reporting *r = data;
    if (record->type == CG_RECORD_GAME)
        cli_add_commands(&r->replayer, record, NULL);
    else if (record->stress.slowest.path)
        cli_add_slowest_command(&r->replayer, record, r->game);
    if (r->junit && record->type == CG_RECORD_GAME)
        cli_junit_add(r->junit, &record->game, false);
    else if (r->junit)
        cli_junit_add_search(r->junit, &record->stress);
    bool shown = cli_emit(record, cli_view_stress, error);
    cli_flush();
    return shown;
}

static bool keep_given(const cli_case *one, void *given, GError **error) {
    cg_given_case kept = {.instance = cg_case_copy(one->instance), .rules = one->rules};
    g_array_append_val((GArray *)given, kept);
    return cli_output_ok(error);
}

static void clear_given(void *one) {
    free(((cg_given_case *)one)->instance);
}

/* Completes the plan with its players and its folder. Returns the number of findings, or -1. */
static int search(cg_stress plan, cli_bot bot, cli_junit *junit, GError **error) {
    g_autoptr(GString) identity = g_string_new("stress");
    g_autoptr(cg_player) player = cli_player(bot, plan.game, false, identity, error);
    if (!player)
        return -1;
    g_autoptr(cg_player) traced = guided ? cli_player(bot, plan.game, true, NULL, error) : NULL;
    if (guided && !traced)
        return -1;
    g_autofree char *out = folder ? g_strdup(folder) : cg_state_folder("stress", error);
    if (!out)
        return -1;
    reporting r = {.replayer = {.bot = bot, .player = player}, .game = plan.game, .junit = junit};
    plan.player = player;
    plan.traced = traced;
    plan.folder = out;
    cli_run_id run = cli_run_id_of(identity);
    plan.run = run.text;
    plan.sink =
        (cg_sink){.record = take_record, .progress = cli_progress, .warn = cli_warn, .data = &r};
    int findings = cg_stress_run(&plan, error);
    cli_warn_if_replaced(player);
    return findings;
}

int cli_stress(char **args) {
    cli_junit_guard(args);
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "GAME [PATH...] [-- COMMAND ARGS...]",
            .summary = "Search for a case that a bot loses, shrink it, and save "
                       "it.\nGiven cases are played and shrunk first.",
            .examples =
                "  cgrig stress chase --bot my_bot.py\n  cgrig stress tunnel "
                "--guided --time 60 --bot my_bot.c\n  cgrig stress chase "
                "lost.txt --k 3 --bot my_bot.py\n  cgrig stress chase --slowest --bot my_bot.py",
            .options = {cli_bot_options, cli_play_options(), options, cli_jobs_option,
                        cli_rules_option, cli_json_option, cli_project_option,
                        cli_generator_options()},
            .takes_command = true,
            .takes_both_rules = true},
        args);
    cli_fill_in(&words, CLI_WANTS_GAME | CLI_WANTS_BOT);
    g_autoptr(GError) error = NULL;
    const char *suite = words.operands[0] ? words.operands[0] : "cgrig";
    g_autoptr(cli_junit) junit = junit_path ? cli_junit_open(junit_path, suite, &error) : NULL;
    if (error)
        return cli_fail(error);
    cli_bot bot = cli_bot_asked(words.command, words.operands);
    const cg_game *game = cli_game(words.operands[0]);
    cg_recipe recipe = cli_recipe(game, cli_seed(seed_text, g_random_int()));
    cg_stress plan = {.game = game,
                      .rules = cli_rules(game),
                      .both_rules = cli_both_rules(),
                      .recipe = cli_any_given(cli_generator_options()) ? &recipe : NULL,
                      .seed = recipe.seed,
                      .seconds = cli_seconds(time_text, DEFAULT_SECONDS),
                      .jobs = cli_jobs(cg_stress_jobs()),
                      .keep_going = keep_going,
                      .slowest = slowest};
    bot.warm = !cold;
    if (guided && slowest)
        cli_usage_error("--guided and --slowest steer in different ways: give one");
    if (guided && cg_own_puzzle_of(game))
        cli_usage_error("--guided needs a game's mutator, which only the built-in games have");
    if (!bot.file && (guided || !bot.command))
        cli_usage_error(guided ? "--guided needs --bot with a C, C++ or Python source"
                               : "expected a bot: --bot FILE, or -- COMMAND");

    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(cg_given_case));
    g_array_set_clear_func(given, clear_given);
    cli_cases cases = cli_cases_of(game, words.operands + 1, 0, 0);
    if (!cli_cases_each(&cases, keep_given, given, &error))
        return cli_fail(error);
    plan.given = given->len ? given : NULL;
    int findings = search(plan, bot, junit, &error);
    if (findings < 0)
        return cli_fail(error);
    if (junit && !cli_junit_finish(junit, cases.unreadable, &error))
        return cli_fail(error);
    if (cases.unreadable)
        return CLI_TROUBLE;
    return findings ? CLI_FINDING : CLI_OK;
}
