/* Run-length coding: each pair of bytes is a count and a value. */
#ifndef RLE_H
#define RLE_H

#include <stddef.h>
#include <stdint.h>

/* Returns how many bytes it wrote to `out`, which has `room` for so many. */
size_t rle_decode(const uint8_t *data, size_t size, uint8_t *out, size_t room);

#endif
