/* A chase case that parses prints and parses again to the same value; a refusal has a place. */
#include "fuzz/targets/oracle.h"

#include "core/chase/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    require_sound_parse(&cg_chase_game, (const char *)data, size);
    return 0;
}
