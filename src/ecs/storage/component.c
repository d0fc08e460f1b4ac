// Registering a type with a world, and working out which other components it requires.
#include "ecs/storage/component.h"

#include "base/hash.h"
#include "base/memory.h"
#include "ecs/reload/hooks.h"
#include "ecs/storage/sparse.h"
#include "ecs/world.h"

void *tecs_alloc_aligned(size_t size)
{
    void *memory = tecs_malloc_aligned(size, 64);
    if (!memory)
        tecs_out_of_memory(NULL);
    return memory;
}

tecs_component *tecs_component_named(const tecs_world *world, const char *name)
{
    uint64_t hash = tecs_hash_text(name);
    for (uint32_t probe = 0, found; (found = tecs_index_next(&world->components.by_name, hash, &probe));)
        if (!strcmp(tecs_component_name(world->components.all.at[found - 1]), name))
            return world->components.all.at[found - 1];
    return NULL;
}

// If a component is required along several paths, the shortest one gives its value.
static bool require(tecs_component *component, tecs_requirement requirement)
{
    ARRAY_EACH (known, component->required)
        if (known->component == requirement.component)
            return true;
    component->plain &= !requirement.component->sparse && !requirement.value;
    return ARRAY_PUSH(component->required, requirement);
}

static bool make_findable(tecs_world *world, tecs_component *component, uint32_t index)
{
    if (!ARRAY_COVER(world->components.by_type, index))
        return false;
    world->components.by_type.at[index] = component;
    return true;
}

bool tecs_component_describe(tecs_world *world, tecs_component *component, const tecs_schema *schema)
{
    const tecs_type *type = &schema->type;
    component->schema = schema;
    component->index = type->index;
    component->size = type->size;
    component->sparse = type->flags & TECS_TYPE_SPARSE;
    component->relationship = type->flags & TECS_TYPE_RELATIONSHIP;
    component->plain = !schema->has_text && !component->relationship && !(type->flags & TECS_TYPE_DERIVED);
    component->required.count = 0;

    for (int i = 0; i < TECS_MAX_TYPES && type->required.at[i]; i++) {
        tecs_requirement direct = {tecs_component_of(world, type->required.at[i]),
                                   type->required_values ? type->required_values[i] : NULL};
        if (!direct.component || !require(component, direct))
            return false;
    }
    for (uint32_t i = 0, direct_count = component->required.count; i < direct_count; i++)
        ARRAY_EACH (indirect, component->required.at[i].component->required)
            if (!require(component, *indirect))
                return false;
    component->plain &= !(component->sparse && component->required.count);
    tecs_component_update_unobserved(component);
    return make_findable(world, component, type->index);
}

static void component_free(tecs_component *component)
{
    tecs_sparse_free(component);
    tecs_free(component->required.at);
    tecs_free(component->resource);
    tecs_free(component->initial_resource);
    tecs_free(component->plugin_resource);
    tecs_free(component);
}

// Inserts it by name. The list must have room.
static void list_sparse(tecs_world *world, tecs_component *component)
{
    tecs_component **at = world->components.sparse.at + world->components.sparse.count++;
    for (; at > world->components.sparse.at && strcmp(tecs_component_name(at[-1]), tecs_component_name(component)) > 0;
         at--)
        *at = at[-1];
    *at = component;
}

tecs_component *tecs_component_register(tecs_world *world, const tecs_type *type)
{
    const tecs_schema *schema = tecs_schema_of(type);
    if (!schema) {
        if (tecs_type_register(type))
            tecs_fail("%s: use the description that tecs_type_register returns", type->name);
        return NULL;
    }
    tecs_component *existing = tecs_component_named(world, type->name);
    if (existing)
        return tecs_reload_merge_type(world, existing, schema) ? existing : NULL;

    tecs_component *component = tecs_calloc(1, sizeof *component);
    if (!component) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    if (tecs_component_describe(world, component, schema) &&
        ARRAY_RESERVE(world->components.all, (size_t)world->components.all.count + 1) &&
        (!component->sparse || ARRAY_RESERVE(world->components.sparse, (size_t)world->components.sparse.count + 1)) &&
        tecs_index_add(&world->components.by_name, schema->name_hash, world->components.all.count + 1)) {
        world->components.all.at[world->components.all.count++] = component;
        if (component->sparse)
            list_sparse(world, component);
        return component;
    }
    if (type->index < world->components.by_type.count)
        world->components.by_type.at[type->index] = NULL;
    component_free(component);
    return NULL;
}

void tecs_components_free(tecs_world *world)
{
    ARRAY_EACH (component, world->components.all)
        component_free(*component);
    tecs_free(world->components.all.at);
    tecs_free(world->components.by_type.at);
    tecs_free(world->components.sparse.at);
    tecs_index_free(&world->components.by_name);
}
