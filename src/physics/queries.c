// Questions about colliders and their contacts.
#include "physics/state.h"

typedef struct search {
    physics *physics;
    uint32_t mask;
    cpVect from, to;
    tecs_entity entity;
    cpSegmentQueryInfo hit;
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
