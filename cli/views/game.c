/* Shows one game in a terminal. */
#include "cli/views/views.h"

#include "base/escape.h"
#include "puzzle/own/contest.h"

#include <string.h>

enum { LOSSES_IN_FULL = 5, LOSSES_LISTED = 20, STDERR_LINES = 12, QUOTED_CHARACTERS = 200 };

static char *quote(const char *text) {
    bool cut = g_utf8_strlen(text, -1) > QUOTED_CHARACTERS;
    g_autofree char *start = cut ? g_utf8_substring(text, 0, QUOTED_CHARACTERS) : g_strdup(text);
    g_autoptr(GString) spelt = g_string_new(start);
    g_string_replace(spelt, "\n", "\\n", 0);
    g_autofree char *visible = cg_visible(spelt->str, "");
    return g_strdup_printf("\"%s\"%s", visible, cut ? "..." : "");
}

/* The answer of a turn counted from 0, quoted, or "nothing". */
static char *answer_at(const cg_game_result *game, long turn) {
    const char *answer = cg_string_at(game->replay.played->answers, turn);
    return answer ? quote(answer) : g_strdup("nothing");
}

static void append_stderr(GString *out, const char *text, guint most_lines) {
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    guint count = g_strv_length(lines);
    for (guint i = count > most_lines ? count - most_lines : 0; i < count; i++) {
        glong length = g_utf8_strlen(lines[i], -1), cut = MAX(length - 2L * QUOTED_CHARACTERS, 0);
        g_string_append_printf(out, "  stderr    | %s%s\n", cut ? "..." : "",
                               g_utf8_offset_to_pointer(lines[i], cut));
    }
}

char *cli_loss_headline(const cg_game_result *game) {
    if (game->game->has_no_turns)
        return g_strdup(game->verdict);
    return g_strdup_printf("%s on turn %ld", cli_one_line(game->verdict).text, game->turns);
}

static void append_notes(GString *out, const cg_game_result *game) {
    if (!isnan(game->score))
        g_string_append_printf(out, "  score     %s, which %s\n", cli_score(game->score).text,
                               game->referee_calls_it_won
                                   ? "counts, as the referee calls this game won"
                                   : "does not count in a lost game");
    if (game->seats && game->replay.text) {
        g_autofree char *parameters = cg_contest_parameters(game->replay.text);
        g_string_append_printf(out, "  case      %s\n", cli_one_line(g_strchomp(parameters)).text);
    }
    if (game->why.toolchain)
        g_string_append_printf(out, "  note      %s\n", cli_one_line(game->why.toolchain).text);
    if (game->unusual)
        g_string_append_printf(out, "  note      this case is unlike any official one: %s\n",
                               cli_one_line(game->unusual).text);
    if (game->unsettled)
        g_string_append_printf(out, "  note      CodinGame's rule is not known for this: %s\n",
                               cli_one_line(game->unsettled).text);
    if (game->why.starved)
        g_string_append(out, "  note      the machine was busy and kept the bot waiting: try again "
                             "when it is quiet\n");
    if (game->timing.excused_overruns) {
        g_autofree char *note = cli_describe_overruns(game->timing.excused_overruns);
        g_string_append_printf(out, "  note      %s\n", note);
    }
    if (game->timing.early_answers)
        g_string_append_printf(out,
                               "  note      the bot had printed %ld answer%s ahead of the input, "
                               "the first for turn %ld: is "
                               "there a line too many on standard output?\n",
                               game->timing.early_answers, cli_plural(game->timing.early_answers),
                               game->timing.first_early_turn);
    if (game->winnable == CG_NOT_WINNABLE)
        g_string_append(out, "  note      this case cannot be won\n");
    if (game->path)
        g_string_append_printf(out, "  %-9s %s\n", game->replay.text ? "saved" : "file",
                               game->path);
}

/* The start of the line on which a sanitizer's report begins, or NULL. */
static const char *sanitizer_report(const char *errors) {
    const char *report = strstr(errors, "runtime error: ");
    report = report ? report : strstr(errors, "ERROR: AddressSanitizer");
    while (report && report > errors && report[-1] != '\n')
        report--;
    return report;
}

static void append_stderr_of_turn(GString *out, const cg_game_result *game, long turn,
                                  guint most_lines) {
    const char *text = cg_string_at(game->replay.errors_by_turn, turn - 1);
    const GArray *cuts = game->replay.errors_cut_by_turn;
    append_stderr(out, text ? text : "", most_lines);
    long cut = cuts && turn <= cuts->len ? g_array_index(cuts, long, turn - 1) : 0;
    if (cut)
        g_string_append_printf(out, "  stderr      and %ld more byte%s\n", cut, cli_plural(cut));
}

static void append_last_stderr(GString *out, const cg_game_result *game) {
    /* A sanitizer's report is shown whole, as its first line is the one that matters. */
    const char *report = sanitizer_report(game->why.errors);
    const char *second_line = strchr(game->why.errors, '\n');
    const char *whole_lines =
        game->why.errors_cut && second_line && second_line[1] ? second_line + 1 : game->why.errors;
    append_stderr(out, report ? report : whole_lines, report ? G_MAXUINT : STDERR_LINES);
}

static void append_commands(GString *out, const cg_game_result *game) {
    if (game->commands.sanitize)
        g_string_append_printf(out, "  To find the faulty line:\n    %s\n",
                               game->commands.sanitize);
    if (game->commands.profile)
        g_string_append_printf(out, "  To see where the time went:\n    %s\n",
                               game->commands.profile);
    if (game->commands.debug)
        g_string_append_printf(out, "  To debug it:\n    %s\n", game->commands.debug);
    /* A finding of `stress` has it at its end. */
    if (game->commands.trace && !game->shrink.replays)
        g_string_append_printf(out, "  Replay it with:\n    %s\n", game->commands.trace);
}

char *cli_loss_details(const cg_game_result *game) {
    GString *out = g_string_new("");
    g_autofree char *input = quote(game->why.input);
    g_autofree char *answer = answer_at(game, game->turns - 1);
    g_autofree char *unread = quote(game->why.unread);
    bool takes_turns = !game->game->has_no_turns;
    if (strchr(game->why.cause, '\n') || strlen(game->why.cause) >= sizeof(cli_text))
        cli_append_block(out, "cause", game->why.cause, STDERR_LINES);
    else
        g_string_append_printf(out, "  cause     %s\n", cli_one_line(game->why.cause).text);
    if (takes_turns)
        g_string_append_printf(out, "  told      %s\n  answered  %s\n", input, answer);
    if (*game->why.unread)
        g_string_append_printf(out, "  %s  %s\n", takes_turns ? "and then" : "printed ", unread);
    g_string_append_printf(out, "  expected  %s", cli_one_line(game->why.expected).text);
    if (strcmp(game->verdict, CG_TURN_LIMIT) == 0 && game->best > 0)
        g_string_append_printf(out, ", which takes %ld turn%s", game->best, cli_plural(game->best));
    g_string_append_c(out, '\n');
    append_notes(out, game);
    if (!game->replay.traced)
        append_last_stderr(out, game);
    if (game->why.mistake.turn)
        g_string_append_printf(out, "  mistake   turn %ld: %s\n", game->why.mistake.turn,
                               cli_one_line(game->why.mistake.why).text);
    if (game->why.mistake.turn && game->why.mistake.turn < game->turns && !game->replay.traced)
        append_stderr_of_turn(out, game, game->why.mistake.turn, STDERR_LINES);
    append_commands(out, game);
    return g_string_free(out, FALSE);
}

static void view_headline(const cg_game_result *game, bool names_bot) {
    g_autofree char *headline = cli_loss_headline(game);
    cli_say(CLI_PLAIN, "%s%s", game->case_name, cli_place(game).text);
    if (names_bot && game->bot)
        cli_say(CLI_PLAIN, ", played by %s", cli_one_line(game->bot).text);
    if (game->game->rules_differ && game->rules &&
        cg_rules_named(game->game->rule_sets, game->rules) > 0)
        cli_say(CLI_PLAIN, ", under the %s rules", cli_one_line(game->rules).text);
    cli_say(CLI_PLAIN, ": ");
    if (cg_game_is_finding(game))
        cli_say(CLI_BAD, "%s\n", headline);
    else
        cli_say(CLI_NOTE, "%s, which is no finding: %s\n", headline,
                cli_one_line(game->why.excuse).text);
}

void cli_view_nth_loss(const cg_game_result *game, long ordinal, bool names_bot) {
    if (ordinal == LOSSES_LISTED)
        cli_say(CLI_FAINT, "Further losses are only counted; --json lists them all.\n");
    if (ordinal >= LOSSES_LISTED)
        return;
    if (!game->shrink.replays)
        cli_view_rival_faults(game, ordinal < LOSSES_IN_FULL);
    if (cg_game_is_lost(game))
        view_headline(game, names_bot);
    if (!cg_game_is_finding(game))
        return;
    g_autofree char *details = cli_loss_details(game);
    if (ordinal < LOSSES_IN_FULL)
        cli_say(CLI_PLAIN, "%s", details);
    else if (game->commands.trace)
        cli_say(CLI_FAINT, "    %s\n", game->commands.trace);
}

static long first_folded(const cg_game_result *game) {
    return MAX(game->why.loop.from,
               game->why.mistake.turn < game->turns ? game->why.mistake.turn : 0) +
           game->why.loop.turns;
}

/* The last turn is always shown, as it is the one that lost. */
bool cli_is_folded(const cg_game_result *game, long turn) {
    return game->why.loop.turns && turn >= first_folded(game) && turn < game->turns;
}

void cli_view_fold(const cg_game_result *game, long turn) {
    if (turn != first_folded(game))
        return;
    long slowest = 0;
    for (long each = turn; each < game->turns; each++)
        slowest = MAX(slowest, g_array_index(game->latency_us, long, each - 1));
    cli_say(CLI_NOTE, "  turns %ld to %ld go round that loop of %ld turn%s; the slowest took %s\n",
            turn, game->turns - 1, game->why.loop.turns, cli_plural(game->why.loop.turns),
            cli_microseconds(slowest).text);
}

static void view_further_lines(const char *lines) {
    g_autoptr(GString) joined = g_string_new(lines);
    g_string_replace(joined, "\n", " / ", 0);
    cli_say(CLI_PLAIN, "        / %s\n", cli_one_line(joined->str).text);
}

void cli_view_trace(const cg_game_result *game) {
    cli_say(CLI_BOLD, "%s\n  turn  %-14s %-12s %s\n", game->case_name, "told", "answered", "time");
    for (guint turn = 0; turn < game->latency_us->len; turn++) {
        if (cli_is_folded(game, turn + 1)) {
            cli_view_fold(game, turn + 1);
            continue;
        }
        g_autofree char *answer = answer_at(game, turn);
        g_autoptr(GString) errors = g_string_new("");
        append_stderr_of_turn(errors, game, turn + 1, G_MAXUINT);
        g_auto(GStrv) told = g_strsplit(cg_string_at(game->replay.played->inputs, turn), "\n", 2);
        cli_say(CLI_PLAIN, "  %4u  %-14s %-12s %s", turn + 1,
                cli_one_line(told[0] ? told[0] : "").text, answer,
                cli_microseconds(g_array_index(game->latency_us, long, turn)).text);
        if (turn + 1 == game->why.mistake.turn)
            cli_say(CLI_BAD, "  <- the mistake");
        cli_say(CLI_PLAIN, "\n");
        if (told[0] && told[1])
            view_further_lines(told[1]);
        cli_say(CLI_FAINT, "%s", errors->str);
    }
    if (!isnan(game->score) && cg_game_is_won(game))
        cli_say(CLI_PLAIN, "  score %s\n", cli_score(game->score).text);
}

char *cli_describe_overruns(long count) {
    return g_strdup_printf("%ld late turn%s not counted: the machine held the bot up, and it was "
                           "on time when it played again",
                           count, cli_plural(count));
}

void cli_view_count(long count, const char *noun, const char *what) {
    if (count)
        cli_say(CLI_NOTE, "  %ld %s%s %s\n", count, noun, cli_plural(count), what);
}

void cli_view_doubts(long undecided, long lost_only_warm, long slow_starts) {
    cli_view_count(undecided, "lost game", "not counted, as cgrig cannot tell who is to blame");
    cli_view_count(lost_only_warm, "game",
                   "lost in a reused runtime and not in a new process, which is no finding");
    cli_view_count(slow_starts, "game",
                   "needed extra time for the JVM's start-up, which CodinGame is said to give");
}

void cli_view_overruns(const char *indent, long excused, long unconfirmed) {
    g_autofree char *note = cli_describe_overruns(excused);
    if (excused)
        cli_say(CLI_NOTE, "%s%s\n", indent, note);
    else if (unconfirmed)
        cli_say(CLI_NOTE, "%s%ld timeout%s did not repeat when the game was played again alone\n",
                indent, unconfirmed, cli_plural(unconfirmed));
}
