// Lights, which add to the pipeline's ambient light, and what casts their shadows. Lengths are in world units.
#pragma once

#include <tecs/ecs/builtin.h>

TECS_BEGIN_C

TECS_COMPONENT(PointLight2D, (float, height, 64), (float, radius, 256), (float, r, 1), (float, g, 1), (float, b, 1),
               (float, intensity, 1), TECS_REQUIRES(Transform2D));

// Narrows the entity's light to a cone along its rotation plus `direction` (0 is right). The light is full within
// `inner_angle` of that line, and gone at `angle`.
TECS_COMPONENT(SpotLight2D, (float, direction), (float, angle, 0.5F), (float, inner_angle),
               TECS_REQUIRES(PointLight2D));

// The drawable's opaque pixels block lights. `height` is a fraction of the pipeline's `shadow_height`; a light higher
// than the occluder casts a shadow that ends.
TECS_COMPONENT(Occluder2D, (float, height, 1));

TECS_END_C
