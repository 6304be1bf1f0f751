/* What came of one game for the bot in one seat. */
#ifndef CG_RUNNER_MATCH_MATCH_H
#define CG_RUNNER_MATCH_MATCH_H

#include "core/game.h"
#include "runner/match/metrics.h"
#include "runner/match/transcript.h"

#include <string.h>

typedef struct cg_turn {
    int number; /* how many answers all the seats had given before it */
    uint32_t latency_us;
    uint32_t own_us;   /* the same, less `delay_us` and any allowance for start-up */
    uint32_t delay_us; /* for which the machine held the bot up; a quick turn is not measured */
    uint32_t cpu_us;   /* for which the bot computed, likewise */
    bool late;    /* only the machine's delay kept it from being a timeout, or from using grace */
    int limit_ms; /* the one in force, or else the referee's, or else 0 */
    uint64_t stderr_end; /* bytes written to standard error by the end of the turn */
    size_t starts_end;   /* the length of the match's `error_starts` by then */
    size_t sent_end;     /* bytes of input by then */
    int answer_lines;
} cg_turn;

typedef enum cg_warm_event {
    CG_WARM_AS_USUAL,
    CG_WARM_RESTARTED, /* the runtime could not play another game */
    CG_WARM_UNFIT      /* the game says nothing of the bot */
} cg_warm_event;

/* What became of a warm runtime in one game. */
typedef struct cg_warm_news {
    cg_warm_event event;
    char why[80];
} cg_warm_news;

typedef struct cg_block_count {
    uint16_t block, count;
} cg_block_count;

/* The part of a match that owns no memory. Its two strings are static. */
typedef struct cg_outcome {
    const char *verdict; /* NULL if the game broke or was cut short */
    int seat, rank;      /* the rank counts from 1, in a game with rivals */
    double score;
    const char *unsettled; /* what happened for which CodinGame's rule is not known, or NULL */
    cg_warm_news news;
    gint64 wall_us;    /* all that the game took */
    long peak_kb;      /* resident */
    int exit_code;     /* with which it crashed, or 0 */
    int killed_by;     /* the signal that crashed it, or 0 */
    int spawn_errno;   /* if it is not 0, nothing was played */
    gint64 delay_us;   /* for which the machine held the bot up in all its turns */
    int delay_retries; /* how often the case was played again, as the machine held the bot up */
    /* The turns that were `late`. A pool hands a match on only once replays have excused them. */
    int late_turns, first_late_turn;
    gint64 machine_delay_us; /* in those turns */
    gint64 start_up_us;      /* by which the first turn was past its limit, within the runtime's
                                allowance */
    int early_answers, first_early_turn; /* answers that were there before their input was sent */
    uint64_t stderr_total;               /* bytes written, kept or not */
    bool has_score;
    bool referee_calls_it_won; /* though the bot timed out or crashed */
    bool undecided;            /* the game cannot tell whether the loss was avoidable */
    bool case_is_invalid, spoils_only_case;
    bool cut_short; /* at the request's `most_turns` */
    bool warm;
    bool lost_only_warm; /* a warm play lost the case, and the cold ones did not */
    bool input_unread;   /* it timed out before it had read any of its input */
    bool stalled;        /* the machine held one turn up for a minute, and the game was given up */
    bool has_bank;       /* its turns drew on one bank of time */
    bool has_too_many_metrics;
} cg_outcome;

typedef struct cg_match {
    cg_outcome outcome;
    GArray *turns;   /* a cg_turn for each turn begun */
    GArray *blocks;  /* for a traced player: a cg_block_count for each that ran */
    GArray *metrics; /* cg_metric_sum */
    cg_transcript *transcript;
    GString *cause, *expected, *excuse; /* as in cg_step, and empty where that has none */
    GString *unread;       /* after a loss, the start of the output that no turn used */
    GString *errors;       /* the end of standard error */
    GString *error_starts; /* the start of each turn's standard error, one after the other */
    /* All the input of a bot, if it was killed or its player keeps it. */
    GString *sent;
    GPtrArray *rivals; /* the cg_match of each other seat, in their order; empty in those */
    const struct cg_player *player; /* who had the seat; a pool sets this */
} cg_match;

void cg_match_free(cg_match *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_match, cg_match_free)

static inline bool cg_match_ended_in(const cg_match *match, const char *verdict) {
    return g_strcmp0(match->outcome.verdict, verdict) == 0;
}

/* Whether the bot lost and could have done otherwise, or the game broke. Being outplayed by a rival
 * is no finding. */
static inline bool cg_match_is_finding(const cg_match *match) {
    return !cg_is_faultless(match->outcome.verdict) && !match->excuse->len &&
           !match->outcome.cut_short;
}

static inline int cg_match_seats(const cg_match *match) {
    return (int)match->rivals->len + 1;
}

/* The same game for the bot in that seat: the match itself, or one of its rivals. */
static inline const cg_match *cg_match_in_seat(const cg_match *match, int seat) {
    int own = match->outcome.seat;
    return seat == own ? match : match->rivals->pdata[seat - (seat > own)];
}

/* A hash of all that each seat was told and answered. */
guint32 cg_match_hash(const cg_match *match);

/* Whether two games had the same answers and the same verdict. */
bool cg_same_answers(const cg_match *a, const cg_match *b);

cg_match *cg_match_new(void);

/* A floating value, which can go to another process, and the match again. Neither has its rivals.
 */
GVariant *cg_match_value(const cg_match *match);
cg_match *cg_match_from_value(GVariant *value);

#endif
