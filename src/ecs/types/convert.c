// Matching the fields of two layouts of a type, and converting values from one to the other.
#include "ecs/types/convert.h"

#include <math.h>
#include <string.h>

static bool is_number(tecs_field_kind kind)
{
    return kind >= TECS_FIELD_BOOL && kind <= TECS_FIELD_ENTITY;
}

static bool same_representation(const tecs_leaf *a, const tecs_leaf *b)
{
    return a->kind == b->kind && a->size == b->size &&
           (a->kind != TECS_FIELD_HANDLE || !strcmp(a->handle->name, b->handle->name));
}

// Strings differ in size in a snapshot from a platform with other pointers. It holds each as an unsigned number.
static bool can_convert(const tecs_leaf *from, const tecs_leaf *to)
{
    return same_representation(from, to) || (is_number(from->kind) && is_number(to->kind)) ||
           (from->kind == TECS_FIELD_STRING && to->kind == TECS_FIELD_STRING);
}

typedef struct old_leaves {
    const tecs_leaf *at;
    uint32_t count;
    uint32_t next; // fields mostly keep their order, so a search goes on from the last one found
} old_leaves;

static const tecs_leaf *find(old_leaves *old, const char *path)
{
    for (uint32_t tried = 0; tried < old->count; tried++) {
        const tecs_leaf *leaf = &old->at[old->next];
        old->next = (old->next + 1) % old->count;
        if (!strcmp(leaf->path, path))
            return leaf;
    }
    return NULL;
}

// A name may have passed to a new field. The old field then belongs to the one that was renamed, which the old layout
// lacks. `depth` ends the search where two fields have swapped names.
static const tecs_leaf *find_same_name(old_leaves *old, const tecs_schema *to, const tecs_leaf *leaf, int depth)
{
    for (const tecs_leaf *other = to->leaves; to->has_renamed_fields && depth && other < to->leaves + to->leaf_count;
         other++)
        if (other != leaf && tecs_leaf_was_called(other, leaf->path) && !find_same_name(old, to, other, depth - 1))
            return NULL;
    return find(old, leaf->path);
}

static const tecs_leaf *find_counterpart(old_leaves *old, const tecs_schema *to, const tecs_leaf *leaf)
{
    const tecs_leaf *found = find_same_name(old, to, leaf, 8);
    for (uint32_t i = 0; !found && i < leaf->former_count; i++)
        found = find(old, leaf->former_paths[i]);
    return found;
}

bool tecs_converter_init(tecs_converter *converter, const tecs_leaf *from, uint32_t leaf_count, uint32_t from_size,
                         const tecs_schema *to)
{
    *converter = (tecs_converter){to, from_size, .identical = from_size == to->type.size};
    old_leaves old = {from, leaf_count, 0};
    for (const tecs_leaf *leaf = to->leaves; leaf < to->leaves + to->leaf_count; leaf++) {
        const tecs_leaf *found = find_counterpart(&old, to, leaf);
        if (!found || !can_convert(found, leaf)) {
            converter->identical &= leaf->unsaved && !found;
            continue;
        }
        converter->identical &=
            same_representation(found, leaf) && found->offset == leaf->offset && found->count == leaf->count;
        tecs_leaf_pair pair = {found, leaf, .count = found->count < leaf->count ? found->count : leaf->count};
        if (!ARRAY_PUSH(converter->pairs, pair))
            return false;
    }
    return true;
}

const tecs_leaf_pair *tecs_converter_pair_from(const tecs_converter *converter, const tecs_leaf *old)
{
    ARRAY_EACH (pair, converter->pairs)
        if (pair->from == old)
            return pair;
    return NULL;
}

// Wide enough for every value of every kind, on the machines where a long double has 64 bits of mantissa.
typedef long double number;

static number read_number(const tecs_leaf *leaf, const uint8_t *from)
{
    union {
        uint64_t bits;
        float single;
        double wide;
    } value = {0};
    memcpy(&value, from, leaf->size);
    if (leaf->kind == TECS_FIELD_FLOAT)
        return leaf->size == sizeof(float) ? value.single : value.wide;
    unsigned unused_bits = 64 - 8 * leaf->size;
    return leaf->kind == TECS_FIELD_INT ? (number)((int64_t)(value.bits << unused_bits) >> unused_bits)
                                        : (number)value.bits;
}

// A value that does not fit becomes the nearest that does.
static void write_number(const tecs_leaf *leaf, uint8_t *to, number value)
{
    uint64_t top = ~(uint64_t)0 >> (64 - 8 * leaf->size), bits;
    if (leaf->kind == TECS_FIELD_FLOAT) {
        float single = (float)value;
        double wide = (double)value;
        memcpy(to, leaf->size == sizeof single ? (void *)&single : &wide, leaf->size);
        return;
    }
    if (leaf->kind == TECS_FIELD_BOOL)
        bits = value != 0;
    else if (leaf->kind == TECS_FIELD_INT && value < 0)
        bits = value < -(number)(top >> 1) ? ~(top >> 1) : (uint64_t)(int64_t)value;
    else if (leaf->kind == TECS_FIELD_INT && value > 0)
        bits = value >= (number)(top >> 1) ? top >> 1 : (uint64_t)value;
    else
        bits = value >= (number)top ? top : value > 0 ? (uint64_t)value : 0;
    memcpy(to, &bits, leaf->size);
}

void tecs_convert_number(const tecs_leaf *to, void *out, const tecs_leaf *from, const void *in)
{
    write_number(to, out, read_number(from, in));
}

size_t tecs_count_altered(const tecs_converter *converter, const tecs_leaf_pair *pair, const void *from, size_t count)
{
    size_t altered = 0;
    for (size_t row = 0; !same_representation(pair->from, pair->to) && row < count; row++) {
        const uint8_t *field = (const uint8_t *)from + row * converter->from_size + pair->from->offset;
        for (size_t i = 0; i < pair->count; i++) {
            uint8_t converted[sizeof(uint64_t)];
            number before = read_number(pair->from, field + i * pair->from->size);
            write_number(pair->to, converted, before);
            number after = read_number(pair->to, converted);
            altered += before != after && !(isnan(before) && isnan(after));
        }
    }
    return altered;
}

static void convert_one(const tecs_converter *converter, uint8_t *to, const uint8_t *from)
{
    memcpy(to, converter->to->type.defaults, converter->to->type.size);
    ARRAY_EACH (pair, converter->pairs) {
        uint8_t *out = to + pair->to->offset;
        const uint8_t *in = from + pair->from->offset;
        if (pair->from->kind == pair->to->kind && pair->from->size == pair->to->size)
            memcpy(out, in, (size_t)pair->count * pair->to->size);
        else
            for (size_t i = 0; i < pair->count; i++)
                write_number(pair->to, out + i * pair->to->size, read_number(pair->from, in + i * pair->from->size));
    }
}

void tecs_convert(const tecs_converter *converter, void *to, const void *from, size_t count)
{
    size_t size = converter->to->type.size;
    if (converter->identical)
        memcpy(to, from, count * size);
    for (size_t i = 0; !converter->identical && size && i < count; i++)
        convert_one(converter, (uint8_t *)to + i * size, (const uint8_t *)from + i * converter->from_size);
}
