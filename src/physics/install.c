// Giving a world physics, and its settings.
#include "base/memory.h"
#include "ecs/query/query.h"
#include "ecs/reload/state.h"
#include "physics/state.h"

#include <tecs/ecs/order.h>

enum {
    DEFAULT_SUBSTEPS = 4,
    MAX_SUBSTEPS = 64,
};

static const char attachment[] = "tecs.physics";

physics *tecs_physics_of(tecs_world *world, const char *call)
{
    if (tecs_refuse_in_parallel(world, call))
        return NULL;
    physics *p = tecs_attached(world, attachment);
    if (p && p->plugin_run)
        return p;
    tecs_report(world, "%s: this world needs tecs_physics_install", call);
    return NULL;
}

static void release(void *object)
{
    physics *p = object;
    tecs_entity_index_close(&p->colliders);
    void *arrays[] = {p->notes.at,   p->saved_colliders.at, p->saved_contacts.at, p->saved_joints.at, p->bodies.at,
                      p->present.at, p->active.at,          p->near.at,           p->contacts.at,     p->manifolds.at,
                      p->joints.at,  p->begins.at,          p->ends.at,           p->breaks.at,       p->nearby.at};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        tecs_free(arrays[i]);
    tecs_index_free(&p->saved_pairs);
    tecs_index_free(&p->pairs);
    tecs_index_free(&p->joined);
    tecs_free(p);
}

static void run(tecs_world *world, float dt)
{
    if (dt > 0)
        tecs_physics_step(tecs_user(world), dt);
}

// tecs_query_make keeps a reload from taking these for the game's own.
static bool make_queries(physics *p)
{
    if (!p->body_query)
        p->body_query =
            tecs_query_make(p->world, &(tecs_query_options){.include = TECS_TYPES(Transform2D, RigidBody2D)});
    if (!p->joint_query)
        p->joint_query = tecs_query_make(p->world, &(tecs_query_options){.include = TECS_TYPES(Joint2D)});
    if (!p->child_query)
        p->child_query =
            tecs_query_make(p->world, &(tecs_query_options){.include = TECS_TYPES(RelativeTransform),
                                                            .any = TECS_TYPES(Collider2D, Solid2D, Boundaries2D)});
    return p->body_query && p->joint_query && p->child_query && tecs_colliders_open(p);
}

static void change_gravity(physics *p, tecs_vec2 gravity)
{
    if (gravity.x == p->gravity.x && gravity.y == p->gravity.y)
        return;
    p->gravity = gravity;
    tecs_each (rows, p->body_query) {
        RigidBody2D *bodies = tecs_column_mut(rows, RigidBody2D);
        for (int i = 0; i < rows->count; i++) {
            bodies[i].asleep = false;
            bodies[i].rest_time = 0;
        }
    }
}

// The system is the plugin's, so a reload replaces it, or removes it if the call has gone.
bool tecs_physics_install_raw(tecs_world *world, const tecs_physics_options *given)
{
    tecs_physics_options options = given ? *given : (tecs_physics_options){0};
    if (!isfinite((double)options.gravity_x + options.gravity_y))
        return tecs_report(world, "tecs_physics_install: the gravity is not a number");
    if (options.substeps < 0 || options.substeps > MAX_SUBSTEPS)
        return tecs_report(world, "tecs_physics_install: substeps is %d, but must be from 1 to %d", options.substeps,
                           MAX_SUBSTEPS);
    physics *p = tecs_collision_state(world, attachment, sizeof *p, release);
    if (!p)
        return false;
    p->world = world;
    if (!make_queries(p))
        return tecs_report_error(world, "tecs_physics_install");
    if (!p->has_handler && !(p->has_handler = tecs_physics_add_snapshot_handler(p)))
        return false;

    options.substeps = options.substeps ? options.substeps : DEFAULT_SUBSTEPS;
    p->options = options;
    if (!p->gravity_is_set)
        change_gravity(p, (tecs_vec2){options.gravity_x, options.gravity_y});
    uint32_t plugin_run = tecs_current_plugin_run(world);
    if (p->plugin_run && (!plugin_run || p->plugin_run == 1 || p->plugin_run == plugin_run + 1))
        return true;
    if (!tecs_add_system(world, .name = "physics", .phase = TECS_FIXED_POST_UPDATE, .order = TECS_ORDER_PHYSICS,
                         .run = run, .user = p))
        return false;
    p->plugin_run = plugin_run + 1;
    return true;
}

bool tecs_physics_set_gravity(tecs_world *world, float x, float y)
{
    if (!isfinite((double)x + y))
        return tecs_report(world, "tecs_physics_set_gravity: %g, %g is not a number", x, y);
    physics *p = tecs_physics_of(world, __func__);
    if (p) {
        p->gravity_is_set = true;
        change_gravity(p, (tecs_vec2){x, y});
    }
    return p;
}
