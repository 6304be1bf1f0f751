/* A fuzz target: the engine calls this again and again, with other bytes each time. */
#include "rle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t out[256];
    rle_decode(data, size, out, sizeof out);
    return 0;
}
