#include "bench/revisions/sides.h"
#include "cli/commands/commands.h"
#include "judge/judging.h"

enum { DEFAULT_COUNT = 100, MOST_REPEATS = 1000000, MOST_SCORES_LISTED = 200 };

static char *folder, *junit_path, *repeat_text, *input_path, *revision;
static gboolean fail_fast, trace, warm;
static const GOptionEntry options[] = {
    CLI_VALUE("out", &folder, "DIR", "Save the lost cases there"),
    CLI_FLAG("fail-fast", &fail_fast, "Stop at the first lost game"),
    CLI_FLAG("trace", &trace, "Show every turn (and generate one case, not 100)"),
    CLI_FLAG("warm", &warm, "Start the bot's runtime once; first turns then leave out start-up"),
    CLI_VALUE("repeat", &repeat_text, "N", "Play each case N times, and give its win rate"),
    CLI_VALUE("at", &revision, "REV", "Play the bot as it is at that revision"),
    CLI_VALUE("save-input", &input_path, "FILE",
              "For one game: save all that the bot was sent, for a debugger"),
    CLI_VALUE("junit", &junit_path, "FILE", "Also write JUnit XML"),
    G_OPTION_ENTRY_NULL};

typedef struct showing {
    const cg_settings *settings;
    cli_junit *junit;
    bool has_files;
    long losses, scores;
    char *input; /* for --save-input */
} showing;

static void view_game(showing *shown, const cg_game_result *game) {
    const cli_kind *kind = cli_kind_of(game->game);
    if (shown->has_files && kind->view_in_list)
        kind->view_in_list(game, cg_shown_limits(shown->settings).first_turn_ms);
    if (!isnan(game->best_score) && !game->repeat &&
        (shown->has_files || shown->scores < MOST_SCORES_LISTED))
        cli_view_score(game, !shown->scores++);
    if (trace)
        kind->view_trace(game);
    if (cg_game_is_lost(game) || cg_faulty_rival(game))
        cli_view_nth_loss(game, trace ? 0 : shown->losses++, false);
}

static bool take_record(cg_record *record, void *data, GError **error) {
    showing *shown = data;
    cli_junit_add(shown->junit, record, cg_rule_sets_to_play(shown->settings) > 1);
    if (record->type != CG_RECORD_GAME)
        return cli_emit(record,
                        record->type == CG_RECORD_SUMMARY ? cli_view_summary : cli_view_win_rate,
                        error);
    if (shown->input)
        return cg_throw(error, "--save-input takes one game, and there are more: choose %s",
                        record->game.seats ? "one with --case N, --seat N and one --against"
                                           : "a case with --case N");
    shown->input = g_strdup(input_path ? record->game.replay.sent : NULL);
    if (!cli_json)
        view_game(shown, &record->game);
    bool is_shown = cli_emit(record, NULL, error);
    cli_flush();
    return is_shown && !(fail_fast && cg_game_is_finding(&record->game));
}

static bool save_input(const char *input, GError **error) {
    if (!input)
        return cg_throw(error, "no game was played, so there is no input to save");
    if (!cg_file_save(input_path, input, strlen(input), error))
        return false;
    cli_warn("saved the bot's input as %s", input_path);
    return true;
}

int cli_judge(char **args) {
    cli_junit_guard(args);
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "GAME [PATH...] [-- COMMAND ARGS...]",
            .summary = "Play a bot on the cases in each PATH, or on 100 generated ones, and give "
                       "its verdicts and times. A puzzle of your own brings its own cases.\nThe "
                       "bot is --bot FILE, or the COMMAND after --, or else cgrig's own.",
            .examples =
                "  cgrig judge chase --count 500 --bot my_bot.py\n  cgrig judge tunnel "
                "cases/ -- ./my_bot --quiet\n  cgrig judge path/to/puzzle --bot solution.py\n  "
                "cgrig judge path/to/contest --bot my_bot.cpp --against boss.py",
            .options = {cli_bot_options(), options, cli_jobs_option, cli_rules_option,
                        cli_json_option, cli_project_option, cli_one_case_option,
                        cli_case_options()},
            .takes_command = true,
            .takes_both_rules = true},
        args);
    cli_fill_in(&words,
                CLI_WANTS_GAME | CLI_WANTS_BOT | (cli_asks_to_generate() ? 0 : CLI_WANTS_CASES));
    g_autoptr(cli_junit) junit = cli_junit_open(junit_path, words.operands[0]);
    cg_settings settings = cli_settings_for_one(words);
    settings.warm = warm;
    settings.revision = revision;
    if (revision && !settings.file)
        cli_usage_error("--at needs --bot FILE");
    cg_cases cases = cli_cases_asked(settings.game, words.operands + 1,
                                     trace || input_path ? 1 : DEFAULT_COUNT, true);
    showing shown = {.settings = &settings, .junit = junit, .has_files = cases.paths[0] != NULL};
    cg_judging plan = {.replayer.settings = &settings,
                       .sink = cli_sink(take_record, &shown),
                       .folder = folder,
                       .project_folder = cli_own_project() ? cli_own_project()->folder : ".",
                       .repeats = (long)cli_integer("repeat", repeat_text, 1, MOST_REPEATS, 0),
                       .trace = trace,
                       .warmth = warm ? CG_WARM : CG_COLD};
    if (input_path && (plan.repeats > 1 || cg_rule_sets_to_play(&settings) > 1))
        cli_usage_error("--save-input takes one game: give %s",
                        plan.repeats > 1 ? "no --repeat" : "one rule set with --rules");
    g_autoptr(GError) error = NULL;
    g_auto(cg_sides) old = {.settings = {settings, settings}, .revisions[CG_NEW] = revision};
    if (revision && !cg_make_side(&old, CG_NEW, plan.sink, &error))
        return cli_fail(error);
    long findings =
        cg_judge(plan, old.players[CG_NEW], &cases, input_path != NULL, cli_jobs(1), &error);
    g_autofree char *input = shown.input;
    if (findings >= 0 && input_path && !save_input(input, &error))
        return cli_fail(error);
    return cli_conclude(junit, findings, cases.unreadable, error);
}
