// Makes Chipmunk's constraints for each Joint2D, anew in each step, and carries their impulses over.
#include "base/hash.h"
#include "physics/state.h"

// A joint's parts always have the same places, so that each finds its own impulse when another comes or goes.
enum {
    HOLD,  // keeps the anchors together, or apart
    GUIDE, // the limit or the lock of the angle, or a wheel's spring
    MOTOR,
};

static const double error_left_after_a_second = 1.5e-6; // a fifth of it is mended in a sixtieth
static const double unlimited = 1e6;                    // world units along an axis

static const size_t numbers_size = offsetof(Joint2D, collide) - offsetof(Joint2D, anchor_x);

static cpVect axis_of(const step_body *body)
{
    return vect_of(tecs_unit_vector(body->at->rotation));
}

static cpVect point_of(const step_body *body, float x, float y)
{
    return cpvadd(cpv(body->at->x, body->at->y), cpvrotate(cpv(x, y), axis_of(body)));
}

// ---- Gathering ----

static const char *fault_of(const Joint2D *s)
{
    if (!isfinite((double)s->anchor_x + s->anchor_y + s->other_x + s->other_y + s->length + s->axis_x + s->axis_y +
                  s->min + s->max + s->motor_speed + s->frequency + s->damping + s->angle))
        return "a value is not a number";
    if (!(s->length >= 0 && s->motor_torque >= 0 && s->frequency >= 0 && s->damping >= 0 && s->break_force >= 0))
        return "its length, motor_torque, frequency, damping and break_force must be 0 or more";
    if ((unsigned)s->kind > TECS_JOINT_SPRING)
        return "its kind is unknown";
    if (s->kind == TECS_JOINT_SLIDER && !s->axis_x && !s->axis_y)
        return "a slider needs an axis";
    return s->min > s->max || (s->min == s->max && s->min) ? "its min must be below its max" : NULL;
}

static const char *missing_target(tecs_world *world, tecs_entity body, tecs_entity other)
{
    if (!tecs_has(world, body, RigidBody2D))
        return tecs_alive(world, body) ? "its body has no RigidBody2D" : "its body is not alive";
    const Transform2D *at = tecs_get(world, other, Transform2D);
    if (other && !at)
        return tecs_alive(world, other) ? "its other has no Transform2D" : "its other is not alive";
    if (at && !isfinite((double)at->x + at->y + at->rotation))
        return "the Transform2D of its other is not a number";
    return body == other ? "it joins a body to itself" : NULL;
}

static void attach(const physics *p, const step_joint *joint, Joint2D *s)
{
    const step_body *body = &p->bodies.at[joint->body], *other = &p->bodies.at[joint->other];
    cpVect anchor = point_of(body, s->anchor_x, s->anchor_y);
    if (s->kind <= TECS_JOINT_WHEEL) {
        cpVect local = cpvunrotate(cpvsub(anchor, cpv(other->at->x, other->at->y)), axis_of(other));
        s->other_x = (float)local.x;
        s->other_y = (float)local.y;
    } else if (!s->length) {
        s->length = (float)cpvdist(anchor, point_of(other, s->other_x, s->other_y));
    }
    s->angle = body->at->rotation - other->at->rotation;
    s->attached = true;
}

// An end that is no body may be moved by the game, as when it follows the mouse.
static uint64_t fingerprint_of(const step_joint *joint, const step_body *other)
{
    const Joint2D *s = joint->settings;
    uint64_t hash = tecs_hash(&s->anchor_x, numbers_size) + ((uint64_t)s->kind << 1 | s->collide);
    const float pose[] = {other->at->x, other->at->y, other->at->rotation};
    return other->kind == TECS_BODY_DYNAMIC ? hash : tecs_hash_word(hash) ^ tecs_hash(pose, sizeof pose);
}

// A joint whose end is disabled or faulty merely waits.
static void gather_joint(physics *p, tecs_entity entity, const Joint2D *s)
{
    tecs_world *world = p->world;
    tecs_entity body = s->body ? s->body : entity;
    const char *fault = fault_of(s);
    fault = fault ? fault : missing_target(world, body, s->other);
    if ((p->failed |= !ARRAY_COVER(p->notes, tecs_slot_of(entity))))
        return;
    slot_notes *notes = &p->notes.at[tecs_slot_of(entity)];
    if (fault && notes->faulty_joint != entity)
        tecs_report_entity(world, entity, "Joint2D", "%s", fault);
    notes->faulty_joint = fault ? entity : 0;
    if (fault || tecs_has(world, s->other, Disabled))
        return;

    uint32_t own = tecs_body_find(p, body), other = tecs_body_find(p, s->other);
    if (s->other && other == GROUND && !tecs_has(world, s->other, RigidBody2D))
        other = tecs_body_add_static(p, s->other, tecs_get(world, s->other, Transform2D));
    if (own == GROUND || (s->other && other == GROUND) ||
        (p->failed |= !ARRAY_RESERVE(p->joints, p->joints.count + (size_t)1)))
        return;
    step_joint *joint = &p->joints.at[p->joints.count++];
    joint->saved = (saved_joint){.entity = entity, .body = body, .other = s->other};
    joint->settings = s;
    joint->body = own;
    joint->other = other;
    joint->solved = false;
    if (!s->attached)
        attach(p, joint, tecs_get_mut(world, entity, Joint2D));
    joint->saved.fingerprint = fingerprint_of(joint, &p->bodies.at[other]);
}

static void disturb_ends(physics *p, const saved_joint *joint)
{
    p->bodies.at[tecs_body_find(p, joint->body)].disturbed = true;
    p->bodies.at[tecs_body_find(p, joint->other)].disturbed = true;
}

// Both lists are in the order of their slots.
static void match_with_saved(physics *p)
{
    const saved_joint *old = p->saved_joints.at;
    uint32_t next = 0;
    ARRAY_EACH (joint, p->joints) {
        saved_joint *now = &joint->saved;
        for (; next < p->saved_joints.count && tecs_slot_of(old[next].entity) < tecs_slot_of(now->entity); next++)
            disturb_ends(p, &old[next]);
        const saved_joint *was = next < p->saved_joints.count && old[next].entity == now->entity &&
                                         old[next].body == now->body && old[next].other == now->other
                                     ? &old[next++]
                                     : NULL;
        if (was)
            memcpy(now->impulses, was->impulses, sizeof now->impulses);
        if (!was || was->fingerprint != now->fingerprint)
            disturb_ends(p, now);
    }
    for (; next < p->saved_joints.count; next++)
        disturb_ends(p, &old[next]);
}

static int compare_joints(const void *a, const void *b)
{
    uint32_t first = tecs_slot_of(((const step_joint *)a)->saved.entity);
    uint32_t second = tecs_slot_of(((const step_joint *)b)->saved.entity);
    return (first > second) - (first < second);
}

static uint64_t pair_of(const physics *p, uint32_t a, uint32_t b)
{
    uint64_t first = tecs_slot_of(p->bodies.at[a].entity), second = tecs_slot_of(p->bodies.at[b].entity);
    return first < second ? first << 32 | second : second << 32 | first;
}

void tecs_joints_gather(physics *p)
{
    p->joints.count = 0;
    tecs_each (rows, p->joint_query) {
        const Joint2D *settings = tecs_column(rows, Joint2D);
        for (int i = 0; i < rows->count && !p->failed; i++)
            if (tecs_has(p->world, rows->entities[i], Joint2D))
                gather_joint(p, rows->entities[i], &settings[i]);
    }
    if (p->joints.count)
        qsort(p->joints.at, p->joints.count, sizeof *p->joints.at, compare_joints);
    match_with_saved(p);
    p->failed |= !ARRAY_RESERVE(p->saved_joints, p->joints.count) || !ARRAY_RESERVE(p->breaks, p->joints.count);
    tecs_index_clear(&p->joined);
    ARRAY_EACH (joint, p->joints)
        if (!joint->settings->collide && joint->other != GROUND)
            p->failed |= !tecs_index_add(&p->joined, pair_of(p, joint->body, joint->other), 1);
}

bool tecs_are_joined(const physics *p, uint32_t a, uint32_t b)
{
    return p->joined.count && tecs_index_find(&p->joined, pair_of(p, a, b));
}

// ---- Constraints. Chipmunk's first body is the joint's other. ----

typedef struct joint_ends {
    cpBody *other, *body;
    cpVect other_anchor, anchor; // from their centres of mass
} joint_ends;

// Chipmunk's spring is explicit, so one that is too stiff for the step would blow up.
static void make_spring(const physics *p, joint_part *part, const Joint2D *s, joint_ends e, double length)
{
    double mass = 1 / (e.other->m_inv + e.body->m_inv), rate = cpfmin(2 * TECS_PI * s->frequency, 0.75 / p->dt);
    cpDampedSpringInit(&part->spring, e.other, e.body, e.other_anchor, e.anchor, length, mass * rate * rate,
                       2 * mass * s->damping * rate);
}

static void make_slide(const physics *p, step_joint *joint, joint_ends e)
{
    const Joint2D *s = joint->settings;
    cpVect axis = s->axis_x || s->axis_y ? cpvnormalize(cpv(s->axis_x, s->axis_y)) : cpv(0, 1);
    axis = cpvrotate(axis, axis_of(&p->bodies.at[joint->other]));
    bool limited = s->min < s->max;
    cpGrooveJointInit(&joint->parts[HOLD].groove, e.other, e.body,
                      cpvadd(e.other_anchor, cpvmult(axis, limited ? s->min : -unlimited)),
                      cpvadd(e.other_anchor, cpvmult(axis, limited ? s->max : unlimited)), e.anchor);
    if (s->kind != TECS_JOINT_WHEEL)
        return;
    e.other_anchor =
        cpvsub(e.other_anchor, cpvmult(axis, unlimited)); // far back, so that it always acts along the axis
    make_spring(p, &joint->parts[GUIDE], s, e, unlimited);
}

// Angles wrap around, so the one to hold is taken from the turn that is nearest.
static double nearest_turn(const joint_ends *e, double angle)
{
    double now = e->body->a - e->other->a;
    return now - remainder(now - angle, 2 * TECS_PI);
}

static void make_angular_parts(step_joint *joint, joint_ends e)
{
    const Joint2D *s = joint->settings;
    if (s->kind == TECS_JOINT_WELD || s->kind == TECS_JOINT_SLIDER) {
        cpGearJointInit(&joint->parts[GUIDE].gear, e.other, e.body, nearest_turn(&e, s->angle), 1);
        return;
    }
    if (s->kind == TECS_JOINT_HINGE && s->min < s->max) {
        double half = ((double)s->max - s->min) / 2, middle = nearest_turn(&e, s->angle + s->min + half);
        cpRotaryLimitJointInit(&joint->parts[GUIDE].limit, e.other, e.body, middle - half, middle + half);
    }
    if (s->motor_torque) {
        cpSimpleMotorInit(&joint->parts[MOTOR].motor, e.other, e.body, -s->motor_speed);
        joint->parts[MOTOR].constraint.maxForce = s->motor_torque;
    }
}

static void make_parts(const physics *p, step_joint *joint, joint_ends e)
{
    const Joint2D *s = joint->settings;
    joint_part *hold = &joint->parts[HOLD];
    if (s->kind == TECS_JOINT_HINGE || s->kind == TECS_JOINT_WELD)
        cpPivotJointInit(&hold->pivot, e.other, e.body, e.other_anchor, e.anchor);
    else if (s->kind == TECS_JOINT_SLIDER || s->kind == TECS_JOINT_WHEEL)
        make_slide(p, joint, e);
    else if (s->kind == TECS_JOINT_ROD)
        cpPinJointInit(&hold->pin, e.other, e.body, e.other_anchor, e.anchor)->dist = s->length;
    else if (s->kind == TECS_JOINT_ROPE)
        cpSlideJointInit(&hold->slide, e.other, e.body, e.other_anchor, e.anchor, 0, s->length);
    else
        make_spring(p, hold, s, e, s->length);
    if (s->kind <= TECS_JOINT_WHEEL && e.other->i_inv + e.body->i_inv > 0)
        make_angular_parts(joint, e);
}

// Where the part keeps its impulse, of which only that of a pivot or a groove has a `y`.
static cpFloat *impulse_in(step_joint *joint, int place, cpFloat **y)
{
    joint_part *part = &joint->parts[place];
    tecs_joint_kind kind = joint->settings->kind;
    if (place == HOLD && kind <= TECS_JOINT_WHEEL) {
        cpVect *impulse = kind <= TECS_JOINT_WELD ? &part->pivot.jAcc : &part->groove.jAcc;
        *y = &impulse->y;
        return &impulse->x;
    }
    if (place == HOLD)
        return kind == TECS_JOINT_ROD    ? &part->pin.jnAcc
               : kind == TECS_JOINT_ROPE ? &part->slide.jnAcc
                                         : &part->spring.jAcc;
    if (place == GUIDE)
        return kind == TECS_JOINT_HINGE   ? &part->limit.jAcc
               : kind == TECS_JOINT_WHEEL ? &part->spring.jAcc
                                          : &part->gear.jAcc;
    return &part->motor.jAcc;
}

void tecs_joints_prepare(physics *p)
{
    ARRAY_EACH (joint, p->joints) {
        step_body *body = &p->bodies.at[joint->body], *other = &p->bodies.at[joint->other];
        const Joint2D *s = joint->settings;
        for (int place = 0; place < JOINT_PARTS; place++)
            joint->parts[place].constraint.klass = NULL;
        if (!(joint->solved = is_awake(body) || is_awake(other)))
            continue;
        make_parts(p, joint,
                   (joint_ends){&other->cp, &body->cp, cpvsub(point_of(other, s->other_x, s->other_y), other->cp.p),
                                cpvsub(point_of(body, s->anchor_x, s->anchor_y), body->cp.p)});
        for (int place = 0; place < JOINT_PARTS; place++) {
            cpConstraint *constraint = &joint->parts[place].constraint;
            if (!constraint->klass)
                continue;
            cpFloat unused, *y = &unused;
            *impulse_in(joint, place, &y) = joint->saved.impulses[place].x;
            *y = joint->saved.impulses[place].y;
            constraint->errorBias = error_left_after_a_second;
        }
    }
}

void tecs_joints_keep(physics *p)
{
    p->saved_joints.count = 0;
    ARRAY_EACH (joint, p->joints) {
        saved_joint *saved = &joint->saved;
        for (int place = 0; joint->solved && place < JOINT_PARTS; place++) {
            cpFloat none = 0, *y = &none, *x = joint->parts[place].constraint.klass ? impulse_in(joint, place, &y) : y;
            tecs_vec2 impulse = {(float)*x, (float)*y};
            saved->impulses[place] = isfinite((double)impulse.x + impulse.y) ? impulse : (tecs_vec2){0};
        }
        p->saved_joints.at[p->saved_joints.count++] = *saved;
        double force = cpvlength(cpv(saved->impulses[HOLD].x, saved->impulses[HOLD].y)) / p->substep;
        if (joint->solved && joint->settings->break_force && force > joint->settings->break_force) {
            p->breaks.at[p->breaks.count++] = (JointBreak){saved->entity, saved->body, saved->other};
            tecs_remove(p->world, saved->entity, Joint2D);
        }
    }
}
