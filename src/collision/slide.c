// Sweeping a box through the level, and sliding it along what it meets.
//
// Whether the box hits something, and on which face, is decided for its core: the box less the slop on every side. So
// what it merely touches, such as the end of the next piece of floor, never stops it. Where it stops is decided for the
// whole box, so it comes to rest exactly on the surface.
#include "collision/slide.h"

#include <tecs/math.h>

enum {
    MAX_PUSHES = 8,
    MAX_TURNS = 32,
    MAX_STALLS = 3, // turns in a row that gain no ground: a corner
};

static const double tiny = 1e-9;

typedef struct escape {
    double distance;
    tecs_point direction;
} escape;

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
bool tecs_mover_push_out(mover *m)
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
            return true;
        m->centre = point_along(m->centre, best.direction, best.distance);
    }
    m->centre = start; // wedged: it can still move wherever that takes it no deeper
    return false;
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
    if (m->passes_overlapped && deeper_than(slabs, 4 * m->slop))
        return false;
    if (deeper_than(slabs, m->slop)) {
        *c = (contact){.normal = shortest_escape(s, slabs).direction};
        return s->kind != TECS_BOUNDARY_ONE_WAY && point_dot(delta, c->normal) < -parallel;
    }

    *c = (contact){.enter = -INFINITY};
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
    if (a->touch != b->touch)
        return a->touch < b->touch;
    if (a->normal.x != b->normal.x || a->normal.y != b->normal.y)
        return faces_before(a->normal, b->normal);
    return a->aside != b->aside ? a->aside < b->aside : a->entity < b->entity;
}

bool tecs_mover_sweep(const mover *m, tecs_point delta, contact *first)
{
    *first = (contact){.touch = 1, .enter = INFINITY};
    sweep path = tecs_sweep_begin(m->level, extent_around(m->centre, m->half, m->slop), delta);
    while (path.reached <= first->touch && tecs_sweep_gather_next(m->level, &path))
        ARRAY_EACH (s, m->level->near) {
            contact c;
            if (!find_contact(m, s, delta, &c))
                continue;
            c.entity = s->entity;
            c.kind = s->kind;
            c.aside = larger_double(smaller_double(s->from.x, s->to.x) - m->centre.x,
                                    m->centre.x - larger_double(s->from.x, s->to.x));
            if (precedes(&c, first))
                *first = c;
        }
    return isfinite(first->enter);
}

void tecs_mover_record(mover *m, const contact *met)
{
    Body2D *body = m->body;
    tecs_point normal = met->normal;
    bool floor = is_floor(m, normal), ceiling = is_floor(m, point_scale(normal, -1));
    body->on_floor |= floor;
    body->on_ceiling |= ceiling;
    body->on_wall |= !floor && !ceiling;
    body->normal_x = (float)normal.x;
    body->normal_y = (float)normal.y;
    body->hit = met->entity;
    body->floor = floor ? met->entity : body->floor;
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
void tecs_mover_slide(mover *m, tecs_point wanted)
{
    tecs_point delta = wanted;
    for (int turn = 0, stalls = 0; turn < MAX_TURNS && stalls < MAX_STALLS && (delta.x || delta.y); turn++) {
        contact c;
        bool hit = tecs_mover_sweep(m, delta, &c);
        m->centre = point_along(m->centre, delta, c.touch);
        if (!hit)
            return;
        tecs_mover_record(m, &c);
        stalls = c.touch > tiny ? 0 : stalls + 1;
        wanted = point_scale(wanted, 1 - c.touch);
        delta = deflect(m, wanted, c.normal);
    }
}

void tecs_mover_keep_to_floor(mover *m, tecs_point start, double reach)
{
    contact below, before;
    m->body->on_floor = false;
    m->body->floor = 0;
    if (!tecs_mover_sweep(m, (tecs_point){0, reach}, &below) || !is_floor(m, below.normal))
        return;
    if (below.touch * reach > 2 * m->slop) {
        mover earlier = *m;
        earlier.centre = start;
        if (!tecs_mover_sweep(&earlier, (tecs_point){0, 2 * m->slop}, &before) || !is_floor(m, before.normal))
            return;
    }
    m->centre.y += below.touch * reach;
    m->body->on_floor = true;
    m->body->floor = below.entity;
    if (!m->body->on_wall && !m->body->on_ceiling)
        tecs_mover_record(m, &below);
}

bool tecs_body_is_sound(const Transform2D *at, const Body2D *body)
{
    return isfinite((double)at->x + at->y + body->offset_x + body->offset_y + body->width + body->height) &&
           body->width >= 0 && body->height >= 0 && body->max_slope >= 0 && body->max_slope < TECS_PI / 2;
}

mover tecs_mover_open(collision_level *level, const Transform2D *at, Body2D *body, double reach, level_filter filter)
{
    static const tecs_point default_slope = {0.6427876096865394, 0.766044443118978}; // 50 degrees
    tecs_point slope = body->max_slope ? tecs_unit_vector(body->max_slope) : default_slope;
    tecs_point centre = body_centre(at, body), half = body_half(body);
    mover m = {level, body, centre, .floor_cosine = slope.x - 1e-6, .steepest = slope.y / slope.x};
    filter.layers = body->layers ? body->layers : 1;
    filter.mask = body->mask;
    tecs_level_open(level, extent_around(centre, half, reach), filter);
    m.slop = tecs_level_slop(level, centre, half);
    m.half = (tecs_point){larger_double(half.x, 2 * m.slop), larger_double(half.y, 2 * m.slop)};
    return m;
}
