/* Generates, mutates and shrinks the cases of any game. Every case returned is the caller's. */
#ifndef CG_GEN_GEN_H
#define CG_GEN_GEN_H

#include "core/case.h"
#include "core/play.h"
#include "gen/rng.h"

enum { CG_MAX_OPTIONS = 8 };

/* A generator's option: one of `choices`, or else a number or a range within [min, max]. Two games
 * may each have an option of the same name. */
typedef struct cg_option {
    const char *name, *help;
    int min, max;
    const char *const *choices; /* NULL-terminated */
} cg_option;

typedef struct cg_setting {
    bool given;
    int low, high; /* for a choice, both are its index */
} cg_setting;

typedef struct cg_generator cg_generator;

/* All that a case depends on, besides its index. */
typedef struct cg_recipe {
    const cg_generator *generator;
    uint64_t seed;
    bool unusual, hard;
    cg_setting settings[CG_MAX_OPTIONS]; /* in the order of the generator's options */
} cg_recipe;

/* A game that was lost. */
typedef struct cg_lost_game {
    cg_rules rules;
    cg_answer_list answers;
    int turn; /* on which it was lost, from 1; after a crash or a timeout that turn has no answer */
} cg_lost_game;

typedef struct cg_shrinker {
    /* How many steps `simplify` has for this case. The coarse ones come first. */
    int (*simplifications)(const cg_case *instance);
    /* A valid case that may weigh less, or NULL. `lost` is a game on `instance`, or NULL. */
    cg_case *(*simplify)(const cg_case *instance, const cg_lost_game *lost, int step);
    /* Optional, for when nothing else helps: case number `nth` of some that are like this one but
     * not made from it, or NULL once there are no more. */
    cg_case *(*substitute)(const cg_case *instance, int nth);
    /* What shrinking lowers. */
    long (*weight)(const cg_case *instance);
    /* The size that users are told, in `size_unit`. */
    int (*size)(const cg_case *instance);
    const char *size_unit;
} cg_shrinker;

/* Where a game has no solver, nothing can check that a case can be won. Every case that its
 * generator, mutator and shrinker return must then be one that can. */
struct cg_generator {
    const cg_game *game;
    cg_option options[CG_MAX_OPTIONS + 1]; /* ends with one that has no name */
    /* A case that can be won under every rule set, or NULL after a bounded search. */
    cg_case *(*generate)(const cg_recipe *recipe, uint64_t index, cg_rng *rng);

    /* All that follows is optional. */

    /* Refuses, with the reason, settings that no case can meet. */
    bool (*feasible)(const cg_recipe *recipe, cg_error *error);
    /* As `generate`, in the order that finds a bot's faults soonest: edge cases come first. */
    cg_case *(*stress_case)(uint64_t index, cg_rng *rng);
    /* A valid case near this one, or NULL. */
    cg_case *(*mutate)(const cg_case *instance, cg_rng *rng);
    const cg_shrinker *shrinker;
};

/* Sets an option from a user's text: "7", "3-9" or a choice. */
bool cg_recipe_set(cg_recipe *recipe, const char *name, const char *value, cg_error *error);

/* False, with the reason, if no case can meet the settings. */
bool cg_recipe_is_feasible(const cg_recipe *recipe, cg_error *error);

/* A value of the setting, or else from `low` to `high`. */
int cg_setting_draw(cg_setting setting, int low, int high, cg_rng *rng);

/* Case number `index` of the recipe. NULL, with the reason, if its options cannot be met. */
cg_case *cg_generate(const cg_recipe *recipe, uint64_t index, cg_error *error);

/* Whether a loss on this case is the bot's own fault: the case is usual, and the game's solver, if
 * there is one, wins it under every rule set. A game's own `is_fair` takes the place of that. */
bool cg_case_is_fair(const cg_case *instance);

/* Fair case number `index` of a search for faults. NULL if the generator keeps giving none. */
cg_case *cg_stress_case(const cg_generator *generator, uint64_t seed, uint64_t index);

/* A fair case near this one, or a copy if none turns up. */
cg_case *cg_mutate(const cg_generator *generator, const cg_case *instance, cg_rng *rng);

#endif
