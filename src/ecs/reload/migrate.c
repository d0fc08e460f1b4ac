// Converting what a world holds of a type to a new declaration of it.
#include "base/memory.h"
#include "ecs/commands/pending.h"
#include "ecs/query/callbacks.h"
#include "ecs/reload/state.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"
#include "ecs/types/convert.h"

// The storage is gone through twice: to allocate all that is needed, which may fail, and then to convert.
typedef struct migration {
    tecs_world *world;
    tecs_component *component;
    tecs_converter converter;
    uint32_t size; // of the new type
    bool converting, failed;
    tecs_block_list blocks;
    uint32_t used;
} migration;

// The first pass allocates a block and returns NULL. The second returns those blocks in the same order.
static void *next_block(migration *job, size_t size)
{
    if (job->converting)
        return job->blocks.at[job->used++];
    job->failed = job->failed || !ARRAY_PUSH(job->blocks, NULL) ||
                  !(job->blocks.at[job->blocks.count - 1] = tecs_alloc_aligned(size));
    return NULL;
}

// Keeps a block until tecs_compact, since the game may still hold its address.
static void keep_until_compact(migration *job, void *block)
{
    if (!ARRAY_PUSH(job->world->storage.outgrown, block))
        tecs_free(block);
}

static void migrate_columns(migration *job)
{
    ARRAY_EACH (table, job->world->storage.tables) {
        tecs_column *column = *table ? tecs_table_column(*table, job->component) : NULL;
        uint8_t *data = column && job->size ? next_block(job, (size_t)(*table)->capacity * job->size) : NULL;
        if (!column || !job->converting)
            continue;
        if (data && tecs_table_used(*table))
            tecs_convert(&job->converter, data, column->data, tecs_table_used(*table));
        if (column->size && job->world->storage.keeps_memory)
            keep_until_compact(job, column->data);
        else if (column->size)
            tecs_free(column->data);
        column->data = data;
        column->size = job->size;
        column->capacity = (*table)->capacity;
        tecs_touch_column(*table, column);
    }
    ARRAY_EACH (pending, job->world->commands.pending) {
        for (tecs_staged_value *value = pending->values; value; value = value->next) {
            void *data = value->component == job->component ? next_block(job, job->size) : NULL;
            if (data) {
                tecs_convert(&job->converter, data, value->data, 1);
                keep_until_compact(job, value->data = data);
            }
        }
    }
}

static void migrate_pages(migration *job)
{
    ARRAY_EACH (each, job->component->pages) {
        tecs_sparse_page *old = *each,
                         *page = old ? next_block(job, sizeof *page + (size_t)PAGE_SLOTS * job->size) : NULL;
        if (!page)
            continue;
        *page = *old;
        for (uint32_t slot = 0; slot < PAGE_SLOTS; slot++)
            if (page->presence[slot])
                tecs_convert(&job->converter, tecs_page_cell(page, slot, job->size),
                             tecs_page_cell(old, slot, job->component->size), 1);
        tecs_free(old);
        *each = page;
    }
}

static void migrate_edges(migration *job)
{
    EACH_EDGE (edge, job->component->edges, RING_ALL) {
        void *value = next_block(job, job->size);
        if (!value)
            continue;
        tecs_convert(&job->converter, value, edge->value, 1);
        tecs_link_ends *ends = tecs_ends_of(job->component, tecs_slot_of(edge->source));
        if (ends->shown == edge->value)
            ends->shown = value;
        tecs_free(edge->migrated);
        edge->value = edge->migrated = value;
    }
}

static void migrate_resource(migration *job, void **resource)
{
    void *value = *resource ? next_block(job, job->size) : NULL;
    if (!value)
        return;
    tecs_convert(&job->converter, value, *resource, 1);
    keep_until_compact(job, *resource);
    *resource = value;
}

static void migrate_storage(migration *job)
{
    migrate_columns(job);
    if (job->component->relationship)
        migrate_edges(job);
    else
        migrate_pages(job);
    migrate_resource(job, &job->component->resource);
    migrate_resource(job, &job->component->initial_resource);
    migrate_resource(job, &job->component->plugin_resource);
}

static bool convert(tecs_world *world, tecs_component *component, const tecs_schema *schema)
{
    const tecs_schema *old = component->schema;
    migration job = {world, component, .size = schema->type.size};
    job.failed = !tecs_converter_init(&job.converter, old->leaves, old->leaf_count, old->type.size, schema);
    job.converter.identical &= job.converter.pairs.count == schema->leaf_count;
    for (int pass = 0; !job.failed && !job.converter.identical && pass < 2; pass++) {
        job.converting = pass;
        migrate_storage(&job);
    }
    if (!job.failed)
        tecs_reload_note_migration(world, component, &job.converter);
    while (job.used < job.blocks.count)
        tecs_free(job.blocks.at[job.used++]);
    tecs_free(job.blocks.at);
    tecs_free(job.converter.pairs.at);
    return !job.failed;
}

static bool was_required(const tecs_type *type, const char *name)
{
    for (int i = 0; i < TECS_MAX_TYPES && type->required.at[i]; i++)
        if (!strcmp(type->required.at[i]->name, name) || was_required(type->required.at[i], name))
            return true;
    return false;
}

static bool add_new_requirements(tecs_world *world, const tecs_component *component, const tecs_type *old)
{
    ARRAY_EACH (required, component->required) {
        if (was_required(old, tecs_component_name(required->component)))
            continue;
        for (uint32_t at = 1; at < world->slots.count; at++) {
            const tecs_slot *slot = &world->slots.at[at];
            if (!(slot->stamp & SLOT_DEAD) && tecs_value_of(world, slot, component) &&
                !tecs_value_of(world, slot, required->component) &&
                !tecs_pending_set_alone(world, tecs_entity_in(world, at), required->component, required->value))
                return false;
        }
    }
    return true;
}

static bool migrate_component(tecs_world *world, tecs_component *component, const tecs_schema *schema)
{
    const tecs_type *old = &component->schema->type;
    const uint32_t storage = TECS_TYPE_SPARSE | TECS_TYPE_RELATIONSHIP | TECS_TYPE_EXCLUSIVE | TECS_TYPE_CASCADE;
    if ((old->flags ^ schema->type.flags) & storage)
        return tecs_fail("%s is now stored in another way", old->name);
    for (int i = 0; i < TECS_MAX_TYPES && schema->type.required.at[i]; i++)
        if (!tecs_component_of(world, schema->type.required.at[i]))
            return false;
    ARRAY_EACH (query, world->queries.all)
        tecs_leavers_free(*query);
    tecs_retagged_expand(world);
    tecs_caches_clear(world);
    if (!ARRAY_COVER(world->components.by_type, schema->type.index) || !convert(world, component, schema))
        return false;
    tecs_free_edges_release(component);

    world->components.by_type.at[old->index] = NULL;
    bool ok = tecs_component_describe(world, component, schema);
    ARRAY_EACH (table, world->storage.tables)
        ok &= !*table || tecs_table_index(*table);
    ARRAY_EACH (other, world->components.all)
        ARRAY_EACH (required, (*other)->required)
            if (required->component == component)
                required->value = NULL; // it has the old layout
    return ok && add_new_requirements(world, component, old);
}

bool tecs_reload_merge_type(tecs_world *world, tecs_component *existing, const tecs_schema *schema)
{
    const tecs_type *type = &schema->type;
    if (!(world->migrating || tecs_replugging(world)) || tecs_type_find(type->name) != type)
        return tecs_fail("%s is declared in two different ways", type->name);
    if (migrate_component(world, existing, schema))
        return true;
    if (world->in_plugin_run)
        world->reload->restart_reason = tecs_arena_text(&world->lasting, tecs_error());
    return false;
}

// A name decides the order of columns and tables, so a rename is left to a restart, whose snapshot follows it.
bool tecs_reload_check_renames(tecs_world *world)
{
    bool ok = true;
    uint32_t seen = world->reload->types_seen;
    ARRAY_EACH (each, world->components.all) {
        tecs_component *component = *each;
        const tecs_type *renamed_to = tecs_type_renamed_to(tecs_component_name(component));
        if (renamed_to && renamed_to->index > seen && component->index <= seen &&
            (component->stored || component->resource)) {
            component->renamed = true;
            ok = tecs_fail("%s is now called %s", tecs_component_name(component), renamed_to->name);
        }
    }
    while (ok && tecs_type_at(world->reload->types_seen + 1))
        world->reload->types_seen++;
    return ok;
}

bool tecs_migrate(tecs_world *world)
{
    if (world->snapshot.staged_restore || world->calls.count)
        return tecs_fail("types cannot change while a restore or a callback is under way");
    bool ok = true;
    world->migrating = true;
    for (uint32_t i = 0; ok && i < world->components.all.count; i++)
        ok = tecs_component_of(world, tecs_type_find(tecs_component_name(world->components.all.at[i]))) != NULL;
    world->migrating = false;
    return (!world->reload || tecs_reload_check_renames(world)) && ok;
}
