/* On every turn of a small game the solver agrees with brute force, and so does the blame for its
 * loss. The input's bytes choose the case and the answers. */
#include "fuzz/targets/fall_oracle.h"

#include "gen/fall2/draft.h"
#include "gen/fall2/layout.h"

enum { PAIR_TRIES = 20 };

/* Chance hardly ever makes a rock that must be steered into another. No solver has a say in this
 * case, so a fault in ours cannot keep it out. */
static void dig_for_a_pair(choices *from, cg_fall *fall) {
    cg_rng rng = {0};
    for (int i = 0; i < 4; i++)
        rng.state = rng.state << 8 | (uint64_t)choose(from, 256);
    cg_fall_layout layout = {.width = 6, .height = 6, .shape = CG_WANDER, .locks = 4};
    for (int i = 0; i < PAIR_TRIES; i++) {
        cg_fall_draft draft;
        if (cg_fall_lay_out(&draft, &cg_fall3_game, layout, &rng) &&
            cg_fall_add_pair(&draft, &rng)) {
            *fall = draft.fall;
            return;
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    choices from = {.bytes = data, .left = size};
    cg_fall fall;
    choose_small_fall(&from, &fall);
    if (size && data[0] % 16 == 15)
        dig_for_a_pair(&from, &fall);
    require_sound_solving(&fall, &from);
    return 0;
}
