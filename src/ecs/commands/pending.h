// Changes that wait for the barrier. Rows stay where they are until then, so queries and pointers are undisturbed.
// What can fail gives false or NULL after tecs_fail.
#pragma once

#include "ecs/storage/slots.h"
#include "ecs/storage/table.h"

// The value of a component that the entity's row has no column for yet.
typedef struct tecs_staged_value {
    struct tecs_staged_value *next;
    const tecs_component *component;
    void *data;
} tecs_staged_value;

// An entity that is to change archetype, or to go. Its slot points here.
typedef struct tecs_pending {
    tecs_entity entity;
    tecs_table *from;         // an archetype or a spawn buffer
    tecs_table *to;           // an archetype; NULL if the entity is despawned
    uint32_t row;             // in `from`
    uint32_t despawns_before; // how many of the world's `despawned` came before it
    tecs_staged_value *values;
} tecs_pending;

typedef struct tecs_location {
    tecs_table *table;
    uint32_t row;
} tecs_location;

// The row that holds an entity's values now, before any pending change is applied.
static inline tecs_location tecs_location_of(const tecs_world *world, uint32_t slot)
{
    tecs_slot at = world->slots.at[slot];
    if (at.table == TABLE_PENDING)
        return (tecs_location){world->commands.pending.at[at.row].from, world->commands.pending.at[at.row].row};
    return (tecs_location){world->storage.tables.at[at.table], at.row};
}

// The archetype that a living entity will have after the barrier, which is what a lookup by id sees.
static inline tecs_table *tecs_archetype_by_id(const tecs_world *world, const tecs_slot *slot)
{
    if (slot->table == TABLE_PENDING)
        return world->commands.pending.at[slot->row].to;
    const tecs_table *table = world->storage.tables.at[slot->table];
    return table->retagged && slot->row < table->count ? table->retagged : table->archetype;
}

// Points the slot of an entity that took over another's row to that row.
static inline void tecs_note_row(tecs_world *world, tecs_entity moved, uint32_t row)
{
    tecs_slot *slot = &world->slots.at[tecs_slot_of(moved)];
    *(slot->table == TABLE_PENDING ? &world->commands.pending.at[slot->row].row : &slot->row) = row;
}

// Turns each staged change of a whole table into a pending change of each of its entities. It needs no memory.
void tecs_retagged_expand(tecs_world *world);

// Returns the entity's pending change, which is added if need be. The pointer is valid until another is added.
ALWAYS_INLINE tecs_pending *tecs_pending_of(tecs_world *world, uint32_t slot_index)
{
    ASSERT(!world->in_parallel);
    if (!LIKELY(!world->commands.retagged.count))
        tecs_retagged_expand(world);
    tecs_slot *slot = &world->slots.at[slot_index];
    if (slot->table == TABLE_PENDING)
        return &world->commands.pending.at[slot->row];
    if (!LIKELY(ARRAY_RESERVE(world->commands.pending, (size_t)world->commands.pending.count + 1)))
        return NULL;
    tecs_table *table = world->storage.tables.at[slot->table];
    tecs_pending *pending = &world->commands.pending.at[world->commands.pending.count];
    *pending = (tecs_pending){tecs_entity_in(world, slot_index), table, table->archetype, slot->row,
                              world->commands.despawned.count,   NULL};
    slot->table = TABLE_PENDING;
    slot->row = world->commands.pending.count++;
    world->commands.needs_barrier = true;
    return pending;
}

// Goes through the pending changes and the despawns in the order in which they were staged. It starts as {0}.
typedef struct tecs_change_iterator {
    tecs_pending change;
    uint32_t next_pending, next_despawn;
} tecs_change_iterator;

bool tecs_next_change(const tecs_world *world, tecs_change_iterator *cursor);

// A living entity's value of the component, with staged changes included; NULL if it has none.
void *tecs_value_of(const tecs_world *world, const tecs_slot *slot, const tecs_component *component);
void tecs_record_write(tecs_world *world, uint32_t slot, const tecs_component *component);

// Writes the values of the components that a pending entity gains into its new row.
ALWAYS_INLINE void tecs_pending_write(const tecs_pending *pending, const tecs_table *table, uint32_t row)
{
    for (const tecs_staged_value *value = pending->values; value; value = value->next) {
        const tecs_column *column = tecs_table_column(table, value->component);
        if (column)
            tecs_copy(tecs_cell(column, row), value->data, column->size);
    }
}

// If these fail, the entity may have gained components that this one requires, but is otherwise as it was. The second
// is for a value that is known to be allowed. It adds no required component, except with a new table component.
bool tecs_pending_set(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value);
bool tecs_pending_set_alone(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value);
bool tecs_pending_remove(tecs_world *world, tecs_entity entity, tecs_component *component);

// Room for the value of a component that the pending entity has never had.
ALWAYS_INLINE void *tecs_staged_cell(tecs_world *world, tecs_pending *pending, const tecs_component *component)
{
    size_t alignment = component->schema->type.alignment;
    alignment = alignment > _Alignof(tecs_staged_value) ? alignment : _Alignof(tecs_staged_value);
    size_t head = (sizeof(tecs_staged_value) + alignment - 1) & -alignment;
    tecs_staged_value *staged = tecs_arena_alloc(&world->commands.arena, head + component->size, alignment);
    if (!staged)
        return NULL;
    *staged = (tecs_staged_value){pending->values, component, (uint8_t *)staged + head};
    pending->values = staged;
    return staged->data;
}

bool tecs_pending_despawn(tecs_world *world, tecs_entity entity); // a despawn without events or cascade

// The same for an entity that has nothing but its row. Gives false, having done nothing, where that needs more.
ALWAYS_INLINE bool tecs_pending_despawn_row(tecs_world *world, tecs_entity entity, tecs_slot *slot)
{
    if (!LIKELY(slot->table != TABLE_PENDING && !world->commands.retagged.count &&
                world->commands.despawned.count < world->commands.despawned.capacity))
        return false;
    world->commands.despawned.at[world->commands.despawned.count++] = entity;
    slot->stamp |= SLOT_DEAD;
    world->commands.needs_barrier = true;
    return true;
}

// Takes back the id of a spawn whose row is about to be dropped. It needs no memory.
void tecs_pending_cancel_spawn(tecs_world *world, tecs_entity entity);

// For a value that has just been copied in: replaces its strings by the world's copies, and indexes it if it is a Key.
bool tecs_adopt_value(tecs_world *world, tecs_entity entity, const tecs_component *component, void *value);
