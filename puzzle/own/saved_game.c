/* Writes and reads the turns of a saved game:
 *
 *     cgrig.fault=VERDICT
 *     cgrig.crash=KIND                   after a crash: its cg_crash_kind
 *     cgrig.told=LINES LIMIT_MS INPUT    for each turn of the bot
 *     cgrig.answer=SEAT ANSWER           for each answer of each seat
 *
 * A text stands between quotation marks, with C's escapes. */
#include "puzzle/own/contest.h"

#include "puzzle/own/case.h"
#include "runner/match/player.h"

static void append_quoted(GString *text, const char *plain) {
    g_autofree char *escaped = g_strescape(plain, NULL);
    g_string_append_printf(text, " \"%s\"\n", escaped);
}

bool cg_game_can_be_saved(const cg_match *match) {
    for (int each = 0; each < cg_match_seats(match); each++) {
        if (cg_match_in_seat(match, each)->transcript->is_cut)
            return false;
    }
    return true;
}

void cg_saved_game_write(GString *text, const cg_match *match, int seat) {
    if (!cg_game_can_be_saved(match))
        return;
    const cg_match *own = cg_match_in_seat(match, seat);
    if (!cg_is_faultless(own->outcome.verdict))
        g_string_append_printf(text, CG_OWN_KEY "fault=%s\n", own->outcome.verdict);
    if (cg_match_ended_in(own, CG_CRASH))
        g_string_append_printf(text, CG_OWN_KEY "crash=%u\n", cg_crash_kind(own->player, own));
    size_t sent = 0;
    for (guint i = 0; i < own->turns->len; i++) {
        cg_turn turn = g_array_index(own->turns, cg_turn, i);
        g_autofree char *input =
            g_strconcat(own->transcript->inputs->pdata[i], turn.sent_end > sent ? "\n" : "", NULL);
        g_string_append_printf(text, CG_OWN_KEY "told=%d %d", turn.answer_lines, turn.limit_ms);
        append_quoted(text, input);
        sent = turn.sent_end;
    }
    for (int each = 0; each < cg_match_seats(match); each++) {
        const cg_match *played = cg_match_in_seat(match, each);
        /* The referee never saw an answer that was too long. */
        guint count = played->transcript->answers->len - cg_match_ended_in(played, CG_BAD_OUTPUT);
        for (guint i = 0; i < count; i++) {
            g_string_append_printf(text, CG_OWN_KEY "answer=%d", each);
            append_quoted(text, played->transcript->answers->pdata[i]);
        }
    }
}

static void clear_turn(void *turn) {
    g_free(((cg_saved_turn *)turn)->input);
}

static int number_in(const char *digits) {
    return (int)g_ascii_strtoll(digits, NULL, 10);
}

/* False if the line is cgrig's own, and not as cgrig writes it. */
static bool read_line(cg_saved_game *saved, const char *line) {
    if (!g_str_has_prefix(line, CG_OWN_KEY))
        return true;
    line += strlen(CG_OWN_KEY);
    const char *quote = strstr(line, " \"");
    if (!g_str_has_prefix(line, "told=") && !g_str_has_prefix(line, "answer="))
        return g_regex_match_simple("^(players|seat|league|opponent|fault|crash)=", line,
                                    G_REGEX_RAW, 0);
    if (!quote || strlen(quote) < 3 || !g_str_has_suffix(quote, "\""))
        return false;
    g_autofree char *head = g_strndup(line, (gsize)(quote - line));
    g_autofree char *escaped = g_strndup(quote + 2, strlen(quote) - 3);
    g_auto(GStrv) numbers = g_strsplit(strchr(head, '=') + 1, " ", -1);
    if (!g_regex_match_simple("^(told=[1-9]\\d{0,5} \\d{1,9}|answer=[0-7])$", head, G_REGEX_RAW, 0))
        return false;
    /* With this, a backslash at the end cannot be a lone one. */
    g_autofree char *closed = g_strconcat(escaped, ".", NULL);
    char *text = g_strcompress(closed);
    text[MAX(strlen(text), 1) - 1] = '\0';
    if (!numbers[1]) {
        g_ptr_array_add(saved->answers[number_in(numbers[0])], text);
        return true;
    }
    cg_saved_turn turn = {
        .input = text, .answer_lines = number_in(numbers[0]), .limit_ms = number_in(numbers[1])};
    g_array_append_val(saved->turns, turn);
    return !*text || g_str_has_suffix(text, "\n");
}

cg_saved_game *cg_saved_game_read(const cg_case *instance, GError **error) {
    g_autoptr(cg_saved_game) saved = g_new(cg_saved_game, 1);
    *saved = (cg_saved_game){.fault = cg_contest_value(instance, "fault"),
                             .turns = g_array_new(FALSE, FALSE, sizeof(cg_saved_turn))};
    g_array_set_clear_func(saved->turns, clear_turn);
    for (int seat = 0; seat < CG_MAX_SEATS; seat++)
        saved->answers[seat] = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lines = g_strsplit(cg_own_case_parts(instance).input.bytes, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!read_line(saved, g_strchomp(*line))) {
            cg_set_invalid(
                error, "line %td is \"%.40s\": expected a line of a saved game, as cgrig writes it",
                line - lines + 1, *line);
            return NULL;
        }
    }
    guint answers = saved->answers[cg_contest_seating(instance).seat]->len;
    if (answers + 1 < saved->turns->len) {
        cg_set_invalid(
            error, "this saved game is cut off: it has %u turns of the bot, and %u of its answers",
            saved->turns->len, answers);
        return NULL;
    }
    return g_steal_pointer(&saved);
}

void cg_saved_game_free(cg_saved_game *saved) {
    g_free(saved->fault);
    g_array_unref(saved->turns);
    for (int seat = 0; seat < CG_MAX_SEATS; seat++)
        g_ptr_array_unref(saved->answers[seat]);
    g_free(saved);
}
