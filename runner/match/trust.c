#include "runner/match/trust.h"

enum {
    TRIALS = 3,
    /* Past these, playing warm is given up. */
    LEAST_GAMES_PER_CHANCE_LOSS = 10,
    MOST_UNCONFIRMED = 3,
    FEW_RESTARTS = 8,
    LEAST_GAMES_PER_RESTART = 3,
    MOST_WARM_TO_COLD_TIME = 4 /* under CG_MOSTLY_WARM */
};

struct cg_trust {
    char *bot, *why_cold;
    void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
    GHashTable *skipped; /* verdicts */
    int trials_passed, unconfirmed, unconfirmed_by_chance;
    long warm_games, restarts;
    gint64 warm_us, cold_us; /* spent on CG_MOSTLY_WARM games */
};

cg_trust *cg_trust_new(const char *bot, void (*warn)(const char *format, ...)) {
    cg_trust *trust = g_new(cg_trust, 1);
    *trust = (cg_trust){
        .bot = g_strdup(bot), .warn = warn, .skipped = g_hash_table_new(g_str_hash, g_str_equal)};
    return trust;
}

void cg_trust_free(cg_trust *trust) {
    g_free(trust->bot);
    g_free(trust->why_cold);
    g_hash_table_unref(trust->skipped);
    g_free(trust);
}

void cg_trust_skip_confirming(cg_trust *trust, const char *verdict, bool skips) {
    g_hash_table_insert(trust->skipped, (char *)g_intern_string(verdict), GINT_TO_POINTER(skips));
}

const char *cg_trust_why_cold(const cg_trust *trust) {
    return trust->why_cold;
}

static void give_up(cg_trust *trust, const char *why) {
    if (trust->why_cold)
        return;
    trust->why_cold = g_strdup(why);
    trust->warn("note: %s is played cold from here on, in a new process for each game: %s",
                trust->bot, why);
}

cg_warm_check cg_warm_check_begin(cg_trust *trust, cg_warmth asked) {
    if (!trust || trust->why_cold || asked == CG_COLD)
        return (cg_warm_check){.asked = CG_COLD};
    bool is_cold_share =
        asked == CG_MOSTLY_WARM && trust->warm_us >= MOST_WARM_TO_COLD_TIME * trust->cold_us;
    trust->cold_us += is_cold_share; /* so that the other jobs go on warm meanwhile */
    if (trust->trials_passed < TRIALS && (asked == CG_WARM || is_cold_share))
        return (cg_warm_check){.asked = asked, .stage = CG_COLD_TRIAL};
    return (cg_warm_check){.asked = asked, .warm = !is_cold_share};
}

static void learn(cg_trust *trust, const cg_warm_check *check, const cg_outcome *outcome) {
    if (check->asked == CG_MOSTLY_WARM && check->stage <= CG_COLD_TRIAL)
        *(check->warm ? &trust->warm_us : &trust->cold_us) += outcome->wall_us;
    trust->warm_games += check->warm;
    if (outcome->news.event == CG_WARM_UNFIT)
        give_up(trust, outcome->news.why);
    if (outcome->news.event != CG_WARM_RESTARTED)
        return;
    if (!trust->restarts++)
        trust->warn("note: the warm runtime of %s had to be started again: %s", trust->bot,
                    outcome->news.why);
    if (trust->restarts > FEW_RESTARTS &&
        trust->restarts * LEAST_GAMES_PER_RESTART > trust->warm_games)
        give_up(trust, outcome->news.why);
}

static const char *ending_of(const cg_match *match) {
    return match->outcome.verdict ? match->outcome.verdict : "none";
}

static bool needs_confirming(const cg_warm_check *check, const cg_trust *trust,
                             const cg_match *match) {
    if (!match->outcome.verdict)
        return !match->outcome.cut_short && !match->outcome.case_is_invalid;
    return check->asked != CG_WARM_UNCHECKED && cg_match_is_finding(match) &&
           !g_hash_table_lookup(trust->skipped, match->outcome.verdict);
}

/* Each of these returns the match that counts, or NULL once it has set up another play. */

static cg_match *play_next(cg_warm_check *check, cg_check_stage stage) {
    check->stage = stage;
    check->warm = stage == CG_WARM_TRIAL || stage == CG_WARM_AGAIN;
    return NULL;
}

static cg_match *end_trial(cg_warm_check *check, cg_trust *trust, const cg_match *warm) {
    if (strcmp(ending_of(check->cold), ending_of(warm)) != 0) {
        check->warm_verdict = ending_of(warm);
        return play_next(check, CG_CONFIRMING);
    }
    trust->trials_passed++;
    return g_steal_pointer(&check->cold);
}

static cg_match *end_unconfirmed(cg_warm_check *check, cg_trust *trust) {
    static const char why[] = "games that it lost warm were not lost cold";
    if (check->evidence.varies) {
        /* Confirming so many losses would cost more than playing warm saves. */
        if (++trust->unconfirmed_by_chance >= MOST_UNCONFIRMED &&
            trust->unconfirmed_by_chance * (long)LEAST_GAMES_PER_CHANCE_LOSS > trust->warm_games)
            give_up(trust, why);
    } else if (check->warm_verdict) {
        g_autofree char *both = g_strdup_printf("one case gave the verdict %s cold, and %s warm",
                                                ending_of(check->cold), check->warm_verdict);
        give_up(trust, both);
    } else if (++trust->unconfirmed == MOST_UNCONFIRMED) {
        give_up(trust, why);
    }
    check->cold->outcome.lost_only_warm = true;
    return g_steal_pointer(&check->cold);
}

/* A warm loss is played cold until it comes again. If ten plays do not bring it, the cause is
 * either the runtime or chance. It is chance if the cold plays differ among themselves, or if a
 * second warm play is not lost. Chance is not held against the runtime, and gets more cold plays.
 * Takes `cold`. */
static cg_match *confirm(cg_warm_check *check, cg_trust *trust, cg_match *cold) {
    static const cg_enough if_steady = {.plays = CG_CONFIRMING_PLAYS};
    static const cg_enough by_chance = {
        .plays = 500, .us = G_USEC_PER_SEC, .least_plays = CG_CONFIRMING_PLAYS};
    if (cg_evidence_add(&check->evidence, NULL, cold))
        return cold;
    g_clear_pointer(&check->cold, cg_match_free);
    check->cold = cold;
    if (!cg_is_enough(&check->evidence, check->evidence.varies ? by_chance : if_steady))
        return NULL;
    return check->evidence.varies || trust->why_cold ? end_unconfirmed(check, trust)
                                                     : play_next(check, CG_WARM_AGAIN);
}

/* In a trial a case is played cold (COLD_TRIAL) and then warm (WARM_TRIAL), and the cold game
 * counts. Under CG_WARM three trials come first, and under CG_MOSTLY_WARM they are its first cold
 * games. Any other case has one play. A warm loss, or a trial that differs, is replayed cold: see
 * `confirm`. */
cg_match *cg_warm_check_take(cg_warm_check *check, cg_trust *trust, cg_match *match) {
    if (check->asked == CG_COLD)
        return match;
    g_autoptr(cg_match) last = match;
    learn(trust, check, &last->outcome);
    bool was_played = last->outcome.news.event != CG_WARM_UNFIT;
    switch (check->stage) {
    case CG_COLD_TRIAL:
        if (trust->why_cold || cg_match_is_finding(last))
            break;
        check->cold = g_steal_pointer(&last);
        return play_next(check, CG_WARM_TRIAL);
    case CG_WARM_TRIAL:
        return was_played ? end_trial(check, trust, last) : g_steal_pointer(&check->cold);
    case CG_CONFIRMING:
        return confirm(check, trust, g_steal_pointer(&last));
    case CG_WARM_AGAIN:
        check->evidence.varies = was_played && !cg_match_is_finding(last);
        return check->evidence.varies ? play_next(check, CG_CONFIRMING)
                                      : end_unconfirmed(check, trust);
    case CG_ONLY_PLAY:
        if (check->warm && (!was_played || needs_confirming(check, trust, last)))
            return play_next(check, was_played ? CG_CONFIRMING : CG_ONLY_PLAY);
    }
    return g_steal_pointer(&last);
}

void cg_warm_check_clear(cg_warm_check *check) {
    g_clear_pointer(&check->cold, cg_match_free);
}
