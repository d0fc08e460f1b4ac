// Finds the solids around a place, and gathers their edges near a box or along its path.
#include "collision/level.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
    STEPS_BEFORE_DOUBLING = 32,
    MANY_REGIONS = 32, // regions
};

static void release(void *object)
{
    collision_level *level = object;
    tecs_solid_index_close(&level->solids);
    tecs_free(level->found.at);
    tecs_free(level->placed.at);
    tecs_free(level->near.at);
    tecs_free(level);
}

collision_level *tecs_level_state(tecs_world *world)
{
    collision_level *level = tecs_collision_state(world, "tecs.collision", sizeof *level, release);
    return level && (tecs_solid_index_open(&level->solids, world) || tecs_report_error(world, NULL)) ? level : NULL;
}

collision_level *tecs_level_of(tecs_world *world, const char *call)
{
    collision_level *level = tecs_level_state(world);
    if (!level || !(tecs_solid_index_sync(&level->solids) || tecs_report_error(world, call)))
        return NULL;
    level->failed = false;
    return level;
}

static bool passes_filter(collision_level *level, const placed_solid *p)
{
    const level_filter *filter = &level->filter;
    if (p->at == filter->at || (p->body && p->body == filter->body)) {
        level->self = p->entity;
        return false;
    }
    return (!filter->mask || filter->mask & p->layers) && (!filter->layers || filter->layers & p->mask) &&
           p->entity != filter->except && !(filter->no_bodies && p->body);
}

// The solid is measured again, since a map's boundaries may be edited, or gone, without a change to its entity's row.
static void add_placed(collision_level *level, uint32_t slot)
{
    const placed_solid *p = tecs_entity_index_refresh(&level->solids.index, slot);
    if (!p || !extents_touch(p->bounds, level->covered) || !passes_filter(level, p))
        return;
    level->extent = extent_union(level->extent, p->bounds);
    level->region_size = larger_double(level->region_size, p->region_size);
    level->failed |= !ARRAY_PUSH(level->placed, *p);
}

// Makes `placed` hold every solid that touches the area.
static void cover(collision_level *level, tecs_extent area)
{
    if (extent_holds(level->covered, area))
        return;
    level->covered = extent_union(level->covered, area);
    level->placed.count = 0;
    if (level->filter.only) {
        add_placed(level, tecs_slot_of(level->filter.only));
        return;
    }
    level->failed |= !tecs_entity_index_list(&level->solids.index, level->covered, &level->found);
    ARRAY_EACH (slot, level->found)
        add_placed(level, *slot);
}

void tecs_level_open(collision_level *level, tecs_extent area, level_filter filter)
{
    level->filter = filter;
    level->self = 0;
    level->placed.count = level->near.count = 0;
    level->covered = level->extent = level->area = NO_EXTENT;
    level->region_size = 0;
    cover(level, area);
    level->pixel = 1;
    ARRAY_EACH (p, level->placed)
        level->pixel = smaller_double(level->pixel, p->pixel);
}

bool tecs_level_close(tecs_world *world, const collision_level *level, const char *call)
{
    return !level->failed || tecs_report_error(world, call);
}

double tecs_level_slop(const collision_level *level, tecs_point centre, tecs_point half)
{
    return larger_double(level->pixel / 128, larger_double(fabs(centre.x) + half.x, fabs(centre.y) + half.y) * 0x1p-21);
}

fixed_bounds tecs_placed_bounds(const placed_solid *p, tecs_extent area)
{
    tecs_extent local = NO_EXTENT;
    for (int corner = 0; corner < 4; corner++)
        extent_include(&local, pose_to_local(&p->pose, extent_corner(area, corner)));
    return tecs_bounds_around(local);
}

typedef struct gathering {
    collision_level *level;
    const placed_solid *placed;
    fixed_bounds box;
} gathering;

// Far from the origin, or at a tiny scale, both ends may be rounded to one point.
static inline __attribute__((always_inline)) bool add_segment(collision_level *level, const placed_solid *p,
                                                              tecs_point from, tecs_point to, tecs_boundary_kind kind,
                                                              uint32_t key)
{
    if (is_mirrored(p)) {
        tecs_point kept = from;
        from = to;
        to = kept;
    }
    tecs_point left = {to.y - from.y, from.x - to.x};
    double length = sqrt(point_dot(left, left));
    return length == 0 ||
           ARRAY_PUSH(level->near, (segment){from, to, point_scale(left, 1 / length), kind, key, p->entity});
}

static bool gather_edge(const gathering *g, const edge *e)
{
    uint64_t from = (uint64_t)e->from.x << 32 ^ (uint64_t)e->from.y, to = (uint64_t)e->to.x << 32 ^ (uint64_t)e->to.y;
    return add_segment(g->level, g->placed, to_world(g->placed, e->from), to_world(g->placed, e->to), e->kind,
                       (uint32_t)tecs_hash_word(tecs_hash_word(from) + to + e->kind));
}

static bool gather_box(collision_level *level, const placed_solid *p)
{
    for (int side = 0; side < box_sides(p); side++)
        if (!add_segment(level, p, box_corner(p, side), box_corner(p, (side + 1) % 4), box_kind(p), (uint32_t)side))
            return false;
    return true;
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
    if (extent_holds(level->area, area))
        return;
    cover(level, area);
    level->area = area;
    level->near.count = 0;
    ARRAY_EACH (p, level->placed) {
        if (level->failed || !extents_touch(p->bounds, area))
            continue;
        level->failed = !gather_box(level, p);
        if (p->boundaries && !level->failed) {
            gathering g = {level, p, tecs_placed_bounds(p, area)};
            level->failed = !tecs_regions_visit(p->boundaries, g.box, gather_region, &g);
        }
    }
}

sweep tecs_sweep_begin(collision_level *level, tecs_extent box, tecs_point delta)
{
    cover(level, extent_swept(box, delta));
    sweep path = {
        .box = box, .delta = delta, .end = 1, .step = level->region_size / larger_double(fabs(delta.x), fabs(delta.y))};
    path.span = path.step;
    clip_to_slab(&path.reached, &path.end, delta.x, level->extent.left - box.right, level->extent.right - box.left);
    clip_to_slab(&path.reached, &path.end, delta.y, level->extent.top - box.bottom, level->extent.bottom - box.top);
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
        if (p->boundaries && !tecs_regions_visit(p->boundaries, tecs_placed_bounds(p, area), count_down, &left))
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
