// What a kind of drawable provides, and the components that it is given.
#pragma once

#include "base/arena.h"
#include "render/drawables/table.h"

#include <tecs/gfx.h>
#include <tecs/particles.h>

// The components of one entity, or of one call to tecs_draw. Each is NULL where it is absent; `at` never is.
typedef struct tecs_drawable_components {
#define MEMBER(T, name) const T *name; // NOLINT(bugprone-macro-parentheses)
    DRAWABLE_COMPONENTS(MEMBER)
    DRAWABLE_TAGS(MEMBER)
#undef MEMBER
    uint16_t only_view; // of a call in one camera's Draw phase; see tecs_draw_state
} tecs_drawable_components;

struct tecs_instance_writer;
struct tecs_scene;

typedef bool tecs_estimate_fn(struct tecs_scene *scene, const tecs_drawable_components *columns, size_t row,
                              float *extent);

// Only `build` is required. The functions return false after tecs_fail.
typedef struct tecs_drawable_kind {
    // Emits the drawable's instances, from back to front. See instance_desc.h.
    bool (*build)(struct tecs_instance_writer *writer);

    // Gives an upper bound on the distance from the entity to anything that `build` would emit, at a scale of 1.
    // `columns` points to whole columns, to be read at `row`. With it, a drawable that spawns or changes out of sight
    // is never built (see far_set.h).
    tecs_estimate_fn *estimate_extent;

    // Copies what the component points to into the arena, because a call to tecs_draw is built after it has returned.
    bool (*copy_pointers)(void *component, tecs_arena *arena);

    bool depends_on_zoom; // `build` reads the builder's `detail`, so it runs again when that changes
    bool is_tile_grid;    // its instance stands for a grid of tiles, which lies flat under the sprites of its z
} tecs_drawable_kind;

#define DECLARE_KIND(T, name) extern const tecs_drawable_kind tecs_##name##_kind;
DRAWABLE_KINDS(DECLARE_KIND)
#undef DECLARE_KIND

enum {
#define NUMBER_KIND(T, name) KIND_##T,
    DRAWABLE_KINDS(NUMBER_KIND) KIND_COUNT,
#undef NUMBER_KIND
    KIND_BITS = KIND_COUNT <= 8 ? 3 : 4,
};

_Static_assert(KIND_COUNT <= 1 << KIND_BITS, "an instance's spawn order has room for the number of its kind");
