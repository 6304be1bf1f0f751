#include "runner/warm/trust.h"

enum {
    TRIALS = 3,
    CONFIRMATIONS = 10,
    MOST_CONFIRMATIONS = 500,
    CONFIRMING_US = G_USEC_PER_SEC,
    GAMES_A_LOSS_BY_CHANCE = 10,
    MOST_UNCONFIRMED = 3,
    FEW_RESTARTS = 8,
    GAMES_A_RESTART = 3,
    WARM_TIME_TO_COLD = 4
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

void cg_trust_skip_confirming(cg_trust *trust, const char *verdict) {
    g_hash_table_add(trust->skipped, (char *)verdict);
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

cg_plays cg_plays_begin(const cg_trust *trust, cg_warmth asked) {
    if (!trust || trust->why_cold || asked == CG_COLD)
        return (cg_plays){.asked = CG_COLD};
    if (asked != CG_WARM_UNCONFIRMED && trust->trials_passed < TRIALS)
        return (cg_plays){.asked = asked, .stage = CG_COLD_TRIAL};
    return (cg_plays){.asked = asked,
                      .warm = asked != CG_MOSTLY_WARM ||
                              trust->warm_us <= WARM_TIME_TO_COLD * trust->cold_us};
}

static void learn(cg_trust *trust, const cg_plays *plays, const cg_outcome *outcome) {
    if (plays->asked == CG_MOSTLY_WARM && plays->stage == CG_ONLY_PLAY)
        *(plays->warm ? &trust->warm_us : &trust->cold_us) += outcome->wall_us;
    trust->warm_games += plays->warm;
    if (outcome->news.event == CG_WARM_UNFIT)
        give_up(trust, outcome->news.why);
    if (outcome->news.event != CG_WARM_RESTARTED)
        return;
    if (!trust->restarts++)
        trust->warn("note: the warm runtime of %s had to be started again: %s", trust->bot,
                    outcome->news.why);
    if (trust->restarts > FEW_RESTARTS && trust->restarts * GAMES_A_RESTART > trust->warm_games)
        give_up(trust, outcome->news.why);
}

static const char *ending_of(const cg_match *match) {
    return match->outcome.verdict ? match->outcome.verdict : "none";
}

static bool needs_confirming(const cg_plays *plays, const cg_trust *trust, const cg_match *match) {
    if (!match->outcome.verdict)
        return !match->outcome.cut_short && !match->outcome.case_is_invalid;
    return plays->asked != CG_WARM_UNCONFIRMED && cg_match_is_finding(match) &&
           !g_hash_table_contains(trust->skipped, match->outcome.verdict);
}

/* Each of these returns the match that counts, or NULL once it has set up another play. */

static cg_match *play_next(cg_plays *plays, cg_play_stage stage) {
    plays->stage = stage;
    plays->warm = stage == CG_WARM_TRIAL || stage == CG_WARM_AGAIN;
    return NULL;
}

static cg_match *end_trial(cg_plays *plays, cg_trust *trust, const cg_match *warm) {
    if (strcmp(ending_of(plays->cold), ending_of(warm)) != 0) {
        plays->warm_verdict = ending_of(warm);
        return play_next(plays, CG_CONFIRMING);
    }
    trust->trials_passed++;
    return g_steal_pointer(&plays->cold);
}

static cg_match *end_unconfirmed(cg_plays *plays, cg_trust *trust) {
    static const char why[] = "games that it lost warm were not lost cold";
    if (plays->by_chance) {
        /* Confirming so many losses would cost more than playing warm saves. */
        if (++trust->unconfirmed_by_chance >= MOST_UNCONFIRMED &&
            trust->unconfirmed_by_chance * (long)GAMES_A_LOSS_BY_CHANCE > trust->warm_games)
            give_up(trust, why);
    } else if (plays->warm_verdict) {
        g_autofree char *both = g_strdup_printf("one case gave the verdict %s cold, and %s warm",
                                                ending_of(plays->cold), plays->warm_verdict);
        give_up(trust, both);
    } else if (++trust->unconfirmed == MOST_UNCONFIRMED) {
        give_up(trust, why);
    }
    plays->cold->outcome.unconfirmed = true;
    return g_steal_pointer(&plays->cold);
}

/* A warm loss is played cold until it comes again. If ten plays do not bring it, the cause is
 * either the runtime or chance. It is chance if the cold plays differ among themselves, or if a
 * second warm play is not lost. Chance is not held against the runtime, and gets more cold plays.
 * Takes `cold`. */
static cg_match *confirm(cg_plays *plays, cg_trust *trust, cg_match *cold) {
    if (cg_match_is_finding(cold))
        return cold;
    plays->by_chance = plays->by_chance || (plays->cold && !cg_same_answers(plays->cold, cold));
    plays->confirming_us += cold->outcome.wall_us;
    g_clear_pointer(&plays->cold, cg_match_free);
    plays->cold = cold;
    if (++plays->confirmations < CONFIRMATIONS)
        return NULL;
    if (!plays->by_chance)
        return trust->why_cold ? end_unconfirmed(plays, trust) : play_next(plays, CG_WARM_AGAIN);
    if (plays->confirmations < MOST_CONFIRMATIONS && plays->confirming_us < CONFIRMING_US)
        return NULL;
    return end_unconfirmed(plays, trust);
}

cg_match *cg_plays_take(cg_plays *plays, cg_trust *trust, cg_match *match) {
    if (plays->asked == CG_COLD)
        return match;
    g_autoptr(cg_match) last = match;
    learn(trust, plays, &last->outcome);
    bool was_played = last->outcome.news.event != CG_WARM_UNFIT;
    switch (plays->stage) {
    case CG_COLD_TRIAL:
        if (trust->why_cold || cg_match_is_finding(last))
            break;
        plays->cold = g_steal_pointer(&last);
        return play_next(plays, CG_WARM_TRIAL);
    case CG_WARM_TRIAL:
        return was_played ? end_trial(plays, trust, last) : g_steal_pointer(&plays->cold);
    case CG_CONFIRMING:
        return confirm(plays, trust, g_steal_pointer(&last));
    case CG_WARM_AGAIN:
        plays->by_chance = was_played && !cg_match_is_finding(last);
        return plays->by_chance ? play_next(plays, CG_CONFIRMING) : end_unconfirmed(plays, trust);
    case CG_ONLY_PLAY:
        if (plays->warm && (!was_played || needs_confirming(plays, trust, last)))
            return play_next(plays, was_played ? CG_CONFIRMING : CG_ONLY_PLAY);
    }
    return g_steal_pointer(&last);
}

void cg_plays_clear(cg_plays *plays) {
    g_clear_pointer(&plays->cold, cg_match_free);
}
