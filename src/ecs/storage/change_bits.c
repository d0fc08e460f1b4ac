// Growing a query's change bits along with their table.
#include "ecs/storage/change_bits.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

bool tecs_changes_reserve(tecs_change_bits *changes, uint32_t rows)
{
    if (rows <= changes->capacity)
        return true;
    size_t had = changes->capacity / 64, wanted = ((size_t)rows + 63) / 64;
    uint64_t *words = tecs_realloc(changes->words, wanted * sizeof *words);
    if (!words)
        return tecs_out_of_memory(NULL);
    memset(words + had, 0, (wanted - had) * sizeof *words);
    changes->words = words;
    changes->capacity = wanted * 64;
    return true;
}
