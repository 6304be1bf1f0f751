/* Where a game's cases come from. A built-in game and a user's puzzle each fill this one table, so
 * nothing above this folder needs to know which it has. */
#ifndef CG_PUZZLE_CASE_SOURCE_H
#define CG_PUZZLE_CASE_SOURCE_H

#include "base/json.h"
#include "puzzle/registry.h"
#include "runner/match/player.h"

/* Whether a case can be won, by something other than the game's solver. */
typedef struct cg_proof {
    bool is_winnable;
    cg_transcript *game; /* a win to show, which lasts until the next call; may be NULL */
} cg_proof;

/* What a file is that is met in a folder. */
typedef enum cg_file_kind {
    CG_FILE_TEXT,     /* a case as it stands, or an input with its output beside it */
    CG_FILE_DOCUMENT, /* JSON, YAML, or for a game with a parser any file of cases */
    CG_FILE_ANSWER,   /* an expected output; `*why` is the path of its input */
    CG_FILE_OTHER,    /* skipped in silence, as a source is */
    CG_FILE_PASSED_OVER,
    CG_FILE_LONE_OUTPUT /* in a folder of outputs, with no input */
} cg_file_kind;

/* Every function may fail with a GError, and the cases that they return are the caller's. `check`,
 * `check_search`, `shrink`, `judge_fairness` and `prove` are NULL where there is nothing for them
 * to do. */
typedef struct cg_case_source {
    const cg_generator *generator; /* for its options and its shrinker */
    const char *name;              /* as a command line gives it */
    const char *extension;         /* of a saved case */
    const char *own_cases;         /* the path of a puzzle's tests, or NULL */
    bool must_have_own_cases;      /* a setting names that path */
    /* A case's text says which game it is of and where it ends, so that several can share a file.
     */
    bool texts_name_their_game;
    bool compares_outputs;
    /* Why cases cannot be generated, searched for or edited. Each is NULL if they can. */
    const char *cannot_generate, *cannot_search, *cannot_edit;

    /* These read the cases of a game whose texts do not name it, and are otherwise NULL. `*why` is
     * set for a file that is passed over. Errors start with `place`. */
    size_t most_mib;
    cg_file_kind (*kind_of_file)(const cg_game *game, const char *path, const char **why);
    cg_case *(*read_file)(const cg_game *game, const char *path, GError **error);
    cg_case *(*read_text)(const cg_game *game, const GString *text, const char *place,
                          GError **error);
    cg_case *(*read_record)(const cg_game *game, const json_t *record, const char *file,
                            const char *place, GError **error);
    const char *(*expected_output)(const cg_case *instance);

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
    int players; /* in a contest, unless a case says otherwise */
    /* The next three are NULL for a solo game. A contest's case stands for a game in each seat
     * against each opponent. The seats of one opponent follow each other. */
    int (*count_games)(const cg_case *instance);
    cg_case *(*nth_game)(const cg_case *instance, int nth);
    /* A case that plays this very game again, for the bot that had that seat. */
    cg_case *(*keep_game)(const cg_case *instance, const cg_match *match, int seat);

    /* The bot that plays if none is given. NULL, with no error, if there is none. */
    cg_player *(*default_player)(const cg_game *game, cg_rules rules, cg_limits limits,
                                 GError **error);
} cg_case_source;

/* The game is not one that is known only from a record. One that is made at run time has its source
 * as its `data`. */
const cg_case_source *cg_source_of(const cg_game *game);

/* The case that comes nearest to playing the match again. For a solo game that is a copy. */
cg_case *cg_case_of_match(const cg_case *instance, const cg_match *match);

#endif
