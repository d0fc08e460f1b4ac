// Joins the regions' edges into chains, for a physics library.
#include "base/hash.h"
#include "base/memory.h"
#include "collision/level.h"

#include <tecs/math.h>

typedef struct link {
    edge edge;
    struct link *next;
    bool has_previous, traced;
} link;

typedef struct tracer {
    tecs_outlines outlines;
    ARRAY(tecs_chain) chains;
    ARRAY(tecs_point) points; // of all the chains, one after another
    uint64_t source;          // a hash of all that the chains were made from
    ARRAY(link) links;
} tracer;

static int compare_vertices(vertex a, vertex b)
{
    return comes_before(b, a) - comes_before(a, b);
}

static int compare_starts(const edge *a, tecs_boundary_kind kind, vertex from)
{
    return a->kind != kind ? (int)a->kind - (int)kind : compare_vertices(a->from, from);
}

static int compare_links(const void *first, const void *second)
{
    const edge *a = &((const link *)first)->edge, *b = &((const link *)second)->edge;
    int order = compare_starts(a, b->kind, b->from);
    return order ? order : compare_vertices(a->to, b->to);
}

static bool collect_edges(tecs_boundaries *boundaries, region *r, void *context)
{
    tracer *t = context;
    if (!tecs_region_merge(boundaries, r))
        return false;
    ARRAY_EACH (e, r->edges)
        if (!ARRAY_PUSH(t->links, (link){.edge = *e}))
            return false;
    return true;
}

// Where several edges lead on, a rim turns furthest into its solid, so that two solids which meet at a corner stay
// apart. A line goes as straight as it can.
static double preference(edge from, edge to)
{
    double turn = tecs_atan2((double)cross_of(from.from, from.to, to.from, to.to),
                             (double)dot_of(from.from, from.to, to.from, to.to));
    return from.kind == TECS_BOUNDARY_SOLID ? turn : -fabs(turn);
}

static void find_next(tracer *t, link *from)
{
    uint32_t low = 0, high = t->links.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_starts(&t->links.at[middle].edge, from->edge.kind, from->edge.to) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < t->links.count && !compare_starts(&t->links.at[low].edge, from->edge.kind, from->edge.to); low++) {
        link *to = &t->links.at[low];
        if (!to->has_previous &&
            (!from->next || preference(from->edge, to->edge) > preference(from->edge, from->next->edge)))
            from->next = to;
    }
    if (from->next)
        from->next->has_previous = true;
}

static bool goes_straight_on(edge a, edge b)
{
    return !cross_of(a.from, a.to, b.from, b.to) && dot_of(a.from, a.to, b.from, b.to) > 0;
}

static void reverse(tecs_point *points, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        tecs_point kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}

// Makes a chain of the points from `start` on.
static bool add_chain(tracer *t, const placed_solid *p, uint32_t start, bool closed, tecs_boundary_kind kind)
{
    tecs_chain chain = {NULL, t->points.count - start, closed, kind, p->entity, 0};
    if (chain.closed && chain.count < 3) { // a sliver that rounding has flattened
        t->points.count = start;
        return true;
    }
    if (is_mirrored(p))
        reverse(t->points.at + start, chain.count);
    uint64_t identity = tecs_hash_word(chain.entity << 3 | chain.kind << 1 | chain.closed);
    chain.hash = (tecs_hash(t->points.at + start, chain.count * sizeof(tecs_point)) ^ identity) >> 11;
    return ARRAY_PUSH(t->chains, chain);
}

static bool trace_box(tracer *t, const placed_solid *p)
{
    uint32_t start = t->points.count;
    for (int corner = 0; corner < (p->one_way ? 2 : 4); corner++)
        if (!ARRAY_PUSH(t->points, box_corner(p, corner)))
            return false;
    return add_chain(t, p, start, !p->one_way, box_kind(p));
}

// A loop is entered at its leftmost vertex, which is always a corner.
static bool trace_chain(tracer *t, const placed_solid *p, link *first)
{
    uint32_t start = t->points.count;
    if (!ARRAY_PUSH(t->points, to_world(p, first->edge.from)))
        return false;
    for (link *l = first; l && !l->traced; l = l->next) {
        l->traced = true;
        bool is_corner = !l->next || (l->next != first && !goes_straight_on(l->edge, l->next->edge));
        if (is_corner && !ARRAY_PUSH(t->points, to_world(p, l->edge.to)))
            return false;
    }
    return add_chain(t, p, start, first->has_previous, first->edge.kind);
}

static bool trace_boundaries(tracer *t, const placed_solid *p, fixed_bounds box)
{
    t->links.count = 0;
    if (!tecs_regions_visit(p->boundaries, box, collect_edges, t))
        return false;
    if (t->links.count)
        qsort(t->links.at, t->links.count, sizeof(link), compare_links);
    ARRAY_EACH (l, t->links)
        find_next(t, l);
    ARRAY_EACH (l, t->links)
        if (!l->has_previous && !trace_chain(t, p, l))
            return false;
    ARRAY_EACH (l, t->links)
        if (!l->traced && !trace_chain(t, p, l))
            return false;
    return true;
}

static fixed_bounds wanted_bounds(const placed_solid *p, const tecs_extent *area)
{
    return area ? tecs_placed_bounds(p, *area) : p->boundaries->extent;
}

static bool trace_level(tracer *t, collision_level *level, const tecs_extent *area)
{
    t->chains.count = t->points.count = 0;
    ARRAY_EACH (p, level->placed)
        if ((box_sides(p) && !trace_box(t, p)) || (p->boundaries && !trace_boundaries(t, p, wanted_bounds(p, area))))
            return false;
    const tecs_point *points = t->points.at;
    ARRAY_EACH (chain, t->chains) {
        chain->points = points;
        points += chain->count;
    }
    t->outlines = (tecs_outlines){t->chains.at, t->chains.count, t->outlines.revision + 1};
    return true;
}

static bool hash_region(tecs_boundaries *boundaries, region *r, void *context)
{
    (void)boundaries;
    *(uint64_t *)context += tecs_hash(&r->key, sizeof r->key);
    return true;
}

// An area counts only by the regions that it touches, so one that follows the player seldom causes work.
static uint64_t hash_source(collision_level *level, const tecs_extent *area)
{
    uint64_t hash = area ? 1 : 2;
    ARRAY_EACH (p, level->placed) {
        hash = tecs_hash_word(tecs_hash_word(hash) ^ p->entity) ^ tecs_hash(&p->pose, sizeof p->pose);
        hash = tecs_hash_word(hash + p->one_way) ^ tecs_hash(&p->box, sizeof p->box);
        hash = tecs_hash_word(hash) ^ (p->boundaries ? p->boundaries->revision : 0);
        if (area && p->boundaries)
            tecs_regions_visit(p->boundaries, wanted_bounds(p, area), hash_region, &hash);
    }
    return hash;
}

static void release(void *object)
{
    tracer *t = object;
    tecs_free(t->chains.at);
    tecs_free(t->points.at);
    tecs_free(t->links.at);
    tecs_free(t);
}

const tecs_outlines *tecs_collision_outlines(tecs_world *world, const tecs_extent *area)
{
    if (area && !(area->left <= area->right && area->top <= area->bottom &&
                  isfinite(area->right - area->left + area->bottom - area->top))) {
        tecs_report(world, "tecs_collision_outlines: the area is inside out, or not finite");
        return NULL;
    }
    collision_level *level = tecs_level_of(world, __func__);
    tracer *t = level ? tecs_collision_state(world, "tecs.outlines", sizeof *t, release) : NULL;
    if (!t)
        return NULL;
    tecs_level_open(level, area ? *area : (tecs_extent){-INFINITY, -INFINITY, INFINITY, INFINITY},
                    (level_filter){.no_bodies = true});
    uint64_t source = hash_source(level, area);
    if (!level->failed && source != t->source) {
        level->failed = !trace_level(t, level, area);
        t->source = level->failed ? 0 : source;
    }
    return tecs_level_close(world, level, __func__) ? &t->outlines : NULL;
}
