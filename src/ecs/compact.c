// Freeing empty archetypes and unused rows, on request and now and then by itself.
#include "ecs/compact.h"

#include "ecs/commands/spawn_cache.h"
#include "ecs/query/query.h"
#include "ecs/storage/archetype.h"
#include "ecs/storage/column_memory.h"
#include "ecs/storage/relation.h"

enum {
    FEW_ARCHETYPES = 256,   // a world with no more keeps its empty ones, unless they are large
    SMALL_TABLE = 1 << 16,  // bytes
    FRAMES_TO_SWEEP = 1024, // at most, from one sweep to the next
};

// A NULL spawn target marks an archetype that is about to be freed.
static bool is_marked_for_freeing(const tecs_table *archetype)
{
    return !archetype->spawn_target;
}

static void free_marked_archetypes(tecs_world *world)
{
    ASSERT(!world->commands.pending.count && !world->commands.spawning.count);
    tecs_spawn_caches_free(world);
    ARRAY_EACH (query, world->queries.all)
        tecs_query_drop_matches(*query, is_marked_for_freeing);
    ARRAY_EACH (archetype, world->storage.archetypes)
        for (uint32_t i = 0; !is_marked_for_freeing(*archetype) && i <= (*archetype)->entry_mask; i++)
            if ((*archetype)->entries[i].toggle && is_marked_for_freeing((*archetype)->entries[i].toggle))
                tecs_table_forget_toggle(&(*archetype)->entries[i]);

    uint32_t kept = 0;
    tecs_index_clear(&world->storage.archetypes_by_signature);
    ARRAY_EACH (each, world->storage.archetypes) {
        tecs_table *archetype = *each;
        if (is_marked_for_freeing(archetype)) {
            (void)ARRAY_PUSH(world->storage.vacant_numbers, archetype->number);
            tecs_table_destroy(world, archetype);
        } else {
            world->storage.archetypes.at[kept++] = archetype;
            (void)tecs_index_add(&world->storage.archetypes_by_signature, archetype->signature, kept); // it has room
        }
    }
    world->storage.archetypes.count = kept;
}

static void free_empty_archetypes(tecs_world *world, bool at_once)
{
    if (world->snapshot.staged_restore) // the restore's plan points to archetypes
        return;
    bool many = world->storage.archetypes.count > FEW_ARCHETYPES, found = false;
    ARRAY_EACH (each, world->storage.archetypes) {
        tecs_table *archetype = *each;
        if (archetype->count || archetype == world->storage.root || archetype == world->storage.empty_table)
            continue;
        if (at_once || (archetype->idle && (many || tecs_table_bytes(archetype) > SMALL_TABLE))) {
            archetype->spawn_target = NULL;
            found = true;
        }
        archetype->idle = true;
    }
    if (found)
        free_marked_archetypes(world);
    world->storage.next_sweep = world->storage.archetypes.count + world->storage.archetypes.count / 2 + FEW_ARCHETYPES;
}

void tecs_archetypes_sweep(tecs_world *world)
{
    tecs_restore_pool_age(world);
    bool due = world->storage.archetypes.count > world->storage.next_sweep ||
               world->schedule.timing.frames % FRAMES_TO_SWEEP == 0;
    if (due && tecs_is_flushed(world))
        free_empty_archetypes(world, false);
}

void tecs_compact_now(tecs_world *world)
{
    tecs_restore_pool_free(world);
    free_empty_archetypes(world, true);
    ARRAY_EACH (archetype, world->storage.archetypes)
        tecs_table_shrink(*archetype);
    ARRAY_EACH (component, world->components.sparse)
        tecs_free_edges_release(*component);
    tecs_kept_memory_free(world);
    ARRAY_FREE(world->commands.pending);
    ARRAY_FREE(world->commands.despawned);
    ARRAY_FREE(world->calls);
    ARRAY_FREE(world->scratch);
    tecs_arena_free(&world->commands.arena);
    world->commands.compact_wanted = false;
}
