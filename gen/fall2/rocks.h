/* Adds rocks to a draft, with corridors that bring them to Indy. */
#ifndef CG_GEN_FALL2_ROCKS_H
#define CG_GEN_FALL2_ROCKS_H

#include "gen/fall2/draft.h"

/* These return false if they find no place, and the draft is then spoilt. It must have room for the
 * rocks. Nothing checks that the case can still be won. */

/* One that comes to the route when Indy does, or about then, unless a room is rotated. */
bool cg_fall_add_threat(cg_fall_draft *draft, cg_rng *rng);

/* Two: one whose rooms are all locked, and one that can be sent into it. */
bool cg_fall_add_pair(cg_fall_draft *draft, cg_rng *rng);

/* One that goes wherever the rooms lead. */
bool cg_fall_add_stray(cg_fall_draft *draft, cg_rng *rng);

#endif
