/* Searches for a lighter case that still fails. */
#ifndef CG_GEN_SHRINK_H
#define CG_GEN_SHRINK_H

#include "gen/gen.h"

enum { CG_NONE_FAILS = -1, CG_STOP_SHRINKING = -2, CG_MOST_CANDIDATES = 16 };

typedef struct cg_candidate_list {
    cg_case *cases[CG_MOST_CANDIDATES];
    int count;
    bool long_shots; /* no ordinary step is left, so that stopping now costs little */
} cg_candidate_list;

typedef struct cg_shrink_test {
    /* Returns the index of the first that fails, CG_NONE_FAILS or CG_STOP_SHRINKING. When one
     * fails,
     * `*lost` may be set, and must last until the next failure. */
    int (*first_failing)(const cg_candidate_list *candidates, const cg_lost_game **lost,
                         void *data);
    void *data;
    int width;           /* how many it likes to get at once, which does not change the result */
    int long_shot_width; /* the same for long shots, of which few fail, so that little is wasted */
} cg_shrink_test;

/* Returns the lightest fair case found that still fails, or else a copy of `instance`. `lost` is a
 * game on `instance`, or NULL. The generator must have a shrinker. */
cg_case *cg_shrink(const cg_generator *generator, const cg_case *instance, const cg_lost_game *lost,
                   cg_shrink_test test);

#endif
