/* Does nothing: the speed of the engine alone, against which the others are measured. */
#include "fuzz/targets/oracle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    (void)data, (void)size;
    return 0;
}
