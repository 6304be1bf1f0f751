/* Holds the referee, the solver and the blame of fall2 and fall3 against their plain twins. */
#ifndef CG_FUZZ_TARGETS_FALL_ORACLE_H
#define CG_FUZZ_TARGETS_FALL_ORACLE_H

#include "core/fall2/blame.h"
#include "core/fall2/plain.h"
#include "fuzz/targets/oracle.h"

/* Bytes that are read as choices. Once they are used up, every choice is 0. */
typedef struct choices {
    const uint8_t *bytes;
    size_t left;
} choices;

/* From 0 to count - 1. */
int choose(choices *from, int count);

/* A case of at most 4 x 5 rooms, usual or not, that often has a route and rocks in its way. */
void choose_small_fall(choices *from, cg_fall *fall);

/* Plays the answer under both referees, which must agree on the verdict and on the next input. */
void require_same_turn(cg_position *position, cg_plain_fall *plain, const char *answer);

/* What a small game came to. */
typedef struct fall_check {
    cg_fall_outlook opening; /* by brute force */
    int positions;           /* on which the solver was held against brute force */
    bool blamed;             /* the game was lost, and brute force could tell whose fault that is */
    cg_fall_cause cause;
} fall_check;

/* Plays a game with answers that are often the solver's. Wherever brute force gets through, the
 * solver and the blame must agree with it. Every line that the solver gives must win. */
fall_check require_sound_solving(const cg_fall *fall, choices *from);

#endif
