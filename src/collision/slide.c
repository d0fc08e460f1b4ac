// Move-and-slide.
//
// Whether the box hits something, and on which face, is decided for its core: the box less the slop on every side. So
// what it merely touches, such as the end of the next piece of floor, never stops it. Where it stops is decided for the
// whole box, so it comes to rest exactly on the surface.
#include "collision/level.h"

#include <float.h>

enum {
    MAX_PUSHES = 8,
    MAX_TURNS = 32,
    MAX_STALLS = 3, // turns in a row that gain no ground: a corner
};

static const double default_max_slope = 50 * M_PI / 180;
static const double tiny = 1e-9;

typedef struct mover {
    collision_level *level;
    Body2D *body;
    tecs_point centre, half;
    double slop;
    double floor_cosine; // a floor's normal points up by at least this
} mover;

typedef struct contact {
    double touch, enter; // fractions of the way at which the box and its core reach the segment
    tecs_point normal;
} contact;

typedef struct escape {
    double distance;
    tecs_point direction;
} escape;

static bool is_floor(const mover *m, tecs_point normal)
{
    return -normal.y >= m->floor_cosine;
}

static bool is_ignored(const mover *m, const segment *s)
{
    return s->kind == TECS_BOUNDARY_ONE_WAY && m->body->drop;
}

// Whether the segment can push the box that way, on the axis of that slab.
static bool pushes(const segment *s, int slab_index, tecs_point direction)
{
    if (s->kind == TECS_BOUNDARY_WALL)
        return true;
    return point_dot(direction, s->normal) > tiny && (s->kind == TECS_BOUNDARY_SOLID || slab_index != X_SLAB);
}

static escape shortest_escape(const segment *s, const slab slabs[SLABS])
{
    escape best = {INFINITY, {0, 0}};
    for (int i = 0; i < SLABS; i++) {
        escape ways[] = {{slabs[i].high, slabs[i].axis}, {-slabs[i].low, point_scale(slabs[i].axis, -1)}};
        for (int k = 0; k < 2; k++)
            if (ways[k].distance < best.distance && pushes(s, i, ways[k].direction))
                best = ways[k];
    }
    return best;
}

// Pushes the box out of whatever it starts inside. That also undoes the rounding of positions to floats, before it adds
// up to more than the slop.
static void push_out(mover *m)
{
    tecs_point start = m->centre;
    for (int push = 0; push < MAX_PUSHES; push++) {
        escape best = {INFINITY, {0, 0}};
        tecs_level_gather(m->level, extent_around(m->centre, m->half, 0));
        ARRAY_EACH (s, m->level->near) {
            slab slabs[SLABS];
            slabs_of(s, m->centre, m->half, slabs);
            if (is_ignored(m, s) || !deeper_than(slabs, m->slop / 2))
                continue;
            escape way_out = shortest_escape(s, slabs);
            bool passing_through = s->kind == TECS_BOUNDARY_ONE_WAY && way_out.distance > 3 * m->slop;
            bool wins_tie = way_out.distance == best.distance && faces_before(way_out.direction, best.direction);
            if (!passing_through && (way_out.distance < best.distance || wins_tie))
                best = way_out;
        }
        if (isinf(best.distance))
            return;
        m->centre = point_along(m->centre, best.direction, best.distance);
    }
    m->centre = start; // wedged: it can still move wherever that takes it no deeper
}

// A box on its way through a sloping platform must not land on a joint in it.
static bool continues_upward(collision_level *level, const segment *s)
{
    tecs_point top = s->from.y < s->to.y ? s->from : s->to;
    ARRAY_EACH (other, level->near) {
        tecs_point bottom = other->from.y < other->to.y ? other->to : other->from;
        if (other->kind == s->kind && other->from.y != other->to.y && bottom.x == top.x && bottom.y == top.y)
            return true;
    }
    return false;
}

static bool find_contact(const mover *m, const segment *s, tecs_point delta, contact *c)
{
    double parallel = tiny * (fabs(delta.x) + fabs(delta.y));
    if (is_ignored(m, s) || (s->kind != TECS_BOUNDARY_WALL && point_dot(delta, s->normal) > -parallel))
        return false;

    slab slabs[SLABS];
    slabs_of(s, m->centre, m->half, slabs);
    if (deeper_than(slabs, m->slop)) {
        *c = (contact){0, 0, shortest_escape(s, slabs).direction};
        return s->kind != TECS_BOUNDARY_ONE_WAY && point_dot(delta, c->normal) < -parallel;
    }

    *c = (contact){0, -INFINITY, {0, 0}};
    double leave = INFINITY;
    int face = NORMAL_SLAB;
    for (int i = 0; i < SLABS; i++) {
        double velocity = point_dot(delta, slabs[i].axis), speed = fabs(velocity), skin = m->slop * slabs[i].weight;
        double near = velocity > 0 ? slabs[i].low : -slabs[i].high, far = velocity > 0 ? slabs[i].high : -slabs[i].low;
        if (speed <= parallel) {
            if (near + skin >= 0 || far - skin <= 0)
                return false;
            continue;
        }
        c->touch = larger_double(c->touch, near / speed);
        leave = smaller_double(leave, (far - skin) / speed);
        if ((near + skin) / speed > c->enter + tiny) {
            c->enter = (near + skin) / speed;
            c->normal = point_scale(slabs[i].axis, velocity > 0 ? -1 : 1);
            face = i;
        }
    }
    if (c->touch > 1 || leave <= c->touch)
        return false;
    return s->kind != TECS_BOUNDARY_ONE_WAY || face == NORMAL_SLAB ||
           (pushes(s, face, c->normal) && !continues_upward(m->level, s));
}

// If the core reaches two segments together, the flatter one counts. Of two segments of one floor, the nearer counts.
static bool precedes(const contact *a, const contact *b)
{
    if (fabs(a->enter - b->enter) > tiny)
        return a->enter < b->enter;
    double flatter = fabs(a->normal.y) - fabs(b->normal.y);
    if (fabs(flatter) > tiny)
        return flatter > 0;
    return a->touch != b->touch ? a->touch < b->touch : faces_before(a->normal, b->normal);
}

// Finds the first thing that the box would hit on its way.
static bool sweep_box(const mover *m, tecs_point delta, contact *first)
{
    *first = (contact){1, INFINITY, {0, 0}};
    sweep path = tecs_sweep_begin(m->level, extent_around(m->centre, m->half, m->slop), delta);
    while (path.reached <= first->touch && tecs_sweep_gather_next(m->level, &path))
        ARRAY_EACH (s, m->level->near) {
            contact c;
            if (find_contact(m, s, delta, &c) && precedes(&c, first))
                *first = c;
        }
    return isfinite(first->enter);
}

static void record(mover *m, tecs_point normal)
{
    Body2D *body = m->body;
    bool floor = is_floor(m, normal), ceiling = is_floor(m, point_scale(normal, -1));
    body->on_floor |= floor;
    body->on_ceiling |= ceiling;
    body->on_wall |= !floor && !ceiling;
    body->normal_x = (float)normal.x;
    body->normal_y = (float)normal.y;
}

// Returns the motion along a surface that remains of the wanted motion.
static tecs_point deflect(const mover *m, tecs_point wanted, tecs_point normal)
{
    if (!m->body->platformer || normal.y > 0)
        return point_along(wanted, normal, -point_dot(wanted, normal));
    if (is_floor(m, normal))
        return (tecs_point){wanted.x, -wanted.x * normal.x / normal.y};
    return (tecs_point){-wanted.y * normal.y / normal.x, wanted.y}; // too steep: pushing against it gains no height
}

// Each turn deflects what is left of the original motion, and not of the previous turn's, so that the box comes to rest
// in a hollow.
static void slide(mover *m, tecs_point wanted)
{
    tecs_point delta = wanted;
    for (int turn = 0, stalls = 0; turn < MAX_TURNS && stalls < MAX_STALLS && (delta.x || delta.y); turn++) {
        contact c;
        bool hit = sweep_box(m, delta, &c);
        m->centre = point_along(m->centre, delta, c.touch);
        if (!hit)
            return;
        record(m, c.normal);
        stalls = c.touch > tiny ? 0 : stalls + 1;
        wanted = point_scale(wanted, 1 - c.touch);
        delta = deflect(m, wanted, c.normal);
    }
}

// Follows a floor that falls away under a walking body, and finds out whether it ends up on one.
static void keep_to_floor(mover *m, tecs_point start, double reach)
{
    contact below, before;
    m->body->on_floor = false;
    if (!sweep_box(m, (tecs_point){0, reach}, &below) || !is_floor(m, below.normal))
        return;
    if (below.touch * reach > 2 * m->slop) {
        mover earlier = *m;
        earlier.centre = start;
        if (!sweep_box(&earlier, (tecs_point){0, 2 * m->slop}, &before) || !is_floor(m, before.normal))
            return;
    }
    m->centre.y += below.touch * reach;
    m->body->on_floor = true;
    if (!m->body->on_wall && !m->body->on_ceiling)
        record(m, below.normal);
}

bool tecs_move_and_slide(tecs_world *world, Transform2D *at, Body2D *body, float dx, float dy)
{
    if (!at || !body)
        return tecs_report(world, "tecs_move_and_slide: the %s is missing", at ? "Body2D" : "Transform2D");
    tecs_point centre = {(double)at->x + body->offset_x, (double)at->y + body->offset_y};
    tecs_point half = {body->width / 2.0, body->height / 2.0};
    if (!isfinite(centre.x + centre.y + half.x + half.y + dx + dy) || half.x < 0 || half.y < 0)
        return tecs_report(world, "tecs_move_and_slide: cannot move a box of %g by %g at %g, %g by %g, %g", body->width,
                           body->height, centre.x, centre.y, dx, dy);
    if (!(body->max_slope >= 0 && body->max_slope < M_PI / 2))
        return tecs_report(world, "tecs_move_and_slide: max_slope is %g, but must be below pi / 2", body->max_slope);
    collision_level *level = tecs_level_open(world);
    if (!level)
        return false;

    double slope = body->max_slope ? body->max_slope : default_max_slope;
    double slop = tecs_level_slop(level, centre, half);
    mover m = {level,  body,
               centre, {larger_double(half.x, 2 * slop), larger_double(half.y, 2 * slop)},
               slop,   cos(slope) - 1e-6};
    double fall = body->platformer ? smaller_double(fabsf(dx) * tan(slope), body->height) + 2 * slop : 0;
    body->on_floor = body->on_wall = body->on_ceiling = false;
    body->normal_x = body->normal_y = 0;

    // One gather around the start covers most moves, so the sweeps seldom need another.
    tecs_level_gather(
        level,
        extent_around(centre, m.half, smaller_double(fabsf(dx) + fabsf(dy), level->region_size / 4) + fall + 2 * slop));
    push_out(&m);
    tecs_point start = m.centre;
    slide(&m, (tecs_point){dx, dy});
    if (body->platformer && dy >= 0)
        keep_to_floor(&m, start, fall);
    if (!tecs_level_close(world, level, __func__))
        return false;

    tecs_point end = {m.centre.x - body->offset_x, m.centre.y - body->offset_y};
    if (!(fabs(end.x) <= FLT_MAX && fabs(end.y) <= FLT_MAX))
        return tecs_report(world, "tecs_move_and_slide: a float cannot hold %g, %g", end.x, end.y);
    at->x = (float)end.x;
    at->y = (float)end.y;
    return body->on_floor || body->on_wall || body->on_ceiling;
}
