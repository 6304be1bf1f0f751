/* Memory for the parts that use libc only. */
#ifndef CG_CORE_ALLOC_H
#define CG_CORE_ALLOC_H

#include <stdlib.h>

/* Returns `size` uninitialised bytes to free(). Aborts when memory has run out, as GLib does. */
static inline void *cg_alloc(size_t size) {
    void *block = malloc(size);
    if (!block)
        abort();
    return block;
}

#endif
