// Replacing a world's entities by those of a plan. This happens at the barrier, when nothing else is staged.
#include "ecs/snapshot/restore.h"

#include "ecs/archetype.h"
#include "ecs/event.h"
#include "ecs/notice.h"
#include "ecs/slots.h"
#include "ecs/snapshot/plan.h"
#include "ecs/sparse.h"
#include "ecs/state.h"
#include "ecs/system.h"
#include "os/os.h"

static bool reserve(tecs_world *world, const tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    uint32_t *rows = calloc(world->tables.count, sizeof *rows); // by table
    bool ok = rows || tecs_fail("out of memory");
    for (uint32_t i = 0; rows && ok && i < saved->block_count; i++) {
        tecs_table *archetype = plan->archetypes[i];
        uint32_t wanted = rows[archetype->id] += saved->blocks[i].count;
        ok = tecs_archetype_reserve(world, archetype, wanted > archetype->count ? wanted - archetype->count : 0);
    }
    free(rows);
    return ok && ARRAY_RESERVE(world->free_ids, saved->free_count) &&
           ARRAY_RESERVE(world->state_stack, saved->stack_depth);
}

static void clear(tecs_world *world)
{
    tecs_notice_all_replaced(world);
    ARRAY_EACH (list, world->entity_observers)
        tecs_observers_remove(world, list, NULL, NULL);
    ARRAY_EACH (archetype, world->archetypes)
        tecs_table_clear(*archetype);
    ARRAY_EACH (sparse, world->sparse)
        tecs_sparse_clear(*sparse);
    tecs_index_clear(&world->keys);
}

static void restore_ids(tecs_world *world, tecs_plan *plan)
{
    free(world->slots.at);
    world->slots.at = plan->slots;
    world->slots.count = world->slots.capacity = plan->saved.slot_count;
    plan->slots = NULL;
    world->free_ids.count = plan->saved.free_count;
    if (plan->saved.free_count)
        memcpy(world->free_ids.at, plan->saved.free_ids, plan->saved.free_count * sizeof(tecs_entity));
}

static void restore_block(tecs_world *world, const tecs_plan *plan, const tecs_saved_block *block, tecs_table *table)
{
    uint32_t first = table->count;
    if (!block->count)
        return;
    tecs_table_extend(table, block->count);
    memcpy(tecs_table_ids(table) + first, block->ids, block->count * sizeof(tecs_entity));
    tecs_archetype_note_rows(world, table, first);

    // What the snapshot has is written over what was added for being required.
    const tecs_saved_column *end = block->columns + block->column_count;
    for (const tecs_saved_column *saved = block->columns; saved < end; saved++) {
        ARRAY_EACH (missing, plan->types[saved->type].missing) {
            tecs_column *column = tecs_table_column(table, missing->component);
            if (column)
                tecs_column_fill(column, first, block->count,
                                 missing->value ? missing->value : tecs_column_defaults(column));
        }
    }
    for (const tecs_saved_column *saved = block->columns; saved < end; saved++) {
        const tecs_component *component = plan->types[saved->type].component;
        tecs_column *column = component ? tecs_table_column(table, component) : NULL;
        if (column)
            tecs_plan_read(plan, saved, 0, block->count, tecs_cell(column, first));
    }
}

// What is not a copy into a table goes by the stage: sparse components, keys, and whatever has changed its storage.
static bool stage_column(tecs_world *world, const tecs_plan *plan, const tecs_saved_column *column, bool in_block)
{
    const tecs_planned_type *type = &plan->types[column->type];
    if (!type->component)
        return true;
    bool ok = true, is_in_place = in_block && !type->component->sparse && type->component != world->key;
    for (uint32_t row = 0; ok && !is_in_place && row < column->count; row++) {
        tecs_plan_read(plan, column, row, 1, type->value);
        ok = tecs_stage_set_alone(world, tecs_word_at(column->ids, row), type->component, type->value);
    }
    ARRAY_EACH (missing, type->missing) {
        for (uint32_t row = 0; ok && (!in_block || missing->component->sparse) && row < column->count; row++) {
            tecs_entity entity = tecs_word_at(column->ids, row);
            ok = tecs_value_of(world, tecs_slot_find(world, entity), missing->component) ||
                 tecs_stage_set_alone(world, entity, missing->component, missing->value);
        }
    }
    return ok;
}

static bool restore_entities(tecs_world *world, const tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    bool ok = true;
    for (uint32_t i = 0; i < saved->block_count; i++)
        restore_block(world, plan, &saved->blocks[i], plan->archetypes[i]);
    for (uint32_t i = 0; i < saved->block_count; i++)
        for (uint32_t column = 0; column < saved->blocks[i].column_count; column++)
            ok &= stage_column(world, plan, &saved->blocks[i].columns[column], true);
    for (uint32_t i = 0; i < saved->sparse_count; i++)
        ok &= stage_column(world, plan, &saved->sparse[i], false);
    return ok;
}

static void restore_resources(tecs_world *world, const tecs_plan *plan)
{
    for (uint32_t i = 0; i < plan->saved.resource_count; i++) {
        const tecs_planned_type *type = &plan->types[plan->saved.resources[i].type];
        if (type->component && tecs_component_is(type->component, TECS_TYPE_PERSISTENT)) {
            tecs_plan_read(plan, &plan->saved.resources[i], 0, 1, type->value);
            tecs_set_resource(world, (tecs_value){.type = &type->component->schema->type, .data = type->value});
        }
    }
}

static void restore_timer(tecs_world *world, const tecs_saved_timer *timer)
{
    tecs_system *system = tecs_system_named(world, timer->system);
    for (uint32_t i = 0; !system && i < world->systems.count; i++)
        if (world->systems.at[i]->status == SYSTEM_SPENT && !strcmp(world->systems.at[i]->name, timer->system))
            system = world->systems.at[i];
    if (!system || system->test_count != timer->test_count)
        return;
    for (size_t i = 0; i < timer->test_count; i++) {
        memcpy(&system->tests[i].elapsed, timer->tests + i * 16, sizeof(double));
        system->tests[i].passes = tecs_word_at(timer->tests, 2 * i + 1);
    }
    tecs_system_set_status(world, system, timer->spent ? SYSTEM_SPENT : SYSTEM_ACTIVE);
}

static void restore_clock_and_states(tecs_world *world, const tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    tecs_timing *timing = &world->timing;
    timing->accumulator = saved->accumulator;
    timing->alpha = saved->accumulator < timing->timestep ? saved->accumulator / timing->timestep : 1;
    timing->time = saved->time;
    timing->frames = saved->frames;
    timing->fixed_steps = saved->fixed_steps;
    for (uint32_t i = 0; i < saved->timer_count; i++)
        restore_timer(world, &saved->timers[i]);
    for (world->state_stack.count = 0; world->state_stack.count < saved->stack_depth; world->state_stack.count++)
        world->state_stack.at[world->state_stack.count] = plan->states[saved->stack[world->state_stack.count]];
    tecs_states_changed(world);
}

static void run_handlers(tecs_world *world, const tecs_plan *plan)
{
    for (uint32_t i = 0; i < world->snapshot_handlers.count; i++) {
        tecs_snapshot_handler handler = world->snapshot_handlers.at[i];
        const tecs_blob *blob = tecs_saved_blob(&plan->saved, handler.name);
        if (handler.load)
            handler.load(world, blob ? blob->data : NULL, blob ? blob->size : 0, handler.user);
    }
}

bool tecs_restore_staged(tecs_world *world)
{
    tecs_plan *plan = world->staged_restore;
    world->staged_restore = NULL;
    world->scopes++;
    bool replaced = reserve(world, plan), whole = false;
    if (replaced) {
        clear(world);
        restore_ids(world, plan);
        restore_clock_and_states(world, plan);
        whole = restore_entities(world, plan);
        restore_resources(world, plan);
    }
    if (!whole)
        tecs_blame(world, "tecs_restore");
    if (plan->failed)
        *plan->failed = !whole;
    if (replaced) {
        tecs_apply_staged(world);
        run_handlers(world, plan);
    }
    world->scopes--;
    tecs_plan_free(plan);
    return replaced;
}

void tecs_restore_announce(tecs_world *world)
{
    tecs_component *event = tecs_component_known(world, TECS_TYPE(OnRestore));
    if (event)
        tecs_event_queue(world, 0, event, &(OnRestore){0});
}

static bool restore(tecs_world *world, const void *bytes, size_t size, const char *source)
{
    bool at_once = !tecs_is_staging(world), failed = false;
    int scope = tecs_scope_open(world); // handlers are the game's code
    tecs_plan *plan = tecs_plan_make(world, bytes, size, !at_once);
    if (plan) {
        plan->failed = at_once ? &failed : NULL;
        tecs_plan_free(world->staged_restore);
        world->staged_restore = plan;
        world->unsettled = true;
    } else {
        tecs_blame(world, source);
    }
    tecs_scope_close(world, scope);

    // A handler has left a call for the host, so the plan outlasts the caller's bytes after all.
    if (plan && at_once && world->staged_restore == plan && !plan->copy.data) {
        world->staged_restore = NULL;
        tecs_plan_free(plan);
        return restore(world, bytes, size, source);
    }
    return plan && !failed;
}

bool tecs_restore(tecs_world *world, const void *snapshot, size_t size)
{
    return restore(world, snapshot, size, "tecs_restore");
}

bool tecs_snapshot_read(const char *path, tecs_buffer *snapshot)
{
    return tecs_os_read_file(path, snapshot) &&
           (tecs_snapshot_check(snapshot->data, &snapshot->size, true) || tecs_fail("%s: %s", path, tecs_error()));
}

bool tecs_restore_file(tecs_world *world, const char *path)
{
    tecs_buffer file = {0};
    bool ok = tecs_snapshot_read(path, &file) ? restore(world, file.data, file.size, path)
                                              : tecs_report(world, "%s", tecs_error());
    tecs_buffer_free(&file);
    return ok;
}
