// Registering snapshot handlers, and the names by which handles are saved.
#include "ecs/reload/hooks.h"
#include "ecs/world.h"

bool tecs_add_snapshot_handler_raw(tecs_world *world, const tecs_snapshot_handler *given)
{
    if (tecs_refuse_in_parallel(world, "tecs_add_snapshot_handler"))
        return false;
    tecs_snapshot_handler handler = *given;
    if (!handler.name || !*handler.name)
        return tecs_report(world, "tecs_add_snapshot_handler: a handler needs a `name`");
    ARRAY_EACH (known, world->snapshot.handlers) {
        if (strcmp(known->name, handler.name) != 0)
            continue;
        if (!tecs_reload_allows_duplicate(world))
            return tecs_report(world, "tecs_add_snapshot_handler: there is a handler called %s already", handler.name);
        handler.name = known->name;
        *known = handler;
        return true;
    }
    handler.name = tecs_arena_text(&world->lasting, handler.name);
    return (handler.name && ARRAY_PUSH(world->snapshot.handlers, handler)) ||
           tecs_report_error(world, "tecs_add_snapshot_handler");
}

bool tecs_name_handles_raw(tecs_world *world, const tecs_type *type, const tecs_handle_names *names)
{
    if (!(type->flags & TECS_TYPE_HANDLE) || !names->name_of || !names->id_of)
        return tecs_report(world, "tecs_name_handles: %s must be a handle, and needs `name_of` and `id_of`",
                           type->name);
    tecs_component *handle = tecs_component_of(world, type);
    if (handle)
        handle->handle_names = *names;
    return handle || tecs_report_error(world, "tecs_name_handles");
}
