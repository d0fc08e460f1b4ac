// The input is a map in TMX or JSON, or by its first character: @ a map from a snapshot of format 1, # a world, and ! a
// project, which a zero byte and a map follow.
#include "maps.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *end = data + size, *zero = size ? memchr(data, 0, size) : NULL;
    int kind = size ? data[0] : 0;
    if (kind == '@')
        try_saved_map(data + 1, size - 1);
    else if (kind == '#')
        try_map("all.world", &(member){"all.world", data + 1, size - 1, 0}, 1);
    else if (kind == '!' && zero)
        try_map("map",
                (member[]){{"a.tiled-project", data + 1, zero - data - 1, 0}, {"map", zero + 1, end - zero - 1, 0}}, 2);
    else
        try_map("map", &(member){"map", data, size, 0}, 1);
    return 0;
}
