#include "base/array.h"

#include <string.h>
#include <tecs/base.h>

bool tecs_array_grow(void *address_of_pointer, uint32_t *capacity, size_t wanted, size_t element_size)
{
    size_t doubled = *capacity ? (size_t)*capacity * 2 : 4;
    size_t grown = wanted > doubled || doubled > UINT32_MAX ? wanted : doubled;
    void *elements;
    memcpy(&elements, address_of_pointer, sizeof elements);
    if (grown > UINT32_MAX || !(elements = realloc(elements, grown * element_size)))
        return tecs_fail("out of memory");
    memcpy(address_of_pointer, &elements, sizeof elements);
    *capacity = (uint32_t)grown;
    return true;
}
