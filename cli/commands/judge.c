#include "cli/commands/commands.h"
#include "cli/commands/judging.h"
#include "cli/options/project.h"
#include "cli/views/board.h"
#include "cli/views/game.h"
#include "cli/views/output.h"
#include "cli/views/transcript.h"
#include "results/game.h"

enum { DEFAULT_COUNT = 100, TRACED_STDERR = 1 << 20, MOST_REPEATS = 1000000 };

static char *folder, *junit_path, *repeat_text, *input_path;
static gboolean fail_fast, trace, warm;
static const GOptionEntry options[] = {
    CLI_VALUE("out", &folder, "DIR", "Save the lost cases there"),
    CLI_FLAG("fail-fast", &fail_fast, "Stop at the first lost game"),
    CLI_FLAG("trace", &trace, "Show every turn (and generate one case, not 100)"),
    CLI_FLAG("warm", &warm, "Start the bot's runtime once; first turns then leave out start-up"),
    CLI_VALUE("repeat", &repeat_text, "N", "Play each case N times, and give its win rate"),
    CLI_VALUE("save-input", &input_path, "FILE",
              "For one game: save all that the bot was sent, for a debugger"),
    CLI_VALUE("junit", &junit_path, "FILE", "Also write JUnit XML"),
    G_OPTION_ENTRY_NULL};

static void view_game(const cli_judging *j, const cg_game_result *game) {
    if (game->game->kind == CG_IN_OUT && j->cases->paths[0])
        cli_view_test(game, j->replayer.player->shown_limits.first_turn_ms);
    if (trace && game->game->kind != CG_BUILT_IN) {
        cli_view_transcript(game, G_MAXINT);
    } else if (trace) {
        cli_view_trace(game);
        cli_view_boards(game);
    }
    if (!cg_game_is_won(game))
        cli_view_nth_loss(game, trace ? 0 : j->tally->games - j->tally->wins - 1, false);
}

/* The handler's data is where the input for --save-input waits. */
static bool take_game(const cli_judging *j, cg_record *record, const cg_match_request *request,
                      const cg_match *match, GError **error) {
    char **input = j->data;
    if (*input)
        return cg_throw(
            error, "--save-input takes one game, and there are more: choose a case with --case N");
    if (input_path)
        *input = cg_match_input(request, match);
    if (!cli_json)
        view_game(j, &record->game);
    return !(fail_fast && cg_game_is_finding(&record->game));
}

static bool save_input(const char *input, GError **error) {
    if (!input)
        return cg_throw(error, "no game was played, so there is no input to save");
    if (!cg_file_save(input_path, input, strlen(input), error))
        return false;
    cli_warn("saved the bot's input as %s", input_path);
    return true;
}

static bool judge(cli_judging *j, cli_cases *cases, GError **error) {
    g_autofree char *input = NULL;
    j->data = &input;
    /* --fail-fast ends the work with no error. */
    cli_judging_play(j, cases, error);
    j->data = NULL;
    cli_warn_if_replaced(j->replayer.player);
    if (*error)
        return false;
    if (!cli_judging_summarise(j, cases->paths[0] ? NULL : &cases->recipe.seed, error))
        return false;
    if (input_path && !save_input(input, error))
        return false;
    return j->junit ? cli_junit_finish(j->junit, j->unreadable, error) : true;
}

int cli_judge(char **args) {
    cli_junit_guard(args);
    cli_words words = cli_parse(
        &(cli_syntax){
            .operands = "GAME [PATH...] [-- COMMAND ARGS...]",
            .summary = "Play a bot (default: ours) on the given cases, or on 100 generated "
                       "ones.\nA GAME may be the path of a puzzle, which brings its own cases.",
            .examples =
                "  cgrig judge chase --count 500 --bot my_bot.py\n  cgrig judge tunnel "
                "cases/ -- ./my_bot --quiet\n  cgrig judge path/to/puzzle --bot solution.py",
            .options = {cli_bot_options, cli_play_options(), options, cli_jobs_option,
                        cli_rules_option, cli_json_option, cli_project_option, cli_one_case_option,
                        cli_case_options()},
            .takes_command = true,
            .takes_both_rules = true},
        args);
    cli_fill_in(&words,
                CLI_WANTS_GAME | CLI_WANTS_BOT | (cli_asks_to_generate() ? 0 : CLI_WANTS_CASES));
    g_autoptr(GError) error = NULL;
    const char *suite = words.operands[0] ? words.operands[0] : "cgrig";
    g_autoptr(cli_junit) junit = junit_path ? cli_junit_open(junit_path, suite, &error) : NULL;
    if (error)
        return cli_fail(error);
    const cg_game *game = cli_game(words.operands[0]);
    cli_cases cases =
        cli_cases_asked(game, words.operands + 1, trace || input_path ? 1 : DEFAULT_COUNT, true);
    int jobs = cli_jobs(1);
    long repeats = (long)cli_integer("repeat", repeat_text, 1, MOST_REPEATS, 0);
    if (input_path && cli_games_a_case(game, repeats) > 1)
        cli_usage_error("--save-input takes one game: give %s",
                        repeats > 1 ? "no --repeat" : "one rule set with --rules");
    cli_bot bot = cli_bot_asked(words.command, words.operands + 1);
    bot.warm = warm;

    g_autoptr(GString) identity = g_string_new(warm ? "--warm" : "");
    g_autoptr(cg_player) player = cli_player(bot, game, false, identity, &error);
    if (!player)
        return cli_fail(error);
    if (warm && !player->trust)
        cli_warn(
            "note: %s has no warm runtime, so it is played cold, in a new process for each game",
            player->name);
    if (trace)
        player->stderr_kept = TRACED_STDERR;
    player->keeps_input = input_path != NULL;
    g_auto(cli_judging) judging = {.replayer = {.bot = bot, .player = player},
                                   .junit = junit,
                                   .folder = folder,
                                   .repeats = repeats,
                                   .trace = trace,
                                   .warmth = warm ? CG_WARM : CG_COLD,
                                   .handler = take_game};
    if (!cli_judging_start(&judging, &cases, identity, jobs, &error))
        return cli_fail(error);
    if (!judge(&judging, &cases, &error))
        return cli_fail(error);
    if (judging.unreadable)
        return CLI_TROUBLE;
    return judging.tally->findings ? CLI_FINDING : CLI_OK;
}
