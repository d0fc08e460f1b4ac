#include "ecs/snapshot/selection.h"

#include "ecs/sparse.h"
#include "ecs/stage.h"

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
    ARRAY_EACH (sparse, world->sparse)
        if (tecs_component_is(*sparse, TECS_TYPE_DERIVED) && tecs_sparse_has(*sparse, tecs_slot_of(entity)))
            return false;
    return true;
}

static bool needs_a_look_at_each(const tecs_world *world, const tecs_save_options *options)
{
    ARRAY_EACH (sparse, world->sparse)
        if (tecs_component_is(*sparse, TECS_TYPE_DERIVED) && (*sparse)->stored)
            return true;
    return world->pending.count || world->calls.count || options->include.at[0] || options->exclude.at[0];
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
    tecs_run *runs = selection->runs.at;
    uint32_t last = selection->runs.count - 1;
    if (!selection->runs.count || runs[last].table != table || runs[last].row + runs[last].count != row)
        return ARRAY_PUSH(selection->runs, (tecs_run){table, row, count});
    runs[last].count += count;
    return true;
}

static bool select_table(tecs_world *world, const tecs_save_options *options, tecs_selection *selection,
                         const tecs_table *table, bool look_at_each)
{
    bool derived = tecs_table_is_derived(table);
    if (!derived && !look_at_each)
        return add_rows(selection, table, 0, tecs_table_used(table));
    for (uint32_t row = 0; row < tecs_table_used(table); row++) {
        tecs_entity entity = tecs_table_ids(table)[row];
        bool is_elsewhere = table->id != TABLE_NONE && world->slots.at[tecs_slot_of(entity)].table == TABLE_PENDING;
        if (!is_elsewhere && !(!derived && is_wanted(world, options, entity) ? add_rows(selection, table, row, 1)
                                                                             : leave_out(world, selection, entity)))
            return false;
    }
    return true;
}

static bool copy_pending(tecs_world *world, tecs_selection *selection)
{
    tecs_index by_archetype = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < world->pending.count; i++) {
        const tecs_pending *pending = &world->pending.at[i];
        if (!pending->to) {
            ok = leave_out(world, selection, pending->entity);
            continue;
        }
        uint32_t number = tecs_index_find(&by_archetype, pending->to->id);
        if (!number && ARRAY_PUSH(selection->copies, NULL) &&
            (selection->copies.at[selection->copies.count - 1] = tecs_table_create_like(pending->to)) &&
            tecs_index_add(&by_archetype, pending->to->id, selection->copies.count))
            number = selection->copies.count;
        ok = number && tecs_table_reserve(selection->copies.at[number - 1], 1);
        if (ok)
            tecs_pending_copy(selection->copies.at[number - 1], pending);
    }
    tecs_index_free(&by_archetype);
    return ok;
}

static int compare_signatures(const void *a, const void *b)
{
    const tecs_table *x = *(tecs_table *const *)a, *y = *(tecs_table *const *)b;
    return (x->signature > y->signature) - (x->signature < y->signature);
}

bool tecs_select(tecs_world *world, const tecs_save_options *options, tecs_selection *selection)
{
    ARRAY(tecs_table *) tables = {0};
    tecs_retagged_expand(world);
    bool ok = copy_pending(world, selection), look_at_each = needs_a_look_at_each(world, options);
    ARRAY_EACH (archetype, world->archetypes)
        ok = ok && (!((*archetype)->count || (*archetype)->spawning) || ARRAY_PUSH(tables, *archetype));
    if (tables.at)
        qsort(tables.at, tables.count, sizeof(tecs_table *), compare_signatures);
    ARRAY_EACH (copy, selection->copies)
        ok = ok && ARRAY_PUSH(tables, *copy);
    ARRAY_EACH (first, tables)
        for (const tecs_table *table = *first; ok && table; table = table->next_buffer)
            ok = !tecs_table_used(table) || select_table(world, options, selection, table, look_at_each);
    free(tables.at);
    return ok;
}

void tecs_selection_end(tecs_world *world, tecs_selection *selection)
{
    ARRAY_EACH (entity, selection->left_out)
        world->slots.at[tecs_slot_of(*entity)].stamp &= ~SLOT_MARKED;
    ARRAY_EACH (copy, selection->copies)
        tecs_table_free(*copy);
    free(selection->copies.at);
    free(selection->left_out.at);
    free(selection->runs.at);
}
