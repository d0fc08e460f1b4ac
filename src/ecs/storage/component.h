// What one world knows about a type, be it used as a component, an event or a resource.
#pragma once

#include "base/array.h"
#include "ecs/types/schema.h"

#include <string.h>
#include <tecs/ecs.h>

typedef struct tecs_component tecs_component;

typedef struct tecs_requirement {
    tecs_component *component;
    const void *value; // NULL: its defaults
} tecs_requirement;

typedef struct tecs_observer_list {
    struct tecs_observer_node *first, *last;
    struct tecs_observer_node **buckets; // a hash table of them, made when one is to be removed from a long list
    uint32_t count, bucket_count;
    uint32_t host_count; // how many of them are host callbacks
} tecs_observer_list;

struct tecs_component {
    const tecs_schema *schema;
    uint32_t index, size; // of its type
    bool sparse, relationship;
    bool plain;      // adding it is a copy of bytes: no text, and it requires only table components with their defaults
    bool unobserved; // it is plain and sparse, and no query has callbacks or `changed` for it
    bool renamed;    // a reload has renamed it, and only a restart can carry its values over
    bool stored;     // some entity has had it
    ARRAY(tecs_requirement) required; // directly or not

    // Of a sparse component.
    ARRAY(struct tecs_sparse_page *) pages;
    uint32_t page_count;                         // of those that exist
    uint32_t first_flipped;                      // a page's number plus one, or 0
    uint32_t callback_queries, tracking_queries; // how many queries with callbacks, and with `changed`, name it

    // Of a relationship.
    struct tecs_edge *edges;      // all of them, oldest first
    struct tecs_edge *cut_edges;  // queries may still read these until the barrier
    struct tecs_edge *free_edges; // for reuse

    tecs_observer_list observers; // at address 0
    void *resource;
    bool resource_unset;    // a restore has unset it; its memory stays, since the game may hold the address
    void *initial_resource; // of a persistent one: as the game set it before the first frame
    void *plugin_resource;  // as the game's plugin last set it
    tecs_handle_names handle_names;
};

static inline const char *tecs_component_name(const tecs_component *component)
{
    return component->schema->type.name;
}

static inline bool tecs_component_is(const tecs_component *component, tecs_type_flag flag)
{
    return component->schema->type.flags & flag;
}

static inline bool tecs_resource_is_set(const tecs_component *component)
{
    return component->resource && !component->resource_unset;
}

static inline void tecs_component_update_unobserved(tecs_component *component)
{
    component->unobserved =
        component->plain && component->sparse && !component->callback_queries && !component->tracking_queries;
}

// Copies from `part` to twice as many bytes, as two pieces that may overlap.
__attribute__((always_inline)) static inline void tecs_copy_ends(uint8_t *to, const uint8_t *from, size_t size,
                                                                 size_t part)
{
    uint8_t head[16], tail[16];
    memcpy(head, from, part);
    memcpy(tail, from + size - part, part);
    memcpy(to, head, part);
    memcpy(to + size - part, tail, part);
}

// Most components are a few words, for which a call of memmove costs more than the copy. `to` and `from` must be equal,
// or not overlap.
__attribute__((always_inline)) static inline void tecs_copy(void *to, const void *from, size_t size)
{
    if (size - 8 <= 8) {
        tecs_copy_ends(to, from, size, 8);
    } else if (size - 16 <= 16) {
        tecs_copy_ends(to, from, size, 16);
    } else if (size - 4 <= 4) {
        tecs_copy_ends(to, from, size, 4);
    } else if (size - 32 <= 32) {
        tecs_copy_ends(to, from, 32, 16);
        tecs_copy_ends((uint8_t *)to + size - 32, (const uint8_t *)from + size - 32, 32, 16);
    } else if (size == 1) {
        memmove(to, from, 1);
    } else if (size - 2 <= 2) {
        tecs_copy_ends(to, from, size, 2);
    } else if (size) {
        memmove(to, from, size);
    }
}

tecs_component *tecs_component_register(tecs_world *world, const tecs_type *type); // NULL after tecs_fail
tecs_component *tecs_component_named(const tecs_world *world, const char *name);   // or NULL
bool tecs_component_describe(tecs_world *world, tecs_component *component, const tecs_schema *schema);
void tecs_components_free(tecs_world *world);

void *tecs_alloc_aligned(size_t size); // for any component; NULL after tecs_fail
