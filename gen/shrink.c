#include "gen/shrink.h"

#include <stdlib.h>

/* Random escapes from a local minimum: how many are drawn, and how many of those get played. */
enum { ESCAPE_DRAWS = 4000, ESCAPE_TRIALS = 120 };

/* Where a pass stands. A success goes on from where its candidate was made. */
typedef struct cursor {
    int step, trials;
    cg_rng rng;
} cursor;

typedef struct search {
    const cg_generator *generator;
    const cg_shrinker *shrinker;
    cg_shrink_test test;
    cg_case *best;
    const cg_lost_game *lost;
    cursor at;
    cg_candidate_list waiting;
    cursor made_at[CG_MOST_CANDIDATES];
    bool stopped;
} search;

/* Takes the candidate, which may be NULL. */
static void offer(search *s, cg_case *candidate) {
    if (!candidate || s->shrinker->weight(candidate) >= s->shrinker->weight(s->best) ||
        !cg_case_is_fair(candidate)) {
        free(candidate);
        return;
    }
    s->at.trials++;
    s->made_at[s->waiting.count] = s->at;
    s->waiting.cases[s->waiting.count++] = candidate;
}

static bool has_room(const search *s, int width) {
    return !s->waiting.count || (s->waiting.count < width && s->waiting.count < CG_MOST_CANDIDATES);
}

/* Says whether one of the waiting candidates is the new best. */
static bool test_waiting(search *s, bool long_shots) {
    const cg_lost_game *lost = NULL;
    s->waiting.long_shots = long_shots;
    int failing =
        s->waiting.count ? s->test.first_failing(&s->waiting, &lost, s->test.data) : CG_NONE_FAILS;
    s->stopped = failing == CG_STOP_SHRINKING;
    if (failing >= 0) {
        free(s->best);
        s->best = s->waiting.cases[failing];
        s->waiting.cases[failing] = NULL;
        s->lost = lost;
        s->at = s->made_at[failing];
    }
    while (s->waiting.count)
        free(s->waiting.cases[--s->waiting.count]);
    return failing >= 0;
}

/* Each trial costs a game, so a success repeats its step, and the coarse steps come round again
 * only with the next pass. */
static bool simplify_pass(search *s) {
    bool improved = false;
    for (s->at.step = 0; s->at.step < s->shrinker->simplifications(s->best) && !s->stopped;) {
        for (; s->at.step < s->shrinker->simplifications(s->best) && has_room(s, s->test.width);
             s->at.step++)
            offer(s, s->shrinker->simplify(s->best, s->lost, s->at.step));
        improved |= test_waiting(s, false);
    }
    return improved;
}

static cg_case *long_shot(search *s) {
    cg_case *mutant = s->generator->mutate(s->best, &s->at.rng);
    if (!mutant)
        return NULL;
    int step = cg_below(&s->at.rng, s->shrinker->simplifications(mutant));
    cg_case *candidate = s->shrinker->simplify(mutant, NULL, step);
    free(mutant);
    return candidate;
}

static bool may_draw(const search *s) {
    return s->at.step < ESCAPE_DRAWS && s->at.trials < ESCAPE_TRIALS && !s->stopped;
}

/* Where no single step helps, a mutation followed by a step may. */
static bool escape(search *s) {
    s->at.step = s->at.trials = 0;
    while (s->generator->mutate && may_draw(s)) {
        for (; may_draw(s) && has_room(s, s->test.long_shot_width); s->at.step++)
            offer(s, long_shot(s));
        if (test_waiting(s, true))
            return true;
    }
    return false;
}

static bool try_substitutes(search *s) {
    bool more = s->shrinker->substitute != NULL;
    for (s->at.step = 0; more && !s->stopped;) {
        for (; more && has_room(s, s->test.width); s->at.step++) {
            cg_case *candidate = s->shrinker->substitute(s->best, s->at.step);
            more = candidate != NULL;
            offer(s, candidate);
        }
        if (test_waiting(s, false))
            return true;
    }
    return false;
}

cg_case *cg_shrink(const cg_generator *generator, const cg_case *instance, const cg_lost_game *lost,
                   cg_shrink_test test) {
    search s = {.generator = generator,
                .shrinker = generator->shrinker,
                .test = test,
                .best = cg_case_copy(instance),
                .lost = lost};
    while (simplify_pass(&s) || escape(&s) || try_substitutes(&s))
        continue;
    return s.best;
}
