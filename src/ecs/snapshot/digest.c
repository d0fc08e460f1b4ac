// Hashing a world's saved state, so that a replay can tell where it differs from its recording.
#include "ecs/snapshot/digest.h"

#include "ecs/snapshot/selection.h"
#include "ecs/storage/relation.h"

static bool is_plain(const tecs_leaf *leaf)
{
    return !leaf->unsaved && leaf->kind >= TECS_FIELD_BOOL && leaf->kind <= TECS_FIELD_ENTITY;
}

// The size of a pointer decides which fields of such a type are neighbours, and it differs between platforms.
static bool may_hold_pointers(const tecs_schema *schema)
{
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++)
        if (leaf->kind == TECS_FIELD_STRING || leaf->kind == TECS_FIELD_OPAQUE)
            return true;
    return false;
}

// Neighbouring plain fields are hashed together, and a type that has nothing else as one block.
static uint64_t hash_values(const tecs_schema *schema, const uint8_t *values, size_t count)
{
    uint64_t hash = 0;
    const size_t size = schema->type.size;
    const tecs_leaf *leaves_end = schema->leaves + schema->leaf_count;
    const bool joins_fields = !may_hold_pointers(schema);
    for (const tecs_leaf *leaf = schema->leaves; leaf < leaves_end; leaf++) {
        if (!is_plain(leaf))
            continue;
        size_t start = leaf->offset, end = start + (size_t)leaf->size * leaf->count;
        for (; joins_fields && leaf + 1 < leaves_end && is_plain(leaf + 1) && leaf[1].offset == end; leaf++)
            end += (size_t)leaf[1].size * leaf[1].count;
        if (end - start == size)
            return tecs_hash(values, count * size);
        for (size_t row = 0; row < count; row++)
            hash = tecs_hash_word(hash + tecs_hash(values + row * size + start, end - start));
    }
    EACH_ELEMENT (leaf, element, schema, TECS_FIELD_STRING) {
        for (size_t row = 0; !leaf->unsaved && row < count; row++) {
            tecs_string text = *(const tecs_string *)(values + row * size + element);
            hash = tecs_hash_word(hash + (text ? tecs_hash_text(text) : 1));
        }
    }
    return hash;
}

static uint32_t slice_start(uint32_t count, uint32_t slice, uint32_t slices)
{
    return (uint64_t)count * slice / slices;
}

static void digest_table(const tecs_table *table, uint32_t slice, uint32_t slices, tecs_digest_fn *add, void *user)
{
    uint32_t first = slice_start(table->count, slice, slices);
    uint32_t count = slice_start(table->count, slice + 1, slices) - first;
    if (!count || tecs_table_is_derived(table))
        return;
    const tecs_entity *ids = tecs_table_ids(table) + first;
    uint64_t sum_of_ids = 0; // the same whichever tables they are in
    for (uint32_t row = 0; row < count; row++)
        sum_of_ids += tecs_hash_word(tecs_hash_word(ids[row]));
    add("the entities' ids", sum_of_ids, user);
    for (const tecs_column *column = table->columns; column < table->columns + table->column_count; column++) {
        const tecs_component *component = column->component;
        if (!tecs_component_is(component, TECS_TYPE_TRANSIENT))
            add(tecs_component_name(component),
                sum_of_ids + (column->size ? hash_values(component->schema, tecs_cell(column, first), count) : 0),
                user);
    }
}

static uint64_t hash_sparse_value(const tecs_world *world, const tecs_component *component, uint32_t slot,
                                  const void *value)
{
    bool is_derived = world->slots.at[slot].stamp & SLOT_DERIVED;
    return is_derived ? 0 : tecs_hash_word(tecs_hash_word(slot) + hash_values(component->schema, value, 1));
}

static uint64_t hash_sparse(const tecs_world *world, const tecs_component *component, uint32_t first, uint32_t end)
{
    uint64_t sum = 0;
    for (uint32_t slot = first; (slot = tecs_sparse_next(component, slot, true)) && slot < end; slot++) {
        if (!component->relationship) {
            sum += hash_sparse_value(world, component, slot, tecs_sparse_value(component, slot));
            continue;
        }
        tecs_edge *oldest = tecs_first_edge(component, slot, RING_OUTGOING);
        EACH_EDGE (edge, oldest, RING_OUTGOING)
            sum += hash_sparse_value(world, component, slot, edge->value);
    }
    return sum;
}

void tecs_digest(const tecs_world *world, uint32_t slice, uint32_t slices, tecs_digest_fn *add, void *user)
{
    ARRAY_EACH (archetype, world->storage.archetypes)
        digest_table(*archetype, slice, slices, add, user);
    uint32_t first = slice_start(world->slots.count, slice, slices);
    uint32_t end = slice_start(world->slots.count, slice + 1, slices);
    ARRAY_EACH (each, world->components.all) {
        const tecs_component *component = *each;
        if (component->sparse && !tecs_component_is(component, TECS_TYPE_TRANSIENT))
            add(tecs_component_name(component), hash_sparse(world, component, first, end), user);
        if (tecs_resource_is_set(component) && tecs_component_is(component, TECS_TYPE_PERSISTENT))
            add(tecs_component_name(component), 1 + hash_values(component->schema, component->resource, 1), user);
    }
}

size_t tecs_digest_bytes(const tecs_world *world)
{
    size_t bytes = 0;
    ARRAY_EACH (each, world->storage.archetypes) {
        const tecs_table *table = *each;
        size_t row_size = sizeof(tecs_entity);
        for (uint32_t i = 0; table->count && i < table->data_count; i++)
            row_size += table->columns[i].size;
        bytes += tecs_table_is_derived(table) ? 0 : table->count * row_size;
    }
    ARRAY_EACH (sparse, world->components.sparse)
        bytes += (size_t)(*sparse)->page_count * PAGE_SLOTS * (*sparse)->size;
    return bytes;
}
