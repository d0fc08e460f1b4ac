// The input is a tileset in XML or JSON, which a map uses in the ways that there are.
#include "maps.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_within_map("<tileset firstgid='1' source='input'/><tileset firstgid='14' source='set.tsx'/>"
                   "<layer><data encoding='csv'>1,2,3,4,536870913,3758096386,268435459,13</data></layer>"
                   "<objectgroup><object id='1' gid='1' x='3'/><object id='2' gid='2147483650' width='9'"
                   " rotation='30'/><object id='3' gid='3' type='Door'/></objectgroup>",
                   data, size);
    return 0;
}
