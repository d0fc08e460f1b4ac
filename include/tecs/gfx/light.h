// Lights, which add to the pipeline's ambient light, and what casts their shadows. Lengths are in world units.
#pragma once

#include <tecs/ecs/builtin.h>
#include <tecs/gfx/image.h>

TECS_BEGIN_C

TECS_COMPONENT(PointLight2D, (float, height, 64), (float, radius, 256), (float, r, 1), (float, g, 1), (float, b, 1),
               (float, intensity, 1), TECS_REQUIRES(Transform2D));

// Narrows the entity's light to a cone along its rotation plus `direction` (0 is right). The light is full within
// `inner_angle` of that line, and gone at `angle`.
TECS_COMPONENT(SpotLight2D, (float, direction), (float, angle, 0.5F), (float, inner_angle),
               TECS_REQUIRES(PointLight2D));

// Shines the entity's light through an image, which spans `scale` times its diameter and turns with the entity. With
// `align_to_cone` it also turns with the SpotLight2D's direction. The last four choose a region, as those of a Sprite
// do.
TECS_COMPONENT(LightCookie2D, (tecs_image, image), (float, rotation), (float, scale, 1), (bool, align_to_cone),
               (int32_t, x), (int32_t, y), (int32_t, width), (int32_t, height), TECS_REQUIRES(PointLight2D));

// The drawable's opaque pixels block lights. `height` is a fraction of the pipeline's `shadow_height`; a light higher
// than the occluder casts a shadow that ends.
TECS_COMPONENT(Occluder2D, (float, height, 1));

// The drawable stands on its bottom edge, `height` times as tall as it is drawn, and its silhouette falls on the ground
// away from the four strongest lights. It also casts a shadow without any light, whose top lies (sun_x, sun_y) times
// that height from its foot.
TECS_COMPONENT(DropShadow2D, (float, height, 1), (float, opacity, 0.4F), (float, sun_x), (float, sun_y));

TECS_END_C
