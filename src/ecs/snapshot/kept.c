// Keeping derived entities in place through a restore.
// A snapshot puts the ids of the derived entities at the end of their pool, row by row and one generation on.
#include "ecs/snapshot/kept.h"

#include "ecs/storage/archetype.h"
#include "ecs/storage/slots.h"

static tecs_component *ask_handlers(tecs_world *world, const tecs_plan *plan)
{
    for (uint32_t i = 0; i < world->snapshot.handlers.count; i++) {
        tecs_snapshot_handler handler = world->snapshot.handlers.at[i];
        const tecs_blob *blob = handler.keeps ? tecs_saved_blob(&plan->saved, handler.name) : NULL;
        const tecs_type *tag = blob ? handler.keeps(world, blob->data, blob->size, handler.user) : NULL;
        if (tag && tag->flags & TECS_TYPE_DERIVED)
            return tecs_component_known(world, tag);
    }
    return NULL;
}

// The row of a dead slot is unused, so it can hold the slot's position in the pool, plus one.
static void note_positions(tecs_plan *plan, bool noted)
{
    for (uint32_t i = 0; i < plan->saved.derived_count; i++)
        plan->slots[tecs_slot_of(plan->saved.derived_ids[i])].row = noted ? i + 1 : 0;
}

static bool was_left_out(const tecs_plan *plan, const tecs_table *archetype)
{
    for (uint32_t row = 0, previous = 0; row < archetype->count; row++) {
        tecs_entity entity = tecs_table_ids(archetype)[row];
        const tecs_slot *slot =
            tecs_slot_of(entity) < plan->saved.slot_count ? &plan->slots[tecs_slot_of(entity)] : NULL;
        if (!slot || !(slot->stamp & SLOT_DEAD) || slot->row <= previous ||
            plan->saved.derived_ids[slot->row - 1] != entity + GENERATION_STEP)
            return false;
        previous = slot->row;
    }
    return true;
}

static void enter_rows(tecs_plan *plan, const tecs_table *archetype)
{
    for (uint32_t row = 0; row < archetype->count; row++) {
        tecs_entity entity = tecs_table_ids(archetype)[row];
        tecs_slot_place(plan->slots, entity, archetype->id, row);
        plan->slots[tecs_slot_of(entity)].stamp |= SLOT_DERIVED;
    }
}

static void take_from_pool(tecs_plan *plan)
{
    tecs_saved *saved = &plan->saved;
    uint32_t left = 0;
    for (uint32_t i = 0; i < saved->derived_count; i++)
        if (plan->slots[tecs_slot_of(saved->derived_ids[i])].stamp & SLOT_DEAD)
            saved->derived_ids[left++] = saved->derived_ids[i];
    saved->derived_count = left;
}

void tecs_plan_keep(tecs_world *world, tecs_plan *plan)
{
    if (!plan->saved.derived_count || !(plan->kept = ask_handlers(world, plan)))
        return;
    bool can_stay = true;
    for (uint32_t i = 0; i < plan->saved.block_count; i++)
        can_stay = can_stay && !tecs_plan_keeps(plan, plan->blocks[i].archetype);
    note_positions(plan, true);
    ARRAY_EACH (archetype, world->storage.archetypes)
        can_stay = can_stay && (!tecs_plan_keeps(plan, *archetype) || was_left_out(plan, *archetype));
    note_positions(plan, false);
    if (!can_stay) {
        plan->kept = NULL;
        return;
    }
    ARRAY_EACH (archetype, world->storage.archetypes)
        if (tecs_plan_keeps(plan, *archetype))
            enter_rows(plan, *archetype);
    take_from_pool(plan);
}

bool tecs_is_as_spawned(tecs_world *world, tecs_entity entity, const tecs_value *values, size_t count)
{
    const tecs_slot *slot = tecs_slot_find(world, entity);
    tecs_table *archetype = world->storage.empty_table;
    for (size_t i = 0; slot && archetype && i < count; i++) {
        tecs_component *component = tecs_component_known(world, values[i].type);
        const void *value = tecs_get_raw(world, entity, values[i].type);
        if (!value || (values[i].data && !tecs_values_equal(component->schema, value, values[i].data)))
            return false;
        archetype = tecs_archetype_with(world, archetype, component);
    }
    return slot && world->storage.tables.at[slot->table] == archetype;
}
