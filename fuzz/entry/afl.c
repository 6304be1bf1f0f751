/* Gives a target under AFL++ what libFuzzer gives it: a buffer of exactly the input's size, so
 * that ASan sees over-reads, a failure if it exits, and a check for leaks. The build renames the
 * target's entry. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* These are ASan's, and NULL in a build without it. */
// NOLINTBEGIN(clang-diagnostic-reserved-identifier)
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);
__attribute__((weak)) int __lsan_do_recoverable_leak_check(void);
// NOLINTEND(clang-diagnostic-reserved-identifier)
int cg_renamed_entry(const uint8_t *data, size_t size);

static bool is_in_input;

static void fail_if_in_input(void) {
    if (is_in_input)
        abort();
}

/* A check takes milliseconds, so it waits until more is held than after the last one. */
static bool has_leaked(void) {
    static size_t next_check;
    size_t held = __sanitizer_get_current_allocated_bytes();
    if (held <= next_check)
        return false;
    next_check = held;
    return __lsan_do_recoverable_leak_check();
}

/* What is lost before the first input is no input's fault, and would hide all later leaks. It may
 * belong to a thread that AFL++'s fork has left behind. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_begun, checks_leaks;
    if (!has_begun) {
        has_begun = true;
        checks_leaks = __lsan_do_recoverable_leak_check && !has_leaked();
        atexit(fail_if_in_input);
    }
    uint8_t *exact = memcpy(malloc(size), data, size);
    is_in_input = true;
    int result = cg_renamed_entry(exact, size);
    is_in_input = false;
    free(exact);
    if (checks_leaks && has_leaked())
        abort();
    return result;
}
