// Turning saved values into the world's: their layout, their text and their handles.
#include "ecs/snapshot/plan.h"
#include "ecs/storage/text.h"

#define NO_HANDLE UINT32_MAX // for a name that has been looked up in vain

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

// The ids of one type of handle, by the number of the name; NULL if none has been looked up.
static uint32_t *handle_ids(const tecs_plan *plan, const tecs_type *type)
{
    ARRAY_EACH (handles, plan->handles)
        if (handles->type == type)
            return handles->ids;
    return NULL;
}

static bool add_handle_ids(tecs_plan *plan, const tecs_type *type)
{
    uint32_t *ids = tecs_plan_allocate(plan, (size_t)plan->saved.text_count + 1, sizeof *ids);
    return ids && ARRAY_PUSH(plan->handles, (tecs_planned_handles){type, ids});
}

// Each of these goes over one field of many values.

static bool look_up(tecs_world *world, tecs_plan *plan, const tecs_leaf *leaf, const uint8_t *field, size_t count,
                    size_t stride)
{
    uint32_t *ids = leaf->kind == TECS_FIELD_HANDLE ? handle_ids(plan, leaf->handle) : NULL;
    for (uint32_t last = 0, number; count--; field += stride, last = number) {
        memcpy(&number, field, sizeof number);
        if (number == last || !number)
            continue;
        if (number > plan->saved.text_count)
            return tecs_corrupt("a field refers to text that it lacks");
        const char *text = plan->saved.texts[number - 1];
        if (ids && !ids[number])
            ids[number] = resolve_handle(world, leaf->handle, text);
        if (!ids && !plan->texts[number - 1] && !(plan->texts[number - 1] = tecs_text_keep(world, text, strlen(text))))
            return false;
    }
    return true;
}

bool tecs_plan_look_up(tecs_world *world, tecs_plan *plan, const tecs_saved_column *column)
{
    const tecs_converter *converter = &plan->types[column->type].converter;
    ARRAY_EACH (pair, converter->pairs) {
        const tecs_leaf *leaf = pair->to;
        if (!tecs_saved_by_name(leaf))
            continue;
        if (leaf->kind == TECS_FIELD_HANDLE && !handle_ids(plan, leaf->handle) && !add_handle_ids(plan, leaf->handle))
            return false;
        for (size_t i = 0; column->count && i < pair->count; i++)
            if (!look_up(world, plan, leaf, column->values + pair->from->offset + i * pair->from->size, column->count,
                         converter->from_size))
                return false;
    }
    return true;
}

static void put_names(const tecs_plan *plan, const tecs_leaf *leaf, uint8_t *field, size_t count, size_t stride)
{
    const uint32_t *ids = leaf->kind == TECS_FIELD_HANDLE ? handle_ids(plan, leaf->handle) : NULL;
    for (uint32_t number; count--; field += stride) {
        memcpy(&number, field, sizeof number);
        if (ids)
            *(uint32_t *)field = ids[number] == NO_HANDLE ? 0 : ids[number];
        else
            *(tecs_string *)field = number ? plan->texts[number - 1] : NULL;
    }
}

static void fix_up_field(const tecs_leaf *leaf, uint8_t *values, size_t count, size_t size)
{
    for (size_t row = 0; leaf->unsaved && row < count; row++)
        memset(values + row * size + leaf->offset, 0, (size_t)leaf->size * leaf->count);
    for (size_t i = 0; leaf->kind == TECS_FIELD_BOOL && i < leaf->count; i++)
#pragma GCC unroll 4
        for (size_t at = leaf->offset + i; at < count * size; at += size)
            if (!LIKELY(values[at] <= 1))
                values[at] = 1;
}

void tecs_plan_read(const tecs_plan *plan, const tecs_saved_column *column, uint32_t first, uint32_t count, void *out)
{
    const tecs_planned_type *type = &plan->types[column->type];
    const tecs_converter *converter = &type->converter;
    size_t size = type->component->size, stretch = type->needs_fix_up ? ROWS_IN_CACHE : count;
    for (size_t done = 0; done < count; done += stretch) {
        size_t rows = count - done < stretch ? count - done : stretch;
        uint8_t *values = (uint8_t *)out + done * size;
        tecs_convert(converter, values, column->values + (first + done) * converter->from_size, rows);
        if (!type->needs_fix_up)
            continue;
        ARRAY_EACH (pair, converter->pairs)
            for (size_t i = 0; tecs_saved_by_name(pair->to) && i < pair->count; i++)
                put_names(plan, pair->to, values + pair->to->offset + i * pair->to->size, rows, size);
        for (uint32_t i = 0; i < converter->to->leaf_count; i++)
            fix_up_field(&converter->to->leaves[i], values, rows, size);
    }
}
