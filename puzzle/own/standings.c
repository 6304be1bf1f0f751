#include "puzzle/own/standings.h"

#include <math.h>
#include <string.h>

enum { MOST_REASON_BYTES = 400 };

cg_standings cg_standings_new(int players, double disqualified_score) {
    cg_standings standings = {.players = players, .disqualified_score = disqualified_score};
    for (int seat = 0; seat < players; seat++)
        standings.reasons[seat] = g_string_new("");
    return standings;
}

void cg_standings_clear(cg_standings *standings) {
    for (int seat = 0; seat < standings->players; seat++)
        g_string_free(standings->reasons[seat], TRUE);
}

void cg_standings_note_answer(cg_standings *standings, int seat) {
    standings->has_answered[seat] = true;
    if (!standings->is_named[seat])
        g_string_truncate(standings->reasons[seat], 0);
}

/* -1 unless the text starts with the number of a seat. */
static int seat_at(const cg_standings *standings, const char *text) {
    int seat = g_ascii_digit_value(*text);
    return seat >= 0 && seat < standings->players && !g_ascii_isdigit(text[1]) ? seat : -1;
}

static void add_reason(const cg_standings *standings, int seat, const char *line) {
    GString *reason = standings->reasons[seat];
    if (*line && reason->len < MOST_REASON_BYTES && !standings->is_named[seat])
        g_string_append_printf(reason, "%s%s", reason->len ? "\n" : "", line);
}

/* Appends a line, and returns the first seat that it names, or -1. */
static int append_line(const cg_standings *standings, GString *shown, const char *line,
                       size_t length) {
    int first = -1;
    for (size_t i = 0; i < length; i++) {
        int seat = line[i] == '$' ? seat_at(standings, line + i + 1) : -1;
        if (seat < 0)
            g_string_append_c(shown, line[i]);
        else
            g_string_append(shown, "seat ");
        first = first < 0 ? seat : first;
    }
    return first;
}

char *cg_standings_hear(cg_standings *standings, const char *text) {
    GString *shown = g_string_new("");
    while (*text) {
        size_t length = strcspn(text, "\n"), start = shown->len;
        int seat = append_line(standings, shown, text, length);
        if (seat >= 0)
            add_reason(standings, seat, shown->str + start);
        g_string_append_c(shown, '\n');
        text += length + (text[length] != '\0');
    }
    return g_string_free(shown, FALSE);
}

/* A text may have several lines, so a line that is only a seat's number ends each pair. */
char *cg_standings_hear_tooltips(cg_standings *standings, const char *pairs) {
    GString *shown = g_string_new("");
    g_autoptr(GString) text = g_string_new("");
    g_auto(GStrv) lines = g_strsplit(pairs, "\n", -1);
    for (char **line = lines; *line; line++) {
        int seat = strlen(*line) == 1 && text->len ? seat_at(standings, *line) : -1;
        if (seat < 0) {
            g_string_append(text, text->len ? " " : "");
            append_line(standings, text, *line, strlen(*line));
            continue;
        }
        add_reason(standings, seat, text->str);
        g_string_append_printf(shown, "seat %d: %s\n", seat, text->str);
        g_string_truncate(text, 0);
    }
    return g_string_free(g_string_append(shown, text->str), FALSE);
}

bool cg_standings_hear_disqualification(cg_standings *standings, const char *body) {
    int seat = seat_at(standings, body);
    standings->disqualified_score = NAN;
    if (seat < 0 || body[1] != '\n')
        return !*body;
    g_autofree char *reason = g_strstrip(g_strdup(body + 2));
    g_string_assign(standings->reasons[seat], *reason ? reason : "the referee gave no reason");
    standings->is_named[seat] = true;
    return true;
}

static bool read_scores(cg_standings *standings, const char *body) {
    bool has_score[CG_MAX_SEATS] = {0};
    g_auto(GStrv) lines = g_strsplit(body, "\n", standings->players + 1);
    for (char **line = lines; *line; line++) {
        int seat = seat_at(standings, g_strstrip(*line));
        if (seat < 0 || has_score[seat] || !g_ascii_isspace((*line)[1]))
            return false;
        char *end;
        standings->scores[seat] = g_ascii_strtod(*line + 1, &end);
        has_score[seat] = true;
        if (*end || !isfinite(standings->scores[seat]))
            return false;
    }
    return (int)g_strv_length(lines) == standings->players;
}

/* A seat that never answered cannot have given a bad answer, and nor has one that an SDK still
 * counts as active. Some official referees give no special score for one, and all of those use the
 * same words for it. */
static bool is_disqualified(const cg_standings *standings, int seat) {
    if (!standings->has_answered[seat] || standings->active[seat] == '1')
        return false;
    if (standings->is_named[seat] || standings->scores[seat] == standings->disqualified_score)
        return true;
    return standings->active[seat] == '0' && strstr(standings->reasons[seat]->str, "Invalid Input");
}

bool cg_standings_rank(cg_standings *standings, const char *body, cg_step *step) {
    if (!read_scores(standings, body))
        return false;
    for (int seat = 0; seat < standings->players; seat++) {
        const GString *reason = standings->reasons[seat];
        if (is_disqualified(standings, seat))
            standings->disqualifications[seat] = reason->len ? reason->str : CG_NO_REASON;
    }
    step->status = CG_RANKED;
    step->scores = standings->scores;
    step->disqualifications = standings->disqualifications;
    return true;
}
