// Turns each Collider2D into one of Chipmunk's shapes, and keeps that where its entity is.
#include "base/hash.h"
#include "base/memory.h"
#include "physics/state.h"

static const size_t numbers_size = offsetof(Collider2D, sensor); // the part that has no padding

// Shapes lie in world space, and the solver is told their bodies apart from them. Chipmunk only asks this one's angle.
static cpBody upright = {.transform = {.a = 1, .d = 1}};

static bool is_sound(const Collider2D *s)
{
    double sum = (double)s->width + s->height + s->radius + s->offset_x + s->offset_y + s->friction + s->bounce;
    for (int i = 0; i < s->point_count && i < TECS_MAX_COLLIDER_POINTS; i++)
        sum += (double)s->points[i].x + s->points[i].y;
    return isfinite(sum) && s->width >= 0 && s->height >= 0 && s->radius >= 0 && s->friction >= 0 && s->bounce >= 0;
}

// Chipmunk would allocate the planes of a polygon with many corners, without a check.
static void set_polygon(collider *c, const cpVect *corners, int count, double radius)
{
    cpPolyShapeInitRaw(&c->polygon, &upright, 3, corners, radius);
    c->radius = &c->polygon.r;
    c->polygon.count = count;
    c->polygon.planes = c->planes;
    c->local_centroid = cpCentroidForPoly(count, corners);
    c->area = cpAreaForPoly(count, corners, radius);
    c->inner_radius = INFINITY;
    for (int i = 0; i < count; i++) {
        cpVect normal = cpvnormalize(cpvrperp(cpvsub(corners[i], corners[(i + count - 1) % count])));
        c->planes[count + i] = (struct cpSplittingPlane){corners[i], normal};
        c->inner_radius = cpfmin(c->inner_radius, radius + cpvdot(cpvsub(corners[i], c->local_centroid), normal));
    }
}

static const char *make_hull(collider *c)
{
    const Collider2D *s = &c->settings;
    if (s->point_count < 3 || s->point_count > TECS_MAX_COLLIDER_POINTS)
        return "a polygon has from 3 to 8 points";
    cpVect corners[TECS_MAX_COLLIDER_POINTS];
    for (int i = 0; i < s->point_count; i++)
        corners[i] = cpv((double)s->points[i].x + s->offset_x, (double)s->points[i].y + s->offset_y);
    int count = cpConvexHull(s->point_count, corners, corners, NULL, 0);
    if (count < 3 || !(cpAreaForPoly(count, corners, 0) > 0))
        return "its points enclose no area";
    set_polygon(c, corners, count, s->radius);
    c->moment = cpMomentForPoly(1, count, corners, cpvneg(c->local_centroid), 0) + s->radius * s->radius / 2.0;
    return NULL;
}

// Returns what is wrong with the settings, or NULL.
static const char *make_shape(collider *c)
{
    const Collider2D *s = &c->settings;
    if (!is_sound(s))
        return "a value is negative or not a number";
    if (s->point_count)
        return make_hull(c);
    cpVect centre = cpv(s->offset_x, s->offset_y), half = cpv(s->width / 2.0, s->height / 2.0);
    double radius = s->radius;
    if (!radius && !(half.x && half.y))
        return "it has no size; give it a width and a height, or a radius";
    c->moment = half.x || half.y ? cpMomentForBox(1, 2 * (half.x + radius), 2 * (half.y + radius))
                                 : cpMomentForCircle(1, 0, radius, cpvzero);
    if (half.x && half.y) {
        // Shapes that overlap only with their rounded skins are far quicker to collide.
        double skin = radius ? 0 : cpfmin(0.5, cpfmin(half.x, half.y) / 8);
        cpBB core = cpBBNewForExtents(centre, half.x - skin, half.y - skin);
        set_polygon(c, (cpVect[]){{core.r, core.b}, {core.r, core.t}, {core.l, core.t}, {core.l, core.b}}, 4,
                    radius + skin);
        c->local_centroid = centre;
        return c->area > 0 && c->inner_radius > 0 ? NULL : "it is too small for its offset";
    }
    if (half.x || half.y)
        cpSegmentShapeInit(&c->capsule, &upright, cpvsub(centre, half), cpvadd(centre, half), radius);
    else
        cpCircleShapeInit(&c->circle, &upright, radius, centre);
    c->local_centroid = centre;
    c->radius = half.x || half.y ? &c->capsule.r : &c->circle.r;
    c->area = c->shape.massInfo.area;
    c->inner_radius = radius;
    return NULL;
}

static void place(collider *c, const Transform2D *at)
{
    c->x = at->x;
    c->y = at->y;
    c->rotation = at->rotation;
    tecs_point turn = at->rotation != 0 ? tecs_unit_vector(at->rotation) : (tecs_point){1, 0};
    cpTransform transform = cpTransformNew(turn.x, turn.y, -turn.y, turn.x, at->x, at->y);
    cpShapeUpdate(&c->shape, transform);
    c->centroid = cpTransformPoint(transform, c->local_centroid);
}

static bool measure(entity_index *index, tecs_entity entity, void *item, tecs_extent *bounds)
{
    const Transform2D *at = tecs_get(index->world, entity, Transform2D);
    const Collider2D *settings = tecs_get(index->world, entity, Collider2D);
    if (!at || !settings)
        return false;
    collider *c = *(collider **)item;
    bool is_new = !c;
    if (is_new && !(c = *(collider **)item = tecs_calloc(1, sizeof *c))) {
        index->incomplete = true;
        return false;
    }

    const char *fault = NULL;
    if (is_new || memcmp(&c->settings, settings, numbers_size) != 0 || c->settings.sensor != settings->sensor) {
        c->entity = entity;
        c->settings = *settings;
        c->settings_hash = (uint32_t)tecs_hash(settings, numbers_size) + settings->sensor;
        fault = make_shape(c);
        c->has_shape = !fault;
        c->shape.hashid = (uint32_t)tecs_hash_word(entity);
        c->x = NAN;
    }
    c->is_sound = c->has_shape && isfinite((double)at->x + at->y + at->rotation);
    if (c->is_sound && (c->x != at->x || c->y != at->y || c->rotation != at->rotation))
        place(c, at);
    if (c->is_sound)
        *bounds = extent_of(c);

    bool is_news = !c->is_sound && !c->reported;
    c->reported = !c->is_sound;
    if (is_news)
        tecs_report_entity(index->world, entity, "Collider2D", "%s", fault ? fault : "its Transform2D is not a number");
    return true;
}

static void forget(entity_index *index, tecs_entity entity, void *item)
{
    physics *p = index->user;
    p->may_have_losses = true;
    uint32_t slot = tecs_slot_of(entity);
    if (slot < p->saved_colliders.count && p->saved_colliders.at[slot].entity == entity)
        p->saved_colliders.at[slot].entity = 0;
    tecs_free(*(collider **)item);
}

bool tecs_colliders_open(physics *p)
{
    static const index_kind kind = {.include = TECS_TYPES(Transform2D, Collider2D),
                                    .changed = TECS_TYPES(Transform2D, Collider2D),
                                    .item_size = sizeof(collider *),
                                    .measure = measure,
                                    .forget = forget};
    return tecs_entity_index_open(&p->colliders, p->world, &kind, p);
}

tecs_entity tecs_collider_owner(tecs_world *world, tecs_entity entity)
{
    while (entity && !tecs_has(world, entity, RigidBody2D))
        entity = tecs_has(world, entity, RelativeTransform) ? tecs_parent(world, entity) : 0;
    return entity;
}

struct cpCollisionInfo tecs_collide(const collider *c, const cpShape *other, double reach, const saved_contact *old,
                                    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER])
{
    double radius = *c->radius;
    *c->radius = radius + reach;
    struct cpCollisionInfo info = cpCollide(&c->shape, other, old ? old->search_start : 0, points);
    *c->radius = radius;
    for (int i = 0; i < info.count; i++) {
        if (info.a == &c->shape)
            points[i].r1 = cpvsub(points[i].r1, cpvmult(info.n, reach));
        else
            points[i].r2 = cpvadd(points[i].r2, cpvmult(info.n, reach));
    }
    return info;
}

cpSegmentShape tecs_segment_shape(const segment *s)
{
    cpSegmentShape line;
    cpSegmentShapeInit(&line, &upright, vect_of(s->from), vect_of(s->to), 0);
    line.shape.hashid = s->key;
    cpShapeUpdate(&line.shape, cpTransformIdentity);
    return line;
}

// ---- Mass, which is spread evenly over the area of a body's colliders ----

void tecs_mass_add(mass_sum *sum, const collider *c, cpVect origin)
{
    if (c->settings.sensor)
        return;
    cpVect arm = cpvsub(c->centroid, origin);
    sum->area += c->area;
    sum->first_moment = cpvadd(sum->first_moment, cpvmult(arm, c->area));
    sum->second_moment += c->area * (c->moment + cpvlengthsq(arm));
}

// Not through the index, since a body is often pushed in the system that spawned it.
void tecs_mass_add_entity(mass_sum *sum, tecs_world *world, tecs_entity entity, cpVect origin)
{
    const Transform2D *at = tecs_get(world, entity, Transform2D);
    const Collider2D *settings = tecs_get(world, entity, Collider2D);
    if (!at || !settings)
        return;
    collider c = {.settings = *settings};
    if (make_shape(&c))
        return;
    place(&c, at);
    tecs_mass_add(sum, &c, origin);
}

cpVect tecs_mass_centre(const mass_sum *sum, double *moment)
{
    cpVect centre = sum->area > 0 ? cpvmult(sum->first_moment, 1 / sum->area) : cpvzero;
    *moment = sum->area > 0 ? sum->second_moment / sum->area - cpvlengthsq(centre) : 0;
    if (!(*moment > 0))
        *moment = 1;
    return centre;
}
