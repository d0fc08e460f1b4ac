// Saving and restoring with every resource that can be saved.
#include "ecs/snapshot/whole.h"

#include "ecs/reload/state.h"
#include "ecs/world.h"

static bool can_be_saved(const tecs_schema *schema)
{
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++)
        if (leaf->unsaved || leaf->kind == TECS_FIELD_OPAQUE ||
            (leaf->kind == TECS_FIELD_HANDLE && !tecs_is_asset(leaf)))
            return false;
    return schema->leaf_count && !(schema->type.flags & TECS_TYPE_TRANSIENT);
}

bool tecs_snapshot_covers(const tecs_world *world, const tecs_component *resource)
{
    return tecs_component_is(resource, TECS_TYPE_PERSISTENT) ||
           (world->snapshot.whole && can_be_saved(resource->schema));
}

bool tecs_save_whole(tecs_world *world, tecs_buffer *snapshot)
{
    world->snapshot.whole = true;
    bool saved = tecs_save(world, snapshot, NULL);
    world->snapshot.whole = false;
    return saved;
}

bool tecs_restore_whole(tecs_world *world, const void *snapshot, size_t size)
{
    world->snapshot.whole = true;
    bool restored = tecs_restore(world, snapshot, size);
    world->snapshot.whole = false;
    return restored;
}
