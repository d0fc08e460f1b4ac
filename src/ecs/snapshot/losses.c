// Writing a note for each thing that a restore will drop or change.
#include "ecs/snapshot/losses.h"

#include "ecs/schedule/state.h"
#include "ecs/snapshot/whole.h"

static bool is_adopted(const tecs_world *world, const tecs_saved_type *type)
{
    ARRAY_EACH (handler, world->snapshot.handlers)
        if (handler->adopts && handler->adopts(type->name, handler->user))
            return true;
    return false;
}

// How many values of each pair of fields will not come back as they were.
static void count_altered(const tecs_plan *plan, const tecs_saved_column *columns, uint32_t count)
{
    for (const tecs_saved_column *column = columns; column < columns + count; column++) {
        tecs_planned_type *type = &plan->types[column->type];
        type->value_count += column->count;
        ARRAY_EACH (pair, type->converter.pairs)
            pair->altered += tecs_count_altered(&type->converter, pair, column->values, column->count);
    }
}

static const tecs_leaf *leaf_named(const tecs_schema *schema, const char *path)
{
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++)
        if (!strcmp(leaf->path, path) || tecs_leaf_was_called(leaf, path))
            return leaf;
    return NULL;
}

static void note_field(tecs_world *world, const tecs_converter *converter, const tecs_leaf *saved)
{
    const char *type = converter->to->type.name;
    const tecs_leaf_pair *pair = tecs_converter_pair_from(converter, saved);
    if (!pair) {
        tecs_restore_note(world, "%s.%s is dropped: %s", type, saved->path,
                          leaf_named(converter->to, saved->path) ? "the field has another type now"
                                                                 : "the game has no such field");
        return;
    }
    if (pair->to->unsaved)
        tecs_restore_note(world, "%s.%s is dropped: the field is no longer saved", type, saved->path);
    if (pair->count < saved->count)
        tecs_restore_note(world, "%s.%s keeps only the first %u of its %u elements", type, pair->to->path, pair->count,
                          saved->count);
    if (pair->altered)
        tecs_restore_note(world, "%s.%s has the nearest value that fits its new type, in place of %zu that did not",
                          type, pair->to->path, pair->altered);
}

static void note_type(tecs_world *world, const tecs_saved_type *saved, const tecs_planned_type *type)
{
    if (type->replaced_links)
        tecs_restore_note(world, "%s is exclusive now, so each entity keeps its newest link (%zu dropped)",
                          tecs_component_name(type->component), type->replaced_links);
    if (!type->value_count ||
        (type->converter.identical && type->converter.pairs.count == saved->leaf_count && !type->needs_fix_up) ||
        is_adopted(world, saved))
        return;
    if (!type->component)
        tecs_restore_note(world, "%s is dropped (%zu saved): the game declares no such type", saved->name,
                          type->value_count);
    for (uint32_t i = 0; type->component && i < saved->leaf_count; i++)
        note_field(world, &type->converter, &saved->leaves[i]);
}

static void note_resources(tecs_world *world, const tecs_plan *plan)
{
    for (uint32_t i = 0; i < plan->saved.resource_count; i++) {
        const tecs_component *resource = plan->types[plan->saved.resources[i].type].component;
        if (resource && !tecs_snapshot_covers(world, resource))
            tecs_restore_note(world, "the resource %s is dropped: it is no longer persistent",
                              tecs_component_name(resource));
    }
}

static void note_states(tecs_world *world, const tecs_plan *plan)
{
    for (uint32_t i = 0; i < plan->saved.stack_depth; i++) {
        const tecs_game_state *state = plan->states[plan->saved.stack[i]];
        if (!state->created)
            tecs_restore_note(world, "the state %s is on the stack without its policies: the game has not created it",
                              state->options.name);
    }
}

static void note_blobs(tecs_world *world, const tecs_saved *saved)
{
    for (uint32_t i = saved->first_handler_blob; i < saved->blob_count; i++) {
        bool has_handler = false;
        ARRAY_EACH (handler, world->snapshot.handlers)
            has_handler |= !strcmp(handler->name, saved->blobs[i].name);
        if (!has_handler && saved->blobs[i].size)
            tecs_restore_note(world, "the data of the snapshot handler %s is dropped: the game has no such handler",
                              saved->blobs[i].name);
    }
}

void tecs_note_losses(tecs_world *world, const tecs_plan *plan)
{
    const tecs_saved *saved = &plan->saved;
    for (uint32_t i = 0; i < saved->block_count; i++)
        count_altered(plan, saved->blocks[i].columns, saved->blocks[i].column_count);
    count_altered(plan, saved->sparse, saved->sparse_count);
    count_altered(plan, saved->resources, saved->resource_count);
    for (uint32_t i = 0; i < saved->type_count; i++)
        note_type(world, &saved->types[i], &plan->types[i]);
    note_resources(world, plan);
    note_states(world, plan);
    note_blobs(world, saved);
}
