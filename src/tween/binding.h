// Where a tween's fields lie in their component. Tweens name them as text, so that they outlast a change of the
// component's layout, and all that name the same fields share one binding.
#pragma once

#include "base/array.h"
#include "base/index.h"

#include <tecs/tween.h>

typedef struct tecs_bound_field {
    uint32_t offset; // of a field that the host writes, the hash of its name
    uint8_t size;
    uint8_t kind; // tecs_field_kind
} tecs_bound_field;

typedef struct tecs_tween_binding {
    const tecs_type *type; // NULL if the tween only waits, or the host writes its fields
    uint64_t component_hash;
    uint32_t count;
    bool all_floats;
    tecs_bound_field fields[TECS_MAX_TWEENED_FIELDS];
} tecs_tween_binding;

// Starts as {0}.
typedef struct tecs_tween_bindings {
    ARRAY(tecs_tween_binding) list; // a tween's `binding` is a position here, plus one
    tecs_index by_names;
} tecs_tween_bindings;

// Sets the tween's `binding`. Fails if its target lacks the component, or that has no such numeric fields.
bool tecs_tween_bind(tecs_tween_bindings *bindings, tecs_world *world, FieldTween *tween);

// The component of the tween's target, or without a target the world's resource. NULL if that is gone.
static inline const uint8_t *tecs_tweened_value(tecs_world *world, const FieldTween *tween, const tecs_type *type)
{
    return tween->target ? tecs_get_raw(world, tween->target, type) : tecs_resource_raw(world, type);
}

// Forgets all bindings if a reload has changed one of their components, and returns whether it did.
bool tecs_tween_bindings_expire(tecs_tween_bindings *bindings, tecs_world *world);
void tecs_tween_bindings_free(tecs_tween_bindings *bindings);

double tecs_bound_field_read(tecs_bound_field field, const uint8_t *component);
void tecs_bound_field_write(tecs_bound_field field, uint8_t *component,
                            double value); // an integer is rounded and clamped
