// Replacing a world's entities by a snapshot's: first reserving all the memory, then filling the tables.
#include "ecs/snapshot/refill.h"

#include "base/memory.h"
#include "ecs/commands/event.h"
#include "ecs/commands/pending.h"
#include "ecs/query/callbacks.h"
#include "ecs/snapshot/kept.h"
#include "ecs/storage/archetype.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"

// ---- Loose values ----

// A loose value is restored by itself and not with a column: it is sparse, or its storage has changed since the save.

// `value` is a required one if `required`, which an entity gets only where it lacks the component.
typedef bool loose_fn(void *user, tecs_entity entity, tecs_component *component, const void *value, bool required);

static bool visit_column(const tecs_plan *plan, const tecs_saved_column *column, bool in_block, loose_fn *visit,
                         void *user)
{
    const tecs_planned_type *type = &plan->types[column->type];
    bool ok = true, loose = type->component && (!in_block || type->component->sparse);
    for (uint32_t row = 0; ok && loose && row < column->count; row += type->batch) {
        uint32_t count = column->count - row < type->batch ? column->count - row : type->batch;
        tecs_plan_read(plan, column, row, count, type->values);
        for (size_t i = 0; ok && i < count; i++)
            ok = visit(user, tecs_word_at(column->ids, row + i), type->component,
                       (const uint8_t *)type->values + i * type->component->size, false);
    }
    ARRAY_EACH (missing, type->missing)
        for (uint32_t row = 0; ok && (!in_block || missing->component->sparse) && row < column->count; row++)
            ok = visit(user, tecs_word_at(column->ids, row), missing->component, missing->value, true);
    return ok;
}

static bool visit_loose(const tecs_plan *plan, loose_fn *visit, void *user)
{
    const tecs_saved *saved = &plan->saved;
    bool ok = true;
    for (const tecs_saved_block *block = saved->blocks; block < saved->blocks + saved->block_count; block++)
        for (uint32_t i = 0; ok && i < block->column_count; i++)
            ok = visit_column(plan, &block->columns[i], true, visit, user);
    for (uint32_t i = 0; ok && i < saved->sparse_count; i++)
        ok = visit_column(plan, &saved->sparse[i], false, visit, user);
    return ok;
}

// ---- Reserving ----

typedef struct reservation {
    tecs_world *world;
    const tecs_plan *plan;
    ARRAY(size_t) rows, links;      // by table, and by type
    tecs_table **archetype_by_slot; // by slot, once a loose value moves an entity
} reservation;

static bool reserve_rows(reservation *run, tecs_table *archetype, size_t count)
{
    if (!ARRAY_COVER(run->rows, archetype->id))
        return false;
    size_t wanted = run->rows.at[archetype->id] += count;
    return tecs_archetype_reserve(run->world, archetype, wanted > archetype->count ? wanted - archetype->count : 0);
}

static bool find_archetypes(reservation *run)
{
    const tecs_saved *saved = &run->plan->saved;
    if (!(run->archetype_by_slot = tecs_calloc(saved->slot_count, sizeof(tecs_table *))))
        return tecs_out_of_memory(NULL);
    for (uint32_t i = 0; i < saved->block_count; i++)
        for (uint32_t row = 0; row < saved->blocks[i].count; row++)
            run->archetype_by_slot[tecs_slot_of(tecs_word_at(saved->blocks[i].ids, row))] =
                run->plan->blocks[i].archetype;
    return true;
}

static bool reserve_loose(void *user, tecs_entity entity, tecs_component *component, const void *value, bool required)
{
    (void)required;
    reservation *run = user;
    if (component->relationship && !(ARRAY_COVER(run->links, component->index) && ++run->links.at[component->index]))
        return false;
    if (component->sparse)
        return tecs_sparse_reserve(component, entity, value);
    if (!run->archetype_by_slot && !find_archetypes(run))
        return false;
    tecs_table **archetype = &run->archetype_by_slot[tecs_slot_of(entity)];
    return tecs_table_column(*archetype, component) ||
           ((*archetype = tecs_archetype_toggle(run->world, *archetype, component)) &&
            reserve_rows(run, *archetype, 1));
}

// Reserves the change bits, so that taking over a block's rows cannot fail.
static bool reserve_takeover(const reservation *run, tecs_planned_block *block)
{
    block->takes_over = block->rows && run->rows.at[block->archetype->id] == block->rows->count;
    ARRAY_EACH (changes, block->archetype->trackers)
        if (block->takes_over && !tecs_changes_reserve(*changes, block->rows->capacity))
            return false;
    return true;
}

bool tecs_refill_reserve(tecs_world *world, tecs_plan *plan)
{
    reservation run = {.world = world, .plan = plan};
    bool ok = ARRAY_COVER(world->storage.spawn_numbers, plan->slot_capacity - 1) &&
              ARRAY_RESERVE(world->storage.free_ids, plan->saved.free_count) &&
              ARRAY_RESERVE(world->storage.derived_ids, plan->saved.derived_count);
    for (uint32_t i = 0; ok && i < plan->saved.block_count; i++)
        ok = reserve_rows(&run, plan->blocks[i].archetype, plan->saved.blocks[i].count);
    ok = ok && visit_loose(plan, reserve_loose, &run);
    for (uint32_t type = 0; ok && type < run.links.count; type++)
        ok = !run.links.at[type] || tecs_edges_reserve(world->components.by_type.at[type], run.links.at[type]);
    for (uint32_t i = 0; ok && i < plan->saved.block_count; i++)
        ok = reserve_takeover(&run, &plan->blocks[i]);
    tecs_free(run.rows.at);
    tecs_free(run.links.at);
    tecs_free(run.archetype_by_slot);
    return ok;
}

// ---- Filling ----

static void clear(tecs_world *world, const tecs_plan *plan)
{
    tecs_events_record_reset(world);
    ARRAY_EACH (list, world->commands.entity_observers)
        tecs_observers_clear(world, list);
    ARRAY_EACH (archetype, world->storage.archetypes)
        if (!tecs_plan_keeps(plan, *archetype))
            tecs_table_clear(*archetype);
    ARRAY_EACH (sparse, world->components.sparse)
        tecs_sparse_clear(*sparse);
}

static void fill_pool(tecs_entity_list *pool, const void *ids, uint32_t count)
{
    pool->count = count;
    if (count)
        memcpy(pool->at, ids, count * sizeof(tecs_entity));
}

// A snapshot from a world without a limit on its ids may offer larger ones. Their slots are retired instead.
static void retire_large_ids(tecs_world *world)
{
    uint32_t kept = 0;
    ARRAY_EACH (entity, world->storage.free_ids)
        if (*entity >> 32 <= world->storage.last_generation)
            world->storage.free_ids.at[kept++] = *entity;
    world->storage.free_ids.count = kept;
}

static void take_ids(tecs_world *world, tecs_plan *plan)
{
    tecs_pool_return_slots(world, world->slots.at, world->slots.capacity);
    world->slots.at = plan->slots;
    world->slots.count = plan->saved.slot_count;
    world->slots.capacity = plan->slot_capacity;
    plan->slots = NULL;
    fill_pool(&world->storage.free_ids, plan->saved.free_ids, plan->saved.free_count);
    fill_pool(&world->storage.derived_ids, plan->saved.derived_ids, plan->saved.derived_count);
    if (world->storage.last_generation < MAX_GENERATION)
        retire_large_ids(world);
    tecs_index_free(&world->commands.keys);
    world->commands.keys = plan->keys;
    world->commands.keys_swept = plan->keys.count;
    plan->keys = (tecs_index){0};
}

typedef struct block_rows {
    const tecs_plan *plan;
    const tecs_saved_block *block;
    tecs_table *table;
    uint32_t first;
} block_rows;

// What the snapshot has is written over what was added for being required.
static bool fill_rows(size_t first, size_t end, void *user)
{
    const block_rows *rows = user;
    const tecs_saved_column *columns = rows->block->columns, *last = columns + rows->block->column_count;
    size_t row = rows->first + first, count = end - first;
    memcpy(tecs_table_ids(rows->table) + row, rows->block->ids + first * sizeof(tecs_entity),
           count * sizeof(tecs_entity));
    for (const tecs_saved_column *saved = columns; saved < last; saved++) {
        ARRAY_EACH (missing, rows->plan->types[saved->type].missing) {
            tecs_column *column = tecs_table_column(rows->table, missing->component);
            if (column)
                tecs_column_fill(column, row, count, missing->value ? missing->value : tecs_column_defaults(column));
        }
    }
    for (const tecs_saved_column *saved = columns; saved < last; saved++) {
        const tecs_component *component = rows->plan->types[saved->type].component;
        tecs_column *column = component ? tecs_table_column(rows->table, component) : NULL;
        if (column)
            tecs_plan_read(rows->plan, saved, first, count, tecs_cell(column, row));
    }
    return true;
}

static void append_block(const tecs_plan *plan, const tecs_saved_block *block, tecs_table *table)
{
    block_rows rows = {plan, block, table, table->count};
    tecs_table_extend(table, block->count);
    tecs_parallel(block->count, ROWS_FOR_A_THREAD, fill_rows, &rows);
}

static void fill_block(tecs_world *world, const tecs_plan *plan, uint32_t number)
{
    const tecs_planned_block *block = &plan->blocks[number];
    uint32_t first = block->archetype->count;
    if (block->takes_over)
        tecs_table_hand_over(block->rows, block->archetype);
    else if (block->rows)
        tecs_table_append(block->archetype, block->rows, 0, block->rows->count);
    else
        append_block(plan, &plan->saved.blocks[number], block->archetype);
    if (block->archetype->id != block->table_id) // the table's id has changed while the plan waited
        tecs_archetype_note_rows(world, block->archetype, first);
}

static void add_to_row(tecs_world *world, tecs_slot *slot, tecs_component *component)
{
    tecs_table *from = world->storage.tables.at[slot->table], *to = tecs_archetype_toggle(world, from, component);
    uint32_t row = to->count;
    tecs_table_append(to, from, slot->row, 1);
    ARRAY_EACH (required, component->required)
        if (required->value && !required->component->sparse && !tecs_table_column(from, required->component))
            tecs_column_fill(tecs_table_column(to, required->component), row, 1, required->value);
    tecs_table_drop(from, slot->row);
    if (slot->row < from->count)
        tecs_note_row(world, tecs_table_ids(from)[slot->row], slot->row);
    *slot = (tecs_slot){slot->stamp, to->id, row};
}

static bool put_loose(void *user, tecs_entity entity, tecs_component *component, const void *value, bool required)
{
    tecs_world *world = user;
    tecs_slot *slot = &world->slots.at[tecs_slot_of(entity)];
    bool has = tecs_value_of(world, slot, component);
    if (has && required)
        return true;
    if (!has && !component->sparse)
        add_to_row(world, slot, component);
    void *cell =
        component->sparse ? tecs_sparse_add(world, component, entity, value) : tecs_value_of(world, slot, component);
    tecs_copy(cell, value ? value : component->schema->type.defaults, component->size);
    return true;
}

void tecs_refill(tecs_world *world, tecs_plan *plan)
{
    tecs_plan_keep(world, plan);
    clear(world, plan);
    take_ids(world, plan);
    for (uint32_t i = 0; i < plan->saved.block_count; i++)
        fill_block(world, plan, i);
    world->snapshot.refilling = true;
    visit_loose(plan, put_loose, world);
    world->snapshot.refilling = false;
}

// ---- Waiting for the barrier ----

static bool has_loose_values(const tecs_plan *plan, const tecs_saved_block *block)
{
    bool found = false;
    for (uint32_t i = 0; i < block->column_count; i++) {
        const tecs_planned_type *type = &plan->types[block->columns[i].type];
        found |= type->component && type->component->sparse;
        ARRAY_EACH (missing, type->missing)
            found |= missing->component->sparse;
    }
    return found;
}

static bool copy_block(tecs_saved *saved, tecs_saved_block *block)
{
    bool ok = (block->ids = tecs_arena_copy(&saved->memory, block->ids, block->count * sizeof(tecs_entity)));
    for (tecs_saved_column *column = block->columns; ok && column < block->columns + block->column_count; column++) {
        column->ids = block->ids;
        ok = (column->values = tecs_arena_copy(&saved->memory, column->values,
                                               (size_t)column->count * saved->types[column->type].size));
    }
    return ok;
}

// A large block is converted into a table of its own at once, so that its bytes are copied only once.
bool tecs_refill_detach(tecs_world *world, tecs_plan *plan)
{
    for (uint32_t i = 0; i < plan->saved.block_count; i++) {
        tecs_saved_block *block = &plan->saved.blocks[i];
        if (block->count < ROWS_IN_CACHE || has_loose_values(plan, block)) {
            if (!copy_block(&plan->saved, block))
                return false;
            continue;
        }
        tecs_table *rows = plan->blocks[i].rows = tecs_pool_take_table(world, plan->blocks[i].archetype, block->count);
        if (!rows)
            return false;
        append_block(plan, block, rows);
        block->ids = (const uint8_t *)tecs_table_ids(rows);
    }
    return true;
}
