// What the engine works out from a type's description, once for the process.
#pragma once

#include <tecs/ecs/type.h>

// A field that is no struct: nested structs are flattened, with paths like "corners[2].x".
typedef struct tecs_leaf {
    const char *path;
    tecs_field_kind kind;
    uint32_t offset, size;
    uint32_t count; // of elements, at least 1
    bool unsaved;
    const tecs_type *handle;
    const char **former_paths;
    uint32_t former_count;
} tecs_leaf;

typedef struct tecs_schema {
    tecs_type type; // its defaults are never NULL, and its required types are schemas too
    uint64_t name_hash;
    const tecs_leaf *leaves;
    uint32_t leaf_count;
    bool has_text, has_renamed_fields;
} tecs_schema;

// The registry's copy of a declaration; NULL if it was not registered.
static inline const tecs_schema *tecs_schema_of(const tecs_type *type)
{
    return (const tecs_schema *)tecs_type_at(type->index);
}

bool tecs_leaf_was_called(const tecs_leaf *leaf, const char *path);
bool tecs_type_was_called(const tecs_type *type, const char *name);
const tecs_type *tecs_type_renamed_to(const char *former_name); // the latest type that was called so, or NULL

const char *tecs_persistent_name_at(uint32_t index); // of the persistent resources, sorted, from 0; NULL past the last

// Texts count by their contents, and padding and unsaved fields not at all. A text may be NULL.
bool tecs_texts_equal(const char *a, const char *b);
bool tecs_elements_equal(const tecs_leaf *leaf, const void *a, const void *b, size_t count);
bool tecs_values_equal(const tecs_schema *schema, const void *a, const void *b);

bool tecs_size_suits_kind(uint32_t size, tecs_field_kind kind);

// Declares `element`, the byte offset of each element of each leaf of that kind in turn, and `leaf`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_ELEMENT(leaf, element, schema, of_kind)                                                       \
    for (const tecs_leaf *leaf = (schema)->leaves; leaf < (schema)->leaves + (schema)->leaf_count; leaf++) \
        for (uint32_t element = leaf->offset;                                                              \
             leaf->kind == (of_kind) && element < leaf->offset + leaf->size * leaf->count; element += leaf->size)
// NOLINTEND(bugprone-macro-parentheses)
