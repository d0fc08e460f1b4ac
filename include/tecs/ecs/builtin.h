// The components that every world understands.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

// The structs of base.h, so that they may be the types of fields.
TECS_DESCRIBE_STRUCT_(tecs_vec2, (float, x), (float, y));
TECS_DESCRIBE_STRUCT_(tecs_bounds, (float, left), (float, top), (float, right), (float, bottom));
TECS_DESCRIBE_STRUCT_(tecs_color, (float, r), (float, g), (float, b), (float, a));
TECS_DESCRIBE_STRUCT_(tecs_rect, (int, x), (int, y), (int, width), (int, height));
TECS_DESCRIBE_STRUCT_(tecs_point, (double, x), (double, y));
TECS_DESCRIBE_STRUCT_(tecs_extent, (double, left), (double, top), (double, right), (double, bottom));

// In world space: y points down, and rotation is clockwise, in radians.
TECS_COMPONENT(Transform2D, (float, x), (float, y), (float, z), (int32_t, layer, 1), (float, rotation),
               (float, scale_x, 1), (float, scale_y, 1));

// A place relative to the ChildOf parent. In PostUpdate, the system "RelativeTransform" writes the entity's Transform2D
// from this and from the parent's, whose layer it takes.
TECS_COMPONENT(RelativeTransform, (float, x), (float, y), (float, z), (float, rotation), (float, scale_x, 1),
               (float, scale_y, 1), TECS_REQUIRES(Transform2D));

TECS_COMPONENT(Name, (tecs_string, value)); // a label; many entities may share one
TECS_COMPONENT(Key, (tecs_string, value));  // unique among living entities; changed by tecs_set alone

// Seconds to live. In FixedUpdate, the system "ttl" counts `remaining` down, and despawns the entity at zero.
// It first fills in `starting_time` if that is 0.
TECS_COMPONENT(TTL, (float, remaining), (float, starting_time));

TECS_TAG(Disabled); // hidden from every query that does not name it
TECS_TAG(Paused);   // still drawn, but its TTL and animation stand still

tecs_entity tecs_by_key(tecs_world *world, const char *key); // 0 if no entity has it

TECS_END_C
