/* Shows what `stress` reports in a terminal. */
#include "cli/views/views.h"

#include <string.h>

static void view_replays(const cg_game_result *game) {
    const GArray *verdicts = game->shrink.replay_verdicts;
    cli_say(CLI_PLAIN, " The bot %s %ld of %ld replays", game->seats ? "has a fault in" : "loses",
            game->shrink.replays_lost, game->shrink.replays);
    bool varied = verdicts && verdicts->len &&
                  (verdicts->len > 1 ||
                   strcmp(g_array_index(verdicts, cg_count, 0).name, game->verdict) != 0);
    for (guint i = 0; varied && i < verdicts->len; i++) {
        cg_count verdict = g_array_index(verdicts, cg_count, i);
        cli_say(CLI_PLAIN, "%s %s %ld", i ? "," : ":", cli_one_line(verdict.name).text,
                verdict.count);
    }
    cli_say(CLI_PLAIN, ".\n");
}

static void view_finding(const cg_game_result *game) {
    cli_view_nth_loss(game, 0, false);
    cli_kind_of(game->game)->view_loss(game);
    if (game->shrink.size_unit && game->shrink.found_size == game->shrink.size)
        cli_say(CLI_PLAIN, "  It has %ld %s, and no smaller case was found.", game->shrink.size,
                cli_one_line(game->shrink.size_unit).text);
    else if (game->shrink.size_unit)
        cli_say(CLI_PLAIN, "  Shrunk from %ld to %ld %s.", game->shrink.found_size,
                game->shrink.size, cli_one_line(game->shrink.size_unit).text);
    else
        cli_say(CLI_PLAIN, game->seats ? "  This is the earliest fault of its kind that was found."
                                       : "  Not shrunk: this game has no shrinker.");
    view_replays(game);
    if (game->shrink.size_unit && game->shrink.replay_verdicts && !game->shrink.is_complete)
        cli_say(CLI_NOTE,
                "  The shrink was cut short, so a smaller case may be lost too. To go on "
                "from this one, give its file to `stress` as a PATH, with a longer --time.\n");
    if (game->shrink.text_kept)
        cli_say(CLI_NOTE, "  It was shrunk by size only: %s.\n",
                cli_one_line(game->shrink.text_kept).text);
    if (game->shrink.referee_varies)
        cli_say(CLI_NOTE, "  The referee does not repeat itself: after the same answers it played "
                          "differently, so this case may not give this loss again.\n");
    if (game->shrink.other_rules && strcmp(game->shrink.other_verdict, game->verdict) == 0)
        cli_say(CLI_PLAIN, "  The %s rules give the same loss.\n",
                cli_one_line(game->shrink.other_rules).text);
    else if (game->shrink.other_rules)
        cli_say(CLI_NOTE, "  The %s rules do not give this loss: under them the verdict is %s.\n",
                cli_one_line(game->shrink.other_rules).text,
                cli_one_line(game->shrink.other_verdict).text);
    cli_say(CLI_PLAIN, "  Replay it with:\n    %s\n\n", game->commands.trace);
}

static void view_turn_time(const char *label, cg_turn_time time) {
    long margin = time.limit_us - time.us;
    cli_say(CLI_PLAIN, "  %-15s %5ld %7s %7s ", label, time.turn, cli_microseconds(time.us).text,
            cli_microseconds(time.limit_us).text);
    cli_view_margin(margin, time.limit_us);
    cli_say(CLI_PLAIN, "\n");
}

static void view_slowest(const cg_slowest *slowest) {
    cli_say(CLI_FAINT, "\n  %-15s %5s %7s %7s %7s\n", "slowest turn", "turn", "time", "limit",
            "margin");
    view_turn_time("this search", slowest->time);
    if (slowest->ordinary.turn)
        view_turn_time("ordinary cases", slowest->ordinary);
    if (slowest->replays)
        cli_say(CLI_PLAIN, "  A time is the median of %ld replays, each in a new process.\n",
                slowest->replays);
    else
        cli_say(CLI_PLAIN, "  That turn is the timeout above, and was stopped at that time.\n");
    cli_say(CLI_PLAIN, "  Replay the slowest case with:\n    %s\n",
            slowest->replay_command ? slowest->replay_command : slowest->path);
    if (slowest->profile_command)
        cli_say(CLI_PLAIN, "  To see where the time went:\n    %s\n", slowest->profile_command);
}

static void view_search(const cg_stress_result *search) {
    cli_say(CLI_BOLD, "%s: ", cli_one_line(search->game).text);
    if (search->findings)
        cli_say(CLI_BAD, "%ld finding%s", search->findings, cli_plural(search->findings));
    else
        cli_say(CLI_GOOD, search->is_contest       ? "no fault found"
                          : search->excused_losses ? "no loss of the bot's own found"
                                                   : "no loss found");
    cli_say(CLI_PLAIN, " in %ld game%s and %.1f s, from seed %s\n", search->games,
            cli_plural(search->games), search->seconds, search->seed);
    if (search->warm_games)
        cli_say(CLI_PLAIN,
                "  %ld of them warm: played without starting the bot anew, to save time\n",
                search->warm_games);
    if (search->guided_games)
        cli_say(CLI_PLAIN, "  %ld of them guided, reaching %ld blocks of the bot's code\n",
                search->guided_games, search->blocks);
    cli_view_count(search->opponent_faults, "game",
                   "had a fault of an opponent's, which may have cut the bot's play short");
    cli_view_count(search->excused_losses, "lost game",
                   "not counted, as the bot could not have avoided it from what it was shown");
    cli_view_doubts(search->undecided_losses, search->unconfirmed_warm_losses, search->slow_starts);
    cli_view_overruns("  ", search->excused_overruns, 0);
    cli_view_count(search->unproved, "lost game",
                   "not counted, as the reference loses that case too");
    cli_view_count(search->unconfirmed, "game",
                   "lost only by the instrumented build for --guided, which is no finding");
    if (search->slowest.path)
        view_slowest(&search->slowest);
}

void cli_view_stress(const cg_record *record) {
    if (record->type == CG_RECORD_GAME)
        view_finding(&record->game);
    else if (record->type == CG_RECORD_STRESS)
        view_search(&record->stress);
}
