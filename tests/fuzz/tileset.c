// The input is a tileset in XML or JSON, which a map uses in the ways that there are.
#include "maps.h"

static const char *const grids[] = {"orthogonal", "isometric", "hexagonal"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char map[1024];
    int length = snprintf(map, sizeof map,
                          "<map orientation='%s' width='4' height='2' tilewidth='8' tileheight='6' hexsidelength='2'>"
                          "<tileset firstgid='1' source='input'/><tileset firstgid='14' source='set.tsx'/>"
                          "<layer><data encoding='csv'>1,2,3,4,536870913,3758096386,268435459,13</data></layer>"
                          "<objectgroup><object id='1' gid='1' x='3'/><object id='2' gid='2147483650' width='9'"
                          " rotation='30'/><object id='3' gid='3' type='Door'/></objectgroup>"
                          "</map>",
                          grids[size % 3]);
    try_map("map", (member[]){{"map", map, (size_t)length, 0}, {"input", data, size, 0}}, 2);
    return 0;
}
