#include "ecs/stage.h"

#include "ecs/archetype.h"
#include "ecs/key.h"
#include "ecs/relation.h"
#include "ecs/slots.h"
#include "ecs/text.h"

QUICK void *staged_value(const tecs_pending *pending, const tecs_component *component)
{
    for (const tecs_staged_value *value = pending->values; value; value = value->next)
        if (value->component == component)
            return value->data;
    return NULL;
}

// Where a pending entity's value is kept; NULL if it has never had one.
QUICK void *pending_value(const tecs_pending *pending, const tecs_component *component)
{
    const tecs_column *column = tecs_table_column(pending->from, component);
    return column ? tecs_cell(column, pending->row) : staged_value(pending, component);
}

void *tecs_value_of(const tecs_world *world, const tecs_slot *slot, const tecs_component *component)
{
    if (component->sparse)
        return tecs_sparse_value(component, slot - world->slots.at);
    if (slot->table == TABLE_PENDING) {
        const tecs_pending *pending = &world->pending.at[slot->row];
        return tecs_table_column(pending->to, component) ? pending_value(pending, component) : NULL;
    }
    const tecs_column *column = tecs_table_column(world->tables.at[slot->table], component);
    return column ? tecs_cell(column, slot->row) : NULL;
}

void tecs_record_write(tecs_world *world, uint32_t slot, const tecs_component *component)
{
    if (component->sparse) {
        if (component->watched)
            tecs_sparse_touch(world, component, slot, NULL);
        return;
    }
    tecs_place place = tecs_place_of(world, slot);
    const tecs_column *column = tecs_table_column(place.table, component);
    if (column)
        tecs_mark_(&column->watchers, place.row);
}

uint32_t tecs_pending_copy(tecs_table *table, const tecs_pending *pending)
{
    uint32_t row = tecs_table_push(table, pending->entity);
    uint32_t guess = 0;
    for (const tecs_column *column = table->columns, *end = column + table->data_count; column < end; column++) {
        const tecs_column *source = tecs_table_counterpart(pending->from, column, &guess);
        tecs_copy(tecs_cell(column, row),
                  source ? tecs_cell(source, pending->row) : staged_value(pending, column->component), column->size);
    }
    return row;
}

bool tecs_adopt_value(tecs_world *world, tecs_entity entity, const tecs_component *component, void *value)
{
    return !component->schema->has_text ||
           (tecs_adopt_text(world, component->schema, value) &&
            (component != world->key || tecs_key_claim(world, entity, ((const Key *)value)->value)));
}

static inline bool write_value(tecs_world *world, tecs_entity entity, const tecs_component *component, void *cell,
                               const void *value)
{
    tecs_copy(cell, value ? value : component->schema->type.defaults, component->size);
    tecs_record_write(world, tecs_slot_of(entity), component);
    return tecs_adopt_value(world, entity, component, cell);
}

QUICK void *new_cell(tecs_world *world, tecs_pending *pending, const tecs_component *component)
{
    void *cell;
    tecs_staged_value *staged = tecs_arena_alloc(&world->staged, sizeof *staged, _Alignof(tecs_staged_value));
    if (!staged || !(cell = tecs_arena_alloc(&world->staged, component->size, component->schema->type.alignment)))
        return NULL;
    *staged = (tecs_staged_value){pending->values, component, cell};
    pending->values = staged;
    return cell;
}

static void *pending_cell(tecs_world *world, tecs_pending *pending, const tecs_component *component)
{
    void *cell = pending_value(pending, component);
    return cell ? cell : new_cell(world, pending, component);
}

bool tecs_stage_move(tecs_world *world, uint32_t slot, tecs_table *to, const tecs_component *added, const void *value)
{
    tecs_pending *pending = tecs_pending_of(world, slot);
    void *cell = pending && added ? new_cell(world, pending, added) : NULL;
    if (!pending || (added && !cell))
        return false;
    if (cell)
        tecs_copy(cell, value, added->size);
    pending->to = to;
    return true;
}

static bool add_sparse(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value)
{
    uint32_t slot = tecs_slot_of(entity);
    void *cell = NULL;
    if (component->relationship)
        cell = tecs_link_stage(world, component, entity, tecs_target_in(value));
    else if (tecs_sparse_page(component, slot) && tecs_sparse_flip(world, component, slot, true))
        cell = tecs_sparse_value(component, slot);
    return cell && write_value(world, entity, component, cell, value);
}

// Adds the component if it is a table one, and the table components that it requires.
static bool add_to_row(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value)
{
    tecs_pending *pending = tecs_pending_of(world, tecs_slot_of(entity));
    tecs_table *to = pending ? tecs_archetype_toggle(world, pending->to, component) : NULL;
    if (!to)
        return false;
    void *cell;
    ARRAY_EACH (required, component->required)
        if (!required->component->sparse && !tecs_table_column(pending->to, required->component) &&
            !((cell = pending_cell(world, pending, required->component)) &&
              write_value(world, entity, required->component, cell, required->value)))
            return false;
    if (!component->sparse &&
        !((cell = pending_cell(world, pending, component)) && write_value(world, entity, component, cell, value)))
        return false;
    pending->to = to;
    return true;
}

bool tecs_stage_set_alone(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value)
{
    void *cell = tecs_value_of(world, &world->slots.at[tecs_slot_of(entity)], component);
    if (cell && !component->relationship)
        return write_value(world, entity, component, cell, value);
    return component->sparse ? add_sparse(world, entity, component, value)
                             : add_to_row(world, entity, component, value);
}

bool tecs_stage_set(tecs_world *world, tecs_entity entity, tecs_component *component, const void *value)
{
    uint32_t slot = tecs_slot_of(entity);
    if (component->relationship && !tecs_link_allowed(world, component, entity, value))
        return false;
    if (component == world->key && value && !tecs_key_free_for(world, entity, ((const Key *)value)->value))
        return false;
    if (tecs_value_of(world, &world->slots.at[slot], component))
        return tecs_stage_set_alone(world, entity, component, value);

    if ((!component->sparse || component->required.count) && !add_to_row(world, entity, component, value))
        return false;
    ARRAY_EACH (required, component->required)
        if (required->component->sparse && !tecs_sparse_has(required->component, slot) &&
            !add_sparse(world, entity, required->component, required->value))
            return false;
    return !component->sparse || add_sparse(world, entity, component, value);
}

bool tecs_stage_remove(tecs_world *world, tecs_entity entity, tecs_component *component)
{
    uint32_t slot = tecs_slot_of(entity);
    if (component->relationship) {
        tecs_edges_cut(world, component, slot, false);
        return true;
    }
    if (component->sparse)
        return !tecs_sparse_has(component, slot) || tecs_sparse_flip(world, component, slot, false);

    tecs_table *archetype = tecs_archetype_by_id(world, &world->slots.at[slot]);
    if (!tecs_table_column(archetype, component))
        return true;
    tecs_table *to = tecs_archetype_toggle(world, archetype, component);
    tecs_pending *pending = to ? tecs_pending_of(world, slot) : NULL;
    if (pending)
        pending->to = to;
    return pending != NULL;
}

bool tecs_stage_discard(tecs_world *world, tecs_entity entity)
{
    uint32_t slot = tecs_slot_of(entity);
    if (world->slots.at[slot].stamp & SLOT_OBSERVED)
        tecs_clear_observers(world, entity);
    if (world->slots.at[slot].stamp & SLOT_SPARSE)
        tecs_sparse_strip(world, slot);
    tecs_pending *pending = tecs_pending_of(world, slot);
    if (!pending)
        return false;
    pending->to = NULL;
    world->slots.at[slot].stamp |= SLOT_DEAD;
    return true;
}

tecs_table *tecs_nursery_for(tecs_world *world, tecs_table *archetype, size_t rows)
{
    tecs_table *nursery = archetype->nursery;
    if (nursery && nursery->count) {
        if (rows <= nursery->capacity - nursery->count)
            return nursery;
        if (rows < 2 * (size_t)nursery->capacity && nursery->capacity <= MAX_SLOTS / 2)
            rows = 2 * (size_t)nursery->capacity;
        nursery = NULL;
    }
    if (!nursery) {
        nursery = tecs_table_create_like(archetype);
        if (!nursery || !tecs_table_register(world, nursery)) {
            tecs_table_free(nursery);
            return NULL;
        }
        archetype->nursery = nursery;
    }
    world->unsettled = true;
    return tecs_table_reserve(nursery, rows) && ARRAY_PUSH(world->nurseries, nursery) ? nursery : NULL;
}
