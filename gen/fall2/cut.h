/* Takes rows or columns out of a case, and joins up the paths that this breaks. */
#ifndef CG_GEN_FALL2_CUT_H
#define CG_GEN_FALL2_CUT_H

#include "gen/fall2/draft.h"

/* `size.x` columns from `corner.x`, and `size.y` rows from `corner.y`. */
typedef struct cg_fall_cut {
    cg_point corner, size;
} cg_fall_cut;

/* The case without them, or NULL. A rock that came to the route still comes as long before or after
 * Indy as it did, where there is time for that. */
cg_case *cg_fall_cut_out(const cg_fall_draft *draft, cg_fall_cut cut);

#endif
