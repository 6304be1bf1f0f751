#include "runner/match/coverage.h"

#include "runner/language/build.h"

#include <sys/mman.h>
#include <unistd.h>

static cg_memory_file file;
static uint64_t *counters; /* eight to a word; NULL until a traced bot has been started */

static void share_counters(void) {
    if (!cg_memory_file_open(&file, NULL) || ftruncate(file.fd, CG_COUNTERS) != 0)
        return;
    void *shared = mmap(NULL, CG_COUNTERS, PROT_READ | PROT_WRITE, MAP_SHARED, file.fd, 0);
    counters = shared == MAP_FAILED ? NULL : shared;
}

char **cg_with_counters(const cg_player *player, char **envp) {
    if (player->traced && !counters)
        share_counters();
    if (player->traced && counters)
        return g_environ_setenv(g_strdupv(envp), "CGRIG_COUNTERS", file.path, TRUE);
    return g_strdupv(envp);
}

void cg_collect_counters(GArray *blocks) {
    const uint8_t *bytes = (const uint8_t *)counters;
    for (int word = 0; counters && word < CG_COUNTERS / 8; word++) {
        if (!counters[word])
            continue;
        for (int block = 8 * word; block < 8 * word + 8; block++) {
            cg_block_count seen = {.block = (uint16_t)block, .count = bytes[block]};
            if (seen.count)
                g_array_append_val(blocks, seen);
        }
        counters[word] = 0;
    }
}
