#include "cli/views/stress.h"

#include "cli/views/board.h"
#include "cli/views/game.h"
#include "cli/views/output.h"
#include "cli/views/summary.h"
#include "cli/views/transcript.h"

#include <string.h>

static void view_replays(const cg_game_result *game) {
    const GArray *verdicts = game->replay_verdicts;
    cli_say(CLI_PLAIN, " The bot loses %ld of %ld replays", game->replays_lost, game->replays);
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

void cli_view_lost_position(const cg_game_result *game) {
    enum { LAST_TURNS = 3 };
    if (game->game->kind == CG_BUILT_IN) {
        cli_view_boards(game);
        return;
    }
    cli_say(CLI_PLAIN, "\n");
    cli_view_case_text(game);
    if (game->game->kind == CG_REFEREED)
        cli_view_transcript(game, LAST_TURNS);
    cli_say(CLI_PLAIN, "\n");
}

static void view_finding(const cg_game_result *game) {
    cli_view_loss(game);
    cli_view_lost_position(game);
    if (game->size_unit)
        cli_say(CLI_PLAIN, "  Shrunk from %ld to %ld %s.", game->found_size, game->size,
                cli_one_line(game->size_unit).text);
    else
        cli_say(CLI_PLAIN, "  Not shrunk: this game has no shrinker.");
    view_replays(game);
    if (game->size_unit && game->replay_verdicts && !game->shrink_complete)
        cli_say(CLI_NOTE,
                "  The shrink was cut short, so a smaller case may be lost too. To go on "
                "from this one, give its file to `stress` as a PATH, with a longer --time.\n");
    if (game->text_kept)
        cli_say(CLI_NOTE, "  It was shrunk by size only: %s.\n",
                cli_one_line(game->text_kept).text);
    if (game->referee_varies)
        cli_say(CLI_NOTE, "  The referee does not repeat itself: after the same answers it played "
                          "differently, so this case may not give this loss again.\n");
    if (game->other_rules && strcmp(game->other_verdict, game->verdict) == 0)
        cli_say(CLI_PLAIN, "  The %s rules give the same loss.\n",
                cli_one_line(game->other_rules).text);
    else if (game->other_rules)
        cli_say(CLI_NOTE, "  The %s rules do not give this loss: under them the verdict is %s.\n",
                cli_one_line(game->other_rules).text, cli_one_line(game->other_verdict).text);
    cli_say(CLI_PLAIN, "  Replay it with:\n    %s\n\n", game->replay_command);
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
}

static void view_search(const cg_stress_result *search) {
    cli_say(CLI_BOLD, "%s: ", cli_one_line(search->game).text);
    if (search->findings)
        cli_say(CLI_BAD, "%ld finding%s", search->findings, cli_plural(search->findings));
    else
        cli_say(CLI_GOOD,
                search->excused_losses ? "no loss of the bot's own found" : "no loss found");
    cli_say(CLI_PLAIN, " in %ld game%s and %.1f s, from seed %s\n", search->games,
            cli_plural(search->games), search->seconds, search->seed);
    if (search->warm_games)
        cli_say(CLI_PLAIN, "  %ld of them on a warm runtime\n", search->warm_games);
    if (search->guided_games)
        cli_say(CLI_PLAIN, "  %ld of them guided, reaching %ld blocks of the bot's code\n",
                search->guided_games, search->blocks);
    if (search->excused_losses)
        cli_say(CLI_NOTE, "  %ld lost game%s excused, which is no finding\n",
                search->excused_losses, search->excused_losses == 1 ? " is" : "s are");
    cli_view_undecided_losses(search->undecided_losses);
    cli_view_unconfirmed_warm_losses(search->unconfirmed_warm_losses);
    cli_view_slow_starts(search->slow_starts);
    cli_view_overruns("  ", search->excused_overruns, 0);
    if (search->unproved)
        cli_say(CLI_NOTE, "  %ld lost game%s no finding, as the reference loses that case too\n",
                search->unproved, search->unproved == 1 ? " is" : "s are");
    if (search->unconfirmed)
        cli_say(CLI_NOTE,
                "  %ld game%s lost by the build with coverage only, which is no finding\n",
                search->unconfirmed, search->unconfirmed == 1 ? " was" : "s were");
    if (search->slowest.path)
        view_slowest(&search->slowest);
}

void cli_view_stress(const cg_record *record) {
    if (record->type == CG_RECORD_GAME)
        view_finding(&record->game);
    else if (record->type == CG_RECORD_STRESS)
        view_search(&record->stress);
}
