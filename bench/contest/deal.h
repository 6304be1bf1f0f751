/* Makes a `deal` record of all the games that a comparison plays on one case. */
#ifndef CG_BENCH_CONTEST_DEAL_H
#define CG_BENCH_CONTEST_DEAL_H

#include "bench/revisions/sides.h"
#include "runner/match/pool.h"

/* What the deals of one comparison share. It starts as all zeroes, but for the first two. */
typedef struct cg_dealer {
    const cg_sides *sides;
    const char *folder; /* for the games with a fault */
    long faults_saved[CG_ROLES];
    long games_shown[4]; /* wins, draws, defeats and games with a fault */
} cg_dealer;

/* Whether a game is among the first few of its kind, and is to be shown. It is counted if so. */
bool cg_dealer_shows(cg_dealer *dealer, const cg_game_result *game);

typedef struct cg_deal cg_deal;

/* Takes a record that names the case, and copies the case. */
cg_deal *cg_deal_new(cg_dealer *dealer, cg_record *record, const cg_case *instance);
void cg_deal_free(cg_deal *deal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_deal, cg_deal_free)

/* Its games, as cg_match_request, which last as long as it does. */
const GArray *cg_deal_requests(const cg_deal *deal);

/* Takes in the match of the next of those. */
bool cg_deal_add(cg_deal *deal, const cg_match *match, GError **error);
bool cg_deal_is_whole(const cg_deal *deal);

/* For a whole deal: replays each fault that only the new bot has, until it is known whether that
 * was chance. `earlier` is how many such faults the comparison has had. */
bool cg_deal_test_faults(cg_deal *deal, cg_pool *pool, long earlier, GError **error);

/* For a whole deal: its `match_game` records, and last its `deal` record. They last as long as it
 * does. */
GPtrArray *cg_deal_records(cg_deal *deal);

#endif
