/* Shows how bots did at a contest: a summary's table of opponents, and the answer of a comparison.
 */
#include "cli/views/views.h"

#include "results/elo.h"

enum { FAULTS_IN_FULL = 2, FAULTS_LISTED = 5, STDERR_LINES = 6 };

cli_text cli_elo(double elo) {
    cli_text shown = {.text = "-"};
    if (fabs(elo) >= CG_MOST_ELO)
        snprintf(shown.text, sizeof shown.text, "%cinf", elo < 0 ? '-' : '+');
    else if (!isnan(elo))
        snprintf(shown.text, sizeof shown.text, lround(elo) ? "%+ld" : "%ld", lround(elo));
    return shown;
}

cli_text cli_elo_interval(cg_elo elo) {
    cli_text shown = {.text = "-"};
    if (!isnan(elo.estimate))
        g_snprintf(shown.text, sizeof shown.text, "%s to %s", cli_elo(elo.low).text,
                   cli_elo(elo.high).text);
    return shown;
}

static void view_heading(const char *elo) {
    cli_say(CLI_FAINT, "  %6s %6s %6s %7s %6s %12s %6s  %-14s %s\n", "games", "wins", "draws",
            "defeats", "faults", "their faults", elo, "95% interval", "against");
}

static void view_standing(cg_standing standing, const cg_elo *elo, const char *label) {
    cli_say(CLI_PLAIN, "  %6ld %6ld %6ld %7ld ", standing.games, standing.wins, standing.draws,
            standing.defeats);
    cli_say(standing.faults ? CLI_BAD : CLI_PLAIN, "%6ld", standing.faults);
    cli_say(CLI_PLAIN, " %12ld %6s  %-14s %s\n", standing.opponent_faults,
            elo ? cli_elo(elo->estimate).text : "", elo ? cli_elo_interval(*elo).text : "",
            cli_one_line(label).text);
}

void cli_view_standings(const cg_summary *summary) {
    long faults = summary->games - summary->wins - summary->draws - summary->defeats;
    cli_say(summary->findings ? CLI_BAD : CLI_GOOD,
            "%ld win%s, %ld draw%s, %ld defeat%s and %ld fault%s in %ld game%s", summary->wins,
            cli_plural(summary->wins), summary->draws, cli_plural(summary->draws), summary->defeats,
            cli_plural(summary->defeats), faults, cli_plural(faults), summary->games,
            cli_plural(summary->games));
    cli_say(CLI_PLAIN, "%s%s\n", summary->seed ? ", from seed " : "",
            summary->seed ? summary->seed : "");
    view_heading("Elo");
    for (guint i = 0; i < summary->opponents->len; i++) {
        const cg_opponent_result *against =
            &g_array_index(summary->opponents, cg_opponent_result, i);
        view_standing(against->own, &against->elo, against->name);
    }
    for (guint seat = 0; seat < summary->seats->len; seat++) {
        g_autofree char *label = g_strdup_printf("(in seat %u)", seat);
        if (g_array_index(summary->seats, cg_standing, seat).games)
            view_standing(g_array_index(summary->seats, cg_standing, seat), NULL, label);
    }
    if (summary->opponents->len > 1 && !isnan(summary->elo.estimate))
        cli_say(CLI_PLAIN, "  Against them all: %s Elo, with a 95%% interval of %s\n",
                cli_elo(summary->elo.estimate).text, cli_elo_interval(summary->elo).text);
    for (guint i = 0; i < summary->verdicts->len; i++) {
        cg_count verdict = g_array_index(summary->verdicts, cg_count, i);
        if (!cg_is_faultless(verdict.name))
            cli_say(CLI_BAD, "  %-11s %ld\n", verdict.name, verdict.count);
    }
    cli_view_count(faults - summary->findings > 0 ? faults - summary->findings : 0, "fault",
                   "not counted, as the bot had left its saved game by then");
    if (summary->own_copy_faults)
        cli_say(CLI_BAD, "  It played itself, so its opponents' faults are its own too.\n");
}

void cli_view_strength(const cg_comparison *row, bool markdown) {
    g_autofree char *new = cli_cell(row->new_name ? row->new_name : "the new bot", markdown);
    g_autofree char *base = cli_cell(row->base_name ? row->base_name : "the base", markdown);
    const char *is = row->verdict == CG_FASTER   ? "is stronger than"
                     : row->verdict == CG_SLOWER ? "is weaker than"
                     : row->verdict == CG_SAME   ? "is as strong as"
                     : row->elo.low > 0  ? "seems stronger, though the test is not over, than"
                     : row->elo.high < 0 ? "seems weaker, though the test is not over, than"
                                         : "is not yet known to differ from";
    cli_say(cli_style_of(row->verdict), "%s %s %s", new, is, base);
    cli_say(CLI_PLAIN, ": %s Elo (95%% interval %s), after %ld games.\n\n",
            cli_elo(row->elo.estimate).text, cli_elo_interval(row->elo).text, row->games);
}

static void view_opponent(const cg_match_result *match, const cg_opponent_result *against,
                          bool markdown) {
    g_autofree char *name = cli_cell(against->name, markdown);
    for (int side = match->has_pool ? CG_ROLE_BASE : CG_ROLE_NEW; side <= CG_ROLE_NEW; side++) {
        cg_standing standing = side == CG_ROLE_NEW ? against->own : against->base;
        g_autofree char *label = g_strconcat(name,
                                             !match->has_pool      ? ""
                                             : side == CG_ROLE_NEW ? ", for the new bot"
                                                                   : ", for the base",
                                             NULL);
        if (!markdown)
            view_standing(standing, side == CG_ROLE_NEW ? &against->elo : NULL, label);
        else
            cli_say(CLI_PLAIN, "| %s | %ld | %ld | %ld | %ld | %ld | %s | %s |\n", label,
                    standing.wins, standing.draws, standing.defeats, standing.faults,
                    standing.opponent_faults,
                    side == CG_ROLE_NEW ? cli_elo(against->elo.estimate).text : "",
                    side == CG_ROLE_NEW ? cli_elo_interval(against->elo).text : "");
    }
}

static void view_fault(const cg_fault_result *fault, bool in_full, bool markdown) {
    g_autofree char *line =
        g_strdup_printf("%s (%s), seat %ld: %s of %s on turn %ld", fault->case_name,
                        fault->parameters, fault->seat, fault->verdict, fault->bot, fault->turn);
    g_autofree char *shown = cli_cell(line, markdown);
    cli_say(CLI_PLAIN, "%s %s\n", markdown ? "-" : " ", shown);
    if (in_full && !markdown) {
        cli_view_block(CLI_PLAIN, "cause", fault->cause, STDERR_LINES);
        cli_view_block(CLI_PLAIN, "stderr", cli_last_lines(fault->errors, STDERR_LINES),
                       STDERR_LINES);
    }
    if (fault->replay_command && !markdown)
        cli_say(CLI_FAINT, "    %s\n", fault->replay_command);
}

static void view_faults(const cg_match_result *match, cg_role role, bool markdown) {
    static const char *const titles[] = {"The base's faults", "The new bot's faults",
                                         "The opponents' faults"};
    long count = 0;
    for (guint i = 0; i < match->faults->len; i++) {
        const cg_fault_result *fault = &g_array_index(match->faults, cg_fault_result, i);
        if (fault->role != role)
            continue;
        if (!count)
            cli_say(role == CG_ROLE_NEW ? CLI_BAD : CLI_NOTE, "\n%s:\n", titles[role]);
        if (++count <= FAULTS_LISTED || fault->repeats)
            view_fault(fault, count <= FAULTS_IN_FULL || fault->repeats, markdown);
    }
    if (count > FAULTS_LISTED)
        cli_say(CLI_FAINT, "%s and more, which --json lists\n", markdown ? "-" : " ");
}

void cli_view_match(const cg_match_result *match, bool markdown) {
    if (!match->deals) {
        cli_say(CLI_NOTE, "shard %s is empty, as the run has fewer cases than shards\n",
                match->shard);
        return;
    }
    cli_say(CLI_PLAIN, "\n");
    if (markdown)
        cli_say(CLI_PLAIN, "| Against | Wins | Draws | Defeats | Faults | Their faults | Elo | "
                           "95%% interval |\n|---|--:|--:|--:|--:|--:|--:|---|\n");
    else
        view_heading(match->has_pool ? "gain" : "Elo");
    for (guint i = 0; i < match->opponents->len; i++)
        view_opponent(match, &g_array_index(match->opponents, cg_opponent_result, i), markdown);
    if (!markdown)
        cli_view_count(match->played_again, "game", "played again, as the machine held a bot up");
    for (int i = 0; i < CG_ROLES; i++)
        view_faults(match, (const cg_role[]){CG_ROLE_NEW, CG_ROLE_BASE, CG_ROLE_OPPONENT}[i],
                    markdown);
}
