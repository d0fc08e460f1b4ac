// Attaches the state of a collision feature to a world when it is first needed.
#include "collision/state.h"

#include "base/memory.h"

#include <stdlib.h>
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
