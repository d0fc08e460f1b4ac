// What one world knows about a type, be it used as a component, an event or a resource.
#pragma once

#include "base/array.h"
#include "ecs/schema.h"

#include <string.h>
#include <tecs/ecs.h>

typedef struct tecs_component tecs_component;

typedef struct tecs_requirement {
    tecs_component *component;
    const void *value; // NULL: its defaults
} tecs_requirement;

typedef struct tecs_observer_list {
    struct tecs_listener *first, *last;
} tecs_observer_list;

struct tecs_component {
    const tecs_schema *schema;
    uint32_t size;
    bool sparse, relationship;
    bool plain;  // adding it is a copy of bytes: no text, and it requires only table components with their defaults
    bool stored; // some entity has had it
    ARRAY(tecs_requirement) required; // directly or not

    // Of a sparse component.
    ARRAY(struct tecs_page *) pages;
    uint32_t shown_count;      // of entities that queries see with it
    uint32_t noticed, watched; // by this many queries with callbacks, and with `changed`
    struct tecs_edge *edges;   // of a relationship: all of them, oldest first

    tecs_observer_list observers; // at address 0
    void *resource;
    void *plugged_resource; // as the game's plugin last set it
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

// Most components are a few words, for which a call of memmove costs more than the copy.
static inline void tecs_copy(void *to, const void *from, uint32_t size)
{
    if (size == 8) {
        memmove(to, from, 8);
    } else if (size == 4) {
        memmove(to, from, 4);
    } else if (size == 16) {
        memmove(to, from, 16);
    } else if (size > 16 && size <= 32) {
        uint8_t tail[16];
        memcpy(tail, (const uint8_t *)from + size - 16, 16);
        memmove(to, from, 16);
        memcpy((uint8_t *)to + size - 16, tail, 16);
    } else if (size) {
        memmove(to, from, size);
    }
}

tecs_component *tecs_component_enrol(tecs_world *world, const tecs_type *type);  // NULL after tecs_fail
tecs_component *tecs_component_named(const tecs_world *world, const char *name); // or NULL
bool tecs_component_describe(tecs_world *world, tecs_component *component, const tecs_schema *schema);
void tecs_components_free(tecs_world *world);

void *tecs_alloc_aligned(size_t size); // for any component; NULL after tecs_fail
