// Keeps fast bodies from passing through things, which Chipmunk leaves to its user.
//
// A circle somewhat smaller than the collider is swept along its way. The body stops where that first touches
// something, with its velocity as it was. It then overlaps a little, so the next step solves the contact.
#include "physics/state.h"

static const double core_share = 0.8; // of the collider's inner radius

// The fraction of `travel` at which the core reaches the shape. If it is that near already, it may come half as near.
static double time_of_impact(const collider *c, const cpShape *obstacle, double distance, cpVect travel)
{
    double radius = distance < c->inner_radius ? distance / 2 : core_share * c->inner_radius;
    cpSegmentQueryInfo hit;
    return distance > 0 && cpShapeSegmentQuery(obstacle, c->centroid, cpvadd(c->centroid, travel), radius, &hit)
               ? hit.alpha
               : 1;
}

static double fraction_before_level(physics *p, const collider *c, tecs_extent path, cpVect travel)
{
    double fraction = 1;
    tecs_gather_segments(p, c, path);
    ARRAY_EACH (s, p->level->near) {
        // The distance is that from the whole line, so that a body which slides along a floor clears its joints.
        double distance = cpvdot(cpvsub(c->centroid, vect_of(s->from)), vect_of(s->normal));
        double approach = -cpvdot(travel, vect_of(s->normal));
        bool from_behind = distance < 0 && s->kind == TECS_BOUNDARY_WALL;
        if (from_behind ? approach >= 0 : approach <= 0)
            continue;
        cpSegmentShape line = tecs_segment_shape(s);
        fraction = cpfmin(fraction, time_of_impact(c, &line.shape, from_behind ? -distance : distance, travel));
    }
    return fraction;
}

// Returns how far the collider's body may go.
static cpVect sweep_collider(physics *p, const collider *c, const step_body *body)
{
    cpVect travel = body->travel;
    tecs_extent path = extent_swept(extent_of(c), (tecs_point){travel.x, travel.y});
    double first = p->level ? fraction_before_level(p, c, path, travel) : 1;
    cpVect allowed = cpvmult(travel, first);
    p->failed |= !tecs_entity_index_list(&p->colliders, path, &p->near);
    ARRAY_EACH (slot, p->near) {
        const collider *other = collider_at(p, *slot);
        if (!other->present || other->settings.sensor || !tecs_may_collide(p, c, other) ||
            !cpBBIntersects(other->shape.bb, cpBBNew(path.left, path.top, path.right, path.bottom)))
            continue;
        const step_body *others = &p->bodies.at[other->body];
        if (others->kind == TECS_BODY_DYNAMIC && !body->settings->bullet)
            continue;
        cpVect relative = cpvsub(travel, others->travel);
        double fraction =
            time_of_impact(c, &other->shape, cpShapePointQuery(&other->shape, c->centroid, NULL), relative);
        if (fraction < first) {
            first = fraction;
            allowed = cpvadd(others->travel, cpvmult(relative, fraction));
        }
    }
    return allowed;
}

// Bullets go last, so that they meet the other bodies where those really end up.
void tecs_stop_tunnelling(physics *p)
{
    for (int bullets = 0; bullets < 2; bullets++) {
        ARRAY_EACH (slot, p->active) {
            const collider *c = collider_at(p, *slot);
            step_body *body = &p->bodies.at[c->body];
            if (4 * cpvlengthsq(body->travel) > c->inner_radius * c->inner_radius && is_awake(body) &&
                body->settings->bullet == bullets && !c->settings.sensor)
                body->travel = sweep_collider(p, c, body);
        }
    }
}
