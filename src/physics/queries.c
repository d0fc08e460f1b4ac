// Questions about colliders and their contacts.
#include "physics/state.h"

#include <stdlib.h>

typedef struct search {
    physics *physics;
    uint32_t mask;
    cpVect from, to;
    tecs_entity entity;
    cpSegmentQueryInfo hit;
    float radius;
    bool failed;
} search;

static bool begin(search *s, tecs_world *world, const char *call)
{
    if (!isfinite(s->from.x + s->from.y + s->to.x + s->to.y)) {
        tecs_report(world, "%s: a position is not a number", call);
        return false;
    }
    s->physics = tecs_physics_of(world, call);
    return s->physics && (tecs_entity_index_sync(&s->physics->colliders) || tecs_report_error(world, call));
}

static const collider *wanted(const search *s, uint32_t slot)
{
    collider *const *item = index_found(&s->physics->colliders, slot);
    const collider *c = item ? *item : NULL;
    return c && c->is_sound && !c->settings.sensor && (!s->mask || s->mask & layers_of(c)) ? c : NULL;
}

static void visit_on_ray(bvh_probe *probe, uint32_t slot)
{
    search *s = probe->context;
    const collider *c = wanted(s, slot);
    cpSegmentQueryInfo hit;
    if (!c || cpShapePointQuery(&c->shape, s->from, NULL) <= 0 ||
        !cpShapeSegmentQuery(&c->shape, s->from, s->to, 0, &hit))
        return;
    if (!s->entity || hit.alpha < s->hit.alpha || (hit.alpha == s->hit.alpha && c->entity < s->entity)) {
        s->entity = c->entity;
        s->hit = hit;
        probe->limit = hit.alpha;
    }
}

bool tecs_physics_raycast(tecs_world *world, float x, float y, float to_x, float to_y, uint32_t mask, tecs_hit *hit)
{
    search s = {.mask = mask, .from = cpv(x, y), .to = cpv(to_x, to_y)};
    if (!begin(&s, world, __func__))
        return false;
    bvh_probe ray = {{x, y}, {0, 0}, {(double)to_x - x, (double)to_y - y}, true, 1, visit_on_ray, &s};
    tecs_entity_index_probe(&s.physics->colliders, &ray);
    if (hit && s.entity)
        *hit = (tecs_hit){s.hit.point.x, s.hit.point.y, s.hit.normal.x, s.hit.normal.y, s.hit.alpha, s.entity, false};
    return s.entity;
}

static void visit_at_point(uint32_t slot, void *context)
{
    search *s = context;
    const collider *c = wanted(s, slot);
    if (c && (!s->entity || c->entity < s->entity) && cpShapePointQuery(&c->shape, s->from, NULL) <= 0)
        s->entity = c->entity;
}

tecs_entity tecs_physics_pick(tecs_world *world, float x, float y, uint32_t mask)
{
    search s = {.mask = mask, .from = cpv(x, y)};
    if (begin(&s, world, __func__))
        index_search(&s.physics->colliders, (tecs_extent){x, y, x, y}, visit_at_point, &s);
    return s.entity;
}

static void visit_in_circle(uint32_t slot, void *context)
{
    search *s = context;
    const collider *c = wanted(s, slot);
    double distance = c ? cpShapePointQuery(&c->shape, s->from, NULL) : 0;
    if (c && distance <= s->radius)
        s->failed |= !ARRAY_PUSH(s->physics->nearby, (nearby_collider){c->entity, fmax(distance, 0)});
}

static int nearest_first(const void *left, const void *right)
{
    const nearby_collider *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->entity > b->entity) - (a->entity < b->entity);
}

size_t tecs_physics_within(tecs_world *world, float x, float y, float radius, uint32_t mask, tecs_entity *out,
                           size_t capacity)
{
    search s = {.mask = mask, .from = cpv(x, y), .radius = radius};
    if (!(radius >= 0))
        return tecs_report(world, "%s: the radius is %g, and must be 0 or more", __func__, radius);
    if (!begin(&s, world, __func__))
        return 0;
    physics *p = s.physics;
    p->nearby.count = 0;
    index_search(&p->colliders, extent_grown((tecs_extent){x, y, x, y}, radius), visit_in_circle, &s);
    if (s.failed)
        return tecs_report_error(world, __func__);
    if (p->nearby.count)
        qsort(p->nearby.at, p->nearby.count, sizeof *p->nearby.at, nearest_first);
    for (size_t i = 0; i < p->nearby.count && i < capacity; i++)
        out[i] = p->nearby.at[i].entity;
    return p->nearby.count;
}

size_t tecs_physics_touching(tecs_world *world, tecs_entity entity, tecs_entity *out, size_t capacity)
{
    const physics *p = tecs_physics_of(world, __func__);
    if (!p)
        return 0;
    size_t count = 0;
    tecs_entity last = 0; // the contacts with one solid lie together
    ARRAY_EACH (contact, p->saved_contacts) {
        tecs_entity other = contact->a == entity ? contact->b : contact->b == entity ? contact->a : 0;
        if (other && other != last && tecs_alive(world, other) && count++ < capacity)
            out[count - 1] = other;
        last = other;
    }
    return count;
}
