// Rigid bodies: they tumble, stack, bounce and hang from joints. They also collide with maps and with Solid2D.
// A game includes this header itself and calls tecs_physics_install; no other game links any of it.
#pragma once

#include <tecs/collision.h>

TECS_BEGIN_C

typedef struct tecs_physics_options {
    float gravity_x, gravity_y; // world units a second, each second
    int substeps;               // of the solver in each step; more make tall stacks and long chains stiffer; default 4
} tecs_physics_options;

// Adds the system "physics" to FixedPostUpdate: tecs_physics_install(world, .gravity_y = 600)
#define tecs_physics_install(world, ...) \
    tecs_physics_install_raw(world, TECS_OPTIONS_(tecs_physics_options, __VA_ARGS__))
bool tecs_physics_install_raw(tecs_world *world, const tecs_physics_options *options);

bool tecs_physics_set_gravity(tecs_world *world, float x, float y); // during play; snapshots keep it

// ---- Bodies ----

typedef enum tecs_body_kind {
    TECS_BODY_DYNAMIC,   // moved by gravity, forces, contacts and joints
    TECS_BODY_KINEMATIC, // moved by its velocity alone
    TECS_BODY_STATIC,
} tecs_body_kind;

// Any field may be written at any time, and so may the Transform2D, which wakes the body.
//   spin:            radians a second, clockwise.
//   damping:         the share of its velocity that it loses in a second, roughly; `spin_damping` likewise.
//   force_x, torque: act during the next step, which clears them.
//   bullet:          at speed it does not pass through other bodies. No body passes through what is static.
//   rest_time:       seconds for which it has been nearly still.
TECS_COMPONENT(RigidBody2D, (tecs_body_kind, kind), (float, mass, 1), (float, velocity_x), (float, velocity_y),
               (float, spin), (float, gravity_scale, 1), (float, damping), (float, spin_damping), (float, force_x),
               (float, force_y), (float, torque), (bool, fixed_rotation), (bool, bullet), (bool, never_sleeps),
               (bool, asleep), (float, rest_time), TECS_REQUIRES(Transform2D));

enum {
    TECS_MAX_COLLIDER_POINTS = 8
};

// A box, or the convex hull of `points`, grown by `radius` on every side. A radius alone is a circle, and one with a
// width or a height is a capsule. It turns with its entity, whose scale does not change it. It belongs to the entity's
// RigidBody2D, or to that of the ancestor that it follows by RelativeTransform; without either it is static.
//   bounce:       from 0 to 1. Of two colliders, the greater counts.
//   layers, mask: what it is, and what it collides with. 0 means the first layer, and all layers.
//   sensor:       it only causes events.
TECS_COMPONENT(Collider2D, (float, width), (float, height), (float, radius), (float, offset_x), (float, offset_y),
               (float, friction, 0.6F), (float, bounce), (uint32_t, layers), (uint32_t, mask), (int32_t, point_count),
               TECS_ARRAY(tecs_vec2, points, TECS_MAX_COLLIDER_POINTS), (bool, sensor), TECS_REQUIRES(Transform2D));

// An impulse changes the velocity at once, and a force acts during the next step. (x, y) is a point in the world.
bool tecs_physics_impulse(tecs_world *world, tecs_entity entity, float impulse_x, float impulse_y);
bool tecs_physics_impulse_at(tecs_world *world, tecs_entity entity, float impulse_x, float impulse_y, float x, float y);
bool tecs_physics_force_at(tecs_world *world, tecs_entity entity, float force_x, float force_y, float x, float y);

// ---- Joints ----

typedef enum tecs_joint_kind {
    TECS_JOINT_HINGE,  // turns about the anchor; has a motor, and limits in radians
    TECS_JOINT_WELD,   // holds both as one
    TECS_JOINT_SLIDER, // moves along the axis without turning; has limits in world units
    TECS_JOINT_WHEEL,  // turns, and rides on a spring along the axis; has a motor, and limits as a slider
    TECS_JOINT_ROD,    // keeps the two anchors `length` apart
    TECS_JOINT_ROPE,   // keeps them at most so far apart
    TECS_JOINT_SPRING, // pulls and pushes them towards that
} tecs_joint_kind;

// Joins `body`, or else the joint's own entity, to `other`, or else to the world. `anchor` is in the body's own space,
// and `other_x`, `other_y` and `axis` are in the other's.
//   min, max:    limits, counted from where it was attached; none if both are 0.
//   frequency:   of a spring, in swings a second. A `damping` of 1 just stops it from swinging.
//   break_force: above this the component is removed, and JointBreak is sent; 0 means never.
//   collide:     the two bodies also collide with each other.
//   attached:    set by its first step. That fills in `angle`, a `length` of 0, and for the first four kinds the other
//                anchor, from where the bodies stand.
TECS_COMPONENT(Joint2D, (tecs_joint_kind, kind), (tecs_entity, body), (tecs_entity, other), (float, anchor_x),
               (float, anchor_y), (float, other_x), (float, other_y), (float, length), (float, axis_x), (float, axis_y),
               (float, min), (float, max), (float, motor_speed), (float, motor_torque), (float, frequency, 3),
               (float, damping, 0.3F), (float, break_force), (float, angle), (bool, collide), (bool, attached));

// ---- Events ----

// Sent after each step: to each of the two with itself as `entity`, and once to address 0. They name the entities that
// have the colliders, or a map or a solid. Ends come first, and every begin has one, also if an entity is despawned.
// The normal points from `other` to `entity`, and `speed` is how fast they closed along it.
TECS_EVENT(ContactBegin, (tecs_entity, entity), (tecs_entity, other), (float, x), (float, y), (float, normal_x),
           (float, normal_y), (float, speed), (bool, sensor));
TECS_EVENT(ContactEnd, (tecs_entity, entity), (tecs_entity, other));

TECS_EVENT(JointBreak, (tecs_entity, joint), (tecs_entity, body), (tecs_entity, other)); // at the joint, then at 0

// ---- Asking ----

// These find colliders of the layers in `mask`, 0 meaning all, but no sensors. tecs_raycast finds maps and solids.
// A ray passes out of a collider that it starts in. Of several colliders at a point, the one with the lowest id counts.
bool tecs_physics_raycast(tecs_world *world, float x, float y, float to_x, float to_y, uint32_t mask, tecs_hit *hit);
tecs_entity tecs_physics_pick(tecs_world *world, float x, float y, uint32_t mask);

// Writes up to `capacity` of the colliders that reach into a circle, nearest first; returns their number.
size_t tecs_physics_within(tecs_world *world, float x, float y, float radius, uint32_t mask, tecs_entity *out,
                           size_t capacity);

// Writes up to `capacity` of the entities whose contact with this one has begun and not ended; returns their number.
size_t tecs_physics_touching(tecs_world *world, tecs_entity entity, tecs_entity *out, size_t capacity);

TECS_END_C
