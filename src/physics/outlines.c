// Traces colliders and joints, in colours that tell their state.
#include "physics/outlines.h"

#include "physics/state.h"

enum {
    ARC_STEPS = 24, // in a whole circle
    MAX_POINTS = ARC_STEPS + 2 * TECS_MAX_COLLIDER_POINTS + 3,
};

static const tecs_color awake = {0.3F, 1, 0.3F, 1}, sleeping = {0.5F, 0.6F, 1, 1}, fixed = {0.8F, 0.8F, 0.8F, 1},
                        sensor = {1, 0.9F, 0.2F, 1}, joined = {1, 0.5F, 0.1F, 1};

static int corners_of(const collider *c, cpVect corners[TECS_MAX_COLLIDER_POINTS])
{
    if (c->shape.klass->type == CP_POLY_SHAPE) {
        for (int i = 0; i < c->polygon.count; i++)
            corners[i] = c->polygon.planes[i].v0;
        return c->polygon.count;
    }
    bool is_circle = c->shape.klass->type == CP_CIRCLE_SHAPE;
    corners[0] = is_circle ? c->circle.tc : c->capsule.ta;
    corners[1] = is_circle ? c->circle.tc : c->capsule.tb;
    return is_circle ? 1 : 2;
}

// Goes round the corners with an arc at each. A circle also gets a spoke, which shows how it turns.
static uint32_t trace(const collider *c, tecs_point points[MAX_POINTS])
{
    cpVect corners[TECS_MAX_COLLIDER_POINTS] = {0};
    int count = corners_of(c, corners);
    uint32_t length = 0;
    for (int i = 0; i < count; i++) {
        cpVect in = cpvsub(corners[i], corners[(i + count - 1) % count]),
               out = cpvsub(corners[(i + 1) % count], corners[i]);
        double start = count == 1 ? c->rotation : cpvtoangle(cpvrperp(in));
        double turn = count < 3 ? 2 * TECS_PI / count : fabs(tecs_atan2(cpvcross(in, out), cpvdot(in, out)));
        int steps = c->settings.radius ? 1 + (int)(turn / (2 * TECS_PI) * ARC_STEPS) : 1;
        for (int step = 0; step <= steps && length < MAX_POINTS - 1; step++)
            points[length++] = point_along((tecs_point){corners[i].x, corners[i].y},
                                           tecs_unit_vector(start + turn * step / steps), *c->radius);
    }
    if (count == 1)
        points[length++] = (tecs_point){corners[0].x, corners[0].y};
    return length;
}

static tecs_color color_of(tecs_world *world, const collider *c)
{
    const RigidBody2D *body = tecs_get(world, tecs_collider_owner(world, c->entity), RigidBody2D);
    if (c->settings.sensor)
        return sensor;
    return !body || body->kind != TECS_BODY_DYNAMIC ? fixed : body->asleep ? sleeping : awake;
}

static tecs_point point_on(const Transform2D *at, float x, float y)
{
    tecs_point turn = tecs_unit_vector(at->rotation);
    return (tecs_point){at->x + x * turn.x - y * turn.y, at->y + x * turn.y + y * turn.x};
}

static void outline_joints(physics *p, tecs_outline_fn *draw, void *user)
{
    ARRAY_EACH (saved, p->saved_joints) {
        const Joint2D *s = tecs_get(p->world, saved->entity, Joint2D);
        const Transform2D *at = tecs_get(p->world, saved->body, Transform2D);
        const Transform2D *other = saved->other ? tecs_get(p->world, saved->other, Transform2D) : &(Transform2D){0};
        if (!s || !at || !other)
            continue;
        tecs_point points[] = {{at->x, at->y},
                               point_on(at, s->anchor_x, s->anchor_y),
                               point_on(other, s->other_x, s->other_y),
                               {other->x, other->y}};
        draw(&(tecs_chain){.points = points, .count = saved->other ? 4 : 3}, joined, user);
    }
}

void tecs_physics_outline(tecs_world *world, tecs_extent area, tecs_outline_fn *draw, void *user)
{
    physics *p = tecs_attached(world, "tecs.physics");
    if (!p || !p->plugin_run || !tecs_entity_index_sync(&p->colliders) ||
        !tecs_entity_index_list(&p->colliders, area, &p->near))
        return;
    ARRAY_EACH (slot, p->near) {
        const collider *c = collider_at(p, *slot);
        tecs_point points[MAX_POINTS];
        draw(&(tecs_chain){.points = points, .count = trace(c, points), .closed = true}, color_of(world, c), user);
    }
    outline_joints(p, draw, user);
}
