// Impulses and forces that the game applies.
#include "base/memory.h"
#include "physics/state.h"

// A push on a body, with the way from its centre of mass to where that acts.
typedef struct push {
    RigidBody2D *body; // NULL, which is no fault, for one that nothing moves
    cpVect amount, arm;
    double moment; // for a unit of mass
} push;

static bool find_arm(tecs_world *world, tecs_entity entity, const Transform2D *at, cpVect point, push *found)
{
    size_t count = tecs_descendants(world, entity, ChildOf, NULL, 0);
    tecs_entity *children = count ? tecs_calloc(count, sizeof *children) : NULL;
    if (count && !children)
        return tecs_out_of_memory(NULL);
    if (count) {
        tecs_descendants(world, entity, ChildOf, children, count);
        tecs_run_system(world, "RelativeTransform", 0);
    }
    cpVect origin = cpv(at->x, at->y);
    mass_sum sum = {0};
    tecs_mass_add_entity(&sum, world, entity, origin);
    for (size_t i = 0; i < count; i++)
        if (tecs_collider_owner(world, children[i]) == entity)
            tecs_mass_add_entity(&sum, world, children[i], origin);
    tecs_free(children);
    found->arm = cpvsub(point, cpvadd(origin, tecs_mass_centre(&sum, &found->moment)));
    return true;
}

// `point` is NULL for the centre of mass.
static bool find_push(tecs_world *world, const char *call, tecs_entity entity, cpVect amount, const cpVect *point,
                      push *found)
{
    *found = (push){.amount = amount, .moment = 1};
    RigidBody2D *body = tecs_get_mut(world, entity, RigidBody2D);
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    const char *fault = NULL;
    if (!body || !at)
        fault = tecs_alive(world, entity) ? "it has no RigidBody2D, or no Transform2D" : "it is not alive";
    else if (!isfinite(amount.x + amount.y + (point ? point->x + point->y : 0)))
        fault = "an argument is not a number";
    else if (body->kind != TECS_BODY_DYNAMIC)
        return true;
    else if (!(body->mass > 0))
        fault = "its mass must be above 0";
    if (fault) {
        tecs_report_entity(world, entity, call, "%s", fault);
        return false;
    }
    found->body = body;
    return !point || find_arm(world, entity, at, *point, found) || tecs_report_error(world, call);
}

static bool apply_impulse_of(const push *p)
{
    RigidBody2D *body = p->body;
    if (body) {
        body->velocity_x += (float)(p->amount.x / body->mass);
        body->velocity_y += (float)(p->amount.y / body->mass);
        body->spin += body->fixed_rotation ? 0 : (float)(cpvcross(p->arm, p->amount) / (p->moment * body->mass));
    }
    return true;
}

bool tecs_physics_impulse(tecs_world *world, tecs_entity entity, float impulse_x, float impulse_y)
{
    push p;
    return find_push(world, __func__, entity, cpv(impulse_x, impulse_y), NULL, &p) && apply_impulse_of(&p);
}

bool tecs_physics_impulse_at(tecs_world *world, tecs_entity entity, float impulse_x, float impulse_y, float x, float y)
{
    push p;
    return find_push(world, __func__, entity, cpv(impulse_x, impulse_y), &(cpVect){x, y}, &p) && apply_impulse_of(&p);
}

bool tecs_physics_force_at(tecs_world *world, tecs_entity entity, float force_x, float force_y, float x, float y)
{
    push p;
    if (!find_push(world, __func__, entity, cpv(force_x, force_y), &(cpVect){x, y}, &p))
        return false;
    if (p.body) {
        p.body->force_x += force_x;
        p.body->force_y += force_y;
        p.body->torque += (float)cpvcross(p.arm, p.amount);
    }
    return true;
}
