// What a world holds besides entities: resources and attachments.
#include "ecs/reload/plug.h"
#include "ecs/text.h"

static bool store_resource(tecs_world *world, tecs_component *component, const void *data)
{
    if (tecs_in_plugin(world))
        return tecs_plug_set_resource(world, component, data);
    return (component->resource || (component->resource = tecs_alloc_aligned(component->size))) &&
           tecs_adopt_text(world, component->schema, memmove(component->resource, data, component->size));
}

void *tecs_set_resource(tecs_world *world, tecs_value value)
{
    tecs_component *component = tecs_component_of(world, value.type);
    const void *data = value.data || !component ? value.data : component->schema->type.defaults;
    if (component && store_resource(world, component, data))
        return component->resource;
    tecs_blame(world, "tecs_set_resource");
    return NULL;
}

void *tecs_resource_raw(tecs_world *world, const tecs_type *type)
{
    const tecs_component *component = tecs_component_of(world, type);
    if (!component)
        tecs_blame(world, "tecs_resource");
    return component ? component->resource : NULL;
}

static const tecs_attachment *attachment_named(const tecs_world *world, const char *name)
{
    ARRAY_EACH (attachment, world->attachments)
        if (!strcmp(attachment->name, name))
            return attachment;
    return NULL;
}

bool tecs_attach(tecs_world *world, const char *name, void *object, void (*release)(void *object))
{
    if (attachment_named(world, name) && !tecs_replugging(world)) // there the older one wins, and both are released
        return tecs_report(world, "tecs_attach: there is an object called %s already", name);
    name = tecs_arena_text(&world->lasting, name);
    return (name && ARRAY_PUSH(world->attachments, (tecs_attachment){name, object, release})) ||
           tecs_blame(world, "tecs_attach");
}

void *tecs_attached(const tecs_world *world, const char *name)
{
    const tecs_attachment *attachment = attachment_named(world, name);
    return attachment ? attachment->object : NULL;
}
