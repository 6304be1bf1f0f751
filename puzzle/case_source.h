/* Where a game's cases come from. A built-in game and a user's puzzle each fill this one table, so
 * nothing above this folder needs to know which it has. */
#ifndef CG_PUZZLE_CASE_SOURCE_H
#define CG_PUZZLE_CASE_SOURCE_H

#include "puzzle/registry.h"
#include "runner/match/player.h"

/* Whether a case can be won, by something other than the game's solver. */
typedef struct cg_proof {
    bool is_winnable;
    cg_transcript *game; /* a win to show, which lasts until the next call; may be NULL */
} cg_proof;

/* Every function may fail with a GError, and the cases that they return are the caller's. `check`,
 * `check_search`, `shrink`, `judge_fairness` and `prove` are NULL where there is nothing for them
 * to do. */
typedef struct cg_case_source {
    const cg_generator *generator; /* for its options and its shrinker */
    const char *name;              /* as a command line gives it */
    const char *extension;         /* of a saved case */
    const char *own_cases;         /* the path of those that it brings, or NULL */
    bool must_have_own_cases;      /* a setting names that path */
    /* A case's text says which game it is of and where it ends, so that several can share a file.
     */
    bool texts_name_their_game;
    bool compares_outputs;
    /* Each is NULL if that can be done, and otherwise says why not. */
    const char *cannot_generate, *cannot_search, *cannot_edit;

    /* Finishes the reading of a case from the file `name`. CG_ERROR_INVALID is for one that is
     * refused, and CG_ERROR_PUZZLE for a fault that spoils all the others too. */
    cg_case *(*read)(const cg_case *parsed, const char *name, GError **error);
    /* Goes further, for `check`. It may set `*warning`. */
    bool (*check)(const cg_case *instance, const char *name, char **warning, GError **error);
    /* Saves it under `stem` and an extension, and returns that path. */
    char *(*save)(const cg_case *instance, const char *stem, GError **error);

    /* Case number `index` of the recipe, which can be won. */
    cg_case *(*generate)(const cg_recipe *recipe, uint64_t index, GError **error);
    /* Case number `round` of a search, in the order that finds faults soonest. It may be unfair. */
    cg_case *(*search)(const cg_game *game, uint64_t seed, uint64_t round, GError **error);
    /* Before a search: fails if its losses could not be trusted. */
    bool (*check_search)(const cg_game *game, uint64_t seed, GError **error);
    /* Another case near this one, after at most so many changes. NULL if the game has no mutator.
     */
    cg_case *(*mutate)(const cg_case *instance, int changes, cg_rng *rng, GError **error);
    /* Try number `attempt` at a new case that is smaller, before the shrinker edits this one. NULL,
     * with no error, once there are no more. */
    cg_case *(*shrink)(const cg_case *instance, int attempt, cg_rng *rng, GError **error);

    /* Sets `*is_fair` to whether a loss on a case from a search can be held against a bot. */
    bool (*judge_fairness)(const cg_case *instance, bool *is_fair, GError **error);
    bool (*prove)(const cg_case *instance, cg_proof *proof, GError **error);
    /* The bot that plays if none is given. NULL, with no error, if there is none. */
    cg_player *(*own_player)(const cg_game *game, cg_rules rules, cg_limits limits, GError **error);
} cg_case_source;

/* The game is not one that is known only from a record. */
const cg_case_source *cg_source_of(const cg_game *game);

#endif
