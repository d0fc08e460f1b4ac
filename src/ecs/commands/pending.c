// Staging sets, removals and despawns, and reading an entity's values with those changes included.
#include "ecs/commands/pending.h"

#include "ecs/commands/event.h"
#include "ecs/commands/key.h"
#include "ecs/storage/archetype.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"
#include "ecs/storage/text.h"

ALWAYS_INLINE void *staged_value(const tecs_pending *pending, const tecs_component *component)
{
    for (const tecs_staged_value *value = pending->values; value; value = value->next)
        if (value->component == component)
            return value->data;
    return NULL;
}

static char no_value[1]; // the value of a tag, since NULL would mean that the entity lacks it

// Where a pending entity's value is kept; NULL if it has never had one.
ALWAYS_INLINE void *pending_value(const tecs_pending *pending, const tecs_component *component)
{
    if (!component->size)
        return no_value;
    const tecs_column *column = tecs_table_column(pending->from, component);
    return column ? tecs_cell(column, pending->row) : staged_value(pending, component);
}

void *tecs_value_of(const tecs_world *world, const tecs_slot *slot, const tecs_component *component)
{
    if (component->sparse)
        return tecs_sparse_value(component, slot - world->slots.at);
    if (!tecs_table_column(tecs_archetype_by_id(world, slot), component))
        return NULL;
    if (slot->table == TABLE_PENDING)
        return pending_value(&world->commands.pending.at[slot->row], component);
    return component->size ? tecs_cell(tecs_table_column(world->storage.tables.at[slot->table], component), slot->row)
                           : no_value;
}

bool tecs_next_change(const tecs_world *world, tecs_change_iterator *iterator)
{
    bool has_pending = iterator->next_pending < world->commands.pending.count;
    uint32_t despawns_due = has_pending ? world->commands.pending.at[iterator->next_pending].despawns_before
                                        : world->commands.despawned.count;
    if (iterator->next_despawn < despawns_due) {
        tecs_entity entity = world->commands.despawned.at[iterator->next_despawn++];
        tecs_location location = tecs_location_of(world, tecs_slot_of(entity));
        iterator->change = (tecs_pending){.entity = entity, .from = location.table, .row = location.row};
        return true;
    }
    if (has_pending)
        iterator->change = world->commands.pending.at[iterator->next_pending++];
    return has_pending;
}

void tecs_record_write(tecs_world *world, uint32_t slot, const tecs_component *component)
{
    if (component->sparse) {
        if (component->tracking_queries)
            tecs_sparse_touch(world, component, slot, NULL);
        return;
    }
    tecs_location location = tecs_location_of(world, slot);
    const tecs_column *column = tecs_table_column(location.table, component);
    if (column)
        tecs_mark_changed_(&column->trackers, location.row);
}

bool tecs_adopt_value(tecs_world *world, tecs_entity entity, const tecs_component *component, void *value)
{
    return !component->schema->has_text ||
           (tecs_adopt_text(world, component->schema, value) &&
            (component != world->components.key || tecs_key_claim(world, entity, ((const Key *)value)->value)));
}

// Returns the bytes to store for a value, valid until the next call. Callers do this before they overwrite the old
// value, so that a failure leaves that as it was.
static const void *adopt_copy(tecs_world *world, tecs_entity entity, const tecs_component *component, const void *value)
{
    value = value ? value : component->schema->type.defaults;
    if (!component->schema->has_text)
        return value;
    world->commands.value_copy.size = 0;
    return tecs_buffer_append(&world->commands.value_copy, value, component->size) &&
                   tecs_adopt_value(world, entity, component, world->commands.value_copy.data)
               ? world->commands.value_copy.data
               : NULL;
}

static bool stage_cell(tecs_world *world, tecs_pending *pending, const tecs_component *component, const void *value)
{
    void *cell = pending_value(pending, component);
    if (!(value = adopt_copy(world, pending->entity, component, value)) ||
        !(cell || (cell = tecs_staged_cell(world, pending, component))))
        return false;
    tecs_copy(cell, value, component->size);
    tecs_record_write(world, tecs_slot_of(pending->entity), component);
    return true;
}

// Adds the component if it is a table one, and the table components that it requires.
static bool add_to_row(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value)
{
    tecs_pending *pending = tecs_pending_of(world, tecs_slot_of(entity));
    tecs_table *to = pending ? tecs_archetype_toggle(world, pending->to, component) : NULL;
    if (!to)
        return false;
    ARRAY_EACH (required, component->required)
        if (!required->component->sparse && !tecs_table_column(pending->to, required->component) &&
            !stage_cell(world, pending, required->component, required->value))
            return false;
    if (!component->sparse && !stage_cell(world, pending, component, value))
        return false;
    pending->to = to;
    return true;
}

bool tecs_pending_set_alone(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value)
{
    uint32_t slot = tecs_slot_of(entity);
    void *cell = tecs_value_of(world, &world->slots.at[slot], component);
    bool sparse = component->sparse;
    if (!cell && !sparse)
        return add_to_row(world, entity, component, value);
    if (!(value = adopt_copy(world, entity, component, value)))
        return false;
    if (sparse) {
        if (!tecs_sparse_reserve(component, entity, value) ||
            (component->relationship && !tecs_edges_reserve(component, 1)))
            return false;
        cell = tecs_sparse_add(world, component, entity, value);
    }
    tecs_copy(cell, value, component->size);
    tecs_record_write(world, slot, component);
    return true;
}

bool tecs_pending_set(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value)
{
    uint32_t slot = tecs_slot_of(entity);
    if (component->relationship && !tecs_link_allowed(world, component, entity, value))
        return false;
    if (component == world->components.key && value && !tecs_key_free_for(world, entity, ((const Key *)value)->value))
        return false;
    if (tecs_value_of(world, &world->slots.at[slot], component))
        return tecs_pending_set_alone(world, entity, component, value);

    ARRAY_EACH (required, component->required)
        if (required->component->sparse && !tecs_sparse_has(required->component, slot) &&
            !tecs_pending_set_alone(world, entity, required->component, required->value))
            return false;
    return (!component->sparse || !component->required.count || add_to_row(world, entity, component, value)) &&
           tecs_pending_set_alone(world, entity, component, value);
}

bool tecs_pending_remove(tecs_world *world, tecs_entity entity, tecs_component *component)
{
    uint32_t slot = tecs_slot_of(entity);
    if (component->sparse) {
        tecs_sparse_remove(world, component, slot, false);
        return true;
    }

    tecs_table *archetype = tecs_archetype_by_id(world, &world->slots.at[slot]);
    if (!tecs_table_column(archetype, component))
        return true;
    tecs_table *to = tecs_archetype_toggle(world, archetype, component);
    tecs_pending *pending = to ? tecs_pending_of(world, slot) : NULL;
    if (pending)
        pending->to = to;
    return pending != NULL;
}

static inline void remove_observers_and_sparse(tecs_world *world, tecs_entity entity)
{
    int32_t flags = world->slots.at[tecs_slot_of(entity)].stamp;
    if (flags & SLOT_OBSERVED)
        tecs_observers_clear(world, &world->commands.entity_observers.at[tecs_slot_of(entity)]);
    for (uint32_t i = 0; (flags & SLOT_SPARSE) && i < world->components.sparse.count; i++)
        tecs_sparse_remove(world, world->components.sparse.at[i], tecs_slot_of(entity), true);
}

bool tecs_pending_despawn(tecs_world *world, tecs_entity entity)
{
    tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    if (!ARRAY_RESERVE(world->commands.despawned, (size_t)world->commands.despawned.count + 1))
        return false;
    if (!tecs_pending_despawn_row(world, entity, slot)) {
        tecs_pending *pending = tecs_pending_of(world, tecs_slot_of(entity));
        if (!pending)
            return false;
        pending->to = NULL;
        slot->stamp |= SLOT_DEAD;
    }
    remove_observers_and_sparse(world, entity);
    return true;
}

void tecs_pending_cancel_spawn(tecs_world *world, tecs_entity entity)
{
    remove_observers_and_sparse(world, entity);
    tecs_id_release(world, entity);
}
