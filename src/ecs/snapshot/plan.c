#include "ecs/snapshot/plan.h"

#include "ecs/archetype.h"
#include "ecs/slots.h"
#include "ecs/state.h"
#include "ecs/text.h"

static bool corrupt(const char *cause)
{
    return tecs_fail("the snapshot is corrupt: %s", cause);
}

static void *allocate(tecs_plan *plan, size_t count, size_t size)
{
    void *items = tecs_arena_alloc(&plan->saved.memory, count * size, 64);
    return items ? memset(items, 0, count * size) : NULL;
}

// ---- Types ----

static bool was_required(const tecs_saved_type *saved, const tecs_component *component)
{
    for (uint32_t i = 0; i < saved->required_count; i++)
        if (!strcmp(saved->required[i], tecs_component_name(component)))
            return true;
    return false;
}

static bool plan_type(tecs_world *world, tecs_plan *plan, const tecs_saved_type *saved, tecs_planned_type *type)
{
    tecs_component *component = tecs_component_named(world, saved->name);
    const tecs_type *declared = component ? NULL : tecs_type_find(saved->name);
    if (!component && !declared)
        return true;
    if (!(type->component = component = component ? component : tecs_component_of(world, declared)))
        return false;

    const tecs_schema *schema = component->schema;
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++)
        type->needs_mending |= leaf->unsaved || leaf->kind == TECS_FIELD_STRING || leaf->kind == TECS_FIELD_HANDLE;
    ARRAY_EACH (required, component->required)
        if (!was_required(saved, required->component) && !ARRAY_PUSH(type->missing, *required))
            return false;
    return (type->value = allocate(plan, 1, component->size)) &&
           tecs_converter_init(&type->converter, saved->leaves, saved->leaf_count, saved->size, schema);
}

static bool plan_types(tecs_world *world, tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    if (!(plan->states = allocate(plan, saved->state_count, sizeof(tecs_state *))) ||
        !(plan->texts = allocate(plan, saved->text_count, sizeof *plan->texts)) ||
        !(plan->types = allocate(plan, saved->type_count, sizeof *plan->types)))
        return false;
    for (uint32_t i = 0; i < saved->state_count; i++)
        if (!(plan->states[i] = tecs_state_of(world, saved->states[i])))
            return false;
    for (uint32_t i = 0; i < saved->type_count; i++) {
        if (!plan_type(world, plan, &saved->types[i], &plan->types[i]))
            return false;
        for (uint32_t other = 0; plan->types[i].component && other < i; other++)
            if (plan->types[other].component == plan->types[i].component)
                return corrupt("it describes a type twice");
    }
    return true;
}

// ---- Values ----

static uint64_t handle_key(const tecs_leaf *leaf, uint32_t number)
{
    return (uint64_t)leaf->handle->index << 32 | number;
}

static bool look_up(tecs_world *world, tecs_plan *plan, const tecs_leaf *leaf, uint32_t number)
{
    if (number > plan->saved.text_count)
        return corrupt("a field refers to text that it lacks");
    const char *text = plan->saved.texts[number - 1];
    if (leaf->kind == TECS_FIELD_STRING)
        return plan->texts[number - 1] || (plan->texts[number - 1] = tecs_text_keep(world, text, strlen(text)));
    if (tecs_index_find(&plan->handle_ids, handle_key(leaf, number)))
        return true;
    const tecs_component *handle = tecs_component_known(world, leaf->handle);
    if (!handle || !handle->handle_names.id_of)
        return tecs_fail("it holds the %s \"%s\", and nothing in this world names those", leaf->handle->name, text);
    uint32_t id = handle->handle_names.id_of(text, handle->handle_names.user);
    return id && tecs_index_add(&plan->handle_ids, handle_key(leaf, number), id);
}

static bool holds_names(const tecs_leaf_pair *pair)
{
    return !pair->to->unsaved && (pair->to->kind == TECS_FIELD_STRING || pair->to->kind == TECS_FIELD_HANDLE);
}

static uint32_t number_at(const uint8_t *value, const tecs_leaf *leaf, size_t element)
{
    uint32_t number;
    memcpy(&number, value + leaf->offset + element * leaf->size, sizeof number);
    return number;
}

static bool look_up_names(tecs_world *world, tecs_plan *plan, const tecs_saved_column *column)
{
    const tecs_converter *converter = &plan->types[column->type].converter;
    ARRAY_EACH (pair, converter->pairs) {
        for (size_t row = 0; holds_names(pair) && row < column->count; row++) {
            for (uint32_t i = 0; i < pair->count; i++) {
                uint32_t number = number_at(column->values + row * converter->from_size, pair->from, i);
                if (number && !look_up(world, plan, pair->to, number))
                    return false;
            }
        }
    }
    return true;
}

static void mend(const tecs_plan *plan, const tecs_converter *converter, uint8_t *value)
{
    ARRAY_EACH (pair, converter->pairs) {
        for (size_t i = 0; holds_names(pair) && i < pair->count; i++) {
            uint32_t number = number_at(value, pair->to, i);
            void *field = value + pair->to->offset + i * pair->to->size;
            if (pair->to->kind == TECS_FIELD_STRING)
                *(tecs_string *)field = number ? plan->texts[number - 1] : NULL;
            else if (number)
                *(uint32_t *)field = tecs_index_find(&plan->handle_ids, handle_key(pair->to, number));
        }
    }
    const tecs_schema *schema = converter->to;
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++)
        if (leaf->unsaved)
            memset(value + leaf->offset, 0, (size_t)leaf->size * leaf->count);
}

void tecs_plan_read(const tecs_plan *plan, const tecs_saved_column *column, uint32_t first, uint32_t count, void *out)
{
    const tecs_planned_type *type = &plan->types[column->type];
    tecs_convert(&type->converter, out, column->values + (size_t)first * type->converter.from_size, count);
    for (size_t i = 0; type->needs_mending && i < count; i++)
        mend(plan, &type->converter, (uint8_t *)out + i * type->component->size);
}

// ---- Entities ----

// A slot that no id has claimed yet is in TABLE_NONE.
static bool claim_slots(tecs_plan *plan, const uint8_t *ids, uint32_t count, bool alive)
{
    tecs_slot *slots = plan->slots;
    for (uint32_t i = 0, slot_count = plan->saved.slot_count; i < count; i++) {
        tecs_entity entity = tecs_word_at(ids, i);
        uint32_t slot = tecs_slot_of(entity);
        if (slot - 1 >= slot_count - 1 || entity >> 32 > MAX_GENERATION || slots[slot].table != TABLE_NONE)
            return corrupt("an id is out of range or used twice");
        slots[slot].stamp = alive ? tecs_stamp_of(entity) : SLOT_DEAD;
        slots[slot].table = TABLE_PENDING;
    }
    return true;
}

static bool plan_slots(tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    if (!(plan->slots = malloc(saved->slot_count * sizeof(tecs_slot))))
        return tecs_fail("out of memory");
    for (uint32_t i = 0; i < saved->slot_count; i++)
        plan->slots[i] = (tecs_slot){SLOT_DEAD, TABLE_NONE, 0};
    for (uint32_t i = 0; i < saved->block_count; i++)
        if (!claim_slots(plan, saved->blocks[i].ids, saved->blocks[i].count, true))
            return false;
    if (!claim_slots(plan, saved->free_ids, saved->free_count, false))
        return false;
    for (uint32_t i = 0; i < saved->free_count; i++)
        plan->slots[tecs_slot_of(tecs_word_at(saved->free_ids, i))].table = TABLE_NONE;
    return true;
}

static bool lives(const tecs_plan *plan, tecs_entity entity)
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

static bool check_links(tecs_plan *plan, const tecs_saved_column *column)
{
    const tecs_planned_type *type = &plan->types[column->type];
    uint32_t count = plan->saved.slot_count;
    bool is_tree = tecs_component_is(type->component, TECS_TYPE_CASCADE);
    uint32_t *parents = is_tree ? calloc(2 * (size_t)count, sizeof *parents) : NULL;
    bool ok = !is_tree || parents || tecs_fail("out of memory");
    for (uint32_t i = 0; ok && i < column->count; i++) {
        tecs_plan_read(plan, column, i, 1, type->value);
        tecs_entity target = *(const tecs_entity *)type->value;
        uint32_t source = tecs_slot_of(tecs_word_at(column->ids, i));
        ok = lives(plan, target) && !(parents && parents[source]);
        if (ok && parents)
            parents[source] = tecs_slot_of(target);
    }
    ok = ok && !(parents && has_cycle(parents, parents + count, count));
    free(parents);
    return ok || tecs_fail("the links of %s lack a target, or do not form the trees that it needs",
                           tecs_component_name(type->component));
}

// Equal text is kept once, so its address stands for it.
static bool check_keys(tecs_plan *plan, const tecs_saved_column *column, tecs_index *keys)
{
    for (uint32_t i = 0; i < column->count; i++) {
        Key key;
        tecs_plan_read(plan, column, i, 1, &key);
        if (key.value && tecs_index_find(keys, (uintptr_t)key.value))
            return corrupt("two entities have the same Key");
        if (key.value && !tecs_index_add(keys, (uintptr_t)key.value, 1))
            return false;
    }
    return true;
}

static bool check_column(tecs_world *world, tecs_plan *plan, const tecs_saved_column *column, tecs_index *keys)
{
    const tecs_component *component = plan->types[column->type].component;
    return !component || (look_up_names(world, plan, column) &&
                          (!component->relationship || !column->ids || check_links(plan, column)) &&
                          (component != world->key || check_keys(plan, column, keys)));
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
    free(set.at);
    return archetype;
}

static bool plan_columns(tecs_world *world, tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    tecs_index keys = {0};
    bool ok = (plan->archetypes = allocate(plan, saved->block_count, sizeof(tecs_table *)));
    for (uint32_t i = 0; ok && i < saved->block_count; i++) {
        for (uint32_t column = 0; ok && column < saved->blocks[i].column_count; column++)
            ok = check_column(world, plan, &saved->blocks[i].columns[column], &keys);
        ok = ok && (plan->archetypes[i] = archetype_of(world, plan, &saved->blocks[i]));
    }
    for (uint32_t i = 0; ok && i < saved->sparse_count; i++) {
        for (uint32_t row = 0; ok && row < saved->sparse[i].count; row++)
            ok = lives(plan, tecs_word_at(saved->sparse[i].ids, row)) || corrupt("a component belongs to no entity");
        ok = ok && check_column(world, plan, &saved->sparse[i], &keys);
    }
    for (uint32_t i = 0; ok && i < saved->resource_count; i++)
        ok = check_column(world, plan, &saved->resources[i], &keys);
    tecs_index_free(&keys);
    return ok;
}

static bool ask_handlers(tecs_world *world, const tecs_plan *plan)
{
    for (uint32_t i = 0; i < world->snapshot_handlers.count; i++) {
        tecs_snapshot_handler handler = world->snapshot_handlers.at[i];
        const tecs_blob *blob = tecs_saved_blob(&plan->saved, handler.name);
        if (blob && handler.check && !handler.check(world, blob->data, blob->size, handler.user))
            return tecs_fail("%s: %s", handler.name, tecs_error());
    }
    return true;
}

tecs_plan *tecs_plan_make(tecs_world *world, const void *bytes, size_t size, bool copy)
{
    tecs_plan *plan = calloc(1, sizeof *plan);
    if (!plan) {
        tecs_fail("out of memory");
        return NULL;
    }
    if ((!copy || !bytes || tecs_buffer_append(&plan->copy, bytes, size)) &&
        tecs_snapshot_parse(&plan->saved, copy ? plan->copy.data : bytes, size) && plan_slots(plan) &&
        ask_handlers(world, plan) && plan_types(world, plan) && plan_columns(world, plan))
        return plan;
    tecs_plan_free(plan);
    return NULL;
}

void tecs_plan_free(tecs_plan *plan)
{
    if (!plan)
        return;
    for (uint32_t i = 0; plan->types && i < plan->saved.type_count; i++) {
        free(plan->types[i].converter.pairs.at);
        free(plan->types[i].missing.at);
    }
    tecs_arena_free(&plan->saved.memory);
    tecs_index_free(&plan->handle_ids);
    tecs_buffer_free(&plan->copy);
    free(plan->slots);
    free(plan);
}
