// The input is a template in XML or JSON, which a map uses in the ways that there are.
#include "maps.h"

static const char *const grids[] = {"orthogonal", "isometric", "hexagonal"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char map[1024];
    int length = snprintf(map, sizeof map,
                          "<map orientation='%s' width='4' height='2' tilewidth='8' tileheight='6' hexsidelength='2'>"
                          "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='a.png'/><tile id='0'>"
                          "<objectgroup><object template='input'/></objectgroup></tile></tileset>"
                          "<layer><data encoding='csv'>1,0,0,0,0,0,0,2</data></layer>"
                          "<objectgroup><properties><property name='collides' value='true'/></properties>"
                          "<object id='1' template='input' x='3' y='4'/><object id='2' template='input' gid='1'/>"
                          "<object id='3' template='input' width='9' rotation='30' type='Door'><ellipse/>"
                          "<properties><property name='a' value='b'/></properties></object></objectgroup>"
                          "</map>",
                          grids[size % 3]);
    try_map("map", (member[]){{"map", map, (size_t)length, 0}, {"input", data, size, 0}}, 2);
    return 0;
}
