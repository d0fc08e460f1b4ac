// Turning saved values into the world's: their layout, their text and their handles.
#include "ecs/snapshot/plan.h"
#include "ecs/text.h"

#define NO_HANDLE UINT32_MAX // an index cannot hold 0

static uint64_t handle_key(const tecs_leaf *leaf, uint32_t number)
{
    return (uint64_t)leaf->handle->index << 32 | number;
}

static uint32_t resolve_handle(tecs_world *world, const tecs_type *type, const char *name)
{
    const tecs_component *handle = tecs_component_known(world, type);
    bool has_resolver = handle && handle->handle_names.id_of;
    uint32_t id = has_resolver ? handle->handle_names.id_of(name, handle->handle_names.user) : 0;
    if (!id)
        tecs_restore_note(world, "the %s \"%s\" is left out: %s", type->name, name,
                          has_resolver ? tecs_error() : "nothing in this world loads those");
    return id ? id : NO_HANDLE;
}

static uint32_t handle_named(const tecs_plan *plan, const tecs_leaf *leaf, uint32_t number)
{
    uint32_t id = tecs_index_find(&plan->handle_ids, handle_key(leaf, number));
    return id == NO_HANDLE ? 0 : id;
}

static bool look_up(tecs_world *world, tecs_plan *plan, const tecs_leaf *leaf, uint32_t number)
{
    if (number > plan->saved.text_count)
        return tecs_corrupt("a field refers to text that it lacks");
    const char *text = plan->saved.texts[number - 1];
    if (leaf->kind == TECS_FIELD_STRING)
        return plan->texts[number - 1] || (plan->texts[number - 1] = tecs_text_keep(world, text, strlen(text)));
    if (tecs_index_find(&plan->handle_ids, handle_key(leaf, number)))
        return true;
    return tecs_index_add(&plan->handle_ids, handle_key(leaf, number), resolve_handle(world, leaf->handle, text));
}

static uint32_t number_at(const uint8_t *value, const tecs_leaf *leaf, size_t element)
{
    uint32_t number;
    memcpy(&number, value + leaf->offset + element * leaf->size, sizeof number);
    return number;
}

bool tecs_plan_look_up(tecs_world *world, tecs_plan *plan, const tecs_saved_column *column)
{
    const tecs_converter *converter = &plan->types[column->type].converter;
    ARRAY_EACH (pair, converter->pairs) {
        for (size_t row = 0; tecs_saved_by_name(pair->to) && row < column->count; row++) {
            for (uint32_t i = 0; i < pair->count; i++) {
                uint32_t number = number_at(column->values + row * converter->from_size, pair->from, i);
                if (number && !look_up(world, plan, pair->to, number))
                    return false;
            }
        }
    }
    return true;
}

// Each of these goes over one field of many values.

static void put_names(const tecs_plan *plan, const tecs_leaf_pair *pair, uint8_t *values, size_t count, size_t size)
{
    for (uint8_t *value = values; value < values + count * size; value += size) {
        for (size_t i = 0; i < pair->count; i++) {
            uint32_t number = number_at(value, pair->to, i);
            void *field = value + pair->to->offset + i * pair->to->size;
            if (pair->to->kind == TECS_FIELD_STRING)
                *(tecs_string *)field = number ? plan->texts[number - 1] : NULL;
            else if (number)
                *(uint32_t *)field = handle_named(plan, pair->to, number);
        }
    }
}

static void mend(const tecs_leaf *leaf, uint8_t *values, size_t count, size_t size)
{
    for (size_t row = 0; leaf->unsaved && row < count; row++)
        memset(values + row * size + leaf->offset, 0, (size_t)leaf->size * leaf->count);
    for (size_t i = 0; leaf->kind == TECS_FIELD_BOOL && i < leaf->count; i++)
        for (size_t at = leaf->offset + i; at < count * size; at += size)
            values[at] = values[at] != 0;
}

void tecs_plan_read(const tecs_plan *plan, const tecs_saved_column *column, uint32_t first, uint32_t count, void *out)
{
    const tecs_planned_type *type = &plan->types[column->type];
    const tecs_converter *converter = &type->converter;
    size_t size = type->component->size, stretch = type->needs_mending ? ROWS_IN_CACHE : count;
    for (size_t done = 0; done < count; done += stretch) {
        size_t rows = count - done < stretch ? count - done : stretch;
        uint8_t *values = (uint8_t *)out + done * size;
        tecs_convert(converter, values, column->values + (first + done) * converter->from_size, rows);
        if (!type->needs_mending)
            continue;
        ARRAY_EACH (pair, converter->pairs)
            if (tecs_saved_by_name(pair->to))
                put_names(plan, pair, values, rows, size);
        for (uint32_t i = 0; i < converter->to->leaf_count; i++)
            mend(&converter->to->leaves[i], values, rows, size);
    }
}
