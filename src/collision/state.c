// Attaches the state of a collision feature to a world when it is first needed, and reports faulty entities.
#include "collision/state.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <tecs/ecs.h>
#include <tecs/ecs/embed.h>

void *tecs_collision_state(tecs_world *world, const char *name, size_t size, void (*release_state)(void *))
{
    if (tecs_refuse_in_parallel(world, "a collision query"))
        return NULL;
    void *state = tecs_attached(world, name);
    if (state)
        return state;
    if (!(state = tecs_calloc(1, size))) {
        tecs_out_of_memory(NULL);
        tecs_report_error(world, NULL);
    } else if (tecs_attach(world, name, state, release_state)) {
        return state;
    }
    tecs_free(state);
    return NULL;
}

void tecs_report_entity(tecs_world *world, tecs_entity entity, const char *component, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const Name *name = tecs_get(world, entity, Name);
    const Key *key = tecs_get(world, entity, Key);
    const char *label = name && name->value ? name->value : key ? key->value : NULL;
    if (label)
        tecs_report(world, "%s of entity %" PRIu64 " (%s): %s", component, entity, label, cause);
    else
        tecs_report(world, "%s of entity %" PRIu64 ": %s", component, entity, cause);
}
