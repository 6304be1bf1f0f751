/* Writes games, searches, findings and comparisons as a JUnit XML file, in flat memory. */
#include "cli/views/views.h"

#include "base/escape.h"

#include <string.h>

#define ROOT "<testsuites name=\"cgrig\""

struct cli_junit {
    char *suite;     /* its name, escaped */
    cg_draft *draft; /* NULL between two files */
    long header_at;  /* the counts come first in the file, and are known last */
    long tests, failures, errors, skipped;
    double seconds;
};

enum { HEADER_ROOM = 120 };

/* XML 1.0 cannot hold control characters at all, even escaped. */
static char *as_xml(const char *text) {
    g_autofree char *visible = cg_visible(text, "\n\t");
    return g_markup_escape_text(visible, -1);
}

static void begin_file(cli_junit *junit, cg_draft *draft) {
    junit->draft = draft;
    junit->tests = junit->errors = 0;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" ROOT ">\n", draft->stream);
    fprintf(draft->stream, "<testsuite name=\"%s\"", junit->suite);
    junit->header_at = ftell(draft->stream);
    fprintf(draft->stream, "%*s>\n", HEADER_ROOM, "");
}

/* Starts a test case, whose element the caller closes. */
static void begin_case(cli_junit *junit, const char *name, double seconds) {
    g_autofree char *text = as_xml(name);
    fprintf(junit->draft->stream, "<testcase classname=\"%s\" name=\"%s\" time=\"%.6f\">",
            junit->suite, text, seconds);
    junit->tests++;
    junit->seconds += seconds;
}

/* A test case with one `element`, such as "error", which may have attributes. */
static void add_case(cli_junit *junit, const char *name, const char *element, const char *message) {
    g_autofree char *text = as_xml(message);
    begin_case(junit, name, 0);
    fprintf(junit->draft->stream, "<%s message=\"%.*s\">%s</%.*s></testcase>\n", element,
            (int)strcspn(text, "\n"), text, text, (int)strcspn(element, " "), element);
}

static void add_passed(cli_junit *junit, const char *name, double seconds, const char *note) {
    g_autofree char *text = as_xml(note);
    begin_case(junit, name, seconds);
    fprintf(junit->draft->stream, "<system-out>%s</system-out></testcase>\n", text);
}

static void add_error(cli_junit *junit, const char *name, const char *message) {
    add_case(junit, name, "error", message);
    junit->errors++;
}

static bool end_file(cli_junit *junit, GError **error) {
    g_autoptr(cg_draft) draft = g_steal_pointer(&junit->draft);
    fputs("</testsuite>\n</testsuites>\n", draft->stream);
    if (fseek(draft->stream, junit->header_at, SEEK_SET) != 0)
        return cg_throw_errno(error, draft->path);
    fprintf(draft->stream,
            " tests=\"%ld\" failures=\"%ld\" errors=\"%ld\" skipped=\"%ld\" time=\"%.6f\"",
            junit->tests, junit->failures, junit->errors, junit->skipped, junit->seconds);
    return cg_draft_overwrite(draft, error);
}

static void end_in_failure(const char *message, void *data) {
    cli_junit *junit = data;
    if (!junit->draft)
        return;
    add_error(junit, "run", message);
    end_file(junit, NULL);
}

static cli_junit *open_file(const char *path, const char *suite, GError **error) {
    cli_on_failure(NULL, NULL);
    if (!cli_may_replace(path, ROOT, error))
        return NULL;
    /* On a full disk nothing can take its place, and it must not stand for this run. */
    remove(path);
    cg_draft *draft = cg_draft_open(path, error);
    if (!draft)
        return NULL;
    g_autoptr(cli_junit) junit = g_new(cli_junit, 1);
    *junit = (cli_junit){.suite = as_xml(suite)};
    begin_file(junit, draft);
    add_error(junit, "run", "cgrig has not finished");
    if (!end_file(junit, error))
        return NULL;
    draft = cg_draft_open(path, error);
    if (!draft)
        return NULL;
    begin_file(junit, draft);
    cli_on_failure(end_in_failure, junit);
    return g_steal_pointer(&junit);
}

cli_junit *cli_junit_open(const char *path, const char *suite) {
    GError *error = NULL;
    cli_junit *junit = path ? open_file(path, suite ? suite : "cgrig", &error) : NULL;
    if (error)
        cli_leave(cli_fail(error));
    return junit;
}

static void fail_unopened(const char *message, void *path) {
    g_autoptr(cli_junit) junit = open_file(path, "cgrig", NULL);
    if (junit)
        end_in_failure(message, junit);
}

void cli_junit_guard(char **args) {
    for (; *args && strcmp(*args, "--") != 0; args++) {
        if (g_str_has_prefix(*args, "--junit="))
            cli_on_failure(fail_unopened, strchr(*args, '=') + 1);
        else if (strcmp(*args, "--junit") == 0 && args[1] && *args[1] != '-')
            cli_on_failure(fail_unopened, args[1]);
    }
}

static void add_search(cli_junit *junit, const cg_stress_result *search) {
    if (search->findings)
        return;
    g_autofree char *note =
        g_strdup_printf("no loss in %ld games from seed %s", search->games, search->seed);
    add_passed(junit, "search", search->seconds, note);
}

static void add_engine_run(cli_junit *junit, const cg_fuzz_result *run) {
    if (run->findings)
        return;
    g_autofree char *name = g_strdup_printf("%s under %s", run->target, run->engine);
    g_autofree char *note =
        g_strdup_printf("no finding in %ld %s from seed %s", run->game ? run->games : run->execs,
                        run->game ? "games" : "inputs", run->seed);
    add_passed(junit, name, run->seconds, note);
}

/* `cause` is NULL for an input that passed. */
static void add_input(cli_junit *junit, const char *target, const char *cause,
                      const char *details) {
    g_autofree char *name = g_strjoin(": ", target, cause ? cause : "replay", NULL);
    g_autofree char *message = g_strjoin("\n", cause, details, NULL);
    if (cause) {
        add_case(junit, name, "failure type=\"finding\"", message);
        junit->failures++;
    } else {
        begin_case(junit, name, 0);
        fputs("</testcase>\n", junit->draft->stream);
    }
}

static void add_each(cli_junit *junit, const char *stem, const char *element,
                     const GPtrArray *messages) {
    for (guint i = 0; i < messages->len; i++) {
        g_autofree char *name = g_strdup_printf("%s %u", stem, i + 1);
        add_case(junit, name, element, messages->pdata[i]);
    }
}

static void add_site(cli_junit *junit, const cg_verify_result *result) {
    add_each(junit, "submission", "failure type=\"refused\"", result->refusals);
    add_each(junit, "as on CodinGame", "skipped", result->differences);
    junit->failures += result->refusals->len;
    junit->skipped += result->differences->len;
}

static void add_game(cli_junit *junit, const cg_game_result *game, bool names_rules) {
    FILE *out = junit->draft->stream;
    double seconds = 0;
    for (guint turn = 0; turn < game->latency_us->len; turn++)
        seconds += (double)g_array_index(game->latency_us, long, turn) / G_USEC_PER_SEC;
    g_autoptr(GString) name = g_string_new(game->case_name);
    g_string_append(name, cli_place(game).text);
    if (names_rules)
        g_string_append_printf(name, ", %s rules", game->rules);
    if (game->repeat)
        g_string_append_printf(name, ", play %ld", game->repeat);
    begin_case(junit, name->str, seconds);
    if (cg_game_is_finding(game)) {
        junit->failures++;
        g_autofree char *headline = cli_loss_headline(game);
        g_autofree char *details = cli_loss_details(game);
        g_autofree char *type = as_xml(game->verdict);
        g_autofree char *message = as_xml(headline);
        g_autofree char *body = as_xml(details);
        g_autofree char *text = as_xml(game->replay.text ? game->replay.text : "");
        fprintf(out, "<failure type=\"%s\" message=\"%s\">%s\n%s</failure>", type, message, body,
                text);
    } else if (game->why.excuse) {
        junit->skipped++;
        g_autofree char *excuse = as_xml(game->why.excuse);
        fprintf(out, "<skipped message=\"%s\"/>", excuse);
    }
    if (game->timing.excused_overruns) {
        g_autofree char *note = cli_describe_overruns(game->timing.excused_overruns);
        fprintf(out, "<system-out>%s</system-out>", note);
    }
    fputs("</testcase>\n", out);
}

/* `commit` may be NULL. A commit that could not be measured has a row with no name. */
static void add_row(cli_junit *junit, const cg_comparison *row, const char *commit) {
    g_autofree char *name =
        g_strdup_printf("%.10s%s%s", commit ? commit : "", commit && row->name ? " " : "",
                        row->name ? row->name
                        : commit  ? ""
                                  : "bisect");
    g_autoptr(GString) message = g_string_new(cg_change_word(row));
    if (cg_is_strength_row(row) && row->games)
        g_string_append_printf(message, " (%s Elo, %s, in %ld games)",
                               cli_elo(row->elo.estimate).text, cli_elo_interval(row->elo).text,
                               row->games);
    else if (row->unit && isfinite(row->ratio))
        g_string_append_printf(message, " (%+.1f%%)", 100 * (row->ratio - 1));
    if (row->why)
        g_string_append_printf(message, ": %s", row->why);
    if (row->profile_command)
        g_string_append_printf(message, "\n%s", row->profile_command);
    if (row->verdict == CG_SKIPPED && row->name) {
        add_error(junit, name, message->str);
    } else if (row->verdict == CG_SLOWER) {
        add_case(junit, name, "failure type=\"slower\"", message->str);
        junit->failures++;
    } else if (row->verdict == CG_UNSURE || row->verdict == CG_SKIPPED) {
        add_case(junit, name, "skipped", message->str);
        junit->skipped++;
    } else {
        add_passed(junit, name, 0, message->str);
    }
}

static void add_sole_losses(cli_junit *junit, const GArray *losses) {
    for (guint i = 0; i < losses->len; i++) {
        cg_sole_loss loss = g_array_index(losses, cg_sole_loss, i);
        g_autofree char *cause =
            g_strdup_printf("only the new bot loses, by %s on turn %ld", loss.verdict, loss.turns);
        add_input(junit, loss.case_name, cause, loss.replay_command);
    }
}

/* The row on faults is the test. This adds what a reader needs of each. */
static void add_faults(cli_junit *junit, const GArray *faults) {
    for (guint i = 0; i < faults->len; i++) {
        cg_fault_result fault = g_array_index(faults, cg_fault_result, i);
        g_autofree char *name =
            g_strdup_printf("%s, seat %ld: %s", fault.case_name, fault.seat, fault.bot);
        g_autofree char *message =
            g_strdup_printf("%s on turn %ld: %s\n%s\n%s\n%s", fault.verdict, fault.turn,
                            fault.cause, fault.parameters, fault.errors, fault.replay_command);
        add_case(junit, name, fault.repeats ? "failure type=\"fault\"" : "skipped", message);
        *(fault.repeats ? &junit->failures : &junit->skipped) += 1;
    }
}

static void add_own_copies(cli_junit *junit, const cg_summary *summary) {
    if (summary->own_copy_faults && !junit->failures)
        add_input(junit, "against itself", "its own copy had a fault", "`cgrig judge` shows where");
}

static void add_benchmark(cli_junit *junit, const cg_record *record) {
    const cg_benchmark_result *one = &record->benchmark;
    if (cg_shows_finding(record))
        add_input(junit, one->name, "past its limit", cli_duration(one->ns).text);
    else
        add_passed(junit, one->name, one->ns / 1e9, cli_duration(one->ns).text);
}

void cli_junit_add(cli_junit *junit, const cg_record *record, bool names_rules) {
    if (!junit)
        return;
    if (record->type == CG_RECORD_GAME)
        add_game(junit, &record->game, names_rules && !record->game.shrink.replays);
    else if (record->type == CG_RECORD_SUMMARY)
        add_own_copies(junit, &record->summary);
    else if (record->type == CG_RECORD_MATCH)
        add_faults(junit, record->match.faults);
    else if (record->type == CG_RECORD_STRESS)
        add_search(junit, &record->stress);
    else if (record->type == CG_RECORD_VERIFY)
        add_site(junit, &record->verify);
    else if (record->type == CG_RECORD_FUZZ)
        add_engine_run(junit, &record->fuzz);
    else if (record->type == CG_RECORD_FINDING)
        add_input(junit, record->finding.target, record->finding.cause,
                  record->finding.replay_command);
    else if (record->type == CG_RECORD_REPRODUCTION)
        add_input(junit, record->reproduction.target, record->reproduction.cause,
                  record->reproduction.report);
    else if (record->type == CG_RECORD_BENCHMARK)
        add_benchmark(junit, record);
    else if (record->type == CG_RECORD_COMPARISON)
        add_row(junit, &record->comparison, NULL);
    else if (record->type == CG_RECORD_BOTS)
        add_sole_losses(junit, record->bots.only_new_loses);
    else if (record->type == CG_RECORD_HISTORY || record->type == CG_RECORD_BISECT)
        add_row(junit, &record->history.change, record->history.commit);
}

int cli_conclude(cli_junit *junit, long findings, long unreadable, const GError *error) {
    g_autofree char *message =
        g_strdup_printf("%ld cases or files could not be played", unreadable);
    g_autoptr(GError) failure = NULL;
    if (findings < 0)
        return cli_fail(error);
    if (junit && unreadable)
        add_error(junit, "inputs", message);
    if (junit && !end_file(junit, &failure))
        return cli_fail(failure);
    return unreadable ? CLI_TROUBLE : findings ? CLI_FINDING : CLI_OK;
}

void cli_junit_free(cli_junit *junit) {
    cli_on_failure(NULL, NULL);
    g_clear_pointer(&junit->draft, cg_draft_free);
    g_free(junit->suite);
    g_free(junit);
}
