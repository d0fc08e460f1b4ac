#include "collision/level.h"

#include "base/memory.h"

#include <tecs/ecs/entity.h>

enum {
    STEPS_BEFORE_LEAPS = 32,
    CROWD = 32, // regions
};

static const tecs_extent nowhere = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static void include_point(tecs_extent *extent, tecs_point point)
{
    *extent = (tecs_extent){least(extent->left, point.x), least(extent->top, point.y), most(extent->right, point.x),
                            most(extent->bottom, point.y)};
}

static void release(void *object)
{
    level *s = object;
    tecs_free(s->placed.at);
    tecs_free(s->near.at);
    tecs_free(s);
}

static bool place(level *s, tecs_entity entity, const Transform2D *at, tecs_boundaries *boundaries)
{
    double pixel = least(fabsf(at->scale_x), fabsf(at->scale_y));
    bool has_area = pixel > 0 && isfinite(at->x + at->y + at->rotation + at->scale_x + at->scale_y);
    if (!boundaries || !boundaries->grids || !has_area)
        return true;

    double angle = at->rotation;
    tecs_point turn = angle != 0 ? (tecs_point){cos(angle), sin(angle)} : (tecs_point){1, 0};
    placed_boundaries p = {boundaries,     boundaries->revision,     entity,
                           {at->x, at->y}, times(turn, at->scale_x), times((tecs_point){-turn.y, turn.x}, at->scale_y)};
    fixed_bounds all = boundaries->extent;
    for (int corner = 0; corner < 4; corner++)
        include_point(&s->extent,
                      to_world(&p, (vertex){corner & 1 ? all.right : all.left, corner & 2 ? all.bottom : all.top}));
    s->pixel = least(s->pixel, pixel);
    double cell = (double)(1ULL << __builtin_ctzll(boundaries->grids)) / UNITS_PER_PIXEL;
    s->stride = most(s->stride, cell / 2 * most(fabsf(at->scale_x), fabsf(at->scale_y)));
    return ARRAY_PUSH(s->placed, p);
}

level *tecs_level_open(tecs_world *world)
{
    level *s = tecs_collision_state(world, "tecs.collision", sizeof *s, release);
    if (s && !s->query)
        s->query = tecs_query_create(world, .include = TECS_TYPES(Transform2D, Boundaries2D));
    if (!s || !s->query)
        return NULL;
    s->placed.count = s->near.count = 0;
    s->extent = s->area = nowhere;
    s->pixel = 1;
    s->stride = 0;
    s->failed = false;
    tecs_each (rows, s->query) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        for (int i = 0; i < rows->count; i++) {
            // By id, since the row of a despawned entity stays until the barrier, and its boundaries may not.
            const Boundaries2D *placed = tecs_get(world, rows->entities[i], Boundaries2D);
            s->failed |= placed && !place(s, rows->entities[i], &at[i], placed->boundaries);
        }
    }
    return s;
}

bool tecs_level_close(tecs_world *world, const level *s, const char *call)
{
    return !s->failed || tecs_report_error(world, call);
}

double tecs_level_slop(const level *s, tecs_point centre, tecs_point half)
{
    return most(s->pixel / 128, most(fabs(centre.x) + half.x, fabs(centre.y) + half.y) * 0x1p-21);
}

static tecs_point to_local(const placed_boundaries *p, tecs_point world)
{
    tecs_point offset = minus(world, p->origin);
    return (tecs_point){dot(offset, p->x_axis) / dot(p->x_axis, p->x_axis),
                        dot(offset, p->y_axis) / dot(p->y_axis, p->y_axis)};
}

fixed_bounds tecs_placed_bounds(const placed_boundaries *p, tecs_extent area)
{
    tecs_extent local = nowhere;
    for (int corner = 0; corner < 4; corner++)
        include_point(&local, to_local(p, (tecs_point){corner & 1 ? area.right : area.left,
                                                       corner & 2 ? area.bottom : area.top}));
    return tecs_bounds_around(local);
}

typedef struct gathering {
    level *level;
    const placed_boundaries *placed_boundaries;
    fixed_bounds box;
} gathering;

// Far from the origin, or at a tiny scale, both ends may be rounded to one point.
static bool gather_edge(const gathering *g, const edge *e)
{
    bool mirrored = is_mirrored(g->placed_boundaries);
    tecs_point from = to_world(g->placed_boundaries, mirrored ? e->to : e->from);
    tecs_point to = to_world(g->placed_boundaries, mirrored ? e->from : e->to);
    tecs_point left = {to.y - from.y, from.x - to.x};
    double length = sqrt(dot(left, left));
    return length == 0 || ARRAY_PUSH(g->level->near, (segment){from, to, times(left, 1 / length), e->kind,
                                                               g->placed_boundaries->entity});
}

static bool gather_region(tecs_boundaries *boundaries, region *r, void *context)
{
    const gathering *g = context;
    if (!tecs_region_merge(boundaries, r))
        return false;
    for (tree_walk walk = tree_walk_of(&r->edge_tree, 0, r->edges.count);
         tree_walk_next(&walk, touches_bounds, &g->box);)
        for (const edge *e = r->edges.at + walk.first; e < r->edges.at + walk.end; e++)
            if (fixed_touch(fixed_between(e->from, e->to), g->box) && !gather_edge(g, e))
                return false;
    return true;
}

void tecs_level_gather(level *s, tecs_extent area)
{
    if (s->area.left <= area.left && s->area.top <= area.top && area.right <= s->area.right &&
        area.bottom <= s->area.bottom)
        return;
    s->area = area;
    s->near.count = 0;
    ARRAY_EACH (p, s->placed) {
        gathering g = {s, p, tecs_placed_bounds(p, area)};
        if (!s->failed && fixed_touch(g.box, p->boundaries->extent))
            s->failed = !tecs_regions_visit(p->boundaries, g.box, gather_region, &g);
    }
}

// Shortens the path to where, on one axis, the box has moved by between `low` and `high`.
static void clip(sweep *p, double delta, double low, double high)
{
    if (delta) {
        p->reached = most(p->reached, (delta > 0 ? low : high) / delta);
        p->end = least(p->end, (delta > 0 ? high : low) / delta);
    } else if (low > 0 || high < 0) {
        p->end = -1;
    }
}

sweep tecs_sweep_begin(const level *s, tecs_extent box, tecs_point delta)
{
    sweep p = {.box = box, .delta = delta, .end = 1, .step = s->stride / most(fabs(delta.x), fabs(delta.y))};
    p.leap = p.step;
    clip(&p, delta.x, s->extent.left - box.right, s->extent.right - box.left);
    clip(&p, delta.y, s->extent.top - box.bottom, s->extent.bottom - box.top);
    return p;
}

// What the box covers from where it has reached up to `next`.
static tecs_extent stretch(const sweep *p, double next)
{
    tecs_point a = times(p->delta, p->reached), b = times(p->delta, least(next, p->end));
    return (tecs_extent){p->box.left + least(a.x, b.x), p->box.top + least(a.y, b.y), p->box.right + most(a.x, b.x),
                         p->box.bottom + most(a.y, b.y)};
}

static bool count_down(tecs_boundaries *boundaries, region *r, void *left)
{
    (void)boundaries, (void)r;
    return --*(int *)left > 0;
}

static bool is_crowded(const level *s, tecs_extent area)
{
    int left = CROWD;
    ARRAY_EACH (p, s->placed)
        if (!tecs_regions_visit(p->boundaries, tecs_placed_bounds(p, area), count_down, &left))
            return true;
    return false;
}

// On a long way the stretches double for as long as they meet few regions, so that empty space costs next to nothing.
bool tecs_sweep_gather_next(level *s, sweep *p)
{
    if (s->failed || p->reached > p->end)
        return false;
    if (++p->steps > STEPS_BEFORE_LEAPS) {
        p->leap *= 2;
        while (p->leap > p->step && is_crowded(s, stretch(p, p->reached + p->leap)))
            p->leap /= 2;
    }
    double next = p->reached + p->leap;
    if (!(next > p->reached && next < p->end))
        next = INFINITY;
    tecs_level_gather(s, stretch(p, next));
    p->reached = next;
    return true;
}
