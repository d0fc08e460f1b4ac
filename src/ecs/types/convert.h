// Carrying values from one layout of a type to another, by the names of the fields.
#pragma once

#include "base/array.h"
#include "ecs/types/schema.h"

typedef struct tecs_leaf_pair {
    const tecs_leaf *from, *to;
    uint32_t count; // of the elements that both have
    size_t altered; // for the caller, to add up what tecs_count_altered gives
} tecs_leaf_pair;

typedef struct tecs_converter {
    const tecs_schema *to;
    uint32_t from_size;
    ARRAY(tecs_leaf_pair) pairs;
    bool identical; // a copy of the bytes will do
} tecs_converter;

// Fields match by name, or by a former name. Numbers convert to each other. A field with no counterpart of a suitable
// kind takes its default. False after tecs_fail. Either way, free `pairs.at` afterwards.
bool tecs_converter_init(tecs_converter *converter, const tecs_leaf *from, uint32_t leaf_count, uint32_t from_size,
                         const tecs_schema *to);

// The pair that takes its values from that field of the old layout, or NULL if the field is dropped.
const tecs_leaf_pair *tecs_converter_pair_from(const tecs_converter *converter, const tecs_leaf *old);

// Converts one number of any kind and size to another. A value that does not fit becomes the nearest that does.
void tecs_convert_number(const tecs_leaf *to, void *out, const tecs_leaf *from, const void *in);

// How many numbers of that field, in `count` values, do not fit their new type exactly.
size_t tecs_count_altered(const tecs_converter *converter, const tecs_leaf_pair *pair, const void *from, size_t count);

void tecs_convert(const tecs_converter *converter, void *to, const void *from, size_t count); // `from` may be unaligned
