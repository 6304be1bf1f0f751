/* On every turn of a small game the solver agrees with brute force, and so does the blame for its
 * loss. The input's bytes choose the case and the answers. */
#include "fuzz/targets/fall_oracle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    choices from = {.bytes = data, .left = size};
    cg_fall fall;
    choose_small_fall(&from, &fall);
    require_sound_solving(&fall, &from);
    return 0;
}
