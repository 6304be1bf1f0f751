/* Plays one bot on sets of cases, and makes and adds up their records. */
#ifndef CG_JUDGE_JUDGING_H
#define CG_JUDGE_JUDGING_H

#include "judge/best.h"
#include "judge/cases.h"
#include "judge/commands.h"
#include "results/tally.h"
#include "runner/match/pool.h"

typedef struct cg_judging cg_judging;

struct cg_judging {
    /* The caller sets these. Only `replayer` and `sink` are required, and for cg_judge not its
     * player. */
    cg_replayer replayer;
    /* Gets the `game`, `win_rate` and `summary` records. If it returns false with no error, the
     * work just ends. */
    cg_sink sink;
    const char *folder;         /* for the lost cases */
    const char *project_folder; /* whose .cgrig has the best scores; if NULL, none are kept */
    long repeats;               /* 0 plays each case once, and gives no win rates */
    bool trace, is_part_of_verify;
    cg_warmth warmth;
    bool has_no_excuses; /* the cases are the user's own tests */
    /* If set, says how often to play a case, in place of `repeats` and with no win rates. */
    long (*plays_of)(const cg_case *instance, void *data);
    /* Gets each game before the sink does. `file` holds its case, or is NULL. */
    void (*note_game)(cg_record *record, const cg_match_request *request, const cg_match *match,
                      const char *file, void *data);
    void *data;

    cg_pool *pool;
    cg_tally *tally;
    cg_best_scores *best;
    bool has_warned_of_metrics, has_doubted_case;
    cg_cases *cases; /* the set that is being played */
    GQueue origins;  /* of each game under way */
    /* Every record carries these two, so that `report` can merge shards. */
    cg_run_id run;
    char shard[24];
    const char *rules;      /* of the games so far */
    double worst_shares[2]; /* of the first turns so far, and of the later ones */
    long wins;              /* of the case that is being repeated */
    GArray *scores;         /* likewise: a double for each play whose score counts */
    long first_index;       /* of this set's first case, which is past all of the earlier sets' */
    long last_index, unreadable;
    GArray *replays_kept; /* a cg_count for each verdict of a contest's games with no fault */
    long games_saved, turns;
};

/* `cases` give the run its identity and its shard. */
bool cg_judging_start(cg_judging *judging, const cg_cases *cases, int jobs, GError **error);

/* False if an error or the sink ended the work. */
bool cg_judging_play(cg_judging *judging, cg_cases *cases, GError **error);

/* `seed` is NULL if no case was generated. */
bool cg_judging_summarise(const cg_judging *judging, const guint64 *seed, GError **error);

void cg_judging_clear(cg_judging *judging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cg_judging, cg_judging_clear)

/* All of that for one set of cases. It makes a player if `player` is NULL. Returns whether there is
 * a finding, or -1. */
long cg_judge(cg_judging plan, cg_player *player, cg_cases *cases, bool keeps_input, int jobs,
              GError **error);

#endif
