/* Gives a target under AFL++ what libFuzzer gives it: a buffer of exactly the input's size, so
 * that ASan sees over-reads, and a check for leaks. The build renames the target's entry. */
#include <sanitizer/lsan_interface.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier): ASan's, for which gcc has no header
size_t __sanitizer_get_current_allocated_bytes(void);
int cg_renamed_entry(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static size_t next_check;
    uint8_t *exact = memcpy(malloc(size), data, size);
    int result = cg_renamed_entry(exact, size);
    free(exact);
    /* A check takes milliseconds, so it waits until more is held than after the last one. */
    size_t held = __sanitizer_get_current_allocated_bytes();
    if (held > next_check) {
        if (__lsan_do_recoverable_leak_check())
            abort();
        next_check = held;
    }
    return result;
}
