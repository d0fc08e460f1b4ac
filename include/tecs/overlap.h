// Overlap between entities: hitboxes, questions about them, and events when one enters or leaves another.
#pragma once

#include <tecs/ecs/builtin.h>

TECS_BEGIN_C

// An upright box with its centre at an offset from a Transform2D, grown by `radius` on every side: a radius alone is a
// circle. The entity's scale and rotation do not change it. Touching is not overlapping.
//   groups: bits that say what it is. With none, nothing finds it.
//   senses: the groups that it gets events for. A hitbox that senses any is a trigger.
TECS_COMPONENT(Hitbox2D, (float, width), (float, height), (float, radius), (float, offset_x), (float, offset_y),
               (uint32_t, groups, 1), (uint32_t, senses), TECS_REQUIRES(Transform2D));

// Sent to the trigger and then to address 0, by the system "overlap", last in FixedPostUpdate. All leaves come before
// all enters, each by rising ids. Every enter is followed by one leave, also when either entity is despawned, disabled
// or loses its hitbox. So either may be dead, at an enter too if an earlier observer despawned it.
TECS_EVENT(OverlapEnter, (tecs_entity, trigger), (tecs_entity, other));
TECS_EVENT(OverlapLeave, (tecs_entity, trigger), (tecs_entity, other));

// Whether the hitboxes of two entities overlap now, whatever their groups.
bool tecs_hitboxes_overlap(tecs_world *world, tecs_entity a, tecs_entity b);

// Both write up to `capacity` living entities, by rising id, and return how many there are.
// The first gives those that have entered a trigger and not left it. The second gives those that `shape`, placed at
// (x, y), would sense now; it looks at every hitbox, so what asks in every step had better be a trigger.
size_t tecs_sensed(tecs_world *world, tecs_entity trigger, tecs_entity *out, size_t capacity);
size_t tecs_sense(tecs_world *world, float x, float y, const Hitbox2D *shape, tecs_entity *out, size_t capacity);

// Adds the system, and keeps in snapshots who is inside what. A game's world has this already.
bool tecs_overlap_install(tecs_world *world);

TECS_END_C
