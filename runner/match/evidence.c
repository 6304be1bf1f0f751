#include "runner/match/evidence.h"

#include "runner/match/player.h"

char *cg_loss_kind(const cg_player *player, const cg_match *match) {
    if (!match->outcome.verdict || !cg_match_is_finding(match))
        return NULL;
    g_autofree char *place = cg_crash_place(player, match);
    return g_strjoin("\n", match->outcome.verdict, place, NULL);
}

/* The numbers, quotations and plurals in a referee's message change with the case. */
char *cg_loss_signature(const cg_player *player, const cg_match *match) {
    if (!cg_match_ended_in(match, CG_LOST_VERDICT) || !cg_match_is_finding(match))
        return cg_loss_kind(player, match);
    g_autoptr(GRegex) varying =
        g_regex_new("\"[^\"]*\"|(?<!\\w)'[^']*'|-?\\d+|s\\b|[^A-Za-z]", G_REGEX_RAW, 0, NULL);
    const char *last_line = strrchr(match->cause->str, '\n');
    return g_regex_replace_literal(varying, last_line ? last_line : match->cause->str, -1, 0, "", 0,
                                   NULL);
}

bool cg_evidence_add(cg_evidence *evidence, const cg_player *player, const cg_match *match) {
    g_autofree char *signature = evidence->signature ? cg_loss_signature(player, match) : NULL;
    bool same = evidence->signature ? g_strcmp0(signature, evidence->signature) == 0
                                    : cg_match_is_finding(match);
    guint answers = same;
    for (guint turn = 0; turn < match->transcript->answers->len; turn++)
        answers = answers * 1000003 + g_str_hash(match->transcript->answers->pdata[turn]);
    evidence->varies = evidence->varies || (evidence->played && answers != evidence->answers);
    evidence->answers = answers;
    evidence->played++;
    evidence->lost += !cg_is_faultless(match->outcome.verdict);
    evidence->same += same;
    evidence->spent_us += match->outcome.wall_us;
    return same;
}

static bool reaches(gint64 count, gint64 bound) {
    return bound && count >= bound;
}

bool cg_is_enough(const cg_evidence *evidence, cg_enough enough) {
    return reaches(evidence->played, enough.plays) || reaches(evidence->same, enough.losses) ||
           reaches(evidence->played - evidence->same, enough.misses) ||
           (reaches(evidence->spent_us, enough.us) && evidence->played >= enough.least_plays);
}

static bool says(const cg_match *match, const char *pattern) {
    return g_regex_match_simple(pattern, match->errors->str, G_REGEX_RAW, 0) ||
           g_regex_match_simple(pattern, match->error_starts->str, G_REGEX_RAW, 0);
}

/* Sanitizers take stack and memory of their own, so running out of either shows a fault only if the
 * site's build fails too. */
bool cg_has_sanitizer_report(const cg_match *match, bool plain_failed) {
    return cg_match_ended_in(match, CG_CRASH) &&
           says(match, "ERROR: AddressSanitizer|SUMMARY: \\w+Sanitizer|: runtime error: ") &&
           (plain_failed ||
            !says(match, "Sanitizer:? (stack-overflow|out.of.memory|failed to allocate)"));
}
