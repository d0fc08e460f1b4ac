// Choosing the rows that a snapshot holds, in the order that they will have after the barrier.
#include "ecs/snapshot/selection.h"

#include "base/memory.h"
#include "ecs/commands/pending.h"
#include "ecs/snapshot/forecast.h"
#include "ecs/storage/sparse.h"

bool tecs_table_is_derived(const tecs_table *table)
{
    for (uint32_t i = 0; i < table->column_count; i++)
        if (tecs_component_is(table->columns[i].component, TECS_TYPE_DERIVED))
            return true;
    return false;
}

static bool has(tecs_world *world, tecs_entity entity, const tecs_type *type)
{
    return tecs_get_raw(world, entity, type) != NULL;
}

static bool is_wanted(tecs_world *world, const tecs_save_options *options, tecs_entity entity)
{
    if (world->slots.at[tecs_slot_of(entity)].stamp & (SLOT_DEAD | SLOT_DYING))
        return false;
    for (int i = 0; i < TECS_MAX_TYPES && options->include.at[i]; i++)
        if (!has(world, entity, options->include.at[i]))
            return false;
    for (int i = 0; i < TECS_MAX_TYPES && options->exclude.at[i]; i++)
        if (has(world, entity, options->exclude.at[i]))
            return false;
    ARRAY_EACH (sparse, world->components.sparse)
        if (tecs_component_is(*sparse, TECS_TYPE_DERIVED) && tecs_sparse_has(*sparse, tecs_slot_of(entity)))
            return false;
    return true;
}

static bool must_check_each_entity(const tecs_world *world, const tecs_save_options *options)
{
    ARRAY_EACH (sparse, world->components.sparse)
        if (tecs_component_is(*sparse, TECS_TYPE_DERIVED) && (*sparse)->stored)
            return true;
    return world->calls.count || options->include.at[0] || options->exclude.at[0];
}

static bool leave_out(tecs_world *world, tecs_selection *selection, tecs_entity entity)
{
    if (!ARRAY_PUSH(selection->left_out, entity))
        return false;
    world->slots.at[tecs_slot_of(entity)].stamp |= SLOT_MARKED;
    return true;
}

static bool add_rows(tecs_selection *selection, const tecs_table *table, uint32_t row, uint32_t count)
{
    tecs_row_run *runs = selection->runs.at;
    uint32_t last = selection->runs.count - 1;
    if (!selection->runs.count || runs[last].table != table || runs[last].row + runs[last].count != row)
        return ARRAY_PUSH(selection->runs, (tecs_row_run){table, row, count});
    runs[last].count += count;
    return true;
}

static bool select_table(tecs_world *world, const tecs_save_options *options, tecs_selection *selection,
                         const tecs_table *table, bool check_each)
{
    bool derived = tecs_table_is_derived(table), ok = true;
    if (!derived && !check_each)
        return add_rows(selection, table, 0, tecs_table_used(table));
    for (uint32_t row = 0; ok && row < tecs_table_used(table); row++) {
        tecs_entity entity = tecs_table_ids(table)[row];
        ok = !derived && is_wanted(world, options, entity) ? add_rows(selection, table, row, 1)
                                                           : leave_out(world, selection, entity);
    }
    return ok;
}

// An entity with pending changes gets a row in `*copy`, with the values that it will have.
static bool select_entity(tecs_world *world, tecs_selection *selection, tecs_entity entity, tecs_table **copy)
{
    tecs_slot slot = world->slots.at[tecs_slot_of(entity)];
    if (slot.table != TABLE_PENDING)
        return add_rows(selection, world->storage.tables.at[slot.table], slot.row, 1);
    const tecs_pending *pending = &world->commands.pending.at[slot.row];
    if (!*copy && !(ARRAY_PUSH(selection->copies, NULL) &&
                    (*copy = selection->copies.at[selection->copies.count - 1] = tecs_table_create_like(pending->to))))
        return false;
    if (!tecs_table_reserve(*copy, 1))
        return false;
    uint32_t row = (*copy)->count;
    tecs_table_gather(*copy, pending->from, &entity, &pending->row, 1);
    tecs_pending_write(pending, *copy, row);
    return add_rows(selection, *copy, row, 1);
}

static bool select_in_order(tecs_world *world, const tecs_save_options *options, tecs_selection *selection,
                            const tecs_table *archetype, const tecs_entity_list *order)
{
    tecs_table *copy = NULL;
    bool derived = tecs_table_is_derived(archetype), ok = true;
    for (uint32_t i = 0; ok && i < order->count; i++)
        ok = !derived && is_wanted(world, options, order->at[i]) ? select_entity(world, selection, order->at[i], &copy)
                                                                 : leave_out(world, selection, order->at[i]);
    return ok;
}

static int compare_signatures(const void *a, const void *b)
{
    const tecs_table *x = *(tecs_table *const *)a, *y = *(tecs_table *const *)b;
    return (x->signature > y->signature) - (x->signature < y->signature);
}

bool tecs_select(tecs_world *world, const tecs_save_options *options, tecs_selection *selection)
{
    ARRAY(tecs_table *) archetypes = {0};
    tecs_forecast forecast;
    tecs_retagged_expand(world);
    bool ok = tecs_forecast_make(&forecast, world), check_each = must_check_each_entity(world, options);
    for (tecs_change_iterator iterator = {0}; ok && tecs_next_change(world, &iterator);)
        ok = iterator.change.to || leave_out(world, selection, iterator.change.entity);
    ARRAY_EACH (each, world->storage.archetypes)
        if (ok && ((*each)->count || (*each)->spawning || tecs_forecast_of(&forecast, *each)))
            ok = ARRAY_PUSH(archetypes, *each);
    if (archetypes.at)
        qsort(archetypes.at, archetypes.count, sizeof(tecs_table *), compare_signatures);
    ARRAY_EACH (archetype, archetypes) {
        const tecs_entity_list *order = tecs_forecast_of(&forecast, *archetype);
        ok = ok && (!order || select_in_order(world, options, selection, *archetype, order));
        for (const tecs_table *table = *archetype; ok && !order && table; table = table->next_buffer)
            ok = !tecs_table_used(table) || select_table(world, options, selection, table, check_each);
    }
    tecs_forecast_free(&forecast);
    tecs_free(archetypes.at);
    return ok;
}

void tecs_selection_end(tecs_world *world, tecs_selection *selection)
{
    ARRAY_EACH (entity, selection->left_out)
        world->slots.at[tecs_slot_of(*entity)].stamp &= ~SLOT_MARKED;
    ARRAY_EACH (copy, selection->copies)
        tecs_table_free(*copy);
    tecs_free(selection->copies.at);
    tecs_free(selection->left_out.at);
    tecs_free(selection->runs.at);
}
