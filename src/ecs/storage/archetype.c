// The world's list of tables, and finding or creating the archetype for a set of components.
#include "ecs/storage/archetype.h"

#include "base/memory.h"
#include "ecs/query/query.h"
#include "ecs/storage/column_memory.h"

bool tecs_table_register(tecs_world *world, tecs_table *table)
{
    table->world = world;
    if (world->storage.vacant_tables.count) {
        table->id = world->storage.vacant_tables.at[--world->storage.vacant_tables.count];
        world->storage.tables.at[table->id] = table;
        return true;
    }
    table->id = world->storage.tables.count;
    return ARRAY_PUSH(world->storage.tables, table);
}

void tecs_table_destroy(tecs_world *world, tecs_table *table)
{
    ASSERT(!tecs_table_used(table) && !table->trackers.count && !table->callback_queries.count);
    tecs_column_cache_evict(table);
    world->storage.tables.at[table->id] = NULL;
    (void)ARRAY_PUSH(world->storage.vacant_tables, table->id);
    tecs_table_free(table);
}

bool tecs_tables_init(tecs_world *world)
{
    for (int id = 0; id < TABLE_FIRST; id++) {
        tecs_table *marker = tecs_table_create(NULL, 0);
        if (!marker || !tecs_table_register(world, marker)) {
            tecs_table_free(marker);
            return false;
        }
    }
    world->storage.root = world->storage.empty_table = tecs_archetype_of(world, NULL, 0);
    return world->storage.root != NULL;
}

void tecs_tables_free(tecs_world *world)
{
    ARRAY_EACH (table, world->storage.tables)
        tecs_table_free(*table);
    tecs_kept_memory_free(world);
    tecs_free(world->storage.tables.at);
    tecs_free(world->storage.vacant_tables.at);
    tecs_free(world->storage.vacant_numbers.at);
    tecs_free(world->storage.archetypes.at);
    tecs_index_free(&world->storage.archetypes_by_signature);
}

static bool has_exactly(const tecs_table *table, tecs_component *const *components, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!tecs_table_column(table, components[i]))
            return false;
    return table->column_count == count;
}

tecs_table *tecs_archetype_of(tecs_world *world, tecs_component *const *components, uint32_t count)
{
    uint64_t signature = 0;
    for (uint32_t i = 0; i < count; i++)
        signature += tecs_signature_part(components[i]);
    for (uint32_t probe = 0, found;
         (found = tecs_index_next(&world->storage.archetypes_by_signature, signature, &probe));)
        if (has_exactly(world->storage.archetypes.at[found - 1], components, count))
            return world->storage.archetypes.at[found - 1];

    tecs_table *table = tecs_table_create(components, count);
    if (!table || !ARRAY_RESERVE(world->storage.archetypes, (size_t)world->storage.archetypes.count + 1) ||
        !tecs_table_register(world, table)) {
        tecs_table_free(table);
        return NULL;
    }
    if (!tecs_index_add(&world->storage.archetypes_by_signature, signature, world->storage.archetypes.count + 1)) {
        tecs_table_destroy(world, table);
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        components[i]->stored = true;
    world->storage.archetypes.at[world->storage.archetypes.count++] = table;
    table->archetype = table->spawn_target = table;
    table->number = world->storage.vacant_numbers.count
                        ? world->storage.vacant_numbers.at[--world->storage.vacant_numbers.count]
                        : world->storage.archetype_numbers++;
    return table;
}

tecs_table *tecs_archetype_find_toggle(tecs_world *world, tecs_table *archetype, tecs_component *component)
{
    ARRAY(tecs_component *) set = {0};
    world->stats.slow_moves++;
    if (!ARRAY_RESERVE(set, (size_t)archetype->column_count + component->required.count + 1) || !set.at)
        return NULL;
    for (uint32_t i = 0; i < archetype->column_count; i++)
        if (archetype->columns[i].component != component)
            set.at[set.count++] = archetype->columns[i].component;
    if (set.count == archetype->column_count) {
        if (!component->sparse)
            set.at[set.count++] = component;
        ARRAY_EACH (required, component->required)
            if (!required->component->sparse && !tecs_table_column(archetype, required->component))
                set.at[set.count++] = required->component;
    }
    tecs_table *toggle = tecs_archetype_of(world, set.at, set.count);
    tecs_free(set.at);
    return toggle && tecs_table_cache_toggle(archetype, component, toggle) ? toggle : NULL;
}

static bool publish(tecs_world *world, tecs_table *archetype)
{
    if (!archetype->published)
        archetype->published = tecs_queries_add_archetype(world, archetype);
    return archetype->published;
}

bool tecs_archetype_reserve(tecs_world *world, tecs_table *archetype, size_t more_rows)
{
    return publish(world, archetype) && tecs_table_reserve(archetype, more_rows);
}

void tecs_archetype_note_rows(tecs_world *world, const tecs_table *archetype, uint32_t first)
{
    const tecs_entity *ids = tecs_table_ids(archetype);
    tecs_slot *slots = world->slots.at;
    for (uint32_t row = first, end = archetype->count, id = archetype->id; row < end; row++) {
        slots[tecs_slot_of(ids[row])].table = id;
        slots[tecs_slot_of(ids[row])].row = row;
    }
}

bool tecs_archetype_take_all(tecs_world *world, tecs_table *archetype, tecs_table *from)
{
    if (archetype->count) {
        uint32_t first = archetype->count;
        if (!tecs_archetype_reserve(world, archetype, from->count))
            return false;
        tecs_table_append(archetype, from, 0, from->count);
        tecs_archetype_note_rows(world, archetype, first);
        tecs_table_clear(from);
        return true;
    }
    if (!publish(world, archetype) || !tecs_table_hand_over(from, archetype))
        return false;

    // Rows keep their numbers, so swapping the tables' ids updates every entity's slot at once.
    uint32_t id = from->id;
    from->id = archetype->id;
    archetype->id = id;
    world->storage.tables.at[from->id] = from;
    world->storage.tables.at[archetype->id] = archetype;
    return true;
}
