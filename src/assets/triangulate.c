// Ear clipping: a convex corner whose triangle holds no other point is cut off, until no corner is left.
#include "assets/triangulate.h"

#include "base/memory.h"

// Positive if the way from a over b to c turns clockwise.
static double turn_of(tecs_vec2 a, tecs_vec2 b, tecs_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool same_point(tecs_vec2 a, tecs_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

double tecs_polygon_area(const tecs_vec2 *points, uint32_t count)
{
    double area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += turn_of(points[0], points[i - 1], points[i]);
    return area;
}

uint32_t tecs_polygon_drop_repeats(tecs_vec2 *points, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!kept || !same_point(points[i], points[kept - 1]))
            points[kept++] = points[i];
    return kept > 1 && same_point(points[0], points[kept - 1]) ? kept - 1 : kept;
}

static bool check_edges(const tecs_vec2 *points, uint32_t count)
{
    for (uint32_t i = 0; i + 2 < count; i++) {
        tecs_vec2 a = points[i], b = points[i + 1];
        for (uint32_t j = i + 2; j < count; j++) {
            tecs_vec2 c = points[j], d = points[j + 1 < count ? j + 1 : 0];
            if (turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0)
                return tecs_fail("two edges of the polygon cross, so it cannot be filled");
        }
    }
    return true;
}

// The corners that are left, in clockwise order.
typedef struct ring {
    const tecs_vec2 *points;
    uint32_t *next;
} ring;

static bool is_ear(const ring *corners, uint32_t before)
{
    uint32_t corner = corners->next[before], after = corners->next[corner];
    tecs_vec2 a = corners->points[before], b = corners->points[corner], c = corners->points[after];
    for (uint32_t other = corners->next[after]; other != before; other = corners->next[other]) {
        tecs_vec2 point = corners->points[other];
        if (turn_of(c, a, point) >= 0 && turn_of(a, b, point) >= 0 && turn_of(b, c, point) >= 0 &&
            !same_point(point, a) && !same_point(point, b) && !same_point(point, c))
            return false;
    }
    return true;
}

// A corner on a straight edge is cut only when there is no ear, because its neighbours would then no longer share it.
static bool clip_ears(ring *corners, uint32_t left, uint32_t *indices, uint32_t *triangle_count)
{
    for (uint32_t before = 0, tried = 0; left >= 3; before = corners->next[before]) {
        uint32_t corner = corners->next[before], after = corners->next[corner];
        double turn = turn_of(corners->points[before], corners->points[corner], corners->points[after]);
        bool ear = turn > 0 && is_ear(corners, before);
        bool without_area = same_point(corners->points[before], corners->points[corner]) ||
                            same_point(corners->points[before], corners->points[after]);
        if (!ear && !without_area && !(turn == 0 && tried >= left)) {
            if (++tried > 2 * left)
                return tecs_fail("the polygon overlaps itself, so it cannot be filled");
            continue;
        }
        if (ear) {
            uint32_t *triangle = indices + 3 * (size_t)(*triangle_count)++;
            triangle[0] = before;
            triangle[1] = corner;
            triangle[2] = after;
        }
        corners->next[before] = after;
        left--;
        tried = 0;
    }
    return true;
}

bool tecs_triangulate(const tecs_vec2 *points, uint32_t count, uint32_t *indices, uint32_t *triangle_count)
{
    *triangle_count = 0;
    if (count < 3)
        return true;
    ring corners = {points, tecs_malloc(count * sizeof(uint32_t))};
    if (!corners.next)
        return tecs_out_of_memory(NULL);
    uint32_t step = tecs_polygon_area(points, count) >= 0 ? 1 : count - 1;
    for (uint32_t i = 0; i < count; i++)
        corners.next[i] = (i + step) % count;
    bool ok = check_edges(points, count) && clip_ears(&corners, count, indices, triangle_count);
    tecs_free(corners.next);
    return ok;
}
