// Finds the boundaries of a world, and gathers their edges near a box or along its path.
#include "collision/level.h"

#include "base/memory.h"

#include <tecs/ecs/entity.h>

enum {
    STEPS_BEFORE_DOUBLING = 32,
    MANY_REGIONS = 32, // regions
};

static void release(void *object)
{
    collision_level *level = object;
    tecs_free(level->placed.at);
    tecs_free(level->near.at);
    tecs_free(level);
}

static bool add_placed(collision_level *level, tecs_entity entity, const Transform2D *at, tecs_boundaries *boundaries)
{
    double pixel = smaller_double(fabsf(at->scale_x), fabsf(at->scale_y));
    bool has_area = pixel > 0 && isfinite(at->x + at->y + at->rotation + at->scale_x + at->scale_y);
    if (!boundaries || !boundaries->grids || !has_area)
        return true;

    double angle = at->rotation;
    tecs_point turn = angle != 0 ? (tecs_point){cos(angle), sin(angle)} : (tecs_point){1, 0};
    placed_boundaries p = {
        boundaries,     boundaries->revision,           entity,
        {at->x, at->y}, point_scale(turn, at->scale_x), point_scale((tecs_point){-turn.y, turn.x}, at->scale_y)};
    fixed_bounds all = boundaries->extent;
    for (int corner = 0; corner < 4; corner++)
        extent_include(&level->extent,
                       to_world(&p, (vertex){corner & 1 ? all.right : all.left, corner & 2 ? all.bottom : all.top}));
    level->pixel = smaller_double(level->pixel, pixel);
    double cell = (double)(1ULL << __builtin_ctzll(boundaries->grids)) / UNITS_PER_PIXEL;
    level->region_size =
        larger_double(level->region_size, cell / 2 * larger_double(fabsf(at->scale_x), fabsf(at->scale_y)));
    return ARRAY_PUSH(level->placed, p);
}

collision_level *tecs_level_open(tecs_world *world)
{
    collision_level *level = tecs_collision_state(world, "tecs.collision", sizeof *level, release);
    if (level && !level->query)
        level->query = tecs_query_create(world, .include = TECS_TYPES(Transform2D, Boundaries2D));
    if (!level || !level->query)
        return NULL;
    level->placed.count = level->near.count = 0;
    level->extent = level->area = NO_EXTENT;
    level->pixel = 1;
    level->region_size = 0;
    level->failed = false;
    tecs_each (rows, level->query) {
        const Transform2D *at = tecs_column(rows, Transform2D);
        for (int i = 0; i < rows->count; i++) {
            // By id, since the row of a despawned entity stays until the barrier, and its boundaries may not.
            const Boundaries2D *placed = tecs_get(world, rows->entities[i], Boundaries2D);
            level->failed |= placed && !add_placed(level, rows->entities[i], &at[i], placed->boundaries);
        }
    }
    return level;
}

bool tecs_level_close(tecs_world *world, const collision_level *level, const char *call)
{
    return !level->failed || tecs_report_error(world, call);
}

double tecs_level_slop(const collision_level *level, tecs_point centre, tecs_point half)
{
    return larger_double(level->pixel / 128, larger_double(fabs(centre.x) + half.x, fabs(centre.y) + half.y) * 0x1p-21);
}

static tecs_point to_local(const placed_boundaries *p, tecs_point world)
{
    tecs_point offset = point_sub(world, p->origin);
    return (tecs_point){point_dot(offset, p->x_axis) / point_dot(p->x_axis, p->x_axis),
                        point_dot(offset, p->y_axis) / point_dot(p->y_axis, p->y_axis)};
}

fixed_bounds tecs_placed_bounds(const placed_boundaries *p, tecs_extent area)
{
    tecs_extent local = NO_EXTENT;
    for (int corner = 0; corner < 4; corner++)
        extent_include(&local, to_local(p, (tecs_point){corner & 1 ? area.right : area.left,
                                                        corner & 2 ? area.bottom : area.top}));
    return tecs_bounds_around(local);
}

typedef struct gathering {
    collision_level *level;
    const placed_boundaries *placed;
    fixed_bounds box;
} gathering;

// Far from the origin, or at a tiny scale, both ends may be rounded to one point.
static bool gather_edge(const gathering *g, const edge *e)
{
    bool mirrored = is_mirrored(g->placed);
    tecs_point from = to_world(g->placed, mirrored ? e->to : e->from);
    tecs_point to = to_world(g->placed, mirrored ? e->from : e->to);
    tecs_point left = {to.y - from.y, from.x - to.x};
    double length = sqrt(point_dot(left, left));
    return length == 0 ||
           ARRAY_PUSH(g->level->near, (segment){from, to, point_scale(left, 1 / length), e->kind, g->placed->entity});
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

void tecs_level_gather(collision_level *level, tecs_extent area)
{
    if (level->area.left <= area.left && level->area.top <= area.top && area.right <= level->area.right &&
        area.bottom <= level->area.bottom)
        return;
    level->area = area;
    level->near.count = 0;
    ARRAY_EACH (p, level->placed) {
        gathering g = {level, p, tecs_placed_bounds(p, area)};
        if (!level->failed && fixed_touch(g.box, p->boundaries->extent))
            level->failed = !tecs_regions_visit(p->boundaries, g.box, gather_region, &g);
    }
}

// Shortens the path to where, on one axis, the box has moved by between `low` and `high`.
static void clip(sweep *path, double delta, double low, double high)
{
    if (delta) {
        path->reached = larger_double(path->reached, (delta > 0 ? low : high) / delta);
        path->end = smaller_double(path->end, (delta > 0 ? high : low) / delta);
    } else if (low > 0 || high < 0) {
        path->end = -1;
    }
}

sweep tecs_sweep_begin(const collision_level *level, tecs_extent box, tecs_point delta)
{
    sweep path = {
        .box = box, .delta = delta, .end = 1, .step = level->region_size / larger_double(fabs(delta.x), fabs(delta.y))};
    path.span = path.step;
    clip(&path, delta.x, level->extent.left - box.right, level->extent.right - box.left);
    clip(&path, delta.y, level->extent.top - box.bottom, level->extent.bottom - box.top);
    return path;
}

// What the box covers from where it has reached up to `next`.
static tecs_extent swept_area(const sweep *path, double next)
{
    tecs_point a = point_scale(path->delta, path->reached),
               b = point_scale(path->delta, smaller_double(next, path->end));
    return (tecs_extent){path->box.left + smaller_double(a.x, b.x), path->box.top + smaller_double(a.y, b.y),
                         path->box.right + larger_double(a.x, b.x), path->box.bottom + larger_double(a.y, b.y)};
}

static bool count_down(tecs_boundaries *boundaries, region *r, void *left)
{
    (void)boundaries, (void)r;
    return --*(int *)left > 0;
}

static bool is_crowded(const collision_level *level, tecs_extent area)
{
    int left = MANY_REGIONS;
    ARRAY_EACH (p, level->placed)
        if (!tecs_regions_visit(p->boundaries, tecs_placed_bounds(p, area), count_down, &left))
            return true;
    return false;
}

// On a long way the stretches double for as long as they meet few regions, so that empty space costs next to nothing.
bool tecs_sweep_gather_next(collision_level *level, sweep *path)
{
    if (level->failed || path->reached > path->end)
        return false;
    if (++path->steps > STEPS_BEFORE_DOUBLING) {
        path->span *= 2;
        while (path->span > path->step && is_crowded(level, swept_area(path, path->reached + path->span)))
            path->span /= 2;
    }
    double next = path->reached + path->span;
    if (!(next > path->reached && next < path->end))
        next = INFINITY;
    tecs_level_gather(level, swept_area(path, next));
    path->reached = next;
    return true;
}
