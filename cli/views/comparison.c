/* Shows comparisons and history in a terminal. Records of other types are passed over. */
#include "cli/views/views.h"

#include <string.h>

cli_style cli_style_of(cg_change verdict) {
    switch (verdict) {
    case CG_SLOWER:
        return CLI_BAD;
    case CG_FASTER:
        return CLI_GOOD;
    case CG_SAME:
        return CLI_PLAIN;
    default:
        return CLI_NOTE;
    }
}

static cli_text amount(const cg_comparison *comparison, double value) {
    cli_text share;
    if (isfinite(value) && cg_is_strength_row(comparison) &&
        snprintf(share.text, sizeof share.text, "%.1f%%", value))
        return share;
    return isfinite(value) && g_strcmp0(comparison->unit, "ns") == 0 ? cli_duration(value)
                                                                     : cli_mean_score(value);
}

static cli_text percent(double ratio) {
    cli_text shown = {.text = "-"};
    if (isfinite(ratio))
        snprintf(shown.text, sizeof shown.text, "%+.1f%%", (ratio - 1) * 100);
    return shown;
}

static cli_text change_of(const cg_comparison *row) {
    if (!cg_is_strength_row(row))
        return percent(row->ratio);
    cli_text shown = cli_elo(row->elo.estimate);
    g_strlcat(shown.text, isnan(row->elo.estimate) ? "" : " Elo", sizeof shown.text);
    return shown;
}

char *cli_cell(const char *text, bool markdown) {
    GString *out = g_string_new("");
    for (; *text; text++) {
        if (markdown && strchr("\\`*_[]<>|&~@#$", *text))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *text == '\n' ? ' ' : *text);
    }
    return g_string_free(out, FALSE);
}

static void view_place(const cg_comparison *row) {
    if (row->verdict != CG_SLOWER || !row->turn || !row->case_name)
        return;
    cli_say(CLI_PLAIN, "    It is worst on turn %ld of %s%s\n", row->turn,
            cli_one_line(row->case_name).text, row->profile_command ? ". To see why:" : ".");
    if (row->profile_command)
        cli_say(CLI_PLAIN, "      %s\n", row->profile_command);
}

static void view_comparison(const cg_comparison *one, int width, bool markdown) {
    const char *verdict = cg_change_word(one), *why = one->why ? one->why : "";
    g_autofree char *name = cli_cell(one->name, markdown);
    g_autofree char *interval =
        cg_is_strength_row(one) ? g_strdup(cli_elo_interval(one->elo).text)
        : isfinite(one->low) &&
                (one->low < one->high || g_strcmp0(one->unit, "instructions") != 0 || !one->turn)
            ? g_strdup_printf("%s to %s", percent(one->low).text, percent(one->high).text)
            : g_strdup("-");
    if (markdown) {
        const char *bold = cli_style_of(one->verdict) == CLI_BAD ? "**" : "";
        g_autofree char *placed = one->verdict == CG_SLOWER && one->case_name
                                      ? g_strdup_printf("%s%sturn %ld of %s", why, *why ? "; " : "",
                                                        one->turn, one->case_name)
                                      : g_strdup(why);
        g_autofree char *reason = cli_cell(placed, true);
        cli_say(CLI_PLAIN, "| %s | %s | %s | %s | %s | %s%s%s%s%s |\n", name,
                amount(one, one->base_amount).text, amount(one, one->new_amount).text,
                change_of(one).text, interval, bold, verdict, bold, *reason ? ": " : "", reason);
        return;
    }
    cli_say(CLI_PLAIN, "  %-*s %9s %9s %8s  %-19s ", width, name,
            amount(one, one->base_amount).text, amount(one, one->new_amount).text,
            change_of(one).text, interval);
    cli_say(cli_style_of(one->verdict), "%s%s%s\n", verdict, *why ? ": " : "", why);
    view_place(one);
}

static void view_sole_losses(cli_style style, const char *title, const GArray *losses,
                             bool markdown) {
    enum { MOST_UNSAVED = 20, MOST_COMMANDS = 3 };
    if (losses->len)
        cli_say(style, "%s%s:\n", markdown ? "\n" : "", title);
    for (guint i = 0; i < losses->len; i++) {
        cg_sole_loss loss = g_array_index(losses, cg_sole_loss, i);
        if (!loss.path && i == MOST_UNSAVED) {
            cli_say(CLI_PLAIN, "%s and %u more\n", markdown ? "-" : " ", losses->len - i);
            return;
        }
        g_autofree char *name = cli_cell(loss.case_name, markdown);
        g_autofree char *verdict = cli_cell(loss.verdict, markdown);
        g_autofree char *path = cli_cell(loss.path ? loss.path : "", markdown);
        cli_say(CLI_PLAIN, "%s %s: %s%s on turn %ld%s%s\n", markdown ? "-" : " ", name,
                *path ? "" : "the base gets ", verdict, loss.turns, *path ? ", saved as " : "",
                path);
        if (loss.replay_command && !markdown && (loss.path || i < MOST_COMMANDS))
            cli_say(CLI_FAINT, "    %s\n", loss.replay_command);
    }
}

static void view_bots(const cg_bots_result *bots, bool markdown) {
    g_autofree char *game = cli_cell(bots->game, markdown);
    g_autofree char *base = cli_cell(bots->base_bot ? bots->base_bot : "", markdown);
    g_autofree char *new = cli_cell(bots->new_bot ? bots->new_bot : "", markdown);
    if (*base && *new)
        cli_say(CLI_PLAIN, "\nThe base is %s, and the new bot %s.", base, new);
    cli_say(CLI_PLAIN, "\nOf %ld %s games the base wins %ld and the new bot %ld.\n", bots->games,
            game, bots->base_wins, bots->new_wins);
    if (bots->by_chance)
        cli_say(CLI_NOTE,
                "%ld of the new bot's losses did not repeat reliably when both bots played the "
                "case again. They are no findings, but count in the row of wins.\n",
                bots->by_chance);
    cli_view_overruns("", bots->excused_overruns, bots->unconfirmed_timeouts);
    view_sole_losses(CLI_BAD, "Only the new bot loses", bots->only_new_loses, markdown);
    view_sole_losses(CLI_GOOD, "Only the new bot wins", bots->only_new_wins, markdown);
}

/* The records are those of one comparison. */
static void view_one_comparison(const GPtrArray *records, bool is_named, bool markdown) {
    int width = cli_name_width(records), shown = 0;
    bool paired = false;
    for (guint i = 0; i < records->len; i++) {
        const cg_record *record = cg_record_at(records, i);
        if (record->type != CG_RECORD_COMPARISON)
            continue;
        const cg_comparison *row = &record->comparison;
        if (!shown && is_named && row->base_name && row->new_name)
            cli_say(CLI_BOLD, "\n%s against %s\n", cli_one_line(row->new_name).text,
                    cli_one_line(row->base_name).text);
        else if (!shown && is_named)
            cli_say(CLI_PLAIN, "\n");
        if (cg_is_strength_row(row))
            cli_view_strength(row, markdown);
        if (!shown && markdown)
            cli_say(CLI_PLAIN, "| Comparison | Base | New | Change | Interval | Verdict |\n"
                               "|---|--:|--:|--:|---|---|\n");
        else if (!shown)
            cli_say(CLI_BOLD, "%-*s %9s %9s %8s  %-19s %s\n", width + 2, "comparison", "base",
                    "new", "change", "interval", "verdict");
        shown++;
        view_comparison(&record->comparison, width, markdown);
        paired = paired || record->comparison.rounds;
    }
    if (paired)
        cli_say(CLI_FAINT, "\nA change in time is the median of paired ratios, not the ratio of "
                           "the two medians.\n");
    for (guint i = 0; i < records->len; i++) {
        if (cg_record_at(records, i)->type == CG_RECORD_BOTS)
            view_bots(&cg_record_at(records, i)->bots, markdown);
        if (cg_record_at(records, i)->type == CG_RECORD_MATCH)
            cli_view_match(&cg_record_at(records, i)->match, markdown);
    }
}

void cli_view_comparisons(const GPtrArray *records, bool markdown) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const cg_record *last = NULL;
    for (guint i = 0; i < records->len; i++) {
        cg_record *record = cg_record_at(records, i);
        if (record->type != CG_RECORD_COMPARISON && record->type != CG_RECORD_BOTS &&
            record->type != CG_RECORD_MATCH)
            continue;
        if (!last || last->comparison_number != record->comparison_number)
            g_ptr_array_add(groups, g_ptr_array_new());
        g_ptr_array_add(groups->pdata[groups->len - 1], record);
        last = record;
    }
    for (guint i = 0; i < groups->len; i++)
        view_one_comparison(groups->pdata[i], groups->len > 1, markdown);
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static void view_bisection(const cg_commit_result *result) {
    if (result->commit)
        cli_say(CLI_BAD, "%s became %s (%s) with %s %s\n", or_empty(result->change.name),
                cg_change_word(&result->change), change_of(&result->change).text, result->commit,
                or_empty(result->subject));
    if (result->change.why)
        cli_say(CLI_NOTE, "%s\n", result->change.why);
    view_place(&result->change);
}

void cli_view_history(const cg_record *record, const cg_record *previous) {
    if (record->type == CG_RECORD_BISECT)
        view_bisection(&record->history);
    if (record->type != CG_RECORD_HISTORY)
        return;
    const cg_commit_result *result = &record->history;
    const cg_comparison *change = &result->change;
    if (!previous || previous->type != CG_RECORD_HISTORY ||
        g_strcmp0(result->commit, previous->history.commit) != 0)
        cli_say(CLI_BOLD, "%.10s %s\n", or_empty(result->commit), or_empty(result->subject));
    if (change->name)
        cli_say(CLI_PLAIN, "  %-30s %9s %8s", change->name, amount(change, change->new_amount).text,
                change_of(change).text);
    bool step = change->verdict == CG_SLOWER || change->verdict == CG_FASTER;
    cli_say(cli_style_of(change->verdict), "  %s%s%s%s\n", cg_change_word(change),
            step ? "  <- step" : "", change->why ? ": " : "", or_empty(change->why));
    view_place(change);
}

bool cli_note_skip(const cg_record *record) {
    g_autofree char *message = cg_describe_skip(record);
    if (message)
        cli_problem(message);
    return message != NULL;
}
