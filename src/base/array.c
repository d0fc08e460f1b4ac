// The growth behind the ARRAY macros.
#include "base/array.h"
#include "base/assert.h"

#include <string.h>
#include <tecs/base.h>

bool tecs_array_grow(void *address_of_pointer, uint32_t *capacity, size_t wanted, size_t element_size)
{
    size_t doubled = *capacity ? (size_t)*capacity * 2 : 4;
    size_t grown = wanted > doubled || doubled > UINT32_MAX ? wanted : doubled;
    void *elements;
    memcpy(&elements, address_of_pointer, sizeof elements);
    if (grown > UINT32_MAX || !(elements = tecs_realloc(elements, grown * element_size)))
        return tecs_out_of_memory(NULL);
    memcpy(address_of_pointer, &elements, sizeof elements);
    *capacity = (uint32_t)grown;
    return true;
}

bool tecs_array_cover(void *address_of_pointer, uint32_t *count, uint32_t *capacity, size_t index, size_t element_size)
{
    ASSERT(index >= *count);
    if (index >= *capacity && !tecs_array_grow(address_of_pointer, capacity, index + 1, element_size))
        return false;
    uint8_t *elements;
    memcpy(&elements, address_of_pointer, sizeof elements);
    memset(elements + *count * element_size, 0, (index + 1 - *count) * element_size);
    *count = (uint32_t)index + 1;
    return true;
}
