#include "runner/match/coverage.h"

#include "runner/language/build.h"
#include "runner/match/match.h"

#include <sys/mman.h>
#include <unistd.h>

const char *cg_share_counters(cg_counters *counters) {
    cg_memory_file *file = &counters->file;
    if (!counters->words && cg_memory_file_open(file, NULL) &&
        ftruncate(file->fd, CG_COUNTERS) == 0) {
        void *shared = mmap(NULL, CG_COUNTERS, PROT_READ | PROT_WRITE, MAP_SHARED, file->fd, 0);
        counters->words = shared == MAP_FAILED ? NULL : shared;
        snprintf(counters->setting, sizeof counters->setting, "CGRIG_COUNTERS=%s", file->path);
    }
    return counters->words ? counters->setting : NULL;
}

void cg_collect_counters(const cg_counters *counters, GArray *blocks) {
    const uint8_t *bytes = (const uint8_t *)counters->words;
    for (int word = 0; bytes && word < CG_COUNTERS / 8; word++) {
        if (!counters->words[word])
            continue;
        for (int block = 8 * word; block < 8 * word + 8; block++) {
            cg_block_count seen = {.block = (uint16_t)block, .count = bytes[block]};
            if (seen.count)
                g_array_append_val(blocks, seen);
        }
        counters->words[word] = 0;
    }
}
