// One step of the physics, and the events that follow it.
#include "physics/state.h"

static const double overlap_left_after_a_second = 1.5e-6; // a fifth of it is mended in a sixtieth

enum {
    ITERATIONS = 2,    // in each substep
    IMPACT_PASSES = 6, // in each of those, or a box that lands flat would hop off spinning
};

typedef enum joint_stage {
    PREPARE,
    WARM_START,
    ITERATE
} joint_stage;

static void solve_joints(physics *p, joint_stage stage)
{
    ARRAY_EACH (joint, p->joints) {
        for (joint_part *part = joint->parts; part < joint->parts + JOINT_PARTS; part++) {
            const cpConstraintClass *klass = part->constraint.klass;
            if (klass && stage == PREPARE)
                klass->preStep(&part->constraint, p->substep);
            else if (klass && stage == WARM_START)
                klass->applyCachedImpulse(&part->constraint, 1);
            else if (klass)
                klass->applyImpulse(&part->constraint, p->substep);
        }
    }
}

// A point that does not touch yet may close its gap, which Chipmunk is told as a bounce towards the surface.
static void prepare_contact(manifold *m, double dt, double mended)
{
    cpArbiter *arbiter = &m->arbiter;
    cpArbiterPreStep(arbiter, dt, m->slop, mended);
    cpVect between = cpvsub(arbiter->body_b->p, arbiter->body_a->p);
    for (struct cpContact *point = m->points; !arbiter->e && point < m->points + arbiter->count; point++)
        point->bounce = cpfmax(cpvdot(cpvadd(cpvsub(point->r2, point->r1), between), arbiter->n), 0) / dt;
}

// The point that is solved first takes more of the load, which would set a stack swaying, so the two take turns.
static void warm_start(manifold *m)
{
    if (m->arbiter.count == 2) {
        struct cpContact first = m->points[0];
        m->points[0] = m->points[1];
        m->points[1] = first;
    }
    cpArbiterApplyCachedImpulse(&m->arbiter, 1);
}

// Neighbours in the list share a body, so each would wait for the one before. Its two halves take turns, which lets the
// processor overlap them.
static void solve_contacts(physics *p)
{
    uint32_t count = p->manifolds.count, half = (count + 1) / 2;
    for (uint32_t i = 0; i < count; i++) {
        manifold *m = &p->manifolds.at[i / 2 + i % 2 * half];
        for (int pass = m->is_impact ? IMPACT_PASSES : 1; pass--;)
            cpArbiterApplyImpulse(&m->arbiter);
    }
}

// A stack gets stiffer with the number of iterations, but with the square of the number of substeps. All substeps share
// the step's points of contact.
static void solve(physics *p)
{
    double mended = bias_coef(overlap_left_after_a_second, p->dt);
    ARRAY_EACH (m, p->manifolds)
        prepare_contact(m, p->dt, mended);
    tecs_joints_prepare(p);
    for (int substep = 0; substep < p->options.substeps; substep++) {
        solve_joints(p, PREPARE);
        tecs_bodies_accelerate(p);
        ARRAY_EACH (m, p->manifolds)
            warm_start(m);
        solve_joints(p, WARM_START);
        for (int i = 0; i < ITERATIONS; i++) {
            solve_joints(p, ITERATE);
            solve_contacts(p);
        }
        tecs_bodies_travel(p);
    }
}

// The colliders on children move only through this system, which otherwise runs once a frame.
static void place_children(physics *p)
{
    if (tecs_query_count(p->child_query))
        tecs_run_system(p->world, "RelativeTransform", p->dt);
}

static void remember_colliders(physics *p)
{
    ARRAY_EACH (slot, p->active) {
        const collider *c = collider_at(p, *slot);
        const Transform2D *at = tecs_get(p->world, c->entity, Transform2D);
        saved_collider *saved = &p->saved_colliders.at[*slot];
        if (at)
            *saved = (saved_collider){c->entity, at->x, at->y, at->rotation, c->fingerprint, saved->surroundings};
    }
    p->may_have_losses = false;
}

static bool gather(physics *p)
{
    place_children(p);
    collision_level *level = tecs_level_of(p->world, "physics");
    p->failed = !level || !tecs_entity_index_sync(&p->colliders) ||
                !ARRAY_COVER(p->saved_colliders, p->colliders.entries.count);
    if (p->failed)
        return false;
    p->level = tecs_query_count(level->solids.index.all) ? level : NULL;
    tecs_bodies_gather(p);
    if (!p->failed)
        tecs_joints_gather(p);
    return !p->failed;
}

static void advance(physics *p)
{
    tecs_bodies_prepare(p);
    tecs_contacts_find(p);
    if (p->failed)
        return;
    solve(p);
    tecs_islands_sleep(p);
    tecs_bodies_move(p);
    place_children(p);
    remember_colliders(p);
    tecs_contacts_keep(p);
}

// ---- Events ----

static void announce(physics *p)
{
    tecs_world *world = p->world;
    ARRAY_EACH (end, p->ends) {
        tecs_emit(world, end->entity, TECS_FROM(ContactEnd, end));
        tecs_emit(world, end->other, TECS(ContactEnd, .entity = end->other, .other = end->entity));
        tecs_emit(world, 0, TECS_FROM(ContactEnd, end));
    }
    ARRAY_EACH (begin, p->begins) {
        ContactBegin turned = {begin->other,     begin->entity,    begin->x,     begin->y,
                               -begin->normal_x, -begin->normal_y, begin->speed, begin->sensor};
        tecs_emit(world, begin->entity, TECS_FROM(ContactBegin, begin));
        tecs_emit(world, begin->other, TECS_FROM(ContactBegin, &turned));
        tecs_emit(world, 0, TECS_FROM(ContactBegin, begin));
    }
    ARRAY_EACH (broken, p->breaks) {
        tecs_emit(world, broken->joint, TECS_FROM(JointBreak, broken));
        tecs_emit(world, 0, TECS_FROM(JointBreak, broken));
    }
}

void tecs_physics_step(physics *p, double dt)
{
    p->dt = dt;
    p->substep = dt / p->options.substeps;
    p->begins.count = p->ends.count = p->breaks.count = 0;
    if (gather(p) && tecs_islands_wake(p) && !p->failed)
        advance(p);
    if (p->failed) {
        tecs_report_error(p->world, "physics");
        return;
    }
    tecs_joints_keep(p);
    announce(p);
}
