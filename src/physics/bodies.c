// Reads the bodies from their components at the start of a step, and writes them back at its end.
#include "base/hash.h"
#include "physics/state.h"

static const double top_speed = 100000; // world units a second
static const double top_spin = 1000;    // radians a second

// ---- Gathering ----

static const char *fault_of(const Transform2D *at, const RigidBody2D *s)
{
    if (!isfinite((double)at->x + at->y + at->rotation))
        return "its Transform2D is not a number";
    if (!isfinite((double)s->velocity_x + s->velocity_y + s->spin + s->force_x + s->force_y + s->torque))
        return "its velocity, spin, force or torque is not a number";
    if (!isfinite((double)s->gravity_scale + s->damping + s->spin_damping) || s->damping < 0 || s->spin_damping < 0)
        return "its gravity_scale is not a number, or its damping is not 0 or more";
    if ((unsigned)s->kind > TECS_BODY_STATIC)
        return "its kind is unknown";
    return s->kind != TECS_BODY_DYNAMIC || (s->mass > 0 && isfinite(s->mass)) ? NULL : "its mass must be above 0";
}

uint32_t tecs_body_find(const physics *p, tecs_entity entity)
{
    uint32_t slot = tecs_slot_of(entity), index = slot < p->notes.count ? p->notes.at[slot].body : GROUND;
    return index < p->bodies.count && p->bodies.at[index].entity == entity ? index : GROUND;
}

uint32_t tecs_body_add_static(physics *p, tecs_entity entity, const Transform2D *at)
{
    uint32_t index = p->bodies.count;
    if (!ARRAY_COVER(p->notes, tecs_slot_of(entity)) || !ARRAY_RESERVE(p->bodies, index + (size_t)1)) {
        p->failed = true;
        return GROUND;
    }
    p->notes.at[tecs_slot_of(entity)].body = index;
    p->bodies.at[p->bodies.count++] = (step_body){.cp = {.p = cpv(at->x, at->y), .a = at->rotation},
                                                  .entity = entity,
                                                  .at = at,
                                                  .kind = TECS_BODY_STATIC,
                                                  .island = index,
                                                  .inner_radius = INFINITY};
    return index;
}

static void gather_body(physics *p, tecs_entity entity, const Transform2D *at, const RigidBody2D *s, bool paused)
{
    const char *fault = fault_of(at, s);
    uint32_t index = fault ? GROUND : tecs_body_add_static(p, entity, at);
    p->failed |= !ARRAY_COVER(p->notes, tecs_slot_of(entity));
    if (p->failed)
        return;
    slot_notes *notes = &p->notes.at[tecs_slot_of(entity)];
    if (fault && notes->faulty_body != entity)
        tecs_report_entity(p->world, entity, "RigidBody2D", "%s", fault);
    notes->faulty_body = fault ? entity : 0;
    if (fault)
        return;

    step_body *body = &p->bodies.at[index];
    bool has_velocity = s->velocity_x || s->velocity_y || s->spin;
    body->settings = s;
    body->kind = s->kind;
    body->paused = paused;
    body->asleep = s->kind == TECS_BODY_DYNAMIC && s->asleep;
    body->moving =
        !paused && (s->kind == TECS_BODY_DYNAMIC ? !s->asleep : s->kind == TECS_BODY_KINEMATIC && has_velocity);
    body->disturbed = body->asleep && (has_velocity || s->force_x || s->force_y || s->torque || s->never_sleeps);
    body->rest_time = s->rest_time;
}

static const saved_collider *as_it_was(const physics *p, const collider *c)
{
    uint32_t slot = tecs_slot_of(c->entity);
    bool known = slot < p->saved_colliders.count && p->saved_colliders.at[slot].entity == c->entity;
    return known ? &p->saved_colliders.at[slot] : NULL;
}

static bool has_moved(const collider *c, const saved_collider *was)
{
    return was->x != c->x || was->y != c->y || was->rotation != c->rotation;
}

static void attach_collider(physics *p, collider *c, tecs_entity owner)
{
    c->body = owner ? tecs_body_find(p, owner) : GROUND;
    bool was_present = c->present;
    c->present = c->is_sound && (!owner || c->body != GROUND);
    c->active = false;
    p->may_have_losses |= was_present && !c->present;
    if (!c->present)
        return;
    p->failed |= !ARRAY_PUSH(p->present, tecs_slot_of(c->entity));
    if (!owner)
        return;
    step_body *body = &p->bodies.at[c->body];
    body->collider_count++;
    tecs_mass_add(&body->mass, c, cpv(body->at->x, body->at->y));
    body->inner_radius = cpfmin(body->inner_radius, c->inner_radius);
    cpBB box = c->shape.bb;
    body->outer_radius = cpfmax(body->outer_radius, cpfmax(cpfmax(box.r - body->at->x, body->at->x - box.l),
                                                           cpfmax(box.t - body->at->y, body->at->y - box.b)));
}

static uint32_t fingerprint_of(const collider *c, const step_body *body)
{
    const RigidBody2D *s = body->settings;
    if (!s)
        return c->settings_hash;
    uint64_t numbers;
    memcpy(&numbers, (float[]){s->mass, s->gravity_scale}, sizeof numbers);
    uint64_t hash = tecs_hash_word(tecs_hash_word(numbers) + body->entity);
    return (uint32_t)tecs_hash_word(hash + ((uint64_t)body->collider_count << 3 | s->kind << 1 | s->fixed_rotation)) ^
           c->settings_hash;
}

// What the game moves by hand, as with a tween, gets the velocity of that move, so that it carries and pushes.
static void follow_hand(physics *p, collider *c, const saved_collider *was)
{
    const Transform2D *at = tecs_get(p->world, c->entity, Transform2D);
    if (c->body == GROUND && at)
        c->body = tecs_body_add_static(p, c->entity, at);
    step_body *body = &p->bodies.at[c->body];
    cpVect move = cpv((double)c->x - was->x, (double)c->y - was->y);
    if (c->body == GROUND || !(cpvlength(move) <= LONGEST_MOVE))
        return;
    double turn = remainder((double)c->rotation - was->rotation, 2 * TECS_PI);
    cpVect arm = cpv((double)c->x - body->at->x, (double)c->y - body->at->y);
    body->cp.w = turn / p->dt;
    body->cp.v = cpvmult(cpvsub(move, cpvmult(cpvperp(arm), turn)), 1 / p->dt);
    body->moving = true;
}

static void notice_changes(physics *p, collider *c)
{
    const step_body *body = &p->bodies.at[c->body];
    const saved_collider *was = as_it_was(p, c);
    c->fingerprint = fingerprint_of(c, body);
    c->changed = !body->paused && (!was || was->fingerprint != c->fingerprint || has_moved(c, was));
    if (c->changed && body->kind == TECS_BODY_DYNAMIC)
        p->bodies.at[c->body].disturbed = true;
    else if (c->changed && was && has_moved(c, was))
        follow_hand(p, c, was);
}

void tecs_bodies_gather(physics *p)
{
    static const Transform2D origin = {0};
    p->bodies.count = p->present.count = 0;
    tecs_body_add_static(p, 0, &origin);
    tecs_each (rows, p->body_query) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        const RigidBody2D *settings = tecs_column(rows, RigidBody2D);
        for (int i = 0; i < rows->count && !p->failed; i++)
            if (tecs_alive(p->world, rows->entities[i]))
                gather_body(p, rows->entities[i], &at[i], &settings[i], tecs_has(p->world, rows->entities[i], Paused));
    }
    if (p->failed)
        return;
    tecs_each (rows, p->colliders.all) {
        bool has_body = tecs_column(rows, RigidBody2D), is_child = tecs_column(rows, RelativeTransform);
        for (int i = 0; i < rows->count; i++) {
            tecs_entity entity = rows->entities[i];
            if (index_entity(&p->colliders, tecs_slot_of(entity)) == entity)
                attach_collider(p, collider_at(p, tecs_slot_of(entity)),
                                has_body   ? entity
                                : is_child ? tecs_collider_owner(p->world, entity)
                                           : 0);
        }
    }
    ARRAY_EACH (slot, p->present)
        notice_changes(p, collider_at(p, *slot));
}

// ---- Moving ----

// A body that is not awake keeps an inverse mass of 0, so nothing moves it.
void tecs_bodies_prepare(physics *p)
{
    ARRAY_EACH (body, p->bodies) {
        const RigidBody2D *s = body->settings;
        cpBody *cp = &body->cp;
        if (s && body->moving && body->kind != TECS_BODY_STATIC) {
            cp->v = cpvadd(cp->v, cpv(s->velocity_x, s->velocity_y));
            cp->w += s->fixed_rotation ? 0 : s->spin;
        }
        if (s && is_awake(body)) {
            double moment;
            cp->p = cpvadd(cp->p, tecs_mass_centre(&body->mass, &moment));
            cp->m_inv = 1.0 / s->mass;
            cp->i_inv = s->fixed_rotation ? 0 : cp->m_inv / moment;
            body->acceleration = cpvadd(cpvmult(cpv(p->gravity.x, p->gravity.y), s->gravity_scale),
                                        cpvmult(cpv(s->force_x, s->force_y), cp->m_inv));
            body->spin_acceleration = s->torque * cp->i_inv;
            body->velocity_kept = 1 / (1 + s->damping * p->substep);
            body->spin_kept = 1 / (1 + s->spin_damping * p->substep);
        }
        cp->transform = cpTransformTranslate(cp->p);
    }
}

void tecs_bodies_accelerate(physics *p)
{
    double dt = p->substep;
    ARRAY_EACH (body, p->bodies) {
        if (!is_awake(body))
            continue;
        cpBody *cp = &body->cp;
        cp->v = cpvmult(cpvadd(cp->v, cpvmult(body->acceleration, dt)), body->velocity_kept);
        cp->w = (cp->w + body->spin_acceleration * dt) * body->spin_kept;
    }
}

void tecs_bodies_travel(physics *p)
{
    double dt = p->substep;
    ARRAY_EACH (body, p->bodies) {
        if (!is_awake(body))
            continue;
        cpBody *cp = &body->cp;
        cp->v = cpvclamp(cp->v, top_speed);
        cp->w = cpfclamp(cp->w, -top_spin, top_spin);
        body->travel = cpvadd(body->travel, cpvmult(cp->v, dt));
        body->turn += cp->w * dt;
    }
}

// The angle stays within a turn, where a float holds it finely.
static void place_body(physics *p, const step_body *body, double turn)
{
    cpVect origin = cpv(body->at->x, body->at->y), arm = cpvsub(origin, body->cp.p);
    if (turn && (arm.x || arm.y))
        origin = cpvadd(body->cp.p, cpvrotate(arm, vect_of(tecs_unit_vector(turn))));
    double angle = body->at->rotation + turn;
    tecs_vec2 end = {(float)(origin.x + body->travel.x), (float)(origin.y + body->travel.y)};
    Transform2D *at = tecs_get_mut(p->world, body->entity, Transform2D);
    RigidBody2D *s = isfinite((double)end.x + end.y + angle) ? NULL : tecs_get_mut(p->world, body->entity, RigidBody2D);
    if (s) {
        s->velocity_x = s->velocity_y = s->spin = 0;
        tecs_report_entity(p->world, body->entity, "RigidBody2D", "its motion is no longer a number, so it stops");
    }
    if (s || !at)
        return;
    at->x = end.x;
    at->y = end.y;
    if (turn)
        at->rotation = (float)(fabs(angle) > TECS_PI ? remainder(angle, 2 * TECS_PI) : angle);
}

static void write_back(physics *p, step_body *body)
{
    RigidBody2D *s = tecs_get_mut(p->world, body->entity, RigidBody2D);
    if (!s) // the world's error handler may have despawned it
        return;
    cpBody *cp = &body->cp;
    s->velocity_x = body->asleep ? 0 : (float)cp->v.x;
    s->velocity_y = body->asleep ? 0 : (float)cp->v.y;
    s->spin = body->asleep ? 0 : (float)cp->w;
    s->force_x = s->force_y = s->torque = 0;
    s->asleep = body->asleep;
    s->rest_time = body->rest_time;
    if (!body->asleep)
        place_body(p, body, body->turn + cp->w_bias * p->dt);
}

void tecs_bodies_move(physics *p)
{
    ARRAY_EACH (body, p->bodies) {
        const RigidBody2D *s = body->settings;
        if (is_awake(body)) {
            body->travel = body->asleep ? cpvzero : cpvadd(body->travel, cpvmult(body->cp.v_bias, p->dt));
        } else if (body->kind == TECS_BODY_KINEMATIC && body->moving) {
            body->travel = cpvmult(cpv(s->velocity_x, s->velocity_y), p->dt);
        }
    }
    tecs_stop_tunnelling(p);
    ARRAY_EACH (body, p->bodies) {
        if (is_awake(body))
            write_back(p, body);
        else if (body->kind == TECS_BODY_KINEMATIC && body->moving)
            place_body(p, body, body->settings->fixed_rotation ? 0 : body->settings->spin * p->dt);
    }
}
