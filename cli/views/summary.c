/* Shows a `summary` record in a terminal. */
#include "cli/views/views.h"

#include "results/shards.h"
#include "runner/match/player.h"

#include <string.h>

void cli_view_margin(long margin_us, long limit_us) {
    if (margin_us < 0)
        cli_say(CLI_BAD, "%7s", "over");
    else
        cli_say(margin_us < limit_us / 5 ? CLI_NOTE : CLI_GOOD, "%7s",
                cli_microseconds(margin_us).text);
}

static void view_latency(const char *label, const cg_latency_figures *figures) {
    if (figures->max == CG_NO_NUMBER) {
        cli_say(CLI_PLAIN, "  %-11s  none were played\n", label);
        return;
    }
    cli_say(CLI_PLAIN, "  %-11s %7s %7s %7s %6s ", label, cli_microseconds(figures->p50).text,
            cli_microseconds(figures->p99).text, cli_microseconds(figures->max).text,
            cli_microseconds(figures->limit).text);
    cli_view_margin(figures->limit - figures->worst_us, figures->limit);
    cli_say(CLI_PLAIN, " %s", figures->worst_case);
    if (figures->worst_turn > 1)
        cli_say(CLI_PLAIN, " turn %ld", figures->worst_turn);
    if (figures->worst_us != figures->max)
        cli_say(CLI_PLAIN, ", which took %s", cli_microseconds(figures->worst_us).text);
    cli_say(CLI_PLAIN, "\n");
}

static void view_latency_heading(void) {
    cli_say(CLI_FAINT, "  %-11s %7s %7s %7s %6s %7s %s\n", "latency", "p50", "p99", "max", "limit",
            "margin", "worst");
}

static void view_latencies(const cg_summary *summary, const cg_latency_figures *first,
                           const cg_latency_figures *later) {
    view_latency_heading();
    const cli_kind *kind = cli_kind_of(summary->game);
    view_latency(summary->warm_games ? kind->first_warm : kind->first, first);
    if (kind->later)
        view_latency(kind->later, later);
}

static void view_limits_group(const cg_summary *summary, const cg_limits_group *group) {
    cli_say(CLI_PLAIN, "  run%s", cli_plural(group->runs->len));
    for (guint i = 0; i < group->runs->len; i++)
        cli_say(CLI_PLAIN, " %s", cli_one_line(group->runs->pdata[i]).text);
    cli_say(CLI_PLAIN, ":\n");
    view_latencies(summary, &group->first_turn, &group->later_turns);
}

static void view_losses(const cg_summary *summary) {
    const char *separator = "  lost by    ";
    for (guint i = 0; i < summary->verdicts->len; i++) {
        cg_count verdict = g_array_index(summary->verdicts, cg_count, i);
        if (strcmp(verdict.name, CG_WIN) != 0) {
            cli_say(CLI_PLAIN, "%s %s %ld", separator, cli_one_line(verdict.name).text,
                    verdict.count);
            separator = ",";
        }
    }
    long excused = summary->games - summary->wins - summary->findings;
    if (excused)
        cli_say(CLI_PLAIN, " (%ld of these %s, which is no finding)", excused,
                summary->game->blame ? "could not have been avoided" : "cannot be won");
    for (guint i = 0; summary->findings && i < summary->groups->len; i++) {
        cg_group_count group = g_array_index(summary->groups, cg_group_count, i);
        cli_say(CLI_PLAIN, "%s %s: %ld of %ld", i ? ";" : "\n  losses     ",
                cli_one_line(group.name).text, group.losses, group.games);
    }
    cli_say(CLI_PLAIN, "\n");
}

static void view_turns(const cg_summary *summary) {
    double wins = (double)summary->wins;
    cli_say(CLI_PLAIN, "  turns       %.1f a win", (double)summary->turns_in_wins / wins);
    if (summary->best_in_wins)
        cli_say(CLI_PLAIN, ", against the best %.1f; fastest in %ld of %ld",
                (double)summary->best_in_wins / wins, summary->fastest_wins, summary->wins);
    cli_say(CLI_PLAIN, "\n");
}

static void view_score(const cg_summary *summary) {
    cg_score_figures score = summary->score;
    long games = score.games + score.lost;
    if (isnan(score.total))
        cli_say(CLI_PLAIN, "  score       no total, as %ld of %ld games %s lost", score.lost, games,
                score.lost == 1 ? "was" : "were");
    else
        cli_say(CLI_PLAIN, "  score       total %s in %ld game%s", cli_score(score.total).text,
                games, cli_plural(games));
    if (score.lost && !isnan(score.total))
        cli_say(CLI_PLAIN, ", with 0 for the %ld lost", score.lost);
    cli_say(CLI_PLAIN, "; %s is better\n             ",
            summary->game->lower_score_is_better ? "lower" : "higher");
    if (!isnan(score.mean))
        cli_say(CLI_PLAIN, " mean %s%s", cli_mean_score(score.mean).text, score.lost ? ";" : ",");
    cli_say(CLI_PLAIN, "%s deviation %.4g; min %s, median %s, max %s\n",
            score.lost ? " in wins," : "", score.deviation, cli_score(score.min).text,
            cli_score(score.median).text, cli_score(score.max).text);
    cli_view_relative_score(score.relative);
    if (score.referee_wins)
        cli_say(CLI_NOTE, "  the score counts in %ld lost game%s, which the referee calls won\n",
                score.referee_wins, cli_plural(score.referee_wins));
}

static const char *bot_name(const cg_summary *summary) {
    return summary->bot_label ? summary->bot_label : summary->bot ? summary->bot : "an unnamed bot";
}

static void view_wins(const cg_summary *summary) {
    cli_say(summary->findings ? CLI_BAD : CLI_GOOD, "won %ld of %ld game%s", summary->wins,
            summary->games, cli_plural(summary->games));
    if (summary->seed)
        cli_say(CLI_PLAIN, ", from seed %s", summary->seed);
    if (summary->game->rules_differ && g_strcmp0(summary->rules, CG_BOTH_RULES) == 0)
        cli_say(CLI_PLAIN, ", under both rule sets");
    else if (summary->game->rules_differ && summary->rules)
        cli_say(CLI_PLAIN, ", under the %s rules", cli_one_line(summary->rules).text);
    cli_say(CLI_PLAIN, "\n");
    if (summary->wins < summary->games)
        view_losses(summary);
}

static void view_figures(const cg_summary *summary, const char *title) {
    cli_say(CLI_BOLD, "%s: ", cli_one_line(title).text);
    if (!summary->games) {
        bool shard = summary->shard && strcmp(summary->shard, CG_WHOLE_RUN) != 0;
        if (shard)
            cli_say(CLI_NOTE, "shard %s is empty, as the run has fewer cases than shards\n",
                    summary->shard);
        else
            cli_say(CLI_NOTE, "no game was played\n");
        return;
    }
    if (summary->seats)
        cli_view_standings(summary);
    else
        view_wins(summary);
    if (summary->game->has_choices && summary->wins)
        view_turns(summary);
    if (summary->score.games)
        view_score(summary);
    cli_view_metrics(summary);
    if (!summary->by_limits)
        view_latencies(summary, &summary->first_turn, &summary->later_turns);
    for (guint i = 0; summary->by_limits && i < summary->by_limits->len; i++)
        view_limits_group(summary, &g_array_index(summary->by_limits, cg_limits_group, i));
    if (summary->most_memory_kb)
        cli_say(CLI_PLAIN, "  memory      at most %ld of %d MB, in %s\n",
                (summary->most_memory_kb + 1023) / 1024, CG_MEMORY_MB, summary->most_memory_case);
    if (summary->warm_games)
        cli_say(CLI_NOTE,
                "  warm in %ld of %ld games: the runtime was reused, so their times leave out its "
                "start-up\n"
                "  warm games can share addresses and a seed for hashes: new processes vary more\n",
                summary->warm_games, summary->games);
    cli_view_doubts(summary->undecided_losses, summary->unconfirmed_warm_losses,
                    summary->slow_starts);
    cli_view_count(summary->unsettled_games, "game",
                   "reached a situation for which CodinGame's rule is not known");
    cli_view_count(summary->played_again, "game", "played again, as the machine held the bot up");
    cli_view_overruns("  ", summary->excused_overruns, summary->unconfirmed_timeouts);
}

static cli_text latency_or_dash(long us) {
    return us == CG_NO_NUMBER ? (cli_text){.text = "-"} : cli_microseconds(us);
}

static void view_side_by_side(const cg_summary *summary) {
    cli_say(CLI_BOLD, "%s: %u bots\n", cli_one_line(summary->game->name).text, summary->bots->len);
    bool scored = summary->score.games > 0;
    if (scored)
        cli_say(CLI_FAINT, "  %16s", "mean score");
    cli_say(CLI_FAINT, "  %7s %7s %6s %10s %10s %10s  %s\n", "won", "of", "", "first max",
            "later p50", "later max", "bot");
    for (guint i = 0; i < summary->bots->len; i++) {
        const cg_summary *one = &cg_record_at(summary->bots, i)->summary;
        if (scored)
            cli_say(CLI_PLAIN, "  %16s",
                    cli_mean_score(one->score.games ? one->score.mean : NAN).text);
        cli_say(one->findings ? CLI_BAD : CLI_GOOD, "  %7ld %7ld %5.1f%%", one->wins, one->games,
                floor(1000.0 * (double)one->wins / (double)one->games) / 10);
        cli_say(CLI_PLAIN, " %10s %10s %10s  %s\n", latency_or_dash(one->first_turn.max).text,
                latency_or_dash(one->later_turns.p50).text,
                latency_or_dash(one->later_turns.max).text, cli_one_line(bot_name(one)).text);
    }
}

void cli_view_summary(const cg_record *record) {
    const cg_summary *summary = &record->summary;
    if (summary->bots->len < 2) {
        view_figures(summary, summary->game->name);
        return;
    }
    for (guint i = 0; i < summary->bots->len; i++) {
        const cg_summary *one = &cg_record_at(summary->bots, i)->summary;
        g_autofree char *title = g_strdup_printf("%s, %s", summary->game->name, bot_name(one));
        view_figures(one, title);
    }
    view_side_by_side(summary);
}

void cli_view_summaries_briefly(const GPtrArray *records) {
    for (guint i = 0; i < records->len; i++) {
        const cg_summary *summary = &cg_record_at(records, i)->summary;
        if (!summary->games || summary->wins < summary->games) {
            cli_view_summary(cg_record_at(records, i));
            continue;
        }
        cli_say(CLI_BOLD, "%s: ", cli_one_line(summary->game->name).text);
        cli_say(CLI_GOOD, "won %ld of %ld games\n", summary->wins, summary->games);
        if (!i)
            view_latency_heading();
        view_latency("first turn", &summary->first_turn);
        view_latency("later turns", &summary->later_turns);
        cli_view_overruns("  ", summary->excused_overruns, summary->unconfirmed_timeouts);
    }
}

void cli_view_win_rate(const cg_record *record) {
    if (record->type != CG_RECORD_WIN_RATE)
        return;
    const cg_win_rate *rate = &record->win_rate;
    cli_say(CLI_PLAIN, "%s: ", rate->case_name);
    cli_say(rate->wins < rate->plays ? CLI_BAD : CLI_GOOD, "won %ld of %ld (%.0f%%)", rate->wins,
            rate->plays, floor(100.0 * (double)rate->wins / (double)MAX(rate->plays, 1)));
    if (rate->rules)
        cli_say(CLI_PLAIN, " under the %s rules", cli_one_line(rate->rules).text);
    cli_view_spread(rate);
    cli_say(CLI_PLAIN, "\n");
}
