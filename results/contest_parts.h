/* The parts that records have for games with several players. They follow the rules of record.h. */
#ifndef CG_RESULTS_CONTEST_PARTS_H
#define CG_RESULTS_CONTEST_PARTS_H

#include <glib.h>
#include <stdbool.h>

/* The largest value of --elo. Past it, the sequential test has no distribution to compare with. */
enum { CG_MOST_LEAST_ELO = 200 };

/* An estimate and its interval. All three are NAN if there is none. */
typedef struct cg_elo {
    double estimate, low, high;
} cg_elo;

/* One seat of one game. */
typedef struct cg_seat_result {
    const char *bot;
    double score;
    long rank, turns;
    const char *fault;                           /* its verdict, or NULL */
    const char *cause, *errors, *replay_command; /* of a rival's fault */
    /* The last two come with a replay, and are never read back. */
    GArray *order;          /* a long for each turn: how many answers all the seats had given */
    struct cg_record *game; /* what a rival was told and answered; NULL for the bot under test */
} cg_seat_result;

/* How a bot did in some games. `opponent_faults` counts seats. */
typedef struct cg_standing {
    long games, wins, draws, defeats, faults, opponent_faults;
    double points; /* for each game, the share of its rivals that it outranked, with a half for a
                      tie */
} cg_standing;

/* How the bot did against one opponent. In a comparison `base` is set too, and `elo` is the new
 * bot's lead over the base. */
typedef struct cg_opponent_result {
    const char *name;
    cg_standing own, base;
    cg_elo elo;
} cg_opponent_result;

/* Who had a fault in a comparison. The first two are also the sides. */
typedef enum cg_role { CG_ROLE_BASE, CG_ROLE_NEW, CG_ROLE_OPPONENT, CG_ROLES } cg_role;

typedef struct cg_fault_result {
    cg_role role;
    const char *bot, *case_name, *parameters, *verdict, *cause, *errors;
    const char *path, *replay_command; /* of the saved game */
    long seat, turn;
    bool repeats; /* the new bot has it whenever that game is replayed, and the base does not */
} cg_fault_result;

/* The turn that took the largest share of its limit. The turn is 0 if there is none. */
typedef struct cg_worst_turn {
    long turn, us, limit_us;
} cg_worst_turn;

typedef struct cg_deal_side {
    long sole_faults; /* in seats where the other side had none */
    bool has_answered;
    cg_worst_turn worst[2]; /* among first turns, and among later ones */
    GArray *metrics;        /* cg_metric: the means over its games; may be NULL */
} cg_deal_side;

/* All the games that a comparison plays on one case, which are one observation. */
typedef struct cg_deal_result {
    const char *run, *shard, *case_name, *checksum;
    long index, moves; /* the second is a hash of all that was said in its games */
    long played_again, faultless_games;
    bool is_alike; /* the two bots gave the same answers */
    cg_deal_side sides[2];
    GArray *opponents; /* cg_opponent_result, with no Elo; the base is the only one if there is no
                          pool */
    GArray *faults;    /* cg_fault_result */
} cg_deal_result;

/* What was known after so many games. */
typedef struct cg_evidence_point {
    long games;
    cg_elo elo;
} cg_evidence_point;

/* A comparison of two bots at a contest, besides its rows. */
typedef struct cg_match_result {
    const char *game, *base_bot, *new_bot, *run, *shard;
    long players, deals, games, played_again, faults_left_out;
    bool has_pool;
    double least_elo, threshold; /* the smallest differences that count */
    GPtrArray *metrics;          /* those that decide, as "NAME:higher" or "NAME:lower" */
    GArray *opponents;           /* cg_opponent_result */
    GArray *faults;              /* cg_fault_result */
    GArray *evidence;            /* cg_evidence_point */
} cg_match_result;

#endif
