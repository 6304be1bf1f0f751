/* A small library with a bug for `cgrig fuzz` to find: a run may start inside `out` and end past
 * it. */
#include "rle.h"

size_t rle_decode(const uint8_t *data, size_t size, uint8_t *out, size_t room) {
    size_t used = 0;
    for (size_t at = 0; at + 1 < size && used < room; at += 2) {
        for (int left = data[at]; left > 0; left--)
            out[used++] = data[at + 1];
    }
    return used;
}
