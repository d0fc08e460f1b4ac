// Noting what a reload could not apply or keep, so that the host can say so.
#include "base/hash.h"
#include "ecs/reload/state.h"
#include "ecs/types/convert.h"

#include <stdio.h>

void tecs_reload_note_miss(tecs_world *world, tecs_replug_miss_kind kind, const char *name)
{
    if (!world->reload)
        return;
    tecs_replug_miss miss = {.kind = kind};
    snprintf(miss.name, sizeof miss.name, "%s", name);
    ARRAY_EACH (known, world->reload->misses)
        if (known->kind == kind && !strcmp(known->name, miss.name))
            return;
    if (!ARRAY_PUSH(world->reload->misses, miss))
        world->reload->restart_reason = "memory ran out";
}

bool tecs_replug_take_miss(tecs_world *world, tecs_replug_miss *miss)
{
    tecs_reload_state *reload = world->reload;
    if (!reload || !reload->misses.count)
        return false;
    *miss = reload->misses.at[0];
    memmove(reload->misses.at, reload->misses.at + 1, --reload->misses.count * sizeof *miss);
    return true;
}

// Zero for a field whose bytes may differ from run to run without an edit: a pointer, or a handle.
uint64_t tecs_reload_digest_leaf(const tecs_leaf *leaf, const uint8_t *value)
{
    if (leaf->kind == TECS_FIELD_OPAQUE || (leaf->kind == TECS_FIELD_HANDLE && !tecs_is_asset(leaf)))
        return 0;
    if (leaf->kind != TECS_FIELD_STRING)
        return tecs_hash(value + leaf->offset, (size_t)leaf->size * leaf->count);
    uint64_t digest = 0;
    for (uint32_t i = 0; i < leaf->count; i++) {
        tecs_string text = ((const tecs_string *)(value + leaf->offset))[i];
        digest = tecs_hash_word(digest) + (text ? tecs_hash_text(text) : 0);
    }
    return digest;
}

// Fields that have their defaults do not count, so the digest stays the same when a type gains a field.
uint64_t tecs_reload_digest_spawn(const tecs_value *values, size_t value_count, size_t count)
{
    const size_t most_rows = 16; // of a batch
    uint64_t digest = 0;
    for (const tecs_value *value = values; value < values + value_count; value++) {
        bool tuned = count == 1 && value->type->flags & TECS_TYPE_TUNABLE; // so an edit of it does show
        const tecs_schema *schema = value->data && !tuned ? tecs_schema_of(value->type) : NULL;
        for (size_t row = 0; schema && row < (value->each ? count : 1) && row < most_rows; row++)
            for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++) {
                uint64_t own = tecs_reload_digest_leaf(leaf, (const uint8_t *)value->data + row * schema->type.size);
                if (own != tecs_reload_digest_leaf(leaf, schema->type.defaults))
                    digest += tecs_hash_word(own + row + schema->name_hash + tecs_hash_text(leaf->path));
            }
    }
    return digest;
}

static bool has_leaf(const tecs_schema *schema, const char *path)
{
    for (uint32_t i = 0; i < schema->leaf_count; i++)
        if (!strcmp(schema->leaves[i].path, path))
            return true;
    return false;
}

void tecs_reload_note_migration(tecs_world *world, const tecs_component *component, const tecs_converter *converter)
{
    const tecs_schema *old = component->schema, *edited = converter->to;
    bool has_values = component->stored || component->resource;
    for (const tecs_leaf *leaf = old->leaves; has_values && leaf < old->leaves + old->leaf_count; leaf++) {
        char name[sizeof(tecs_replug_miss){0}.name];
        snprintf(name, sizeof name, "%s.%s", old->type.name, leaf->path);
        const tecs_leaf_pair *pair = tecs_converter_pair_from(converter, leaf);
        if (!pair)
            tecs_reload_note_miss(world, has_leaf(edited, leaf->path) ? TECS_MISS_RETYPED : TECS_MISS_REMOVED, name);
        else if (component->stored && leaf->kind == pair->to->kind && leaf->size == pair->to->size &&
                 leaf->count == pair->to->count &&
                 tecs_reload_digest_leaf(leaf, old->type.defaults) !=
                     tecs_reload_digest_leaf(pair->to, edited->type.defaults))
            tecs_reload_note_miss(world, TECS_MISS_DEFAULT, name);
    }
}
