// Regions: where they are, and the shapes that their supplier gives.
#include "collision/boundaries.h"

#include "base/assert.h"
#include "base/memory.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    FINEST_GRID = 12,
    MAX_CACHED_VERTICES = 1 << 20,
};

static atomic_uint_fast64_t revisions, growths;

static void bump_revision(tecs_boundaries *boundaries)
{
    boundaries->revision = ++revisions;
}

uint64_t tecs_boundaries_revisions(void)
{
    return revisions;
}

uint64_t tecs_boundaries_growths(void)
{
    return growths;
}

tecs_boundaries *tecs_boundaries_create(tecs_region_fn *supply, void *user)
{
    tecs_boundaries *boundaries = tecs_calloc(1, sizeof *boundaries);
    if (!boundaries) {
        tecs_out_of_memory(NULL);
        return NULL;
    }
    boundaries->supply = supply;
    boundaries->user = user;
    bump_revision(boundaries);
    return boundaries;
}

// Keeps the arrays, since a region that is edited is soon supplied again.
static void clear_shapes(tecs_boundaries *boundaries, region *r)
{
    ASSERT(boundaries->cached_vertices >= r->vertices.count);
    boundaries->cached_vertices -= r->vertices.count;
    r->shapes.count = r->vertices.count = r->side_trees.count = 0;
    r->supplied = false;
}

static void free_shapes(tecs_boundaries *boundaries, region *r)
{
    clear_shapes(boundaries, r);
    tecs_free(r->shapes.at);
    tecs_free(r->vertices.at);
    tecs_free(r->side_trees.at);
    r->side_trees = (trees){0};
    memset(&r->shapes, 0, sizeof r->shapes);
    memset(&r->vertices, 0, sizeof r->vertices);
}

void tecs_boundaries_destroy(tecs_boundaries *boundaries)
{
    if (!boundaries)
        return;
    ARRAY_EACH (r, boundaries->regions) {
        free_shapes(boundaries, r);
        tecs_free(r->edges.at);
        tecs_free(r->edge_tree.at);
    }
    tecs_merge_free(boundaries->merge);
    tecs_free(boundaries->regions.at);
    tecs_index_free(&boundaries->by_key);
    tecs_index_free(&boundaries->by_cell);
    tecs_free(boundaries);
}

// ---- Finding regions ----

// floor() is a call, on processors without SSE4.
static int64_t round_down(double number)
{
    int64_t whole = (int64_t)number;
    return whole - ((double)whole > number);
}

// NaN gives the lowest, so that bounds with one reach everywhere.
static int64_t lower_bound(double pixels)
{
    return round_down((pixels > MAX_PIXELS    ? MAX_PIXELS
                       : pixels > -MAX_PIXELS ? pixels
                                              : -MAX_PIXELS) *
                      UNITS_PER_PIXEL);
}

fixed_bounds tecs_bounds_around(tecs_extent pixels)
{
    return (fixed_bounds){lower_bound(pixels.left), lower_bound(pixels.top), -lower_bound(-pixels.right),
                          -lower_bound(-pixels.bottom)};
}

static int grid_for(fixed_bounds box)
{
    int grid = FINEST_GRID;
    while (box.right - box.left > 1LL << grid || box.bottom - box.top > 1LL << grid)
        grid++;
    return grid;
}

// Cells that are very far apart may share a key.
static uint64_t cell_key(int grid, int64_t column, int64_t row)
{
    const uint64_t mask = (1 << 29) - 1;
    return (uint64_t)grid << 58 | ((uint64_t)column & mask) << 29 | ((uint64_t)row & mask);
}

static uint64_t cell_of(fixed_bounds box)
{
    int grid = grid_for(box);
    return cell_key(grid, box.left >> grid, box.top >> grid);
}

// A region is filed by its top left corner, so one that touches the box may be filed a cell before it.
static bool visit_grid(tecs_boundaries *boundaries, int grid, fixed_bounds box, region_visit_fn *visit, void *context)
{
    for (int64_t row = (box.top >> grid) - 1; row <= box.bottom >> grid; row++)
        for (int64_t column = (box.left >> grid) - 1; column <= box.right >> grid; column++) {
            for (uint32_t next = tecs_index_find(&boundaries->by_cell, cell_key(grid, column, row)); next;) {
                region *r = &boundaries->regions.at[next - 1];
                next = r->next;
                if (fixed_touch(r->extent, box) && !visit(boundaries, r, context))
                    return false;
            }
        }
    return true;
}

bool tecs_regions_visit(tecs_boundaries *boundaries, fixed_bounds box, region_visit_fn *visit, void *context)
{
    if (!boundaries->grids || box.left > box.right || box.top > box.bottom)
        return true;
    int finest = __builtin_ctzll(boundaries->grids);
    double cells = (double)(((box.right - box.left) >> finest) + 2) * (double)(((box.bottom - box.top) >> finest) + 2);
    if (cells > boundaries->regions.count) {
        ARRAY_EACH (r, boundaries->regions)
            if (fixed_touch(r->extent, box) && !visit(boundaries, r, context))
                return false;
        return true;
    }
    for (uint64_t grids = boundaries->grids; grids; grids &= grids - 1)
        if (!visit_grid(boundaries, __builtin_ctzll(grids), box, visit, context))
            return false;
    return true;
}

// ---- Edits ----

static bool invalidate_region(tecs_boundaries *boundaries, region *r, void *context)
{
    (void)context;
    clear_shapes(boundaries, r);
    r->merged = false;
    return true;
}

static void invalidate_within(tecs_boundaries *boundaries, fixed_bounds box)
{
    bump_revision(boundaries);
    if (boundaries->any_supplied)
        tecs_regions_visit(boundaries, box, invalidate_region, NULL);
}

void tecs_boundaries_edit(tecs_boundaries *boundaries, tecs_extent changed)
{
    invalidate_within(boundaries, tecs_bounds_around(changed));
}

// Makes `number` the first of its cell. That fails only for a cell that had none.
static bool set_first(tecs_boundaries *boundaries, uint64_t cell, uint32_t old, uint32_t number)
{
    tecs_index_remove(&boundaries->by_cell, cell, old);
    return !number || tecs_index_add(&boundaries->by_cell, cell, number);
}

static uint32_t add_region(tecs_boundaries *boundaries, uint64_t key, fixed_bounds box)
{
    uint32_t number = boundaries->regions.count + 1, next = tecs_index_find(&boundaries->by_cell, cell_of(box));
    if (!ARRAY_RESERVE(boundaries->regions, number) || !tecs_index_add(&boundaries->by_key, key, number))
        return 0;
    if (!set_first(boundaries, cell_of(box), next, number)) {
        tecs_index_remove(&boundaries->by_key, key, number);
        return 0;
    }
    boundaries->regions.at[boundaries->regions.count++] = (region){.key = key, .extent = box, .next = next};
    return number;
}

static bool change_cell(tecs_boundaries *boundaries, uint32_t number, uint64_t from, uint64_t to)
{
    region *r = &boundaries->regions.at[number - 1];
    uint32_t next = tecs_index_find(&boundaries->by_cell, to), before = tecs_index_find(&boundaries->by_cell, from);
    if (!set_first(boundaries, to, next, number))
        return false;
    if (before == number) {
        set_first(boundaries, from, number, r->next);
    } else {
        while (boundaries->regions.at[before - 1].next != number)
            before = boundaries->regions.at[before - 1].next;
        boundaries->regions.at[before - 1].next = r->next;
    }
    r->next = next;
    return true;
}

static bool move_region(tecs_boundaries *boundaries, uint32_t number, fixed_bounds box)
{
    region *r = &boundaries->regions.at[number - 1];
    invalidate_within(boundaries, r->extent);
    if (cell_of(box) != cell_of(r->extent) && !change_cell(boundaries, number, cell_of(r->extent), cell_of(box)))
        return false;
    r->extent = box;
    return true;
}

bool tecs_boundaries_declare(tecs_boundaries *boundaries, uint64_t key, tecs_extent extent)
{
    if (boundaries->supplying)
        return tecs_fail("tecs_boundaries_declare: called while a region is being supplied");
    if (!(extent.left <= extent.right && extent.top <= extent.bottom))
        return tecs_fail("tecs_boundaries_declare: the extent is inside out, or not a number");

    fixed_bounds box = tecs_bounds_around(extent);
    uint32_t number = tecs_index_find(&boundaries->by_key, key);
    if (number && !memcmp(&boundaries->regions.at[number - 1].extent, &box, sizeof box))
        return true;
    if (number ? !move_region(boundaries, number, box) : !add_region(boundaries, key, box))
        return false;
    fixed_bounds all = boundaries->grids ? fixed_union(boundaries->extent, box) : box;
    growths += !boundaries->grids || memcmp(&all, &boundaries->extent, sizeof all) != 0;
    boundaries->extent = all;
    boundaries->grids |= 1ULL << grid_for(box);
    invalidate_within(boundaries, box);
    return true;
}

// ---- Shapes ----

bool tecs_region_supply(tecs_boundaries *boundaries, region *wanted)
{
    if (wanted->supplied)
        return true;
    ASSERT(!wanted->shapes.count && !wanted->vertices.count);
    boundaries->any_supplied = true;
    boundaries->supplying = wanted;
    wanted->supplied = boundaries->supply(boundaries, wanted->key, boundaries->user);
    boundaries->supplying = NULL;
    boundaries->cached_vertices += wanted->vertices.count;
    if (!wanted->supplied)
        free_shapes(boundaries, wanted);
    return wanted->supplied;
}

void tecs_regions_trim(tecs_boundaries *boundaries)
{
    if (boundaries->cached_vertices > MAX_CACHED_VERTICES)
        ARRAY_EACH (r, boundaries->regions)
            free_shapes(boundaries, r);
}

static vertex rounded(tecs_point point)
{
    return (vertex){round_down(point.x * UNITS_PER_PIXEL + 0.5), round_down(point.y * UNITS_PER_PIXEL + 0.5)};
}

static bool is_rectangle(const region *r, const shape *s)
{
    if (s->count != 4)
        return false;
    const vertex *v = r->vertices.at + s->first;
    return (v[0].y == v[1].y && v[1].x == v[2].x && v[2].y == v[3].y && v[3].x == v[0].x) ||
           (v[0].x == v[1].x && v[1].y == v[2].y && v[2].x == v[3].x && v[3].y == v[0].y);
}

// A row of solid tiles becomes one rectangle, which leaves merging little to do on most maps.
static bool lengthen_last(region *r, const shape *added)
{
    if (!r->shapes.count)
        return false;
    shape *last = &r->shapes.at[r->shapes.count - 1];
    if (last->box.top != added->box.top || last->box.bottom != added->box.bottom ||
        !fixed_touch(last->box, added->box) || !is_rectangle(r, last) || !is_rectangle(r, added))
        return false;
    fixed_bounds box = fixed_union(last->box, added->box);
    if (box.right - box.left > (int64_t)MAX_SHAPE_PIXELS * UNITS_PER_PIXEL)
        return false;
    last->box = box;
    vertex corners[] = {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    memcpy(r->vertices.at + last->first, corners, sizeof corners);
    return true;
}

static fixed_bounds side_box(const void *items, uint32_t index, uint32_t count)
{
    const vertex *v = items;
    return fixed_between(v[index], v[index + 1 < count ? index + 1 : 0]);
}

static bool add_shape(region *r, const tecs_point *points, size_t count, tecs_boundary_kind kind)
{
    if (!ARRAY_RESERVE(r->vertices, r->vertices.count + count))
        return false;
    vertex *v = r->vertices.at + r->vertices.count;
    shape added = {fixed_between(rounded(points[0]), rounded(points[0])), r->vertices.count, (uint32_t)count,
                   r->side_trees.count, kind};
    for (size_t i = 0; i < count; i++) {
        v[i] = rounded(points[i]);
        added.box = fixed_union(added.box, fixed_between(v[i], v[i]));
    }
    fixed_bounds joined = fixed_union(added.box, r->extent);
    if (memcmp(&joined, &r->extent, sizeof joined) != 0)
        return tecs_fail("the collision shape at %g, %g reaches outside its region", points[0].x, points[0].y);
    if (lengthen_last(r, &added))
        return true;
    r->vertices.count += added.count;
    return tecs_tree_build(&r->side_trees, v, added.count, side_box) && ARRAY_PUSH(r->shapes, added);
}

static bool add_line(region *r, tecs_point a, tecs_point b, bool one_way)
{
    if (one_way && rounded(a).x == rounded(b).x)
        return true;
    bool forward = comes_before(rounded(a), rounded(b));
    return add_shape(r, (tecs_point[]){forward ? a : b, forward ? b : a}, 2,
                     one_way ? TECS_BOUNDARY_ONE_WAY : TECS_BOUNDARY_WALL);
}

// Twice the area; positive if the polygon is clockwise on screen.
static double signed_area(const tecs_point *points, size_t count)
{
    double area = 0;
    for (size_t i = 0, last = count - 1; i < count; last = i++)
        area += (points[last].x - points[i].x) * (points[last].y + points[i].y - 2 * points[0].y);
    return area;
}

static bool is_flat(const tecs_point *points, size_t count)
{
    vertex first = rounded(points[0]), other = first;
    for (size_t i = 1; i < count; i++) {
        if (same_vertex(first, other))
            other = rounded(points[i]);
        else if (cross_of(first, other, first, rounded(points[i])))
            return false;
    }
    return true;
}

static bool is_within_limits(const tecs_point *points, size_t count)
{
    fixed_bounds box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(points[i].x) <= MAX_PIXELS && fabs(points[i].y) <= MAX_PIXELS))
            return tecs_fail("a collision shape has the point %g, %g; the limit is %g", points[i].x, points[i].y,
                             MAX_PIXELS);
        box = fixed_union(box, fixed_between(rounded(points[i]), rounded(points[i])));
    }
    const int64_t most = (int64_t)MAX_SHAPE_PIXELS * UNITS_PER_PIXEL;
    return !count || (box.right - box.left <= most && box.bottom - box.top <= most) ||
           tecs_fail("the collision shape at %g, %g is more than %d across", points[0].x, points[0].y,
                     MAX_SHAPE_PIXELS);
}

bool tecs_boundaries_add(tecs_boundaries *boundaries, const tecs_point *points, size_t count, bool closed, bool one_way)
{
    region *r = boundaries->supplying;
    if (!r)
        return tecs_fail("tecs_boundaries_add: called while no region is being supplied");
    if (!is_within_limits(points, count))
        return false;

    // An area without thickness, such as a rectangle of no height, still blocks: as a line.
    bool area = closed && count > 2 && !is_flat(points, count);
    if (area && !one_way)
        return add_shape(r, points, count, TECS_BOUNDARY_SOLID);

    double winding = area ? signed_area(points, count) : 0;
    for (size_t i = area ? 0 : 1; i < count; i++) {
        tecs_point a = points[(i + count - 1) % count], b = points[i];
        bool underside = (b.x - a.x) * winding < 0;
        if (!underside && !add_line(r, a, b, one_way))
            return false;
    }
    return true;
}
