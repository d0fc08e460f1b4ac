// The input is a template in XML or JSON, which a map uses in the ways that there are.
#include "maps.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_within_map("<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='a.png'/><tile id='0'>"
                   "<objectgroup><object template='input'/></objectgroup></tile></tileset>"
                   "<layer><data encoding='csv'>1,0,0,0,0,0,0,2</data></layer>"
                   "<objectgroup><properties><property name='collides' value='true'/></properties>"
                   "<object id='1' template='input' x='3' y='4'/><object id='2' template='input' gid='1'/>"
                   "<object id='3' template='input' width='9' rotation='30' type='Door'><ellipse/>"
                   "<properties><property name='a' value='b'/></properties></object></objectgroup>",
                   data, size);
    return 0;
}
