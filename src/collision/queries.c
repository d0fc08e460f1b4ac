// Rays and overlaps.
#include "collision/level.h"

static bool wins_tie(const tecs_hit *a, const tecs_hit *b)
{
    if (a->normal_x != b->normal_x || a->normal_y != b->normal_y)
        return faces_before((tecs_point){a->normal_x, a->normal_y}, (tecs_point){b->normal_x, b->normal_y});
    return a->one_way != b->one_way ? b->one_way : a->entity < b->entity;
}

// Takes the segment as the hit if the ray meets it sooner than `nearest`.
static void intersect_ray(const segment *s, tecs_point from, tecs_point delta, double slop, double *nearest,
                          tecs_hit *hit)
{
    // Two segments agree on the side of the point that they share, so no ray slips between them.
    double side_from = point_cross(delta, point_sub(s->from, from)),
           side_to = point_cross(delta, point_sub(s->to, from));
    if (smaller_double(side_from, side_to) > 0 || larger_double(side_from, side_to) < 0 || side_from == side_to)
        return;
    bool from_behind = point_dot(delta, s->normal) >= 0;
    if (from_behind && s->kind != TECS_BOUNDARY_WALL)
        return;
    tecs_point normal = point_scale(s->normal, from_behind ? -1 : 1);
    double distance = point_dot(point_sub(from, s->from), normal),
           fraction = larger_double(distance, 0) / -point_dot(delta, normal);
    if (distance < -slop || !(fraction <= *nearest))
        return;
    tecs_point at = point_along(from, delta, fraction);
    tecs_hit found = {at.x, at.y, normal.x, normal.y, fraction, s->entity, s->kind == TECS_BOUNDARY_ONE_WAY};
    if (fraction == *nearest && hit->entity && !wins_tie(&found, hit))
        return;
    *nearest = fraction;
    *hit = found;
}

static bool cast_ray(tecs_world *world, const char *call, tecs_point from, tecs_point to, uint32_t mask, tecs_hit *hit)
{
    tecs_point delta = point_sub(to, from);
    if (!isfinite(delta.x + delta.y))
        return tecs_report(world, "%s: the ray from %g, %g to %g, %g is not finite", call, from.x, from.y, to.x, to.y);
    collision_level *level = tecs_level_of(world, call);
    if (!level)
        return false;
    tecs_level_open(level, extent_swept(extent_around(from, (tecs_point){0}, 1), delta), (level_filter){.mask = mask});

    tecs_hit first = {0};
    double nearest = 1, slop = tecs_level_slop(level, from, (tecs_point){0});
    sweep path = tecs_sweep_begin(level, extent_around(from, (tecs_point){0}, slop), delta);
    while (path.reached <= nearest && tecs_sweep_gather_next(level, &path))
        ARRAY_EACH (near, level->near)
            intersect_ray(near, from, delta, slop, &nearest, &first);
    if (!tecs_level_close(world, level, call) || !first.entity)
        return false;
    if (hit)
        *hit = first;
    return true;
}

bool tecs_raycast(tecs_world *world, float x, float y, float to_x, float to_y, tecs_hit *hit)
{
    return cast_ray(world, __func__, (tecs_point){x, y}, (tecs_point){to_x, to_y}, 0, hit);
}

bool tecs_raycast_layers(tecs_world *world, float x, float y, float to_x, float to_y, uint32_t mask, tecs_hit *hit)
{
    return cast_ray(world, __func__, (tecs_point){x, y}, (tecs_point){to_x, to_y}, mask, hit);
}

static bool spans_row(fixed_bounds box, const void *context)
{
    const vertex *point = context;
    return box.top <= point->y && point->y < box.bottom;
}

static bool polygon_holds(const region *owner, const shape *s, vertex point)
{
    const vertex *v = owner->vertices.at + s->first;
    bool inside = false;
    for (tree_walk walk = walk_sides(owner, s); tree_walk_next(&walk, spans_row, &point);) {
        for (uint32_t i = walk.first; i < walk.end; i++) {
            vertex a = v[i], b = v[i + 1 < s->count ? i + 1 : 0], upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
            if (upper.y <= point.y && point.y < lower.y && cross_of(upper, lower, upper, point) > 0)
                inside = !inside;
        }
    }
    return inside;
}

typedef struct point_search {
    vertex point;
    bool inside;
} point_search;

static bool search_region(tecs_boundaries *boundaries, region *r, void *context)
{
    point_search *search = context;
    tecs_regions_trim(boundaries);
    if (!tecs_region_supply(boundaries, r))
        return false;
    fixed_bounds box = fixed_between(search->point, search->point);
    ARRAY_EACH (s, r->shapes)
        if (s->kind == TECS_BOUNDARY_SOLID && fixed_touch(s->box, box))
            search->inside |= polygon_holds(r, s, search->point);
    return true;
}

static bool is_in_solid(collision_level *level, tecs_point point)
{
    point_search search = {0};
    ARRAY_EACH (p, level->placed) {
        tecs_point local = pose_to_local(&p->pose, point);
        search.inside |= !p->one_way && p->box.left < local.x && local.x < p->box.right && p->box.top < local.y &&
                         local.y < p->box.bottom;
        if (!p->boundaries)
            continue;
        fixed_bounds box = tecs_placed_bounds(p, extent_around(point, (tecs_point){0}, 0));
        search.point = (vertex){box.left, box.top};
        level->failed |= !tecs_regions_visit(p->boundaries, box, search_region, &search);
    }
    return search.inside;
}

static bool crosses_boundary(collision_level *level, tecs_point centre, tecs_point half)
{
    double slop = tecs_level_slop(level, centre, half);
    tecs_point core = {larger_double(half.x - slop, 0), larger_double(half.y - slop, 0)};
    tecs_level_gather(level, extent_around(centre, half, 0));
    ARRAY_EACH (near, level->near) {
        slab slabs[SLABS];
        slabs_of(near, centre, core, slabs);
        if (near->kind != TECS_BOUNDARY_ONE_WAY && deeper_than(slabs, 0))
            return true;
    }
    return false;
}

bool tecs_level_overlaps(collision_level *level, tecs_point centre, tecs_point half)
{
    return is_in_solid(level, centre) || crosses_boundary(level, centre, half);
}

bool tecs_overlaps(tecs_world *world, float x, float y, float width, float height)
{
    tecs_point centre = {x, y}, half = {width / 2.0, height / 2.0};
    if (!isfinite(centre.x + centre.y + half.x + half.y) || width < 0 || height < 0)
        return tecs_report(world, "tecs_overlaps: %g by %g at %g, %g is no box", width, height, x, y);
    collision_level *level = tecs_level_of(world, __func__);
    if (!level)
        return false;
    tecs_level_open(level, extent_around(centre, half, 0), (level_filter){0});
    bool overlaps = tecs_level_overlaps(level, centre, half);
    return tecs_level_close(world, level, __func__) && overlaps;
}
