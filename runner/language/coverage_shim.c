/* Linked into a bot built with -fsanitize-coverage=trace-pc: counts how often each block runs, in
 * memory shared with cgrig. SLOT_SIZE comes from the command line. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static uint8_t *counters;

__attribute__((constructor(101))) static void map_counters(void) {
    const char *path = getenv("CGRIG_COUNTERS");
    int fd = path ? open(path, O_RDWR) : -1;
    if (fd < 0)
        return;
    void *shared = mmap(NULL, SLOT_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    counters = shared == MAP_FAILED ? NULL : shared;
    close(fd);
}

// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier): the compiler calls it by this name
void __sanitizer_cov_trace_pc(void) {
    /* Measured from this function, a block's address is the same wherever the program is loaded.
     * The call itself takes five bytes, so a quarter of the address still tells blocks apart. */
    uintptr_t block = (uintptr_t)__builtin_return_address(0) - (uintptr_t)&map_counters;
    if (counters && counters[block / 4 % SLOT_SIZE] != UINT8_MAX)
        counters[block / 4 % SLOT_SIZE]++;
}
