// The state of a world's physics, and the stages of a step.
//
// Chipmunk finds the points of contact, and solves contacts and joints. Its cpSpace is not used: the order in which
// that solves depends on the history of its trees, which no snapshot holds. Here each step starts from the components
// and from the three `saved` lists alone, so a restored game goes on exactly as the saved one did.
#pragma once

#include "base/index.h"
#include "collision/level.h"
#include "physics/chipmunk.h"

#include <tecs/physics.h>

enum {
    GROUND = 0,        // the body of all that is static and has not moved
    LONGEST_MOVE = 256 // world units; what the game moves further in one step has jumped, and drags nothing along
};

// A Collider2D as a shape in world space.
typedef struct collider {
    tecs_entity entity;
    Collider2D settings;
    uint32_t settings_hash;
    float x, y, rotation;
    bool has_shape, is_sound, reported;
    double area, moment; // about the centroid, for a unit of mass
    double inner_radius; // of the largest circle around the centroid that fits
    cpVect local_centroid, centroid;
    cpFloat *radius; // of the shape

    // In this step.
    uint32_t body;
    uint32_t fingerprint; // of its settings and its body's
    bool present;         // it and its body are sound
    bool changed;         // by the game
    bool active;          // its contacts are found anew

    union {
        cpShape shape;
        cpCircleShape circle;
        cpSegmentShape capsule;
        cpPolyShape polygon;
        struct { // a polygon with room for more planes than Chipmunk's has
            char polygon_head[offsetof(cpPolyShape, _planes)];
            struct cpSplittingPlane planes[2 * TECS_MAX_COLLIDER_POINTS];
        };
    };
} collider;

typedef struct mass_sum {
    double area;
    cpVect first_moment; // these two are about the body's origin
    double second_moment;
} mass_sum;

// A body, for the length of a step.
typedef struct step_body {
    cpBody cp; // at the centre of mass, with the world's axes
    tecs_entity entity;
    const Transform2D *at;
    const RigidBody2D *settings; // NULL for a static one
    tecs_body_kind kind;
    bool paused, asleep;
    bool moving;    // it is awake, or is kinematic or static and has moved
    bool disturbed; // its island is to wake, or to stay awake
    uint32_t island, collider_count;
    mass_sum mass;
    double inner_radius, outer_radius;
    float rest_time;
    cpVect acceleration;
    double spin_acceleration;
    double velocity_kept, spin_kept; // in a substep
    cpVect travel;                   // in this step
    double turn;
} step_body;

// ---- What outlasts a step. Snapshots hold these as they are, so they have no padding. ----

// How the last step left a collider. Any difference is the game's doing.
typedef struct saved_collider {
    tecs_entity entity;
    float x, y, rotation;
    uint32_t fingerprint;
    uint64_t surroundings; // a hash of the level's segments around it
} saved_collider;

enum {
    CONTACT_SENSOR = 1,
    CONTACT_LEVEL = 2, // `b` is a solid, and `part` one of its segments
};

typedef struct saved_contact {
    tecs_entity a, b; // of two colliders, the lower id comes first
    uint32_t part, flags;
    uint32_t search_start; // where Chipmunk's search for the closest points ended
    uint32_t point_count;
    struct {
        uint32_t hash;
        float normal_impulse, tangent_impulse;
    } points[CP_MAX_CONTACTS_PER_ARBITER];
    tecs_vec2 from, to; // of the segment, which tell its velocity in the next step
} saved_contact;

enum {
    JOINT_PARTS = 3 // Chipmunk's constraints in one joint
};

typedef struct saved_joint {
    tecs_entity entity, body, other;
    uint64_t fingerprint;
    tecs_vec2 impulses[JOINT_PARTS];
} saved_joint;

// ---- A step's work ----

// A contact that the solver works on.
typedef struct manifold {
    cpArbiter arbiter;
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
    uint32_t contact; // its index in `contacts`
    bool is_impact;   // the two close faster than gravity explains
    double slop;
} manifold;

typedef union joint_part {
    cpConstraint constraint;
    cpPivotJoint pivot;
    cpGrooveJoint groove;
    cpPinJoint pin;
    cpSlideJoint slide;
    cpDampedSpring spring;
    cpGearJoint gear;
    cpRotaryLimitJoint limit;
    cpSimpleMotor motor;
} joint_part;

typedef struct step_joint {
    saved_joint saved;
    const Joint2D *settings;
    uint32_t body, other;
    bool solved;                   // in this step
    joint_part parts[JOINT_PARTS]; // one that is not in use has no class
} step_joint;

typedef struct slot_notes {
    uint32_t body;                         // its index in this step, if that body is this slot's entity
    tecs_entity faulty_body, faulty_joint; // have been reported
} slot_notes;

typedef ARRAY(saved_contact) contact_list;

typedef struct nearby_collider {
    tecs_entity entity;
    double distance;
} nearby_collider;

typedef struct physics {
    tecs_world *world;
    tecs_physics_options options;
    tecs_vec2 gravity;
    bool gravity_is_set; // by tecs_physics_set_gravity, and not by the options
    bool has_handler;
    uint32_t plugin_run; // that added the system, plus one

    tecs_query *body_query, *joint_query, *child_query;
    entity_index colliders; // of pointers to them
    ARRAY(slot_notes) notes;

    ARRAY(saved_collider) saved_colliders; // by slot
    contact_list saved_contacts;
    ARRAY(saved_joint) saved_joints; // by rising slot
    tecs_index saved_pairs;          // of `saved_contacts`, by their entities
    bool may_have_losses;            // a collider may have gone since the last step
    uint64_t level_revision;         // when the sleepers' surroundings were last compared

    double dt, substep; // seconds
    bool failed;
    collision_level *level; // NULL if the world has no solids
    ARRAY(step_body) bodies;
    slot_list present, active, near; // colliders
    contact_list contacts;
    uint32_t next_saved; // the saved contact that is likely to be found next
    tecs_index pairs;
    ARRAY(nearby_collider) nearby; // for tecs_physics_within
    ARRAY(manifold) manifolds;
    ARRAY(step_joint) joints;
    tecs_index joined; // the pairs of bodies that do not collide
    ARRAY(ContactBegin) begins;
    ARRAY(ContactEnd) ends;
    ARRAY(JointBreak) breaks;
} physics;

physics *tecs_physics_of(tecs_world *world, const char *call); // NULL after a report
void tecs_physics_step(physics *p, double dt);
bool tecs_physics_add_snapshot_handler(physics *p);

static inline cpVect vect_of(tecs_point point)
{
    return cpv(point.x, point.y);
}

// So much overlap is left alone, which keeps resting contacts from coming and going.
static inline double slop_of(const collider *c)
{
    return smaller_double(0.1, c->inner_radius / 40);
}

// A point of contact counts from so far away. One that went at the slightest lift would lose its impulse, and a stack
// would rock.
static inline double reach_of(const collider *c)
{
    return c->settings.sensor ? 0 : 2 * slop_of(c);
}

static inline tecs_extent extent_of(const collider *c)
{
    return extent_grown((tecs_extent){c->shape.bb.l, c->shape.bb.b, c->shape.bb.r, c->shape.bb.t}, reach_of(c));
}

static inline bool is_awake(const step_body *body)
{
    return body->kind == TECS_BODY_DYNAMIC && body->moving;
}

// ---- colliders.c ----

bool tecs_colliders_open(physics *p);
tecs_entity tecs_collider_owner(tecs_world *world, tecs_entity entity); // the body that it belongs to, or 0
void tecs_mass_add(mass_sum *sum, const collider *c, cpVect origin);
void tecs_mass_add_entity(mass_sum *sum, tecs_world *world, tecs_entity entity, cpVect origin); // if it has a collider

// cpCollide, with the points that are up to `reach` apart.
struct cpCollisionInfo tecs_collide(const collider *c, const cpShape *other, double reach, const saved_contact *old,
                                    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER]);
cpSegmentShape tecs_segment_shape(const segment *s);

// The centre of mass, from the body's origin, and the moment about it for a unit of mass.
cpVect tecs_mass_centre(const mass_sum *sum, double *moment);

static inline collider *collider_at(const physics *p, uint32_t slot)
{
    return *(collider **)index_item(&p->colliders, slot);
}

// NULL unless it takes part in this step.
static inline collider *present_collider(const physics *p, tecs_entity entity)
{
    collider *c =
        index_entity(&p->colliders, tecs_slot_of(entity)) == entity ? collider_at(p, tecs_slot_of(entity)) : NULL;
    return c && c->present ? c : NULL;
}

static inline uint32_t layers_of(const collider *c)
{
    return c->settings.layers ? c->settings.layers : 1;
}

// ---- bodies.c ----

void tecs_bodies_gather(physics *p);
uint32_t tecs_body_find(const physics *p, tecs_entity entity);                        // GROUND if it has none
uint32_t tecs_body_add_static(physics *p, tecs_entity entity, const Transform2D *at); // GROUND after a failure
void tecs_bodies_prepare(physics *p);    // once it is known which are awake
void tecs_bodies_accelerate(physics *p); // these two are for one substep
void tecs_bodies_travel(physics *p);
void tecs_bodies_move(physics *p);

// ---- islands.c ----

bool tecs_islands_wake(physics *p); // false if nothing at all has to be done in this step
void tecs_islands_sleep(physics *p);

// ---- contacts.c and level_contacts.c ----

bool tecs_may_collide(const physics *p, const collider *a, const collider *b);
void tecs_contacts_find(physics *p);
void tecs_contacts_keep(physics *p); // as the saved ones
const saved_contact *tecs_saved_contact(physics *p, const saved_contact *wanted);
bool tecs_index_contacts(tecs_index *pairs, const contact_list *contacts);

// Records a contact whose points Chipmunk has found. `other` is NULL for a solid, whose surface has that velocity.
void tecs_contact_add(physics *p, saved_contact contact, const saved_contact *old, const collider *one,
                      const collider *other, const struct cpCollisionInfo *info, cpVect surface_velocity);

// Leaves the segments that may block the collider within `area` in the level's `near`, and returns their hash.
uint64_t tecs_gather_segments(physics *p, const collider *c, tecs_extent area);
void tecs_level_contacts_find(physics *p, const collider *c);

// ---- joints.c ----

void tecs_joints_gather(physics *p);
bool tecs_are_joined(const physics *p, uint32_t a, uint32_t b);
void tecs_joints_prepare(physics *p);
void tecs_joints_keep(physics *p); // as the saved ones, but for those that break

// ---- continuous.c ----

void tecs_stop_tunnelling(physics *p); // shortens the travel of fast bodies
