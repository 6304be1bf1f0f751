/* A case of The Fall that parses prints and parses again to the same value; a refusal has a place.
 */
#include "fuzz/targets/oracle.h"

#include "core/fall2/case.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* The game's parser starts after the line with its name. */
    size_t name = size >= 6 && memcmp(data, "fall3\n", 6) == 0 ? 6 : 0;
    require_sound_parse(&cg_fall3_game, (const char *)data + name, size - name);
    return 0;
}
