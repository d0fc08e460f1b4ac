#include "ecs/convert.h"

#include <string.h>

static bool is_number(tecs_field_kind kind)
{
    return kind >= TECS_FIELD_BOOL && kind <= TECS_FIELD_ENTITY;
}

static bool same_form(const tecs_leaf *a, const tecs_leaf *b)
{
    return a->kind == b->kind && a->size == b->size &&
           (a->kind != TECS_FIELD_HANDLE || !strcmp(a->handle->name, b->handle->name));
}

bool tecs_converter_init(tecs_converter *converter, const tecs_leaf *from, uint32_t leaf_count, uint32_t from_size,
                         const tecs_schema *to)
{
    *converter = (tecs_converter){to, from_size, .identical = from_size == to->type.size};
    uint32_t next = 0; // fields mostly keep their order, so the search goes on from the last one found
    for (const tecs_leaf *leaf = to->leaves; leaf < to->leaves + to->leaf_count; leaf++) {
        const tecs_leaf *found = NULL;
        for (uint32_t tried = 0; !found && tried < leaf_count; tried++, next = (next + 1) % leaf_count)
            if (!strcmp(from[next].path, leaf->path))
                found = &from[next];
        if (!found || !(same_form(found, leaf) || (is_number(found->kind) && is_number(leaf->kind)))) {
            converter->identical &= leaf->unsaved && !found;
            continue;
        }
        converter->identical &= same_form(found, leaf) && found->offset == leaf->offset && found->count == leaf->count;
        tecs_leaf_pair pair = {found, leaf, found->count < leaf->count ? found->count : leaf->count};
        if (!ARRAY_PUSH(converter->pairs, pair))
            return false;
    }
    return true;
}

// Wide enough for every value of every kind, on the machines where a long double has 64 bits of mantissa.
typedef long double number;

static number read_number(const tecs_leaf *leaf, const uint8_t *from)
{
    union {
        uint64_t bits;
        float single;
        double twice;
    } value = {0};
    memcpy(&value, from, leaf->size);
    if (leaf->kind == TECS_FIELD_FLOAT)
        return leaf->size == sizeof(float) ? value.single : value.twice;
    unsigned spare = 64 - 8 * leaf->size;
    return leaf->kind == TECS_FIELD_INT ? (number)((int64_t)(value.bits << spare) >> spare) : (number)value.bits;
}

// A value that does not fit becomes the nearest that does.
static void write_number(const tecs_leaf *leaf, uint8_t *to, number value)
{
    uint64_t top = ~(uint64_t)0 >> (64 - 8 * leaf->size), bits;
    if (leaf->kind == TECS_FIELD_FLOAT) {
        float single = (float)value;
        double twice = (double)value;
        memcpy(to, leaf->size == sizeof single ? (void *)&single : &twice, leaf->size);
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
