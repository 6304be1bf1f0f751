/* What a case is like, and whether it is one to hold a bot to. */
#ifndef CG_CORE_FALL2_FACTS_H
#define CG_CORE_FALL2_FACTS_H

#include "core/fall2/case.h"
#include "core/fall2/planner.h"

/* The bits of cg_facts' features. The first three are the groups, and episode 2 lacks the last. */
enum {
    CG_FALL_NO_ROCKS,
    CG_FALL_FEW_ROCKS,
    CG_FALL_MANY_ROCKS,
    CG_FALL_DEAD_END,
    CG_FALL_HALF_TURN,
    CG_FALL_FAR_AHEAD,
    CG_FALL_ROCK_TO_STOP,
    CG_FALL_ROCK_COMPETES,
    CG_FALL_ROCK_NEEDS_ROCK
};

extern const char *const cg_fall2_features[], *const cg_fall3_features[];

cg_facts cg_fall_facts(const cg_case *instance);

/* Whether the case has no slip in it, and our bot wins it by a line that touches no unsettled rule
 * and on which no rock appears in an occupied room. */
bool cg_fall_is_sound(const cg_fall *fall, cg_fall_proof *proof);

/* Whether it is sound and usual. */
bool cg_fall_is_fair(const cg_case *instance);

/* Whether a piece that starts there comes in through the grid's edge. */
bool cg_fall_is_at_edge(const cg_fall_grid *grid, cg_spot spot);

#endif
