// Stands in for libFuzzer among the tests: gives a target each file that is named, and each of its first parts.
#include "fuzz.h"
#include "os/os.h"

#include <string.h>

// A copy of the exact size lets the sanitizers see a read past the end.
static void give(const uint8_t *data, size_t size)
{
    uint8_t *copy = malloc(size);
    REQUIRE(copy);
    LLVMFuzzerTestOneInput(memcpy(copy, data, size), size);
    free(copy);
}

int main(int count, char **paths)
{
    REQUIRE(count > 1);
    tecs_buffer file = {0};
    for (int i = 1; i < count; i++) {
        puts(paths[i]);
        fflush(stdout);
        REQUIRE(tecs_os_read_file(paths[i], &file));
        for (size_t step = file.size / 32 + 1, size = file.size; size; size -= size < step ? size : step)
            give(file.data, size);
    }
    tecs_buffer_free(&file);
    return 0;
}
