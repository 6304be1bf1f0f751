/* A puzzle that a user brings: a folder or a file of tests, and perhaps a puzzle.ini. */
#ifndef CG_PUZZLE_OWN_PUZZLE_H
#define CG_PUZZLE_OWN_PUZZLE_H

#include "puzzle/case_source.h"
#include "puzzle/own/manifest.h"
#include "puzzle/own/program.h"
#include "runner/match/pool.h"

#define CG_WRONG_ANSWER "wrong-answer"

typedef struct cg_own_puzzle {
    cg_case_source source; /* it comes first, so that the game's `data` is both */
    cg_game game;
    cg_generator generator; /* only its options and its shrinker */
    char *path;             /* as the user named it */
    char *cases;            /* the path of its own cases, or NULL */
    cg_manifest manifest;
    cg_program *programs[CG_SETTINGS]; /* by setting; an SDK's JVM is under CG_REFEREE_PROGRAM */
    bool lenient;                      /* set it before any pool is made */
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

/* Whether a path is a puzzle.ini, or a folder that has one. */
bool cg_has_manifest(const char *path);

/* Whether it has an input with an expected output, and no case of a built-in game. */
bool cg_holds_tests(const char *path);

/* The files and folders that hold a puzzle: its own folder, and what its puzzle.ini names. This
 * builds nothing, and passes over what it cannot read. */
GPtrArray *cg_own_puzzle_places(const char *path);

/* Reads the puzzle and builds its programs. */
cg_own_puzzle *cg_own_puzzle_open(const char *path, GError **error);
void cg_own_puzzle_close(cg_own_puzzle *puzzle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cg_own_puzzle, cg_own_puzzle_close)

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

/* False, with an error, if it fails one. It is tried only once. */
bool cg_own_trust_reference(cg_own_puzzle *puzzle, GError **error);

extern const cg_shrinker cg_text_shrinker;

/* A larger text is not shrunk. */
enum { CG_MOST_SHRUNK_BYTES = 1 << 18 };

/* It borrows from the puzzle. */
cg_case_source cg_own_source(const cg_own_puzzle *puzzle);

#endif
