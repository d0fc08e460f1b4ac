// Contacts with maps and solids. Their merged edges are asked for around each body in each step, so edits and moves
// need no bookkeeping, and a large map costs only where there are bodies.
#include "base/hash.h"
#include "physics/state.h"

static bool comes_first(const segment *a, const segment *b)
{
    return a->entity != b->entity ? a->entity < b->entity : a->key < b->key;
}

// The segments come in an order that depends on the edits so far, which a restore does not repeat. An entity that has a
// collider meets bodies with that, and not as a solid.
uint64_t tecs_gather_segments(physics *p, const collider *c, tecs_extent area)
{
    collision_level *level = p->level;
    if (!level)
        return 0;
    tecs_level_open(level, area, (level_filter){.layers = layers_of(c), .mask = c->settings.mask});
    tecs_level_gather(level, area);
    p->failed |= level->failed;
    uint64_t hash = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < level->near.count; i++) {
        segment s = level->near.at[i];
        if (present_collider(p, s.entity))
            continue;
        hash += tecs_hash((tecs_point[]){s.from, s.to}, sizeof(tecs_point[2])) + s.entity + s.kind;
        uint32_t at = kept++;
        for (; at && comes_first(&s, &level->near.at[at - 1]); at--)
            level->near.at[at] = level->near.at[at - 1];
        level->near.at[at] = s;
    }
    level->near.count = kept;
    return hash;
}

// Whether the box would catch on a joint in a surface: on the end of a segment where the next one leads on, or on the
// hidden sides of two solids that lie flush.
static bool is_ghost(const collision_level *level, const segment *s, cpVect outward)
{
    bool at_an_end = fabs(cpvdot(outward, vect_of(s->normal))) < 0.9999;
    tecs_point end = cpvdot(outward, vect_of(point_sub(s->to, s->from))) > 0 ? s->to : s->from;
    ARRAY_EACH (next, level->near) {
        if (next->entity != s->entity && next->kind == TECS_BOUNDARY_SOLID && same_point(next->from, s->to) &&
            same_point(next->to, s->from))
            return true;
        if (next == s || !at_an_end || !(same_point(next->from, end) || same_point(next->to, end)))
            continue;
        tecs_point onward = point_sub(same_point(next->from, end) ? next->to : next->from, end);
        if (cpvdot(outward, cpvnormalize(vect_of(onward))) > 1e-3)
            return true;
    }
    return false;
}

// A body lands on a platform if it is not on its way up, and has not sunk deeper than its fall explains.
static bool lands(const physics *p, const collider *c, const segment *s, const struct cpCollisionInfo *info)
{
    double fall = -cpvdot(p->bodies.at[c->body].cp.v, vect_of(s->normal)) * p->dt, depth = 0;
    for (int i = 0; i < info->count; i++)
        depth = cpfmax(depth, cpvdot(cpvsub(info->arr[i].r1, info->arr[i].r2), info->n));
    return fall > -slop_of(c) && depth <= fall + 0.75 * c->inner_radius;
}

// Of the point of the segment that is nearest to `point`, since the last step.
static cpVect velocity_of(const physics *p, const saved_contact *now, const saved_contact *old, cpVect point)
{
    cpVect from = cpv(now->from.x, now->from.y), to = cpv(now->to.x, now->to.y), along = cpvsub(to, from);
    double share = cpfclamp01(cpvdot(cpvsub(point, from), along) / (cpvlengthsq(along) + CPFLOAT_MIN));
    cpVect move = cpvlerp(cpvsub(from, cpv(old->from.x, old->from.y)), cpvsub(to, cpv(old->to.x, old->to.y)), share);
    return cpvlength(move) <= LONGEST_MOVE ? cpvmult(move, 1 / p->dt) : cpvzero;
}

static void collide(physics *p, const collider *c, const segment *s)
{
    saved_contact contact = {c->entity,
                             s->entity,
                             s->key,
                             CONTACT_LEVEL | (c->settings.sensor ? CONTACT_SENSOR : 0),
                             .from = {(float)s->from.x, (float)s->from.y},
                             .to = {(float)s->to.x, (float)s->to.y}};
    const saved_contact *old = tecs_saved_contact(p, &contact);
    cpSegmentShape line = tecs_segment_shape(s);
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
    struct cpCollisionInfo info = tecs_collide(c, &line.shape, reach_of(c), old, points);
    if (!info.count)
        return;

    cpVect outward = info.a == &line.shape ? info.n : cpvneg(info.n);
    double facing = cpvdot(outward, vect_of(s->normal));
    bool blocks = s->kind == TECS_BOUNDARY_ONE_WAY ? facing > 0.5 && (old || lands(p, c, s, &info))
                                                   : s->kind == TECS_BOUNDARY_WALL || facing > 0;
    if (!c->settings.sensor && (!blocks || is_ghost(p->level, s, outward)))
        return;
    cpVect point = cpvlerp(points[0].r1, points[info.count - 1].r1, 0.5);
    cpVect velocity = old ? velocity_of(p, &contact, old, point) : cpvzero;
    p->bodies.at[c->body].disturbed |= velocity.x || velocity.y;
    tecs_contact_add(p, contact, old, c, NULL, &info, velocity);
}

void tecs_level_contacts_find(physics *p, const collider *c)
{
    p->saved_colliders.at[tecs_slot_of(c->entity)].surroundings = tecs_gather_segments(p, c, extent_of(c));
    if (p->level)
        ARRAY_EACH (s, p->level->near)
            collide(p, c, s);
}
