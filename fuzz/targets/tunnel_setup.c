/* A tunnel case that parses prints and parses again to the same value; a refusal has a place. */
#include "fuzz/targets/oracle.h"

#include "core/tunnel/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    require_sound_parse(&cg_tunnel_game, (const char *)data, size);
    return 0;
}
