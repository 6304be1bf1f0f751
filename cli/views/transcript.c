/* Shows a game of a user's puzzle, whose turns have any number of lines. */
#include "cli/views/views.h"

#include "runner/match/player.h"

enum { SOME_LINES = 24, LINE_CHARACTERS = 200 };

void cli_view_test(const cg_game_result *game, int limit_ms) {
    cli_say(cg_game_is_won(game) ? CLI_GOOD : CLI_BAD, "%-12s", game->verdict);
    cli_say(CLI_PLAIN, " %7s of %s %5ld of %d MB  %s\n",
            cli_microseconds(g_array_index(game->latency_us, long, 0)).text,
            cli_microseconds(limit_ms * 1000L).text, (game->memory_kb + 1023) / 1024, CG_MEMORY_MB,
            cli_one_line(game->case_name).text);
}

void cli_append_block(GString *out, const char *label, const char *text, int most) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    if (g_str_has_suffix(valid, "\n"))
        *strrchr(valid, '\n') = '\0';
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    int count = (int)g_strv_length(lines);
    for (int i = 0; i < MIN(count, most); i++) {
        glong length = g_utf8_strlen(lines[i], -1);
        g_autofree char *start = g_utf8_substring(lines[i], 0, MIN(length, LINE_CHARACTERS));
        g_string_append_printf(out, "  %-9s | %s%s\n", i ? "" : label, start,
                               length > LINE_CHARACTERS ? "..." : "");
    }
    if (count > most)
        g_string_append_printf(out, "  %-9s   and %d more line%s\n", "", count - most,
                               cli_plural(count - most));
}

const char *cli_last_lines(const char *text, int most) {
    const char *start = text + strlen(text) - g_str_has_suffix(text, "\n");
    for (; start > text && (start[-1] != '\n' || --most); start--)
        continue;
    return start;
}

void cli_view_block(cli_style style, const char *label, const char *text, int most) {
    g_autoptr(GString) out = g_string_new("");
    cli_append_block(out, label, text, most);
    cli_say(style, "%s", out->str);
}

/* What the referee said and drew after that many turns. */
static void view_position(const cg_transcript *played, long turns, bool with_frame, int most) {
    const char *frame = cg_string_at(played->texts, turns);
    cli_view_block(CLI_NOTE, "referee", cg_string_at(played->messages, turns), most);
    if (with_frame || g_strcmp0(frame, cg_string_at(played->texts, turns - 1)) != 0)
        cli_view_block(CLI_FAINT, "frame", frame, G_MAXINT);
}

void cli_view_test_texts(const cg_game_result *game) {
    cli_view_block(CLI_PLAIN, "input", game->replay.text, SOME_LINES);
    cli_view_block(CLI_PLAIN, "output", cg_string_at(game->replay.played->answers, 0), SOME_LINES);
    cli_view_block(CLI_PLAIN, "expected", game->replay.expected_output, SOME_LINES);
}

void cli_view_whole_test(const cg_game_result *game) {
    cli_say(CLI_BOLD, "%s\n", game->case_name);
    cli_view_test_texts(game);
    cli_view_block(CLI_FAINT, "stderr", cg_string_at(game->replay.errors_by_turn, 0), G_MAXINT);
}

/* From turn `first`, counted from 0, with at most `most` lines of each text. */
static void view_turns(const cg_game_result *game, long first, int most) {
    const cg_transcript *played = game->replay.played;
    long turns = game->latency_us->len;
    view_position(played, first, true, most);
    for (long turn = first; turn < turns; turn++) {
        if (game->replay.traced && cli_is_folded(game, turn + 1)) {
            cli_view_fold(game, turn + 1);
            continue;
        }
        cli_say(CLI_BOLD, "  turn %ld, %s\n", turn + 1,
                cli_microseconds(g_array_index(game->latency_us, long, turn)).text);
        cli_view_block(CLI_PLAIN, "told", cg_string_at(played->inputs, turn), most);
        cli_view_block(CLI_PLAIN, "answered", cg_string_at(played->answers, turn), most);
        cli_view_block(CLI_FAINT, "stderr",
                       cg_string_at(game->replay.traced ? game->replay.errors_by_turn : NULL, turn),
                       most);
        view_position(played, turn + 1, false, most);
    }
    if (!isnan(game->score) && cg_game_is_won(game))
        cli_say(CLI_PLAIN, "  score %s\n", cli_score(game->score).text);
}

void cli_view_last_turns(const cg_game_result *game) {
    cli_view_block(CLI_PLAIN, "case", game->replay.text, SOME_LINES);
    view_turns(game, MAX(game->turns - 3, 0), SOME_LINES);
}

void cli_view_all_turns(const cg_game_result *game) {
    cli_say(CLI_BOLD, "%s\n", game->case_name);
    view_turns(game, 0, G_MAXINT);
}
