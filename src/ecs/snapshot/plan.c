// Checking a parsed snapshot against a world, and working out where each of its values will go.
#include "ecs/snapshot/plan.h"

#include "base/hash.h"
#include "base/memory.h"
#include "ecs/schedule/state.h"
#include "ecs/snapshot/losses.h"
#include "ecs/snapshot/refill.h"
#include "ecs/storage/archetype.h"
#include "ecs/storage/slots.h"

void *tecs_plan_allocate(tecs_plan *plan, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    void *items = tecs_arena_alloc(&plan->saved.memory, count * size, 64);
    return items ? memset(items, 0, count * size) : NULL;
}

// ---- Types ----

static bool was_required(const tecs_saved_type *saved, const tecs_component *component)
{
    for (uint32_t i = 0; i < saved->required_count; i++)
        if (!strcmp(saved->required[i], tecs_component_name(component)) ||
            tecs_type_was_called(&component->schema->type, saved->required[i]))
            return true;
    return false;
}

// Whether the snapshot has a type of that name, which has not passed to another since.
static bool keeps_name(const tecs_saved *saved, const char *name)
{
    for (uint32_t i = 0; i < saved->type_count; i++)
        if (!strcmp(saved->types[i].name, name))
            return saved->types[i].name_reused || !tecs_type_renamed_to(name);
    return false;
}

// What the type is called today. Where a snapshot has it under several of its names, the first that it lists wins.
static const char *present_name(const tecs_plan *plan, const tecs_saved_type *saved)
{
    const tecs_type *renamed_to = saved->name_reused ? NULL : tecs_type_renamed_to(saved->name);
    if (!renamed_to || keeps_name(&plan->saved, renamed_to->name))
        return saved->name;
    for (const tecs_saved_type *earlier = plan->saved.types; earlier < saved; earlier++)
        if (!earlier->name_reused && tecs_type_was_called(renamed_to, earlier->name))
            return saved->name;
    return renamed_to->name;
}

static bool plan_type(tecs_world *world, tecs_plan *plan, const tecs_saved_type *saved, tecs_planned_type *type)
{
    const char *name = present_name(plan, saved);
    tecs_component *component = tecs_component_named(world, name);
    const tecs_type *declared = component ? NULL : tecs_type_find(name);
    if (!component && !declared)
        return true;
    if (!(type->component = component = component ? component : tecs_component_of(world, declared)))
        return false;

    const tecs_schema *schema = component->schema;
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++)
        type->needs_fix_up |= leaf->unsaved || leaf->kind == TECS_FIELD_BOOL || tecs_saved_by_name(leaf);
    ARRAY_EACH (required, component->required)
        if (!was_required(saved, required->component) && !ARRAY_PUSH(type->missing, *required))
            return false;
    type->batch = 1 + 1024 / (component->size + 8);
    return (type->values = tecs_plan_allocate(plan, type->batch, component->size)) &&
           tecs_converter_init(&type->converter, saved->leaves, saved->leaf_count, saved->size, schema);
}

static bool plan_members(tecs_state_members *members, const tecs_saved_state *saved)
{
    for (uint32_t i = 0; i < saved->member_count; i++) {
        tecs_state_member member;
        memcpy(&member, saved->members + i * sizeof member, sizeof member);
        tecs_state_member *kept = tecs_member_of(members, member.entity);
        if (!kept)
            return false;
        *kept = member;
    }
    return true;
}

static bool plan_states(tecs_world *world, tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    if (!(plan->states = tecs_plan_allocate(plan, saved->state_count, sizeof(tecs_game_state *))) ||
        !(plan->members = tecs_plan_allocate(plan, saved->state_count, sizeof *plan->members)))
        return false;
    for (uint32_t i = 0; i < saved->state_count; i++) {
        if (!(plan->states[i] = tecs_state_of(world, saved->states[i].name)) ||
            !plan_members(&plan->members[i], &saved->states[i]))
            return false;
        if (world->schedule.states.count - plan->known_states > MAX_UNKNOWN_STATES)
            return tecs_fail("it has more than %d states that this world lacks", MAX_UNKNOWN_STATES);
    }
    return true;
}

static bool plan_types(tecs_world *world, tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    if (!(plan->texts = tecs_plan_allocate(plan, saved->text_count, sizeof *plan->texts)) ||
        !(plan->types = tecs_plan_allocate(plan, saved->type_count, sizeof *plan->types)))
        return false;
    for (uint32_t i = 0; i < saved->type_count; i++) {
        if (!plan_type(world, plan, &saved->types[i], &plan->types[i]))
            return false;
        for (uint32_t other = 0; plan->types[i].component && other < i; other++)
            if (plan->types[other].component == plan->types[i].component)
                return tecs_corrupt("it describes a type twice");
    }
    return true;
}

// ---- Entities ----

static bool is_alive(const tecs_plan *plan, tecs_entity entity)
{
    return tecs_slot_of(entity) < plan->saved.slot_count &&
           plan->slots[tecs_slot_of(entity)].stamp == tecs_stamp_of(entity);
}

static bool has_cycle(const uint32_t *parents, uint32_t *reached_from, uint32_t count)
{
    for (uint32_t start = 1; start < count; start++) {
        uint32_t at = start;
        for (; at && !reached_from[at]; at = parents[at])
            reached_from[at] = start;
        if (at && reached_from[at] == start)
            return true;
    }
    return false;
}

static bool fail_with_links(const tecs_planned_type *type)
{
    return tecs_fail("the links of %s lack a target, or do not form the trees that it needs",
                     tecs_component_name(type->component));
}

// A tree's links may lie in several columns, so its cycles are looked for when all have been seen.
static bool check_links(tecs_plan *plan, const tecs_saved_column *column)
{
    tecs_planned_type *type = &plan->types[column->type];
    if (tecs_component_is(type->component, TECS_TYPE_EXCLUSIVE) && !type->parents &&
        !(type->parents = tecs_plan_allocate(plan, 2 * (size_t)plan->saved.slot_count, sizeof *type->parents)))
        return false;
    for (uint32_t i = 0; i < column->count; i++) {
        tecs_plan_read(plan, column, i, 1, type->values);
        tecs_entity target = *(const tecs_entity *)type->values;
        uint32_t source = tecs_slot_of(tecs_word_at(column->ids, i));
        if (!is_alive(plan, target))
            return fail_with_links(type);
        if (type->parents) {
            type->replaced_links += type->parents[source] != 0;
            type->parents[source] = tecs_slot_of(target);
        }
    }
    return true;
}

static bool check_trees(const tecs_plan *plan)
{
    for (const tecs_planned_type *type = plan->types; type < plan->types + plan->saved.type_count; type++)
        if (type->parents && tecs_component_is(type->component, TECS_TYPE_CASCADE) &&
            has_cycle(type->parents, type->parents + plan->saved.slot_count, plan->saved.slot_count))
            return fail_with_links(type);
    return true;
}

// Equal text is kept once, so its address stands for it.
static bool index_keys(tecs_plan *plan, const tecs_saved_column *column, tecs_index *seen)
{
    for (uint32_t i = 0; i < column->count; i++) {
        Key key;
        tecs_plan_read(plan, column, i, 1, &key);
        if (!key.value)
            continue;
        if (tecs_index_find(seen, (uintptr_t)key.value))
            return tecs_corrupt("two entities have the same Key");
        if (!tecs_index_add(seen, (uintptr_t)key.value, 1) ||
            !tecs_index_add(&plan->keys, tecs_hash_text(key.value), tecs_slot_of(tecs_word_at(column->ids, i))))
            return false;
    }
    return true;
}

// Checks the columns of one block, or all the sparse ones, or the resources.
static bool check_columns(tecs_world *world, tecs_plan *plan, const tecs_saved_column *first, uint32_t count,
                          tecs_index *keys)
{
    for (const tecs_saved_column *column = first; column < first + count; column++) {
        tecs_planned_type *type = &plan->types[column->type];
        if (type->last_list == first)
            return tecs_corrupt("it has two columns of one type");
        type->last_list = first;
        if (!type->component)
            continue;
        if (!tecs_plan_look_up(world, plan, column) ||
            (column->ids && type->component->relationship && !check_links(plan, column)) ||
            (column->ids && type->component == world->components.key && !index_keys(plan, column, keys)))
            return false;
    }
    return true;
}

static tecs_table *archetype_of(tecs_world *world, const tecs_plan *plan, const tecs_saved_block *block)
{
    ARRAY(tecs_component *) set = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < block->column_count; i++) {
        const tecs_planned_type *type = &plan->types[block->columns[i].type];
        for (uint32_t k = 0; ok && type->component && k <= type->missing.count; k++) {
            tecs_component *component = k ? type->missing.at[k - 1].component : type->component;
            ARRAY_DROP(set, component);
            ok = component->sparse || ARRAY_PUSH(set, component);
        }
    }
    tecs_table *archetype = ok ? tecs_archetype_of(world, set.at, set.count) : NULL;
    tecs_free(set.at);
    return archetype;
}

static bool plan_blocks(tecs_world *world, tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    bool ok = (plan->blocks = tecs_plan_allocate(plan, saved->block_count, sizeof *plan->blocks));
    for (uint32_t i = 0; ok && i < saved->block_count; i++)
        ok = (plan->blocks[i].archetype = archetype_of(world, plan, &saved->blocks[i]));
    return ok;
}

static bool plan_columns(tecs_world *world, tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    tecs_index keys = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < saved->block_count; i++)
        ok = check_columns(world, plan, saved->blocks[i].columns, saved->blocks[i].column_count, &keys);
    for (uint32_t i = 0; i < saved->sparse_count; i++)
        for (uint32_t row = 0; ok && row < saved->sparse[i].count; row++)
            ok = is_alive(plan, tecs_word_at(saved->sparse[i].ids, row)) ||
                 tecs_corrupt("a component belongs to no entity");
    ok = ok && check_columns(world, plan, saved->sparse, saved->sparse_count, &keys) &&
         check_columns(world, plan, saved->resources, saved->resource_count, &keys);
    tecs_index_free(&keys);
    return ok && check_trees(plan);
}

static bool ask_handlers(tecs_world *world, const tecs_plan *plan)
{
    for (uint32_t i = 0; i < world->snapshot.handlers.count; i++) {
        tecs_snapshot_handler handler = world->snapshot.handlers.at[i];
        const tecs_blob *blob = tecs_saved_blob(&plan->saved, handler.name);
        if (blob && handler.check && !handler.check(world, blob->data, blob->size, handler.user))
            return tecs_wrap_error("%s", handler.name);
    }
    return true;
}

tecs_plan *tecs_plan_make(tecs_world *world, const void *bytes, size_t size, bool detach)
{
    tecs_plan *plan = tecs_calloc(1, sizeof *plan);
    if (!plan) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    plan->world = world;
    plan->detached = detach;
    plan->saved.memory = tecs_pool_take_arena(world);
    bool parsed = tecs_snapshot_parse_into(&plan->saved, bytes, size, detach);
    plan->notes.version = plan->saved.version;
    tecs_notes *outer = world->snapshot.log.held_back;
    world->snapshot.log.held_back = &plan->notes;
    bool wanted = parsed && ask_handlers(world, plan);
    plan->known_states = world->schedule.states.count;
    bool planned = wanted && plan_states(world, plan) && plan_types(world, plan) && plan_blocks(world, plan) &&
                   tecs_plan_slots(world, plan) && plan_columns(world, plan);
    if (planned)
        tecs_note_losses(world, plan);
    planned = planned && (!detach || tecs_refill_detach(world, plan));
    world->snapshot.log.held_back = outer;
    if (planned)
        return plan;
    world->schedule.states.count = plan->known_states;
    tecs_plan_free(plan);
    return NULL;
}

void tecs_plan_free(tecs_plan *plan)
{
    if (!plan)
        return;
    for (uint32_t i = 0; plan->types && i < plan->saved.type_count; i++) {
        tecs_free(plan->types[i].converter.pairs.at);
        tecs_free(plan->types[i].missing.at);
        tecs_free(plan->types[i].new_resource);
    }
    for (uint32_t i = 0; plan->members && i < plan->saved.state_count; i++)
        tecs_members_free(&plan->members[i]);
    for (uint32_t i = 0; plan->blocks && i < plan->saved.block_count; i++)
        tecs_pool_return_table(plan->world, plan->blocks[i].rows);
    tecs_pool_return_arena(plan->world, &plan->saved.memory);
    tecs_free(plan->handles.at);
    tecs_index_free(&plan->keys);
    tecs_notes_free(&plan->notes);
    tecs_pool_return_slots(plan->world, plan->slots, plan->slot_capacity);
    tecs_free(plan);
}
