// Finds which colliders touch, carries each contact's impulses from step to step, and notes its begin and its end.
#include "base/hash.h"
#include "physics/state.h"

enum {
    LOOK_AHEAD = 12 // colliders
};

static uint64_t pair_key(const saved_contact *contact)
{
    return tecs_hash_word(contact->a) + contact->b;
}

bool tecs_index_contacts(tecs_index *pairs, const contact_list *contacts)
{
    tecs_index_clear(pairs);
    for (uint32_t i = 0; i < contacts->count; i++)
        if (!tecs_index_add(pairs, pair_key(&contacts->at[i]), i + 1))
            return false;
    return true;
}

static bool is_same(const saved_contact *one, const saved_contact *other)
{
    return one->a == other->a && one->b == other->b && one->part == other->part && one->flags == other->flags;
}

// A contact between the same two entities: the very same one, or else any.
static const saved_contact *find(const tecs_index *pairs, const contact_list *contacts, const saved_contact *wanted,
                                 bool same_part)
{
    for (uint32_t probe = 0, number; (number = tecs_index_next(pairs, pair_key(wanted), &probe));) {
        const saved_contact *found = &contacts->at[number - 1];
        if (same_part ? is_same(found, wanted) : found->a == wanted->a && found->b == wanted->b)
            return found;
    }
    return NULL;
}

// Contacts are mostly found in the same order as in the last step.
const saved_contact *tecs_saved_contact(physics *p, const saved_contact *wanted)
{
    const saved_contact *found = p->next_saved < p->saved_contacts.count ? &p->saved_contacts.at[p->next_saved] : NULL;
    if (!found || !is_same(found, wanted))
        found = find(&p->saved_pairs, &p->saved_contacts, wanted, true);
    if (found)
        p->next_saved = (uint32_t)(found - p->saved_contacts.at) + 1;
    return found;
}

// ---- Recording a contact ----

static void note_begin(physics *p, const saved_contact *contact, const struct cpCollisionInfo *info, cpVect normal,
                       double speed)
{
    cpVect point = cpvlerp(info->arr[0].r1, info->arr[info->count - 1].r2, 0.5);
    ContactBegin begin = {contact->a,      contact->b,      (float)point.x,          (float)point.y,
                          (float)normal.x, (float)normal.y, (float)cpfmax(speed, 0), contact->flags & CONTACT_SENSOR};
    ContactBegin *last = p->begins.count ? &p->begins.at[p->begins.count - 1] : NULL;
    if (!last || last->entity != begin.entity || last->other != begin.other) // a solid's segments come together
        p->failed |= !ARRAY_PUSH(p->begins, begin);
    else if (begin.speed > last->speed)
        *last = begin;
}

// Two points of a contact may have the same hash, and then go by their places.
static void set_points(manifold *m, const struct cpCollisionInfo *info, const saved_contact *old)
{
    for (int i = 0; i < info->count; i++) {
        struct cpContact *point = &m->points[i];
        *point = (struct cpContact){.r1 = cpvsub(info->arr[i].r1, m->arbiter.body_a->p),
                                    .r2 = cpvsub(info->arr[i].r2, m->arbiter.body_b->p),
                                    .hash = info->arr[i].hash};
        for (uint32_t k = 0; old && k < old->point_count; k++) {
            if (old->points[k].hash == point->hash && (k == (uint32_t)i || old->points[i].hash != point->hash)) {
                point->jnAcc = old->points[k].normal_impulse;
                point->jtAcc = old->points[k].tangent_impulse;
            }
        }
    }
}

void tecs_contact_add(physics *p, saved_contact contact, const saved_contact *old, const collider *one,
                      const collider *other, const struct cpCollisionInfo *info, cpVect surface_velocity)
{
    // Chipmunk puts the two shapes in an order of its own, and its normal points from the first to the second.
    bool swapped = info->a != &one->shape;
    cpBody *own = &p->bodies.at[one->body].cp, *others = &p->bodies.at[other ? other->body : GROUND].cp;
    cpBody *a = swapped ? others : own, *b = swapped ? own : others;
    cpVect surface = swapped ? cpvneg(surface_velocity) : surface_velocity;
    cpVect point = cpvlerp(info->arr[0].r1, info->arr[info->count - 1].r1, 0.5);
    double speed = -cpvdot(cpvadd(relative_velocity(a, b, cpvsub(point, a->p), cpvsub(point, b->p)), surface), info->n);

    contact.search_start = info->id;
    if (!old && !find(&p->saved_pairs, &p->saved_contacts, &contact, false))
        note_begin(p, &contact, info, swapped ? info->n : cpvneg(info->n), speed);
    p->failed |= !ARRAY_PUSH(p->contacts, contact) || !ARRAY_RESERVE(p->manifolds, p->manifolds.count + (size_t)1);
    if (p->failed || contact.flags & CONTACT_SENSOR || !(a->m_inv + b->m_inv > 0))
        return;

    // What gravity adds in a few steps does not bounce, or a ball would never come to rest.
    const Collider2D *s = &one->settings, *t = other ? &other->settings : s;
    manifold *m = &p->manifolds.at[p->manifolds.count++];
    m->contact = p->contacts.count - 1;
    m->is_impact = speed > 3 * p->dt * (fabsf(p->gravity.x) + fabsf(p->gravity.y)) + slop_of(one) / p->dt;
    m->slop = other ? cpfmin(slop_of(one), slop_of(other)) : slop_of(one);
    m->arbiter = (cpArbiter){.e = m->is_impact ? cpfmax(s->bounce, t->bounce) : 0,
                             .u = sqrt((double)s->friction * t->friction),
                             .surface_vr = surface,
                             .body_a = a,
                             .body_b = b,
                             .count = info->count,
                             .n = info->n,
                             .state = CP_ARBITER_STATE_NORMAL};
    set_points(m, info, old);
}

// ---- Pairs of colliders ----

bool tecs_may_collide(const physics *p, const collider *a, const collider *b)
{
    tecs_body_kind first = p->bodies.at[a->body].kind, second = p->bodies.at[b->body].kind;
    bool matters = a->settings.sensor || b->settings.sensor ? first != TECS_BODY_STATIC || second != TECS_BODY_STATIC
                                                            : first == TECS_BODY_DYNAMIC || second == TECS_BODY_DYNAMIC;
    return matters && a->body != b->body && (!a->settings.mask || a->settings.mask & layers_of(b)) &&
           (!b->settings.mask || b->settings.mask & layers_of(a)) && !tecs_are_joined(p, a->body, b->body);
}

static void collide(physics *p, const collider *a, const collider *b)
{
    saved_contact contact = {a->entity, b->entity,
                             .flags = a->settings.sensor || b->settings.sensor ? CONTACT_SENSOR : 0};
    const saved_contact *old = tecs_saved_contact(p, &contact);
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
    struct cpCollisionInfo info = tecs_collide(a, &b->shape, cpfmin(reach_of(a), reach_of(b)), old, points);
    if (info.count)
        tecs_contact_add(p, contact, old, a, b, &info, cpvzero);
}

// Of two active colliders, the one in the lower slot finds the pair.
static void find_pairs(physics *p, uint32_t slot)
{
    const collider *c = collider_at(p, slot);
    p->failed |= !tecs_entity_index_list(&p->colliders, extent_of(c), &p->near);
    ARRAY_EACH (near, p->near) {
        const collider *other = collider_at(p, *near);
        if ((other->active && *near <= slot) || !other->present || !tecs_may_collide(p, c, other))
            continue;
        collide(p, c->entity < other->entity ? c : other, c->entity < other->entity ? other : c);
    }
}

// A sleeper's contact with a solid that has changed or gone does not lie still, since that has woken it.
static bool lies_still(const physics *p, const saved_contact *contact)
{
    const collider *a = present_collider(p, contact->a);
    const collider *b = contact->flags & CONTACT_LEVEL ? a : present_collider(p, contact->b);
    return a && b && !a->active && !b->active;
}

static inline __attribute__((always_inline)) void prefetch_collider(const collider *c)
{
    for (size_t at = 0; at < offsetof(collider, planes[4]); at += 64) // as far as the corners of a box
        __builtin_prefetch((const char *)c + at);
}

void tecs_contacts_find(physics *p)
{
    p->contacts.count = p->manifolds.count = p->next_saved = 0;
    ARRAY_EACH (slot, p->active) {
        const collider *c = collider_at(p, *slot);
        if (slot + LOOK_AHEAD < p->active.at + p->active.count)
            prefetch_collider(collider_at(p, slot[LOOK_AHEAD]));
        find_pairs(p, *slot);
        if (p->bodies.at[c->body].kind == TECS_BODY_DYNAMIC)
            tecs_level_contacts_find(p, c);
    }
    if (p->active.count < p->present.count)
        ARRAY_EACH (old, p->saved_contacts)
            if (lies_still(p, old))
                p->failed |= !ARRAY_PUSH(p->contacts, *old);
    ARRAY_EACH (m, p->manifolds)
        m->arbiter.contacts = m->points;
    p->failed |= !tecs_index_contacts(&p->pairs, &p->contacts) || !ARRAY_RESERVE(p->ends, p->saved_contacts.count);
}

// ---- After the solver ----

static void note_ends(physics *p)
{
    for (uint32_t i = 0; i < p->saved_contacts.count; i++) {
        const saved_contact *old = &p->saved_contacts.at[i];
        bool repeats = i && old[-1].a == old->a && old[-1].b == old->b;
        bool goes_on = i < p->contacts.count && p->contacts.at[i].a == old->a && p->contacts.at[i].b == old->b;
        if (!repeats && !goes_on && !find(&p->pairs, &p->contacts, old, false))
            p->ends.at[p->ends.count++] = (ContactEnd){old->a, old->b};
    }
}

void tecs_contacts_keep(physics *p)
{
    ARRAY_EACH (m, p->manifolds) {
        saved_contact *contact = &p->contacts.at[m->contact];
        contact->point_count = (uint32_t)m->arbiter.count;
        for (int i = 0; i < m->arbiter.count; i++) {
            bool recurs = isfinite((float)m->points[i].jnAcc);
            contact->points[i].hash = m->points[i].hash;
            contact->points[i].normal_impulse = recurs ? (float)m->points[i].jnAcc : 0;
            contact->points[i].tangent_impulse = recurs ? (float)m->points[i].jtAcc : 0;
        }
    }
    note_ends(p);
    contact_list contacts = p->saved_contacts;
    p->saved_contacts = p->contacts;
    p->contacts = contacts;
    tecs_index pairs = p->saved_pairs;
    p->saved_pairs = p->pairs;
    p->pairs = pairs;
}
