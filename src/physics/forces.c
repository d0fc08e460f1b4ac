// Impulses and forces that the game applies.
#include "base/memory.h"
#include "physics/state.h"

// Returns NULL, which is no fault, for a body that nothing moves.
static RigidBody2D *body_to_push(tecs_world *world, const char *call, tecs_entity entity, double sum, bool *ok)
{
    RigidBody2D *body = tecs_get_mut(world, entity, RigidBody2D);
    const char *fault = !body                                                  ? "it has no RigidBody2D"
                        : !isfinite(sum)                                       ? "an argument is not a number"
                        : body->kind == TECS_BODY_DYNAMIC && !(body->mass > 0) ? "its mass must be above 0"
                                                                               : NULL;
    if (fault)
        tecs_report_entity(world, entity, call, "%s", tecs_alive(world, entity) ? fault : "it is not alive");
    *ok = !fault;
    return fault || body->kind != TECS_BODY_DYNAMIC ? NULL : body;
}

// Finds the way from the body's centre of mass to a point, and its moment for a unit of mass.
static bool find_arm(tecs_world *world, const char *call, tecs_entity entity, cpVect point, cpVect *arm, double *moment)
{
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    if (!at)
        return tecs_report(world, "%s: the body has no Transform2D", call);
    size_t count = tecs_descendants(world, entity, ChildOf, NULL, 0);
    tecs_entity *children = count ? tecs_calloc(count, sizeof *children) : NULL;
    if (count && !children)
        return tecs_out_of_memory(NULL) || tecs_report_error(world, call);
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
    *arm = cpvsub(point, cpvadd(origin, tecs_mass_centre(&sum, moment)));
    return true;
}

bool tecs_physics_impulse(tecs_world *world, tecs_entity entity, float impulse_x, float impulse_y)
{
    bool ok;
    RigidBody2D *body = body_to_push(world, __func__, entity, (double)impulse_x + impulse_y, &ok);
    if (body) {
        body->velocity_x += impulse_x / body->mass;
        body->velocity_y += impulse_y / body->mass;
    }
    return ok;
}

bool tecs_physics_impulse_at(tecs_world *world, tecs_entity entity, float impulse_x, float impulse_y, float x, float y)
{
    bool ok;
    cpVect arm;
    double moment;
    RigidBody2D *body = body_to_push(world, __func__, entity, (double)impulse_x + impulse_y + x + y, &ok);
    if (!body)
        return ok;
    if (!find_arm(world, __func__, entity, cpv(x, y), &arm, &moment))
        return false;
    if (!body->fixed_rotation)
        body->spin += (float)(cpvcross(arm, cpv(impulse_x, impulse_y)) / (moment * body->mass));
    return tecs_physics_impulse(world, entity, impulse_x, impulse_y);
}

bool tecs_physics_force_at(tecs_world *world, tecs_entity entity, float force_x, float force_y, float x, float y)
{
    bool ok;
    cpVect arm;
    double moment;
    RigidBody2D *body = body_to_push(world, __func__, entity, (double)force_x + force_y + x + y, &ok);
    if (!body)
        return ok;
    if (!find_arm(world, __func__, entity, cpv(x, y), &arm, &moment))
        return false;
    body->force_x += force_x;
    body->force_y += force_y;
    body->torque += (float)cpvcross(arm, cpv(force_x, force_y));
    return true;
}
