// What a world holds besides entities: resources and attachments.
#include "ecs/reload/hooks.h"
#include "ecs/storage/text.h"

static bool copy_into(tecs_world *world, const tecs_component *component, void **place, const void *data)
{
    return (*place || (*place = tecs_alloc_aligned(component->size))) &&
           tecs_adopt_text(world, component->schema, memmove(*place, data, component->size));
}

static bool store_resource(tecs_world *world, tecs_component *component, const void *data)
{
    bool is_initial =
        tecs_component_is(component, TECS_TYPE_PERSISTENT) && (!world->schedule.timing.frames || tecs_in_plugin(world));
    if (is_initial && !copy_into(world, component, &component->initial_resource, data))
        return false;
    return tecs_in_plugin(world) ? tecs_reload_merge_resource(world, component, data)
                                 : copy_into(world, component, &component->resource, data);
}

void *tecs_set_resource(tecs_world *world, tecs_value value)
{
    if (tecs_refuse_in_parallel(world, "tecs_set_resource"))
        return NULL;
    tecs_component *component = tecs_component_of(world, value.type);
    const void *data = value.data || !component ? value.data : component->schema->type.defaults;
    if (!component || !store_resource(world, component, data)) {
        tecs_report_error(world, "tecs_set_resource");
        return NULL;
    }
    component->resource_unset = false;
    return component->resource;
}

void *tecs_resource_raw(tecs_world *world, const tecs_type *type)
{
    const tecs_component *component = tecs_component_to_read(world, type, "tecs_resource");
    return component && tecs_resource_is_set(component) ? component->resource : NULL;
}

// Every call of a part looks up its state. The parts' names start alike, so their lengths and last letters tell them
// apart.
static uint32_t ending_of(const char *name)
{
    size_t length = strlen(name);
    return length ? (uint32_t)length << 8 | (uint8_t)name[length - 1] : 0;
}

static const tecs_attachment *attachment_named(const tecs_world *world, const char *name)
{
    uint32_t ending = ending_of(name);
    ARRAY_EACH (attachment, world->attachments)
        if (attachment->ending == ending && !strcmp(attachment->name, name))
            return attachment;
    return NULL;
}

bool tecs_attach(tecs_world *world, const char *name, void *object, void (*release)(void *object))
{
    if (tecs_refuse_in_parallel(world, "tecs_attach"))
        return false;
    // After a reload the older object is the one that is found, and both are released.
    if (attachment_named(world, name) && !tecs_reload_allows_duplicate(world))
        return tecs_report(world, "tecs_attach: there is an object called %s already", name);
    name = tecs_arena_text(&world->lasting, name);
    return (name && ARRAY_PUSH(world->attachments, (tecs_attachment){name, object, release, ending_of(name)})) ||
           tecs_report_error(world, "tecs_attach");
}

void *tecs_attached(const tecs_world *world, const char *name)
{
    const tecs_attachment *attachment = attachment_named(world, name);
    return attachment ? attachment->object : NULL;
}
