/* A puzzle that a user brings: a folder or a file of tests, and perhaps a puzzle.ini. */
#ifndef CG_PUZZLE_OWN_PUZZLE_H
#define CG_PUZZLE_OWN_PUZZLE_H

#include "puzzle/case_source.h"
#include "puzzle/casefile.h"
#include "puzzle/own/case.h"
#include "puzzle/own/manifest.h"
#include "puzzle/own/program.h"
#include "runner/match/pool.h"

#define CG_WRONG_ANSWER "wrong-answer"

/* What a command chooses of a game with a referee. It is borrowed, and each part may be 0 or NULL.
 */
typedef struct cg_game_choice {
    int players, league;
    char **parameters; /* "KEY=VALUE", for each case */
    char **opponents;  /* their names */
} cg_game_choice;

typedef struct cg_own_puzzle {
    cg_case_source source; /* it comes first, so that the game's `data` is both */
    cg_game game;
    cg_generator generator; /* only its options and its shrinker */
    char *path;             /* as the user named it */
    char *cases;            /* the path of its own cases, or NULL */
    cg_manifest manifest;
    cg_program *programs[CG_SETTINGS]; /* by setting; an SDK's JVM is under CG_REFEREE_PROGRAM */
    bool lenient;                      /* set it before any pool is made */
    cg_game_choice choice;             /* see cg_own_choose */
    char *sdk_checksum;                /* of what Maven built the referee from, or NULL */
    void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);

    /* Each host has its own copy of these two: the child that runs its referee or checker, and how
     * many games an SDK's JVM has served there. */
    cg_child *helper;
    int games_served;

    /* These belong to making.c. */
    cg_player *reference;
    cg_pool *pool;
    cg_case *proved;
    cg_match *proof;
    char *last_command; /* the generator's */
    bool generator_was_checked, reference_was_tried;
    char *reference_fault; /* how it fails one of the puzzle's own tests, or NULL */
} cg_own_puzzle;

/* Whether a path is a puzzle.ini, or a folder that has one, or an SDK referee's checkout. */
bool cg_has_manifest(const char *path);

/* Whether it has an input with an expected output, and no case of a built-in game. */
bool cg_holds_tests(const char *path);

/* The files and folders that hold a puzzle: its own folder, and what its puzzle.ini names. This
 * builds nothing, and passes over what it cannot read. */
GPtrArray *cg_own_puzzle_places(const char *path);

/* Adds a puzzle's settings and all that they name to a checksum. A built-in game adds nothing. */
void cg_checksum_puzzle(GChecksum *sum, const cg_game *game);

/* Reads the puzzle and builds its programs. */
cg_own_puzzle *cg_own_puzzle_open(const char *path, GError **error);
void cg_own_puzzle_close(cg_own_puzzle *puzzle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_own_puzzle, cg_own_puzzle_close)

/* Call before any pool is made. It is an error if the game does not take that choice, or lacks a
 * league. */
bool cg_own_choose(cg_own_puzzle *puzzle, cg_game_choice choice, GError **error);

/* Whether it is an SDK's contest, and no league has been given. */
bool cg_own_lacks_league(const cg_own_puzzle *puzzle);
/* The highest league that its config folder shows, or 0. */
int cg_own_highest_league(const cg_own_puzzle *puzzle);

/* NULL for a built-in game, and for one that is known only from a record. */
static inline cg_own_puzzle *cg_own_puzzle_of(const cg_game *game) {
    return game && game->kind != CG_BUILT_IN ? game->data : NULL;
}

/* In a host: the puzzle's `helper`, which is made when it is first needed. */
cg_child *cg_own_helper(cg_own_puzzle *puzzle);

/* The generator option that all puzzles have. Its `max` is the puzzle's to set. */
extern const cg_option cg_size_option;

/* Fills in the functions of a puzzle's game. They run only in a host. */
void cg_make_in_out_game(cg_game *game);

/* Fills in the functions of a puzzle's game. They run only in a host. */
void cg_make_refereed_game(cg_game *game);
/* The same for a contest, whose case may be a saved game. */
void cg_make_contest(cg_game *game);

/* False, with an error, if it fails one. It is tried only once. */
bool cg_own_trust_reference(cg_own_puzzle *puzzle, GError **error);

extern const cg_shrinker cg_text_shrinker;

/* A larger text is not shrunk. */
enum { CG_MOST_SHRUNK_BYTES = 1 << 18 };

/* It borrows from the puzzle. */
cg_case_source cg_own_source(const cg_own_puzzle *puzzle);

/* What the generator prints, with the reference's output as the expected one for an in/out puzzle.
 */
cg_case *cg_own_generate(cg_own_puzzle *puzzle, cg_rng *rng, int size, GError **error);

/* A copy that is ready to play. The validator has accepted it, or the error is CG_ERROR_INVALID. An
 * in/out test has the reference's output if it had none, and also if `name` shows that cgrig made
 * its output: the reference may have been mended since. */
cg_case *cg_own_complete(const cg_case *instance, const char *name, GError **error);

/* The reference's game on the case, with no limit that matters. It lasts until the next call, and
 * has no verdict if the game broke. The puzzle must have a reference. */
const cg_match *cg_own_reference_game(const cg_case *instance, GError **error);

/* Sets `*fair` to whether the reference wins a generated case, or there is none to say. It is an
 * error if the validator refuses the case, or the reference fails in another way than by the rules.
 */
bool cg_own_is_fair(const cg_case *instance, bool *fair, GError **error);

/* Starts a game and plays nothing. CG_ERROR_INVALID says that the game refuses the case. */
bool cg_own_try_start(const cg_case *instance, const char *name, GError **error);

/* What a file that is met in a folder is. `*why` is set for one that is passed over. */
cg_file_kind cg_own_file_kind_of(const cg_game *game, const char *path, const char **why);

/* Reads a file of the kind CG_FILE_TEXT. */
cg_case *cg_own_read_text(const cg_game *game, const char *path, GError **error);

/* The case in a test or a record of `file`. Errors start with `place`. */
cg_case *cg_own_read_record(const cg_game *game, const json_t *record, const char *file,
                            const char *place, GError **error);

/* Saves STEM.txt, or for an in/out puzzle STEM.in and STEM.out, and returns the first path. */
char *cg_own_save(const cg_case *instance, const char *stem, GError **error);

#endif
