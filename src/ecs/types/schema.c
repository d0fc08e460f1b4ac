// The process's registry of types. Identical declarations, from any file or library, share one entry.
#include "ecs/types/schema.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/hash.h"
#include "base/index.h"
#include "ecs/types/former_names.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <tecs/ecs/lookup.h>

enum {
    MAX_SIZE = 1 << 24,
    MAX_ALIGNMENT = 64,
};

static struct {
    atomic_flag lock;
    tecs_arena arena;
    ARRAY(tecs_schema *) schemas; // by index - 1
    tecs_index by_name;           // to the latest announced of each name
    tecs_index all_by_name;       // to all of each name
    tecs_index by_former_name;
    ARRAY(const char *) persistent_names; // sorted
} registry = {.lock = ATOMIC_FLAG_INIT};

// The engine may be unloaded from a process that goes on, as LÖVE does at a restart.
__attribute__((destructor(101))) static void free_registry(void)
{
    tecs_bypass_allocator(true);
    tecs_arena_free(&registry.arena);
    tecs_free(registry.schemas.at);
    tecs_index_free(&registry.by_name);
    tecs_index_free(&registry.all_by_name);
    tecs_index_free(&registry.by_former_name);
    tecs_free(registry.persistent_names.at);
    tecs_bypass_allocator(false);
}

static void lock(void)
{
    while (atomic_flag_test_and_set_explicit(&registry.lock, memory_order_acquire)) {
    }
}

static void unlock(void)
{
    atomic_flag_clear_explicit(&registry.lock, memory_order_release);
}

static const tecs_type *at(uint32_t index)
{
    return index - 1 < registry.schemas.count ? &registry.schemas.at[index - 1]->type : NULL;
}

static const tecs_type *find(const char *name)
{
    uint64_t hash = tecs_hash_text(name);
    for (uint32_t probe = 0, index; (index = tecs_index_next(&registry.by_name, hash, &probe));)
        if (!strcmp(at(index)->name, name))
            return at(index);
    return NULL;
}

// The compiler can tell numbers apart; the other kinds are known by the name of the field's type.
static tecs_field resolve(tecs_field field)
{
    const char *type_name = field.type_name ? field.type_name : "";
    if (field.kind == TECS_FIELD_UINT && !strcmp(type_name, "tecs_entity")) {
        field.kind = TECS_FIELD_ENTITY;
    } else if (field.kind == TECS_FIELD_OPAQUE && !strcmp(type_name, "tecs_string")) {
        field.kind = TECS_FIELD_STRING;
    } else if (field.kind == TECS_FIELD_OPAQUE || field.kind >= TECS_FIELD_HANDLE) {
        const tecs_type *nested = field.nested ? at(field.nested->index) : find(type_name);
        field.nested = nested && nested->size == field.size ? nested : NULL;
        field.kind = !field.nested                      ? TECS_FIELD_OPAQUE
                     : nested->flags & TECS_TYPE_HANDLE ? TECS_FIELD_HANDLE
                                                        : TECS_FIELD_STRUCT;
    }
    if (field.kind == TECS_FIELD_OPAQUE && field.size == 0)
        field.unsaved = true;
    return field;
}

bool tecs_size_suits_kind(uint32_t size, tecs_field_kind kind)
{
    switch (kind) {
    case TECS_FIELD_BOOL:
        return size == 1;
    case TECS_FIELD_INT:
    case TECS_FIELD_UINT:
        return size == 1 || size == 2 || size == 4 || size == 8;
    case TECS_FIELD_FLOAT:
        return size == 4 || size == 8;
    case TECS_FIELD_ENTITY:
        return size == sizeof(tecs_entity);
    case TECS_FIELD_STRING:
        return size == sizeof(tecs_string);
    case TECS_FIELD_HANDLE:
        return size == sizeof(uint32_t);
    default:
        return true;
    }
}

static bool validate(const tecs_type *type)
{
    if (!type->name || !*type->name)
        return tecs_fail("a type needs a name");
    if (type->size > MAX_SIZE || type->alignment > MAX_ALIGNMENT || (type->alignment & (type->alignment - 1)))
        return tecs_fail("%s: a type may have %d bytes, aligned to a power of two up to %d", type->name, MAX_SIZE,
                         MAX_ALIGNMENT);
    if ((type->flags & TECS_TYPE_RELATIONSHIP) && type->size < sizeof(tecs_entity))
        return tecs_fail("%s: a relationship starts with its target", type->name);
    for (const tecs_field *field = type->fields; field && field->name; field++) {
        uint64_t end = field->offset + (uint64_t)field->size * (field->count ? field->count : 1);
        if (end > type->size || !tecs_size_suits_kind(field->size, resolve(*field).kind))
            return tecs_fail("%s.%s: its size does not fit its kind or its struct", type->name, field->name);
    }
    for (int i = 0; i < TECS_MAX_TYPES && type->required.at[i]; i++) {
        const tecs_type *required = at(type->required.at[i]->index);
        if (!required || (required->flags & TECS_TYPE_RELATIONSHIP))
            return tecs_fail("%s can require only components that were declared before it", type->name);
    }
    return true;
}

// ---- Comparing ----

static bool same_value(const tecs_schema *schema, const uint8_t *a, const uint8_t *b)
{
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++) {
        if (leaf->kind == TECS_FIELD_OPAQUE || leaf->kind == TECS_FIELD_STRING)
            continue; // addresses differ from file to file
        for (uint32_t i = leaf->offset; i < leaf->offset + leaf->size * leaf->count; i++)
            if (a[i] != (b ? b[i] : 0))
                return false;
    }
    EACH_ELEMENT (leaf, element, schema, TECS_FIELD_STRING) {
        tecs_string x = *(const tecs_string *)(a + element), y = b ? *(const tecs_string *)(b + element) : NULL;
        if (!tecs_texts_equal(x, y))
            return false;
    }
    return true;
}

static bool same_fields(const tecs_field *known, const tecs_field *other)
{
    for (; known->name && other && other->name; known++, other++) {
        tecs_field field = resolve(*other);
        if (strcmp(known->name, field.name) != 0 || known->kind != field.kind || known->offset != field.offset ||
            known->size != field.size || known->count != field.count || known->unsaved != field.unsaved ||
            known->nested != field.nested)
            return false;
    }
    return !known->name && !(other && other->name);
}

static const void *required_value(const tecs_type *type, int i)
{
    return type->required_values ? type->required_values[i] : NULL;
}

static bool same_requirements(const tecs_type *known, const tecs_type *other)
{
    for (int i = 0; i < TECS_MAX_TYPES && (known->required.at[i] || other->required.at[i]); i++) {
        if (!other->required.at[i] || known->required.at[i] != at(other->required.at[i]->index))
            return false;
        const void *a = required_value(known, i), *b = required_value(other, i);
        if (a && b ? !same_value((const tecs_schema *)known->required.at[i], a, b) : a != b)
            return false;
    }
    return true;
}

static uint32_t implied_flags(uint32_t flags)
{
    if (flags & TECS_TYPE_CASCADE)
        flags |= TECS_TYPE_EXCLUSIVE;
    return flags & TECS_TYPE_RELATIONSHIP ? flags | TECS_TYPE_SPARSE : flags;
}

static bool same_type(const tecs_schema *schema, const tecs_type *other)
{
    const tecs_type *known = &schema->type;
    return !strcmp(known->name, other->name) && known->size == other->size &&
           known->flags == implied_flags(other->flags) && same_fields(known->fields, other->fields) &&
           same_value(schema, known->defaults, other->defaults) && same_requirements(known, other) &&
           tecs_same_former_names(known->former_names, other->former_names);
}

// ---- Copying ----

static bool flatten(tecs_leaf_list *leaves, const tecs_field *field)
{
    uint32_t count = field->count ? field->count : 1;
    if (field->kind != TECS_FIELD_STRUCT)
        return ARRAY_PUSH(*leaves, (tecs_leaf){field->name, field->kind, field->offset, field->size, count,
                                               field->unsaved, .handle = field->nested});

    const tecs_schema *nested = (const tecs_schema *)field->nested;
    for (uint32_t element = 0; element < count; element++) {
        char head[MAX_LEAF_PATH / 2], path[MAX_LEAF_PATH];
        if (field->count)
            snprintf(head, sizeof head, "%s[%u].", field->name, element);
        else
            snprintf(head, sizeof head, "%s.", field->name);
        for (uint32_t i = 0; i < nested->leaf_count; i++) {
            tecs_leaf leaf = nested->leaves[i];
            snprintf(path, sizeof path, "%s%s", head, leaf.path);
            leaf.former_count = 0;
            for (uint32_t k = 0; k < nested->leaves[i].former_count; k++)
                if (!tecs_leaf_add_former_path(&registry.arena, &leaf, head, nested->leaves[i].former_paths[k]))
                    return false;
            leaf.path = tecs_arena_text(&registry.arena, path);
            leaf.offset += field->offset + element * field->size;
            leaf.unsaved |= field->unsaved;
            if (!leaf.path || !ARRAY_PUSH(*leaves, leaf))
                return false;
        }
    }
    return true;
}

static bool copy_fields(tecs_schema *schema, const tecs_field *source)
{
    size_t count = 0;
    while (source && source[count].name)
        count++;
    tecs_field *fields = tecs_arena_alloc(&registry.arena, (count + 1) * sizeof *fields, _Alignof(tecs_field));
    if (!fields)
        return false;
    fields[count] = (tecs_field){0};
    schema->type.fields = fields;

    tecs_leaf_list leaves = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        fields[i] = resolve(source[i]);
        fields[i].name = tecs_arena_text(&registry.arena, source[i].name);
        fields[i].type_name = tecs_arena_text(&registry.arena, source[i].type_name ? source[i].type_name : "");
        ok = fields[i].name && fields[i].type_name && flatten(&leaves, &fields[i]);
    }
    for (const tecs_former_name *former = schema->type.former_names; ok && former->name; former++)
        ok = !former->field || tecs_leaves_add_former_name(&registry.arena, &schema->type, &leaves, former);
    ARRAY_EACH (leaf, leaves) {
        schema->has_text |= leaf->kind == TECS_FIELD_STRING;
        schema->has_renamed_fields |= leaf->former_count > 0;
    }
    schema->leaves = tecs_arena_copy(&registry.arena, leaves.at, leaves.count * sizeof(tecs_leaf));
    schema->leaf_count = leaves.count;
    tecs_free(leaves.at);
    return ok && schema->leaves;
}

static const void *copy_value(const tecs_schema *schema, const void *source)
{
    uint8_t *value = tecs_arena_alloc(&registry.arena, schema->type.size, MAX_ALIGNMENT);
    if (!value)
        return NULL;
    if (!source)
        return memset(value, 0, schema->type.size);
    memcpy(value, source, schema->type.size);
    EACH_ELEMENT (leaf, element, schema, TECS_FIELD_STRING) {
        tecs_string *text = (tecs_string *)(value + element);
        if (*text && !(*text = tecs_arena_text(&registry.arena, *text)))
            return NULL;
    }
    return value;
}

static bool copy_requirements(tecs_type *type, const tecs_type *source)
{
    const void *values[TECS_MAX_TYPES] = {0};
    for (int i = 0; i < TECS_MAX_TYPES && source->required.at[i]; i++) {
        type->required.at[i] = at(source->required.at[i]->index);
        const void *value = required_value(source, i);
        if (value && !(values[i] = copy_value((const tecs_schema *)type->required.at[i], value)))
            return false;
    }
    if (source->required_values)
        type->required_values = tecs_arena_copy(&registry.arena, values, sizeof values);
    return !source->required_values || type->required_values;
}

static bool list_persistent(const char *name)
{
    uint32_t place = 0, count = registry.persistent_names.count;
    while (place < count && strcmp(registry.persistent_names.at[place], name) < 0)
        place++;
    if (place < count && !strcmp(registry.persistent_names.at[place], name))
        return true;
    if (!ARRAY_PUSH(registry.persistent_names, name))
        return false;
    const char **names = registry.persistent_names.at;
    memmove(names + place + 1, names + place, (count - place) * sizeof *names);
    names[place] = name;
    return true;
}

static bool list_names(const tecs_type *type)
{
    for (const tecs_former_name *former = type->former_names; former->name; former++)
        if (!former->field && !tecs_index_add(&registry.by_former_name, tecs_hash_text(former->name), type->index))
            return false;
    return !(type->flags & TECS_TYPE_PERSISTENT) || list_persistent(type->name);
}

static const tecs_type *add(const tecs_type *source, uint64_t name_hash)
{
    tecs_schema *schema = tecs_arena_alloc(&registry.arena, sizeof *schema, _Alignof(tecs_schema));
    if (!schema)
        return NULL;
    *schema = (tecs_schema){.name_hash = name_hash,
                            .type = {.index = registry.schemas.count + 1,
                                     .name = tecs_arena_text(&registry.arena, source->name),
                                     .size = source->size,
                                     .alignment = source->alignment ? source->alignment : 1,
                                     .flags = implied_flags(source->flags)}};
    schema->type.key_ = (uint64_t)schema->type.index << 32 | schema->type.index * 373 % TECS_CACHE_ENTRIES_;
    bool ok = schema->type.name && tecs_former_names_copy(&registry.arena, &schema->type, source->former_names) &&
              copy_fields(schema, source->fields) && (schema->type.defaults = copy_value(schema, source->defaults)) &&
              copy_requirements(&schema->type, source) && ARRAY_PUSH(registry.schemas, schema) &&
              list_names(&schema->type) && tecs_index_add(&registry.all_by_name, name_hash, schema->type.index);
    return ok ? &schema->type : NULL;
}

static const tecs_type *intern(const tecs_type *description)
{
    if (!validate(description))
        return NULL;
    uint64_t hash = tecs_hash_text(description->name);
    const tecs_type *type = NULL;
    for (uint32_t probe = 0, index; !type && (index = tecs_index_next(&registry.all_by_name, hash, &probe));)
        if (same_type(registry.schemas.at[index - 1], description))
            type = at(index);
    if (!type && !(type = add(description, hash)))
        return NULL;

    const tecs_type *latest = find(type->name);
    if (latest == type)
        return type;
    if (latest)
        tecs_index_remove(&registry.by_name, hash, latest->index);
    return tecs_index_add(&registry.by_name, hash, type->index) ? type : NULL;
}

const tecs_type *tecs_type_register(const tecs_type *description)
{
    lock();
    tecs_bypass_allocator(true); // declarations come here before main, and so before tecs_set_allocator
    const tecs_type *type = intern(description);
    tecs_bypass_allocator(false);
    unlock();
    return type;
}

const tecs_type *tecs_type_find(const char *name)
{
    lock();
    const tecs_type *type = name ? find(name) : NULL;
    unlock();
    return type;
}

const tecs_type *tecs_type_renamed_to(const char *former_name)
{
    const tecs_type *latest = NULL;
    uint64_t hash = tecs_hash_text(former_name);
    lock();
    for (uint32_t probe = 0, index; (index = tecs_index_next(&registry.by_former_name, hash, &probe));)
        if (tecs_type_was_called(at(index), former_name) && find(at(index)->name) == at(index) &&
            (!latest || index > latest->index))
            latest = at(index);
    unlock();
    return latest;
}

const char *tecs_persistent_name_at(uint32_t index)
{
    lock();
    const char *name = index < registry.persistent_names.count ? registry.persistent_names.at[index] : NULL;
    unlock();
    return name;
}

const tecs_type *tecs_type_at(uint32_t index)
{
    lock();
    const tecs_type *type = at(index);
    unlock();
    return type;
}

// A declaration that is refused keeps index 0, and the first call that uses it reports why.
void tecs_type_announce_(tecs_type *declared)
{
    // GCC loses the priority of some constructors in a precompiled header, so those of required types may be late.
    for (int i = 0; i < TECS_MAX_TYPES && declared->required.at[i]; i++)
        if (!declared->required.at[i]->index)
            tecs_type_announce_((tecs_type *)declared->required.at[i]);
    const tecs_type *type = tecs_type_register(declared);
    if (type) {
        declared->index = type->index;
        declared->key_ = type->key_;
    }
}

// ---- Comparing values ----

bool tecs_texts_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool tecs_elements_equal(const tecs_leaf *leaf, const void *a, const void *b, size_t count)
{
    if (leaf->kind != TECS_FIELD_STRING)
        return memcmp(a, b, count * leaf->size) == 0;
    for (size_t i = 0; i < count; i++)
        if (!tecs_texts_equal(((const tecs_string *)a)[i], ((const tecs_string *)b)[i]))
            return false;
    return true;
}

bool tecs_values_equal(const tecs_schema *schema, const void *a, const void *b)
{
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++)
        if (!leaf->unsaved && !tecs_elements_equal(leaf, (const uint8_t *)a + leaf->offset,
                                                   (const uint8_t *)b + leaf->offset, leaf->count))
            return false;
    return true;
}
