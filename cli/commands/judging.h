/* Plays one bot on sets of cases, and makes and adds up their records. `judge` and `verify` share
 * it. */
#ifndef CG_CLI_COMMANDS_JUDGING_H
#define CG_CLI_COMMANDS_JUDGING_H

#include "cli/options/cases.h"
#include "cli/options/replay.h"
#include "cli/views/junit.h"
#include "results/tally.h"

typedef struct cli_judging cli_judging;

/* Gets each game after its record is complete. Returning false ends the work, with or without an
 * error. */
typedef bool (*cli_game_handler)(const cli_judging *judging, cg_record *record,
                                 const cg_match_request *request, const cg_match *match,
                                 GError **error);

struct cli_judging {
    /* The caller sets these. */
    cli_replayer replayer;
    cli_junit *junit;   /* may be NULL */
    const char *folder; /* for the lost cases, or NULL */
    long repeats;       /* 0 plays each case once, and gives no win rates */
    bool trace;
    bool
        has_no_excuses; /* the cases are the user's own tests, which the site would count as lost */
    cg_warmth warmth;
    /* Unless it is NULL, this stands for `repeats` in each case, though it gives no win rates. */
    long (*plays_of)(const cli_judging *judging, const cg_case *instance);
    cli_game_handler handler;
    void *data;

    cg_pool *pool;
    cg_tally *tally;
    cli_cases *cases; /* the set that is being played */
    GQueue origins;   /* of each game under way */
    const char *file; /* that holds the case of the game which the handler gets, or NULL */
    /* Every record carries these two, so that `report` can merge shards. */
    cli_run_id run;
    char shard[24];
    const char *rules;      /* of the games so far */
    double worst_shares[2]; /* of the first turns so far, and of the later ones */
    long wins;              /* of the case that is being repeated */
    long first_index;       /* of this set's first case, which is past all of the earlier sets' */
    long last_index, unreadable;
};

/* `identity` tells the bot and its options from others, and gets what tells `cases` from others. */
bool cli_judging_start(cli_judging *judging, const cli_cases *cases, GString *identity, int jobs,
                       GError **error);

/* False if an error or the handler ended the work. */
bool cli_judging_play(cli_judging *judging, cli_cases *cases, GError **error);

/* Shows the summary. `seed` is NULL if no case was generated. */
bool cli_judging_summarise(const cli_judging *judging, const guint64 *seed, GError **error);

void cli_judging_clear(cli_judging *judging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_judging, cli_judging_clear)

/* How many games are played on each case. */
long cli_games_a_case(const cg_game *game, long repeats);

#endif
