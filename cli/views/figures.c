/* Shows scores against the best, and the figures that a bot reports, in a terminal. */
#include "cli/views/views.h"

/* It is rounded down, so that only the best itself is 100%. */
static double percent(double fraction) {
    return floor(1000 * fraction + 1e-9) / 10;
}

void cli_view_score(const cg_game_result *game, bool is_first) {
    bool counts = cg_game_score_counts(game);
    if (is_first)
        cli_say(CLI_FAINT, "%14s %14s %7s  %s\n", "score", "best so far", "", "case");
    cli_say(CLI_PLAIN, "%14s %14s %6.1f%%  %s", counts ? cli_score(game->score).text : "lost",
            cli_score(game->best_score).text,
            counts ? percent(cg_relative_score(game->score, game->best_score)) : 0,
            cli_one_line(game->case_name).text);
    cli_say(CLI_GOOD, "%s", game->is_new_best ? "  a new best" : "");
    cli_say(CLI_PLAIN, "\n");
}

void cli_view_spread(const cg_win_rate *rate) {
    if (!rate->scores)
        return;
    cli_say(CLI_PLAIN, "; mean score %s, deviation %.4g, from %s to %s",
            cli_mean_score(rate->mean).text, rate->deviation, cli_score(rate->min).text,
            cli_score(rate->max).text);
    if (!isnan(rate->best))
        cli_say(CLI_PLAIN, "; best so far %s", cli_score(rate->best).text);
}

void cli_view_relative_score(double relative) {
    if (!isnan(relative))
        cli_say(CLI_PLAIN, "              on average %.1f%% of each case's best so far\n",
                percent(relative));
}

static void view_groups(const cg_summary *summary, const GArray *groups) {
    for (guint i = 0; i < groups->len; i++) {
        cg_metric_group group = g_array_index(groups, cg_metric_group, i);
        g_autofree char *range =
            g_strjoin(" to ", cli_mean_score(group.low).text,
                      group.high > group.low ? cli_mean_score(group.high).text : NULL, NULL);
        cli_say(CLI_PLAIN, "    at %s: won %ld of %ld", range, group.wins, group.games);
        if (summary->score.games)
            cli_say(CLI_PLAIN, ", mean score %s", cli_mean_score(group.mean_score).text);
        cli_say(CLI_PLAIN, "\n");
    }
}

/* Groups say nothing where every game is just won. */
void cli_view_metrics(const cg_summary *summary) {
    if (!summary->metrics)
        return;
    cli_say(CLI_FAINT, "  %-20s %12s %12s %12s %7s\n", "reported", "mean", "min", "max", "games");
    for (guint i = 0; i < summary->metrics->len; i++) {
        cg_metric_figures figures = g_array_index(summary->metrics, cg_metric_figures, i);
        cli_say(CLI_PLAIN, "  %-20s %12s %12s %12s %7ld\n", cli_one_line(figures.name).text,
                cli_mean_score(figures.mean).text, cli_mean_score(figures.min).text,
                cli_mean_score(figures.max).text, figures.games);
        if (figures.groups && (summary->score.games || summary->wins < summary->games))
            view_groups(summary, figures.groups);
    }
}
