// Merging finds the parts of a region's edges that lie on the outline of all shapes together.
//
// Each edge is followed from end to end, counting the solids just to its left and just to its right. It is part of the
// outline where only one side has any. All of this is exact. A crossing is rounded only as it is written out, to the
// same point for both edges that meet there, so outlines always close.
#include "base/assert.h"
#include "base/memory.h"
#include "collision/boundaries.h"

// A place along an edge, from 0 to 1.
typedef struct fraction {
    int64_t numerator, denominator; // `denominator` is positive
} fraction;

typedef enum side {
    LEFT,
    RIGHT,
    ALONG,
} side;

typedef struct neighbour {
    shape shape;
    const vertex *vertices;
    const region *owner;
    bool present[2]; // to the left and right of the edge, at the place reached so far
} neighbour;

// A point on the edge where a solid begins or ends on one side. `solid` is NULL for another edge that runs along this
// one and has precedence, so that only one of the two is kept.
typedef struct crossing {
    fraction at;
    neighbour *solid;
    side side;
    int step;
} crossing;

typedef struct merge {
    region *region;
    ARRAY(neighbour) around; // the shapes that touch the region
    trees around_tree;
    ARRAY(neighbour *) touching; // those that touch the current shape
    ARRAY(crossing) crossings;   // that lie ahead on the current edge
    int cover[3];                // how many are present on each side
} merge;

static int compare_fractions(fraction a, fraction b)
{
    ASSERT(a.denominator > 0 && b.denominator > 0);
    __int128 difference = (__int128)a.numerator * b.denominator - (__int128)b.numerator * a.denominator;
    return (difference > 0) - (difference < 0);
}

static int compare_crossings(const void *a, const void *b)
{
    return compare_fractions(((const crossing *)a)->at, ((const crossing *)b)->at);
}

// Rounds halves up, so that the result depends on the exact place alone and not on the end it is reached from.
static int64_t between(int64_t from, int64_t to, fraction at)
{
    __int128 twice = (__int128)2 * (to - from) * at.numerator + at.denominator, unit = (__int128)2 * at.denominator;
    return from + (int64_t)(twice / unit - (twice % unit < 0));
}

static vertex vertex_at(edge e, fraction at)
{
    return (vertex){between(e.from.x, e.to.x, at), between(e.from.y, e.to.y, at)};
}

static void apply_crossing(merge *m, crossing c)
{
    if (c.solid) {
        c.solid->present[c.side] = !c.solid->present[c.side];
        c.step = c.solid->present[c.side] ? 1 : -1;
    }
    m->cover[c.side] += c.step;
}

static bool add_crossing(merge *m, crossing c)
{
    if (c.at.numerator <= 0)
        apply_crossing(m, c);
    else if (c.at.numerator < c.at.denominator)
        return ARRAY_PUSH(m->crossings, c);
    return true;
}

static bool add_shared_stretch(merge *m, edge e, vertex a, vertex b)
{
    int64_t length = dot_of(e.from, e.to, e.from, e.to);
    int64_t at_a = dot_of(e.from, e.to, e.from, a), at_b = dot_of(e.from, e.to, e.from, b);
    int step = at_a < at_b ? 1 : -1;
    return add_crossing(m, (crossing){{at_a, length}, NULL, ALONG, step}) &&
           add_crossing(m, (crossing){{at_b, length}, NULL, ALONG, -step});
}

// `start` is where the current edge begins among its region's vertices.
static inline bool cross_side(merge *m, edge e, const vertex *start, neighbour *n, uint32_t i)
{
    vertex a = n->vertices[i], b = n->vertices[i + 1 < n->shape.count ? i + 1 : 0];
    int64_t side_a = cross_of(e.from, e.to, e.from, a), side_b = cross_of(e.from, e.to, e.from, b);
    if (!side_a && !side_b) {
        bool precedes = n->owner == m->region ? n->vertices + i < start : n->owner->key < m->region->key;
        return !precedes || n->shape.kind != e.kind || add_shared_stretch(m, e, a, b);
    }
    bool left = (side_a < 0) != (side_b < 0), right = (side_a > 0) != (side_b > 0);
    if (n->shape.kind != TECS_BOUNDARY_SOLID || !(left || right))
        return true;
    int sign = side_b > side_a ? 1 : -1;
    fraction at = {sign * cross_of(e.from, a, a, b), sign * (side_b - side_a)};
    return (!left || add_crossing(m, (crossing){at, n, LEFT, 0})) &&
           (!right || add_crossing(m, (crossing){at, n, RIGHT, 0}));
}

// Whether the line that the edge lies on meets the box.
static bool is_on_line(fixed_bounds box, const void *context)
{
    const edge *e = context;
    bool falls = (e->to.x < e->from.x) == (e->to.y < e->from.y);
    int64_t one = cross_of(e->from, e->to, e->from, (vertex){box.left, falls ? box.bottom : box.top});
    int64_t other = cross_of(e->from, e->to, e->from, (vertex){box.right, falls ? box.top : box.bottom});
    return !(one > 0 && other > 0) && !(one < 0 && other < 0);
}

static bool cross_neighbour(merge *m, edge e, const vertex *start, neighbour *n)
{
    n->present[LEFT] = n->present[RIGHT] = false;
    if (n->shape.kind != TECS_BOUNDARY_SOLID)
        return cross_side(m, e, start, n, 0);
    for (tree_walk walk = walk_sides(n->owner, &n->shape); tree_walk_next(&walk, is_on_line, &e);)
        for (uint32_t i = walk.first; i < walk.end; i++)
            if (!cross_side(m, e, start, n, i))
                return false;
    return true;
}

// 1 if the edge is kept here as it runs, -1 if it is kept reversed, 0 if it is dropped.
static int kept_direction(const merge *m, tecs_boundary_kind kind)
{
    if (m->cover[ALONG])
        return 0;
    if (kind != TECS_BOUNDARY_SOLID)
        return !m->cover[LEFT] && !m->cover[RIGHT];
    return (m->cover[RIGHT] > 0) - (m->cover[LEFT] > 0);
}

static bool keep(merge *m, vertex from, vertex to, tecs_boundary_kind kind, int direction)
{
    return !direction || same_vertex(from, to) ||
           ARRAY_PUSH(m->region->edges, direction > 0 ? (edge){from, to, kind} : (edge){to, from, kind});
}

static bool merge_edge(merge *m, edge e, const vertex *start)
{
    m->crossings.count = 0;
    m->cover[LEFT] = m->cover[RIGHT] = m->cover[ALONG] = 0;
    fixed_bounds box = fixed_between(e.from, e.to);
    ARRAY_EACH (n, m->touching)
        if (fixed_touch((*n)->shape.box, box) && !cross_neighbour(m, e, start, *n))
            return false;
    if (m->crossings.count > 1)
        qsort(m->crossings.at, m->crossings.count, sizeof(crossing), compare_crossings);

    vertex from = e.from;
    int direction = kept_direction(m, e.kind);
    for (uint32_t i = 0; i < m->crossings.count; i++) {
        const crossing *c = &m->crossings.at[i];
        apply_crossing(m, *c);
        bool more_here = i + 1 < m->crossings.count && !compare_fractions(c[0].at, c[1].at);
        if (more_here || kept_direction(m, e.kind) == direction)
            continue;
        vertex to = vertex_at(e, c->at);
        if (!keep(m, from, to, e.kind, direction))
            return false;
        from = to;
        direction = kept_direction(m, e.kind);
    }
    return keep(m, from, e.to, e.kind, direction);
}

static bool find_touching(merge *m, fixed_bounds box)
{
    m->touching.count = 0;
    for (tree_walk walk = tree_walk_of(&m->around_tree, 0, m->around.count);
         tree_walk_next(&walk, touches_bounds, &box);)
        for (neighbour *n = m->around.at + walk.first; n < m->around.at + walk.end; n++)
            if (fixed_touch(n->shape.box, box) && !ARRAY_PUSH(m->touching, n))
                return false;
    return true;
}

// A long shape looks for its neighbours edge by edge.
static bool merge_shape(merge *m, const shape *s)
{
    bool is_long = tree_leaves(s->count);
    if (!is_long && !find_touching(m, s->box))
        return false;
    const vertex *v = m->region->vertices.at + s->first;
    for (uint32_t i = 0; i < (s->kind == TECS_BOUNDARY_SOLID ? s->count : 1); i++) {
        edge e = {v[i], v[i + 1 < s->count ? i + 1 : 0], s->kind};
        if (same_vertex(e.from, e.to))
            continue;
        if ((is_long && !find_touching(m, fixed_between(e.from, e.to))) || !merge_edge(m, e, v + i))
            return false;
    }
    return true;
}

static fixed_bounds neighbour_box(const void *items, uint32_t index, uint32_t count)
{
    (void)count;
    return ((const neighbour *)items)[index].shape.box;
}

static fixed_bounds edge_box(const void *items, uint32_t index, uint32_t count)
{
    (void)count;
    const edge *e = (const edge *)items + index;
    return fixed_between(e->from, e->to);
}

static bool collect_shapes(tecs_boundaries *boundaries, region *r, void *context)
{
    merge *m = context;
    if (!tecs_region_supply(boundaries, r))
        return false;
    ARRAY_EACH (s, r->shapes)
        if (fixed_touch(s->box, m->region->extent) &&
            !ARRAY_PUSH(m->around, (neighbour){.shape = *s, .vertices = r->vertices.at + s->first, .owner = r}))
            return false;
    return true;
}

bool tecs_region_merge(tecs_boundaries *boundaries, region *wanted)
{
    if (wanted->merged)
        return true;
    tecs_regions_trim(boundaries);
    if (!boundaries->merge && !(boundaries->merge = tecs_calloc(1, sizeof(merge))))
        return tecs_out_of_memory(NULL);
    merge *m = boundaries->merge;
    m->region = wanted;
    m->around.count = m->around_tree.count = wanted->edges.count = wanted->edge_tree.count = 0;
    bool ok = tecs_region_supply(boundaries, wanted) &&
              (!wanted->shapes.count || tecs_regions_visit(boundaries, wanted->extent, collect_shapes, m)) &&
              tecs_tree_build(&m->around_tree, m->around.at, m->around.count, neighbour_box);
    for (uint32_t i = 0; ok && i < wanted->shapes.count; i++)
        ok = merge_shape(m, &wanted->shapes.at[i]);
    return wanted->merged = ok && tecs_tree_build(&wanted->edge_tree, wanted->edges.at, wanted->edges.count, edge_box);
}

void tecs_merge_free(merge *m)
{
    if (!m)
        return;
    tecs_free(m->around.at);
    tecs_free(m->around_tree.at);
    tecs_free(m->touching.at);
    tecs_free(m->crossings.at);
    tecs_free(m);
}
