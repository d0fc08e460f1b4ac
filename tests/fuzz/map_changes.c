// The input is what a snapshot holds of a game's maps.
#include "maps.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_saved_changes(data, size);
    return 0;
}
