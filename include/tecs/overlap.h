// Overlap between entities: hitboxes, questions about them, and events when one enters or leaves another.
#pragma once

#include <tecs/collision.h>

TECS_BEGIN_C

// An upright box with its centre at an offset from a Transform2D, grown by `radius` on every side: a radius alone is a
// circle. The entity's scale and rotation do not change it. Touching is not overlapping.
//   groups: bits that say what it is. With none, nothing finds it.
//   senses: the groups that it gets events for. A hitbox that senses any is a trigger.
TECS_COMPONENT(Hitbox2D, (float, width), (float, height), (float, radius), (float, offset_x), (float, offset_y),
               (uint32_t, groups, 1), (uint32_t, senses), TECS_REQUIRES(Transform2D));

// For a hitbox that is fast: it also overlaps whatever it has passed through since the last step. The fields say where
// that was. Set the component anew after a jump.
TECS_COMPONENT(SweptHitbox2D, (float, from_x), (float, from_y), (bool, started), TECS_REQUIRES(Hitbox2D));

// Sent to the trigger and then to address 0, by the system "overlap", last in FixedPostUpdate. All leaves come before
// all enters, each by rising ids. Every enter is followed by one leave, also when either entity is despawned, disabled
// or loses its hitbox. So either may be dead, at an enter too if an earlier observer despawned it.
TECS_EVENT(OverlapEnter, (tecs_entity, trigger), (tecs_entity, other));
TECS_EVENT(OverlapLeave, (tecs_entity, trigger), (tecs_entity, other));

// Whether the hitboxes of two entities overlap now, whatever their groups.
bool tecs_hitboxes_overlap(tecs_world *world, tecs_entity a, tecs_entity b);

// Both write up to `capacity` living entities, by rising id, and return how many there are.
// The first gives those that have entered a trigger and not left it. The second gives those that `shape`, placed at
// (x, y), would sense now.
size_t tecs_sensed(tecs_world *world, tecs_entity trigger, tecs_entity *out, size_t capacity);
size_t tecs_sense(tecs_world *world, float x, float y, const Hitbox2D *shape, tecs_entity *out, size_t capacity);

// These move `shape` from one point to another; one without a size is a ray. What it starts inside does not count. The
// first gives the first hitbox that it senses, and where the shape then is. The second lists all, in that order.
bool tecs_sense_ray(tecs_world *world, float x, float y, float to_x, float to_y, const Hitbox2D *shape, tecs_hit *hit);
size_t tecs_sense_along(tecs_world *world, float x, float y, float to_x, float to_y, const Hitbox2D *shape,
                        tecs_entity *out, size_t capacity);

// Writes the `capacity` hitboxes of those groups whose edges are nearest to a point, nearest first, and returns how
// many it wrote. The range may be INFINITY.
size_t tecs_sense_nearest(tecs_world *world, float x, float y, float range, uint32_t groups, tecs_entity *out,
                          size_t capacity);

// Adds the systems for overlaps and for moving solids, and their part of snapshots. A game's world has this already.
bool tecs_overlap_install(tecs_world *world);

TECS_END_C
