/* Shows the records of a fuzz campaign in a terminal. */
#include "cli/views/views.h"

enum { UNREACHED_SHOWN = 30 };

static void view_share(const char *what, cg_covered total) {
    cli_say(CLI_PLAIN, " %.1f%% of %s (%ld of %ld)",
            100 * (double)total.covered / (double)MAX(total.count, 1), what, total.covered,
            total.count);
}

/* A program that was not built for llvm-cov tells only of its edges, and has no pages. */
static void view_source_coverage(const cg_source_coverage *coverage) {
    const GPtrArray *unreached = coverage->unreached;
    if (*coverage->table)
        cli_say(CLI_PLAIN, "%s\n\n", coverage->table);
    if (unreached->len)
        cli_say(CLI_BOLD, "Not reached:\n");
    for (guint i = 0; i < MIN(unreached->len, UNREACHED_SHOWN); i++)
        cli_say(CLI_PLAIN, "  %s\n", cli_one_line(unreached->pdata[i]).text);
    if (unreached->len > UNREACHED_SHOWN)
        cli_say(CLI_PLAIN, "  and more, which %s\n",
                coverage->pages ? "the pages show" : "--json lists");
    cli_say(CLI_PLAIN, "%s:", coverage->target ? coverage->target : "core/");
    if (!coverage->pages) {
        view_share("edges", coverage->branches);
        cli_say(CLI_PLAIN, "\n");
        return;
    }
    view_share("lines", coverage->target ? coverage->lines : coverage->core_lines);
    if (coverage->branches.count) {
        cli_say(CLI_PLAIN, ",");
        view_share("branches", coverage->target ? coverage->branches : coverage->core_branches);
    }
    cli_say(CLI_PLAIN, "\nPages: %s\n", coverage->pages);
}

static void view_reproduction(const cg_reproduction_result *result) {
    if (!result->cause) {
        cli_say(CLI_GOOD, "The input passes.\n");
        return;
    }
    cli_say(CLI_PLAIN, "%s", result->report);
    cli_say(CLI_BAD, "%s\n", result->cause);
}

static void view_engine_run(const cg_fuzz_result *run) {
    long count = run->game ? run->games : run->execs;
    cli_say(CLI_PLAIN, "  %-15s %-10s %10ld %s %8.0f/s  ", run->target, run->engine, count,
            run->game ? "games" : "inputs", (double)count / run->seconds);
    cli_say(run->findings ? CLI_BAD : CLI_GOOD, "%ld finding%s\n", run->findings,
            cli_plural(run->findings));
    cli_view_count(
        run->unconfirmed, "case",
        "failed only in the instrumented build, and not in a new process, which is no finding");
}

static void view_finding(const cg_fuzz_finding *finding) {
    cli_say(CLI_BAD, "%s%s\n", finding->cause,
            finding->earlier ? " (from an earlier campaign)" : "");
    cli_say(CLI_PLAIN, "  report  %s/report.txt\n  replay  %s\n", finding->path,
            finding->replay_command);
    if (finding->regression)
        cli_say(CLI_PLAIN, "  kept as %s\n", finding->regression);
}

void cli_view_fuzz(const cg_record *record) {
    if (record->type == CG_RECORD_REPRODUCTION)
        view_reproduction(&record->reproduction);
    else if (record->type == CG_RECORD_FUZZ)
        view_engine_run(&record->fuzz);
    else if (record->type == CG_RECORD_FINDING)
        view_finding(&record->finding);
    else if (record->type == CG_RECORD_SOURCE_COVERAGE)
        view_source_coverage(&record->source_coverage);
    else if (record->type == CG_RECORD_CORPUS)
        cli_say(CLI_PLAIN, "  %-15s corpus minimised from %ld to %ld inputs\n",
                record->corpus.target, record->corpus.before, record->corpus.after);
}

void cli_view_fuzz_total(const GPtrArray *records) {
    g_autoptr(GHashTable) targets = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) engines = g_string_new("");
    double execs = 0, games = 0;
    bool failing = false;
    for (guint i = 0; i < records->len; i++) {
        if (cg_record_at(records, i)->type != CG_RECORD_FUZZ)
            continue;
        const cg_fuzz_result *run = &cg_record_at(records, i)->fuzz;
        g_hash_table_add(targets, (char *)run->target);
        if (!g_strrstr(engines->str, run->engine))
            g_string_append_printf(engines, "%s%s", engines->len ? " and " : "", run->engine);
        *(run->game ? &games : &execs) += (double)(run->game ? run->games : run->execs);
        failing = failing || run->findings;
    }
    long count = g_hash_table_size(targets);
    if (!count)
        return;
    cli_say(CLI_BOLD, "fuzz: ");
    cli_say(failing ? CLI_BAD : CLI_GOOD, "%s", failing ? "findings" : "no findings");
    if (games > 0 && execs > 0)
        cli_say(CLI_PLAIN, " from %.0f games and %.0f inputs to", games, execs);
    else
        cli_say(CLI_PLAIN, " from %.0f %s%s %s", games + execs, games > 0 ? "game" : "input",
                cli_plural((long)(games + execs)), games > 0 ? "of" : "to");
    cli_say(CLI_PLAIN, " %ld %s%s under %s\n", count, execs > 0 || games == 0 ? "target" : "bot",
            cli_plural(count), engines->str);
}
