/* Tells one crash from another. */
#include "runner/match/player.h"

#include "base/text.h"
#include "runner/language/languages.h"

/* A source's name is replaced by this before the patterns are tried. */
#define OWN_FILE "<source>"

static const char kinds[] =
    "AddressSanitizer: ([\\w-]+)|\\b([A-Z]\\w*(?:Error|Exception))\\b|instance of '([\\w:]+)'";
static const char line_numbers[] = "(?:\", line |: line | on line | line |[:(])(\\d+)";

/* The first group that matched, in the first or the last match. NULL if there is none. */
static char *find(const char *pattern, const char *text, bool last) {
    g_auto(GStrv) found = cg_matches(pattern, text);
    return g_strdup(found[last && *found ? g_strv_length(found) - 1 : 0]);
}

/* What the bot wrote to standard error in its last turn: the start and the end, if it was long. */
static char *last_words(const cg_player *player, const cg_match *match) {
    const GArray *turns = match->turns;
    cg_turn before = turns->len > 1 ? g_array_index(turns, cg_turn, turns->len - 2) : (cg_turn){0};
    size_t written = match->outcome.stderr_total - before.stderr_end;
    size_t kept = MIN(written, match->errors->len);
    g_autoptr(GString) words = g_string_new("");
    if (kept < written)
        g_string_append_len(words, match->error_starts->str + before.starts_end,
                            (gssize)(match->error_starts->len - before.starts_end));
    g_string_append_len(words, match->errors->str + match->errors->len - kept, (gssize)kept);
    return cg_with_own_path(player->copy_finder, OWN_FILE, words->str, (gssize)words->len);
}

/* "FILE:LINE" of the first of a bundle's files that the words name, or NULL. */
static char *place_in_bundle(char **files, const char *words) {
    g_autoptr(GString) pattern = g_string_new("(?<![\\w.-])(?:");
    for (char **file = files; *file; file++) {
        g_autofree char *name = g_regex_escape_string(*file, -1);
        g_string_append_printf(pattern, "%s%s", name, file[1] ? "|" : "):\\d+");
    }
    return find(pattern->str, words, false);
}

/* The place is the innermost frame of the bot's own source. Python prints that last, and the others
 * first. A stack can overflow on any line of a recursion, so there the line is left out. */
char *cg_crash_place(const cg_player *player, const cg_match *match) {
    if (!cg_match_ended_in(match, CG_CRASH))
        return NULL;
    g_autofree char *words = last_words(player, match);
    bool innermost_last = strstr(words, "(most recent call last)");
    g_autofree char *in_own_file =
        g_strconcat(player->copy_finder ? OWN_FILE : "\\w\\.[a-z]+", line_numbers, NULL);
    g_autofree char *kind = find(kinds, words, innermost_last);
    bool overflowed =
        g_regex_match_simple("RecursionError|Stack(Overflow)?Error|stack.overflow|call stack size",
                             words, G_REGEX_RAW, 0);
    g_autofree char *line = overflowed ? NULL : find(in_own_file, words, innermost_last);
    g_autofree char *place = line ? g_strconcat("line ", line, NULL)
                             : player->source_files && !overflowed
                                 ? place_in_bundle(player->source_files, words)
                                 : NULL;
    if (place)
        return kind ? g_strconcat(kind, " at ", place, NULL) : g_steal_pointer(&place);
    return g_strdup(kind ? kind : match->cause->str);
}

guint cg_crash_kind(const cg_player *player, const cg_match *match) {
    g_autofree char *place = cg_crash_place(player, match);
    guint hash = 0;
    for (const char *at = place; at && *at; at++)
        hash = g_ascii_isdigit(*at) ? hash : hash * 33 + (guchar)*at;
    return hash;
}
