// Sleep. Dynamic bodies that touch or are joined form an island, which sleeps and wakes as one.
#include "base/hash.h"
#include "physics/state.h"

static const float time_to_sleep = 0.5F; // seconds of rest

static uint32_t island_of(physics *p, uint32_t index)
{
    step_body *bodies = p->bodies.at;
    while (bodies[index].island != index)
        index = bodies[index].island = bodies[bodies[index].island].island;
    return index;
}

static bool is_free(const step_body *body)
{
    return body->kind == TECS_BODY_DYNAMIC && !body->paused;
}

// Two free bodies share an island. Anything else that moves disturbs the body that it is linked to.
static void link_bodies(physics *p, uint32_t a, uint32_t b)
{
    step_body *first = &p->bodies.at[a], *second = &p->bodies.at[b];
    if (is_free(first) && is_free(second)) {
        p->bodies.at[island_of(p, a)].island = island_of(p, b);
        return;
    }
    first->disturbed |= second->moving && second->kind != TECS_BODY_DYNAMIC;
    second->disturbed |= first->moving && first->kind != TECS_BODY_DYNAMIC;
}

static void link_joints(physics *p)
{
    ARRAY_EACH (joint, p->joints)
        link_bodies(p, joint->body, joint->other);
}

// ---- Waking ----

static void wake_where_the_level_changed(physics *p)
{
    uint64_t revision = p->level ? tecs_hash_word(p->level->solids.revision) + tecs_boundaries_revisions() : 1;
    if (revision == p->level_revision)
        return;
    p->level_revision = revision;
    ARRAY_EACH (slot, p->present) {
        const collider *c = collider_at(p, *slot);
        step_body *body = &p->bodies.at[c->body];
        if (body->asleep && !body->disturbed && *slot < p->saved_colliders.count)
            body->disturbed = tecs_gather_segments(p, c, extent_of(c)) != p->saved_colliders.at[*slot].surroundings;
    }
}

static void link_old_contacts(physics *p)
{
    ARRAY_EACH (contact, p->saved_contacts) {
        if (contact->flags)
            continue;
        const collider *a = present_collider(p, contact->a), *b = present_collider(p, contact->b);
        if (a && b)
            link_bodies(p, a->body, b->body);
        if (a && (!b || b->changed))
            p->bodies.at[a->body].disturbed = true;
        if (b && (!a || a->changed))
            p->bodies.at[b->body].disturbed = true;
    }
}

static bool is_active(const physics *p, const collider *c)
{
    return c->changed || p->bodies.at[c->body].moving;
}

static void wake_what_it_touches(physics *p, const collider *c)
{
    p->failed |= !tecs_entity_index_list(&p->colliders, extent_of(c), &p->near);
    ARRAY_EACH (slot, p->near) {
        const collider *other = collider_at(p, *slot);
        step_body *body = other->present ? &p->bodies.at[other->body] : NULL;
        struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
        if (body && body->asleep && !body->disturbed && !other->settings.sensor && tecs_may_collide(p, c, other))
            body->disturbed = tecs_collide(c, &other->shape, cpfmin(reach_of(c), reach_of(other)), NULL, points).count;
    }
}

static void wake_islands(physics *p)
{
    link_old_contacts(p);
    link_joints(p);
    ARRAY_EACH (slot, p->present) {
        const collider *c = collider_at(p, *slot);
        if (!c->settings.sensor && is_active(p, c))
            wake_what_it_touches(p, c);
    }
    for (uint32_t i = 0; i < p->bodies.count; i++)
        p->bodies.at[island_of(p, i)].disturbed |= p->bodies.at[i].disturbed || is_awake(&p->bodies.at[i]);
    for (uint32_t i = 0; i < p->bodies.count; i++) {
        step_body *body = &p->bodies.at[i];
        if (!body->asleep || !p->bodies.at[island_of(p, i)].disturbed)
            continue;
        body->asleep = false;
        body->moving = !body->paused;
        body->rest_time = 0;
        RigidBody2D *settings = body->paused ? tecs_get_mut(p->world, body->entity, RigidBody2D) : NULL;
        if (settings) { // it goes on when it is resumed
            settings->asleep = false;
            settings->rest_time = 0;
        }
    }
}

static bool is_anything_astir(const physics *p)
{
    ARRAY_EACH (body, p->bodies)
        if (body->moving || (body->disturbed && body->asleep))
            return true;
    ARRAY_EACH (slot, p->present)
        if (collider_at(p, *slot)->changed)
            return true;
    return p->may_have_losses;
}

bool tecs_islands_wake(physics *p)
{
    bool has_sleepers = false;
    ARRAY_EACH (body, p->bodies)
        has_sleepers |= body->asleep;
    if (has_sleepers)
        wake_where_the_level_changed(p);
    if (!is_anything_astir(p))
        return false;
    if (has_sleepers)
        wake_islands(p);

    p->active.count = 0;
    bool sorted = true;
    ARRAY_EACH (slot, p->present) {
        collider *c = collider_at(p, *slot);
        if (!(c->active = is_active(p, c)))
            continue;
        sorted &= !p->active.count || p->active.at[p->active.count - 1] < *slot;
        p->failed |= !ARRAY_PUSH(p->active, *slot);
    }
    if (!sorted) // so that the order of rows, which a pause changes, does not matter
        tecs_sort_slots(&p->active);
    for (uint32_t i = 0; i < p->bodies.count; i++) {
        p->bodies.at[i].island = i;
        p->bodies.at[i].disturbed = false;
    }
    return true;
}

// ---- Falling asleep ----

// Only a collider shows when the game has moved a sleeping body, so one without any stays awake.
static bool is_resting(const step_body *body)
{
    const cpBody *cp = &body->cp;
    const RigidBody2D *s = body->settings;
    double speed = cpvlength(cp->v) + cpvlength(cp->v_bias) + (fabs(cp->w) + fabs(cp->w_bias)) * body->outer_radius;
    return body->collider_count && !s->never_sleeps && !s->force_x && !s->force_y && !s->torque &&
           speed < cpfmin(1, body->inner_radius / 8);
}

void tecs_islands_sleep(physics *p)
{
    bool any_ready = false;
    ARRAY_EACH (body, p->bodies) {
        if (!is_awake(body))
            continue;
        body->rest_time = is_resting(body) && !body->disturbed ? body->rest_time + (float)p->dt : 0;
        any_ready |= body->rest_time >= time_to_sleep;
    }
    if (!any_ready)
        return;

    const step_body *first = p->bodies.at;
    ARRAY_EACH (m, p->manifolds) // a cpBody is the first member of its step_body
        link_bodies(p, (uint32_t)((const step_body *)m->arbiter.body_a - first),
                    (uint32_t)((const step_body *)m->arbiter.body_b - first));
    link_joints(p);
    for (uint32_t i = 0; i < p->bodies.count; i++)
        p->bodies.at[island_of(p, i)].disturbed |= p->bodies.at[i].disturbed || !(first[i].rest_time >= time_to_sleep);
    for (uint32_t i = 0; i < p->bodies.count; i++)
        p->bodies.at[i].asleep |= is_awake(&first[i]) && !first[island_of(p, i)].disturbed;
}
