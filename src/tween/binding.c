// Finds a tween's fields by their names, and reads and writes them as doubles.
#include "tween/binding.h"

#include "base/hash.h"
#include "ecs/storage/component.h"
#include "ecs/types/schema.h"
#include "ecs/world.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const tecs_schema *find_resource(tecs_world *world, const char *name)
{
    const tecs_type *type = tecs_type_find(name);
    if (type && tecs_component_known(world, type) && tecs_resource_raw(world, type))
        return tecs_schema_of(type);
    tecs_fail("its target is 0, and the world has no resource %s", name);
    return NULL;
}

static const tecs_schema *find_component(tecs_world *world, tecs_entity target, const char *name)
{
    const tecs_type *types[256];
    size_t count = tecs_types_of(world, target, types, COUNT_OF(types));
    for (size_t i = 0; i < count && i < COUNT_OF(types); i++)
        if (strcmp(types[i]->name, name) == 0 || tecs_type_was_called(types[i], name))
            return tecs_schema_of(types[i]);
    tecs_fail("entity %llu has no %s", (unsigned long long)target, name);
    return NULL;
}

// An array is one leaf, so the index at the end of "levels[2]" is cut off first.
static bool find_field(const tecs_schema *schema, const char *name, size_t length, tecs_bound_field *field)
{
    char path[128];
    snprintf(path, sizeof path, "%.*s", (int)length, name);
    char *bracket = path[strlen(path) - 1] == ']' ? strrchr(path, '[') : NULL, *end = NULL;
    unsigned long index = bracket ? strtoul(bracket + 1, &end, 10) : 0;
    if (bracket && *end == ']')
        *bracket = 0;
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++) {
        if ((strcmp(leaf->path, path) != 0 && !tecs_leaf_was_called(leaf, path)) || index >= leaf->count)
            continue;
        *field = (tecs_bound_field){leaf->offset + (uint32_t)index * leaf->size, leaf->size, leaf->kind};
        return leaf->kind == TECS_FIELD_FLOAT || leaf->kind == TECS_FIELD_INT || leaf->kind == TECS_FIELD_UINT ||
               tecs_fail("%s.%s is not a number", schema->type.name, path);
    }
    return tecs_fail("%s has no field %.*s", schema->type.name, (int)length, name);
}

static bool make_binding(tecs_tween_binding *binding, tecs_world *world, const FieldTween *tween)
{
    if (!tween->component || !*tween->component)
        return true;
    const tecs_schema *schema =
        tween->target ? find_component(world, tween->target, tween->component) : find_resource(world, tween->component);
    if (!schema)
        return false;
    *binding = (tecs_tween_binding){
        .type = tween->by_host ? NULL : &schema->type, .component_hash = schema->name_hash, .all_floats = true};
    for (const char *name = tween->fields ? tween->fields : ""; *(name += strspn(name, " ,"));) {
        if (binding->count == TECS_MAX_TWEENED_FIELDS)
            return tecs_fail("\"%s\" are more than %d fields", tween->fields, TECS_MAX_TWEENED_FIELDS);
        tecs_bound_field *field = &binding->fields[binding->count++];
        size_t length = strcspn(name, " ,");
        if (tween->by_host)
            field->offset = (uint32_t)tecs_hash(name, length);
        else if (!find_field(schema, name, length, field))
            return false;
        binding->all_floats &= field->kind == TECS_FIELD_FLOAT && field->size == sizeof(float);
        name += length;
    }
    return binding->count || tecs_fail("it names no field of %s", tween->component);
}

bool tecs_tween_bind(tecs_tween_bindings *bindings, tecs_world *world, FieldTween *tween)
{
    uint64_t names[] = {tecs_hash_text(tween->component ? tween->component : ""),
                        tecs_hash_text(tween->fields ? tween->fields : ""), tween->by_host};
    uint64_t key = tecs_hash(names, sizeof names);
    uint32_t known = tecs_index_find(&bindings->by_names, key);
    const tecs_type *type = known ? bindings->list.at[known - 1].type : NULL;
    if (type && tecs_component_known(world, type) && tecs_tweened_value(world, tween, type)) {
        tween->binding = known;
        return true;
    }
    tecs_tween_binding binding = {0};
    if (!make_binding(&binding, world, tween))
        return false;
    if (known)
        bindings->list.at[known - 1] = binding;
    else if (!ARRAY_PUSH(bindings->list, binding) || !tecs_index_add(&bindings->by_names, key, bindings->list.count))
        return false;
    tween->binding = known ? known : bindings->list.count;
    return true;
}

bool tecs_tween_bindings_expire(tecs_tween_bindings *bindings, tecs_world *world)
{
    bool expired = false;
    ARRAY_EACH (binding, bindings->list)
        expired |= binding->type && !tecs_component_known(world, binding->type);
    if (expired) {
        bindings->list.count = 0;
        tecs_index_clear(&bindings->by_names);
    }
    return expired;
}

void tecs_tween_bindings_free(tecs_tween_bindings *bindings)
{
    tecs_free(bindings->list.at);
    tecs_index_free(&bindings->by_names);
}

// ---- Values. Integers are little-endian, as on every platform of the engine. ----

double tecs_bound_field_read(tecs_bound_field field, const uint8_t *component)
{
    union {
        float single;
        double full;
        uint64_t bits;
    } value = {.bits = 0};
    memcpy(&value, component + field.offset, field.size);
    int spare_bits = 64 - 8 * field.size;
    if (field.kind == TECS_FIELD_FLOAT)
        return field.size == sizeof(float) ? value.single : value.full;
    return field.kind == TECS_FIELD_UINT ? (double)value.bits
                                         : (double)((int64_t)(value.bits << spare_bits) >> spare_bits);
}

void tecs_bound_field_write(tecs_bound_field field, uint8_t *component, double value)
{
    if (field.kind == TECS_FIELD_FLOAT) {
        memcpy(component + field.offset, field.size == sizeof(float) ? (void *)&(float){(float)value} : &value,
               field.size);
        return;
    }
    bool is_signed = field.kind == TECS_FIELD_INT;
    double limit = ldexp(1, field.size == 8 ? 53 : 8 * field.size - is_signed); // a double counts exactly up to 2^53
    int64_t whole = (int64_t)fmin(fmax(round(value), is_signed ? -limit : 0), limit - 1);
    memcpy(component + field.offset, &whole, field.size);
}
