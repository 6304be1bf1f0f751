/* What commands report, as structs. docs/reference/formats.md says what each field means.
 *
 * A record owns all that its fields point to. An optional text that is absent is NULL, a number
 * that is not known is NAN, and a whole number that is not known is CG_NO_NUMBER. */
#ifndef CG_RESULTS_RECORD_H
#define CG_RESULTS_RECORD_H

#include "core/game.h"
#include "results/contest_parts.h"
#include "runner/match/transcript.h"

#include <math.h>

enum { CG_NO_NUMBER = -1, CG_LATENCY_BINS = 94 };

typedef enum cg_winnable { CG_MAYBE_WINNABLE, CG_IS_WINNABLE, CG_NOT_WINNABLE } cg_winnable;

/* The answer to blame for a loss. */
typedef struct cg_mistake {
    long turn; /* 0 if none is known */
    const char *why;
    /* The game in which the answers from that turn on are the solver's. NULL if it was too late. */
    cg_transcript *better;
} cg_mistake;

/* From turn `from` to its last answer, a game repeats itself every `turns` turns. */
typedef struct cg_loop {
    long from, turns; /* both 0 if it does not */
} cg_loop;

/* What lets a view show a game without running it. `played` is NULL if the record has none of it.
 */
typedef struct cg_replay {
    const char *text;            /* of the case; NULL for a large in/out test */
    const char *expected_output; /* of an in/out test that has its `text` */
    cg_transcript *played;
    cg_transcript *solution;    /* NULL if no win is known */
    GPtrArray *errors_by_turn;  /* NULL if the bot wrote none, unless it was traced */
    GArray *errors_cut_by_turn; /* a long for each turn: the bytes left out. NULL if none were */
    const char
        *sent;   /* all its input, if a signal killed it or that was asked for; never written */
    bool traced; /* never written */
} cg_replay;

/* Why a game was lost. cg_explain adds the mistake. */
typedef struct cg_explanation {
    const char *cause, *input, *expected, *unread, *errors;
    long errors_cut; /* how many bytes came before `errors` */
    const char *crash_place, *toolchain;
    const char *excuse; /* why the loss is no finding, or NULL */
    bool undecided;     /* it is excused only because the solver cannot tell */
    bool starved;       /* only in stored records: a timeout on a busy machine */
    cg_mistake mistake;
    cg_loop loop;
} cg_explanation;

/* Commands to paste. `trace_saved` takes the case from a file named `save_as`. */
typedef struct cg_commands {
    const char *trace, *save_as, *trace_saved, *sanitize, *debug, *profile;
} cg_commands;

/* What a search did with a loss. `replays` is 0 for any other game. */
typedef struct cg_shrink_result {
    long found_size, size;
    const char *size_unit; /* NULL for a game that has no shrinker */
    bool is_complete;
    const char *shrunk_by; /* for a user's puzzle: "size" or "text" */
    const char *text_kept; /* why not by text */
    long replays, replays_lost;
    GArray *replay_verdicts; /* cg_count */
    bool referee_varies;
    const char *other_rules, *other_verdict;
    long other_plays;
} cg_shrink_result;

/* How the machine and the runtime affected a game's times. */
typedef struct cg_timing {
    long first_limit_us, later_limit_us; /* 0 where they are CodinGame's, or a referee's */
    long played_again;
    long excused_overruns, machine_delay_us, unconfirmed_timeout_turn;
    long early_answers, first_early_turn;
    long start_up_us;
    bool warm, unconfirmed_warm_loss;
} cg_timing;

/* A figure that the bot reported. */
typedef struct cg_metric {
    const char *name;
    double value;
    bool is_of_case;
} cg_metric;

/* One game: which it was, its outcome, and the parts that only some games have. */
typedef struct cg_game_result {
    const cg_game *game;
    const char *case_name, *checksum, *path, *group, *unusual, *rules;
    const char *bot, *bot_version; /* the second tells two bots of one name apart */
    const char *run, *shard;
    long index, repeat;
    bool is_from_file; /* `verify` sets this, and it is never written */

    const char *verdict, *unsettled;
    long turns, best;
    cg_winnable winnable;
    double score;
    double best_score; /* that the project has seen on its case, this game included */
    bool is_new_best;
    GArray *metrics;  /* cg_metric; NULL if there are none */
    GArray *seats;    /* cg_seat_result; NULL for a solo game, in which the next four are unused */
    long seat, moves; /* the second is a hash of all that was said */
    bool plays_itself, is_saved_game;
    bool referee_calls_it_won;
    long memory_kb;     /* for a user's puzzle */
    GArray *latency_us; /* a long for each turn */
    GArray *limit_us;   /* likewise, if the game sets its limits */

    cg_timing timing;
    cg_replay replay;
    cg_explanation why;
    cg_commands commands;
    cg_shrink_result shrink;
} cg_game_result;

typedef struct cg_count {
    const char *name;
    long count;
} cg_count;

typedef struct cg_group_count {
    const char *name;
    long games, losses;
} cg_group_count;

/* In microseconds. The worst turn is the one that took the largest share of its own limit. */
typedef struct cg_latency_figures {
    long p50, p99, max, worst_us, limit, worst_turn;
    const char *worst_case;
    long histogram[CG_LATENCY_BINS]; /* turns, where bin b starts at 10^(b/10) */
} cg_latency_figures;

/* The runs that were played under one pair of limits. */
typedef struct cg_limits_group {
    cg_latency_figures first_turn, later_turns;
    GPtrArray *runs; /* their ids */
} cg_limits_group;

/* Over the games whose score counts. */
typedef struct cg_score_figures {
    long games, lost, referee_wins;
    double total, mean, deviation, min, median, max;
    double relative; /* the mean of cg_relative_score */
} cg_score_figures;

/* The games in which a figure of the case was within a range. */
typedef struct cg_metric_group {
    double low, high;
    long games, wins;
    double mean_score; /* of those whose score counts */
} cg_metric_group;

typedef struct cg_metric_figures {
    const char *name;
    long games;
    double mean, min, max;
    GArray *groups; /* cg_metric_group; NULL unless it is of the case, and varies */
} cg_metric_figures;

typedef struct cg_summary {
    const cg_game *game;
    long games, wins, findings, fastest_wins, turns_in_wins, best_in_wins;
    long excused_overruns, unconfirmed_timeouts, slow_starts, warm_games, unconfirmed_warm_losses;
    long undecided_losses, unsettled_games, played_again;
    /* These two tell whether bots played the same games, and are never written. */
    guint64 cases_sum;     /* of the checksum of each game's case */
    unsigned rules_played; /* a bit for each of the game's rule sets */
    GArray *verdicts;      /* cg_count */
    GArray *groups;        /* cg_group_count */
    /* For a contest. The arrays are otherwise NULL. */
    long draws, defeats;
    long own_copy_faults; /* of its rivals where the bot played itself */
    cg_elo elo;
    GArray *opponents, *seats; /* cg_opponent_result, and cg_standing */
    cg_latency_figures first_turn, later_turns;
    cg_score_figures score;
    GArray *metrics;     /* cg_metric_figures; NULL if there are none */
    long most_memory_kb; /* 0 if no game tells its memory */
    const char *most_memory_case;
    GArray *by_limits; /* cg_limits_group; NULL unless the runs had different limits */
    const char *run, *shard, *rules, *seed; /* from `judge` */
    bool is_part_of_verify;                 /* so a `verify` record must follow */
    GPtrArray *bots; /* a `summary` record of each bot's games; NULL in those, and if it was read */
    const char *bot, *bot_version; /* in one of those */
    const char *bot_label;         /* its name, with its version if another bot has that name too */
    GArray *runs;                  /* from `report`: a cg_count of games for each run */
} cg_summary;

/* One case of `judge --repeat`. */
typedef struct cg_win_rate {
    const char *game, *case_name, *bot, *rules;
    long plays, wins;
    long scores; /* how many of them count; the rest is over those */
    double mean, deviation, min, max, best;
} cg_win_rate;

typedef struct cg_verify_result {
    const char *game, *bot;
    GPtrArray *fixed, *still_failing, *new_losses; /* the names of cases */
    /* The checksum of each case in the last two, in the same order. */
    GPtrArray *still_failing_checksums, *new_checksums;
    GPtrArray *refusals, *differences, *notes; /* see runner/language/site.h */
    long findings, unreadable, passed_over;
    bool searched, eased_limits;
} cg_verify_result;

typedef struct cg_language_result {
    const char *name, *site_version, *version;
    GPtrArray *extensions, *missing;
    bool installed;
} cg_language_result;

typedef struct cg_check_result {
    const char *case_name;
    bool invalid;
    const char *game, *rules, *unusual, *warning; /* for a valid case */
    long best;
    const char *error; /* for an invalid one */
    long line;
} cg_check_result;

typedef struct cg_case_coverage {
    const cg_game *game;
    long cases, unusual, unwinnable, fewest_turns, most_turns;
    long features[32]; /* how many cases have each of the game's features */
} cg_case_coverage;

typedef struct cg_turn_time {
    long turn, us, limit_us; /* the turn counts from 1, and is 0 if there is none */
    int enough_turns;        /* how many a replay must play to reach one nearly as slow */
} cg_turn_time;

/* The turn's time as a fraction of its limit. */
static inline double cg_share(cg_turn_time time) {
    return time.limit_us ? (double)time.us / (double)time.limit_us : 0;
}

typedef struct cg_slowest {
    const char *path; /* NULL unless the search was for the slowest turn */
    const char *rules, *replay_command, *profile_command;
    cg_turn_time time, ordinary;
    long replays;           /* 0 if the time is that of a timeout */
    struct cg_record *game; /* the `game` record of one of those replays, or NULL */
} cg_slowest;

typedef struct cg_stress_result {
    const char *game, *bot, *rules, *seed;
    long games, findings, guided_games, warm_games, slow_starts, excused_overruns, opponent_faults;
    bool is_contest;
    long blocks; /* of the bot's code that ran */
    /* Losses that are no findings: only with coverage; by the reference too; only warm;
     * unavoidable; and perhaps unavoidable. */
    long unconfirmed, unproved, unconfirmed_warm_losses, excused_losses, undecided_losses;
    const char *why_cold;
    cg_slowest slowest;
    double seconds;
} cg_stress_result;

typedef struct cg_fuzz_result {
    const char *target, *engine, *seed;
    long execs, findings;
    double seconds;
    /* The rest is for a bot. */
    const char *game, *bot, *rules;
    long games, turns;
    long unconfirmed; /* cases that failed in the engine, and not in a new process */
} cg_fuzz_result;

typedef struct cg_fuzz_finding {
    const char *target, *cause, *path, *replay_command;
    const char *regression; /* the path of its input among the project's regressions, or NULL */
    bool repeats, earlier;
} cg_fuzz_finding;

typedef struct cg_reproduction_result {
    const char *target, *cause, *report;
} cg_reproduction_result;

typedef struct cg_corpus_result {
    const char *target;
    long before, after;
} cg_corpus_result;

typedef struct cg_covered {
    long covered, count;
} cg_covered;

enum { CG_MOST_UNREACHED = 1000 };

typedef struct cg_source_coverage {
    const char *target; /* NULL for cgrig's own code */
    cg_covered lines, branches;
    cg_covered core_lines, core_branches; /* of cgrig's own code */
    GPtrArray *unreached;                 /* "FILE:LINE: text", at most CG_MOST_UNREACHED */
    const char *pages, *table;
} cg_source_coverage;

typedef struct cg_benchmark_result {
    const char *name;
    double ns, limit_ns;
} cg_benchmark_result;

/* A verdict that a later release wrote is read as CG_UNSURE. */
typedef enum cg_change {
    CG_UNSURE,
    CG_SAME,
    CG_SLOWER,
    CG_FASTER,
    CG_ADDED,
    CG_REMOVED,
    CG_SKIPPED
} cg_change;
extern const char *const cg_change_names[];

typedef struct cg_comparison {
    const char *name, *why;
    const char *base_name, *new_name; /* of what was compared; NULL in history */
    cg_change verdict;
    const char *unit;  /* NULL if nothing was measured; the rest is then unused */
    const char *clock; /* NULL unless a benchmark was timed */
    double ratio, low, high, base_amount, new_amount, threshold;
    long rounds;
    /* For a bot's turns: where the new one is worst against the base. */
    const char *case_name, *profile_command;
    long turn;
    /* For the row on strength, whose unit is CG_ELO and whose amounts are percentages of the
     * points. */
    cg_elo elo;
    double normalised_elo;
    long games, more_games;
    long pairs[5]; /* all 0 unless two bots met alone */
} cg_comparison;

#define CG_ELO "elo"

static inline bool cg_is_strength_row(const cg_comparison *row) {
    return g_strcmp0(row->unit, CG_ELO) == 0;
}

typedef struct cg_profiled_function {
    const char *name, *file; /* the file is NULL if it is not known */
    long line, self, total, base_self;
    bool is_own; /* it is in the bot's source */
} cg_profiled_function;

/* A box of a flame graph. Those of its callees follow it, one deeper. */
typedef struct cg_flame_box {
    const char *name;
    long depth, total;
} cg_flame_box;

typedef struct cg_profile_result {
    const char *game, *bot, *case_name, *unit;
    const char *base; /* the bot that it is held against, or NULL */
    long turn, total, base_total;
    bool is_cut_off;
    GArray *functions, *flame; /* cg_profiled_function, and cg_flame_box */
} cg_profile_result;

/* A case that only one of two bots loses. `path` is NULL if that is the base. */
typedef struct cg_sole_loss {
    const char *case_name, *verdict, *path, *replay_command;
    long turns;
} cg_sole_loss;

/* Both bots' `game` records for such a case. */
typedef struct cg_game_pair {
    struct cg_record *games[2]; /* the base's, and the new bot's */
} cg_game_pair;

typedef struct cg_bots_result {
    const char *game, *rules, *base_bot, *new_bot;
    long games, base_wins, new_wins, by_chance, excused_overruns, unconfirmed_timeouts, findings;
    long pairs_left_out;
    GArray *only_new_loses, *only_new_wins; /* cg_sole_loss */
} cg_bots_result;

typedef struct cg_commit_result {
    cg_comparison change;
    const char *commit; /* NULL if a bisection found no culprit */
    const char *subject, *compiler, *machine, *base_commit;
    long depth; /* how many commits lead up to it along first parents, with itself; 0 if unknown */
    double seconds;
    bool warmed_up;
} cg_commit_result;

/* What is understood of a record whose type is not. */
typedef struct cg_other_result {
    const char *cause, *verdict;
    long findings;
} cg_other_result;

typedef enum cg_record_type {
    CG_RECORD_OTHER,
    CG_RECORD_PROBLEM,
    CG_RECORD_CASE,
    CG_RECORD_GAME,
    CG_RECORD_SUMMARY,
    CG_RECORD_WIN_RATE,
    CG_RECORD_VERIFY,
    CG_RECORD_LANGUAGE,
    CG_RECORD_CHECK,
    CG_RECORD_COVERAGE,
    CG_RECORD_STRESS,
    CG_RECORD_FUZZ,
    CG_RECORD_FINDING,
    CG_RECORD_REPRODUCTION,
    CG_RECORD_CORPUS,
    CG_RECORD_SOURCE_COVERAGE,
    CG_RECORD_BENCHMARK,
    CG_RECORD_COMPARISON,
    CG_RECORD_PAIR,
    CG_RECORD_BOTS,
    CG_RECORD_HISTORY,
    CG_RECORD_BISECT,
    CG_RECORD_PROFILE,
    CG_RECORD_DEAL,
    CG_RECORD_MATCH,
    CG_RECORD_MATCH_GAME,
    CG_RECORD_TYPES
} cg_record_type;

typedef struct cg_record {
    cg_record_type type;
    union {
        cg_other_result other;
        const char *problem;
        cg_game_result game;
        cg_summary summary;
        cg_win_rate win_rate;
        cg_verify_result verify;
        cg_language_result language;
        cg_check_result check;
        cg_case_coverage coverage;
        cg_stress_result stress;
        cg_fuzz_result fuzz;
        cg_fuzz_finding finding;
        cg_reproduction_result reproduction;
        cg_corpus_result corpus;
        cg_source_coverage source_coverage;
        cg_benchmark_result benchmark;
        cg_comparison comparison;
        cg_game_pair pair;
        cg_bots_result bots;
        cg_profile_result profile;
        cg_deal_result deal;
        cg_match_result match;
        struct cg_record *match_game; /* the `game` record of one that a comparison shows */
        cg_commit_result history;     /* for CG_RECORD_BISECT too */
    };
    int comparison_number; /* tells apart the records of several comparisons that were merged */
    struct json_t *source; /* the JSON that it was read from and is written as, or NULL */
    GArray *owned;
} cg_record;

/* A new record with these fields. It copies their texts, though not those inside lists. */
cg_record *cg_record_new(const cg_record *fields);
cg_record *cg_record_ref(cg_record *record);
void cg_record_unref(cg_record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_record, cg_record_unref)

/* These return something that lasts as long as the record, for setting its fields. */
void *cg_record_own(cg_record *record, void *thing, GDestroyNotify release);
const char *cg_record_printf(cg_record *record, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *cg_record_text(cg_record *record, const char *text);
GArray *cg_record_array(cg_record *record, size_t element_size);
/* This one frees the strings that are added to it. */
GPtrArray *cg_record_strings(cg_record *record);
/* This one takes the transcript, which may be NULL. */
cg_transcript *cg_record_transcript(cg_record *record, cg_transcript *transcript);

/* An array that owns the records which are added to it. */
GPtrArray *cg_records_new(void);

static inline cg_record *cg_record_at(const GPtrArray *records, guint index) {
    return records->pdata[index];
}

/* Orders the keys of a GTree, if they are strings. */
int cg_compare_keys(const void *a, const void *b, void *unused);

/* Counts one more of `name` in an array of cg_count. It borrows the name. */
void cg_counts_add(GArray *counts, const char *name);

bool cg_game_is_won(const cg_game_result *game);

/* In a contest, a draw or a defeat is no loss, and a fault is one. */
bool cg_game_is_lost(const cg_game_result *game);

/* The first rival's seat that has a fault, or NULL. */
const cg_seat_result *cg_faulty_rival(const cg_game_result *game);

/* Whether the bot lost and could have done otherwise. */
bool cg_game_is_finding(const cg_game_result *game);

/* Whether it has a score, and was won or is called won by its referee. */
bool cg_game_score_counts(const cg_game_result *game);

/* A score as a fraction of the best, from 0 to 1, whichever way is better. */
double cg_relative_score(double score, double best);

/* The word for a row's verdict: "worse" and "better" unless it measures time, instructions or
 * strength. */
const char *cg_change_word(const cg_comparison *row);

/* Ranks the games of one run by how near its limit their first turn came, or any later one. It is
 * -1 if there is no such turn. */
double cg_worst_share(const cg_game_result *game, bool later);

/* The name for the rules of some games, which so far had the name `so_far` (NULL at first), and now
 * include `rules`. It is CG_BOTH_RULES once they differ. */
const char *cg_rules_of_games(const char *so_far, const cg_game *game, cg_rules rules);
#define CG_BOTH_RULES "both"

/* Whether `verify` found nothing against the bot, and left nothing undone. */
bool cg_is_ready(const cg_verify_result *result);

/* A message if the record is of a row that was skipped, and otherwise NULL. */
char *cg_describe_skip(const cg_record *record);

/* Whether a record tells of a loss that counts, a fault, an invalid case, a slowdown or a turn past
 * its limit. */
bool cg_shows_finding(const cg_record *record);

#endif
