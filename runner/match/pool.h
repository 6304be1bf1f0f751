/* Plays games side by side, each job in a host of its own (see host.h), and hands their matches
 * back in the order they were asked for.
 *
 * A game that the machine held up is played again while nothing else runs (see soundness.h), and it
 * is an error if that does not settle it. */
#ifndef CG_RUNNER_MATCH_POOL_H
#define CG_RUNNER_MATCH_POOL_H

#include "runner/match/match.h"
#include "runner/match/player.h"
#include "runner/match/trust.h"

typedef struct cg_pool cg_pool;

/* What a failure of the referee gives: always an error; a match with no verdict if it concerns only
 * that case; or always such a match. */
typedef enum cg_tolerance { CG_NO_BREAK, CG_REFUSED_CASE, CG_ANY_BREAK } cg_tolerance;

typedef struct cg_match_request {
    /* The bot under test, which must outlast the pool. If it is NULL, the game is only started. */
    const cg_player *player;

    /* One for each other seat, in their order. Where it is NULL, the case chooses among the bot's
     * own opponents. */
    const cg_player *rivals[CG_MAX_SEATS - 1];
    const cg_case *instance;
    const char *name; /* the caller's own, like `index`; may be NULL */
    uint64_t index;

    cg_rules rules;
    cg_tolerance tolerance;
    cg_warmth warmth;
    int most_turns; /* after which the game is cut short; 0 is no limit */
    /* The caller draws nothing from a win, so a game that the machine held up is not played again
     * unless it was lost. */
    bool seeks_loss;
    /* Where the bot plays itself, and only a seat that is not under test has a fault, the match is
     * that seat's. */
    bool takes_any_seat;
} cg_match_request;

/* Gets each match in the order of submission, and borrows its arguments. Returning false ends the
 * work: the call that delivered the match fails with `error`, which may be left unset. */
typedef bool (*cg_match_handler)(const cg_match_request *request, const cg_match *match, void *data,
                                 GError **error);

/* `handler` may be NULL if only cg_pool_play is used. */
cg_pool *cg_pool_new(const cg_game *game, int jobs, cg_match_handler handler, void *data,
                     GError **error);

/* Copies the request and starts it as soon as a job is free. Delivers what has finished. */
bool cg_pool_submit(cg_pool *pool, cg_match_request request, GError **error);

/* Waits until a job is free, and delivers what has finished. */
bool cg_pool_make_room(cg_pool *pool, GError **error);

/* Delivers everything that was submitted. */
bool cg_pool_drain(cg_pool *pool, GError **error);

/* Plays one match while nothing else runs, and returns it. */
cg_match *cg_pool_play(cg_pool *pool, cg_match_request request, GError **error);

/* Plays these side by side while nothing else runs, and returns their matches, in an array that
 * owns them. */
GPtrArray *cg_pool_play_all(cg_pool *pool, const cg_match_request *requests, int count,
                            GError **error);

/* Abandons the matches under way. No process of theirs is left when it returns. */
void cg_pool_free(cg_pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_pool, cg_pool_free)

#endif
