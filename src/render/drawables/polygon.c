// Polygons: triangles for the inside, or a band of quads for the outline. Each edge has a fringe, a pixel wide, in
// which it fades out. That is its antialiasing.
#include "assets/mesh.h"
#include "assets/triangulate.h"
#include "render/drawables/freeform.h"
#include "render/drawables/sprite.h"

static const float LONGEST_MITRE = 8; // times the offset, so that a sharp corner grows no long spike

typedef struct polygon {
    tecs_instance_writer *writer;
    tecs_instance_desc desc;
    tecs_bounds box;
    uint32_t count;
    float winding;      // 1 if the points go clockwise, or else -1
    tecs_vec2 to_pixel; // the pixels to a unit along x and y
    float opacity;      // below 1 for what is thinner than a pixel, and is drawn a pixel thick

    // Rings of `count` points, all in one allocation.
    tecs_vec2 *edge, *hole;             // the polygon, and the inner side of its outline
    tecs_vec2 *edge_solid, *hole_solid; // where their fringes begin
    tecs_vec2 *faded;                   // where a fringe ends
} polygon;

enum {
    RINGS = 5
};

static tecs_vec2 normal_of(tecs_vec2 from, tecs_vec2 to, tecs_vec2 scale)
{
    float x = (to.x - from.x) * scale.x, y = (to.y - from.y) * scale.y, length = larger(sqrtf(x * x + y * y), 1e-20F);
    return (tecs_vec2){y / length, -x / length};
}

// Moves each edge outwards by `distance`, which is measured after multiplying the points by `scale`.
static void offset_ring(const polygon *shape, const tecs_vec2 *ring, tecs_vec2 scale, float distance, tecs_vec2 *out)
{
    tecs_vec2 before = normal_of(ring[shape->count - 1], ring[0], scale);
    for (uint32_t i = 0; i < shape->count; i++) {
        tecs_vec2 after = normal_of(ring[i], ring[(i + 1) % shape->count], scale);
        float spread = larger(1 + before.x * after.x + before.y * after.y, 2 / (LONGEST_MITRE * LONGEST_MITRE));
        float reach = distance * shape->winding / spread;
        out[i] = (tecs_vec2){ring[i].x + (before.x + after.x) * reach / scale.x,
                             ring[i].y + (before.y + after.y) * reach / scale.y};
        before = after;
    }
}

static tecs_free_corner corner_at(const polygon *shape, tecs_vec2 point, bool solid)
{
    uint32_t alpha = solid ? (uint32_t)lrintf(shape->opacity * UINT8_MAX) : 0;
    return (tecs_free_corner){point, bounds_fraction(shape->box, point), alpha << 24 | 0xffffff};
}

// Joins two rings, of which the second may be transparent.
static bool emit_band(polygon *shape, const tecs_vec2 *solid, const tecs_vec2 *other, bool fades)
{
    for (uint32_t i = 0; i < shape->count; i++) {
        uint32_t next = (i + 1) % shape->count;
        tecs_free_corner corners[4] = {corner_at(shape, solid[i], true), corner_at(shape, solid[next], true),
                                       corner_at(shape, other[i], !fades), corner_at(shape, other[next], !fades)};
        if (!tecs_emit_freeform(shape->writer, &shape->desc, corners))
            return false;
    }
    return true;
}

// Fills in `solid`. `outward` is 1 if the colour lies within the ring, and -1 if it lies around it.
static bool emit_fringe(polygon *shape, const tecs_vec2 *ring, float outward, tecs_vec2 *solid)
{
    if (shape->writer->builder->settings.rough) {
        memcpy(solid, ring, shape->count * sizeof *ring);
        return true;
    }
    offset_ring(shape, ring, shape->to_pixel, -outward / 2, solid);
    offset_ring(shape, ring, shape->to_pixel, outward / 2, shape->faded);
    return emit_band(shape, solid, shape->faded, true);
}

static bool emit_outline(polygon *shape, float line_width)
{
    float pixel = 1 / smaller(shape->to_pixel.x, shape->to_pixel.y);
    if (line_width < pixel && !shape->writer->builder->settings.rough) {
        shape->opacity = line_width / pixel;
        line_width = pixel;
    }
    offset_ring(shape, shape->edge, (tecs_vec2){1, 1}, -line_width, shape->hole);
    return emit_fringe(shape, shape->edge, 1, shape->edge_solid) &&
           emit_fringe(shape, shape->hole, -1, shape->hole_solid) &&
           emit_band(shape, shape->edge_solid, shape->hole_solid, false);
}

static bool emit_filled(polygon *shape)
{
    uint32_t *indices = tecs_malloc(shape->count * sizeof(uint32_t[3])), triangles = 0;
    if (!indices)
        return tecs_out_of_memory(NULL);
    shape->opacity = smaller((shape->box.right - shape->box.left) * shape->to_pixel.x, 1) *
                     smaller((shape->box.bottom - shape->box.top) * shape->to_pixel.y, 1);
    bool ok = tecs_triangulate(shape->edge, shape->count, indices, &triangles) &&
              emit_fringe(shape, shape->edge, 1, shape->edge_solid);
    for (const uint32_t *index = indices; ok && index < indices + 3 * (size_t)triangles; index += 3) {
        tecs_free_corner corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = corner_at(shape, shape->edge_solid[index[smaller_int(i, 2)]], true);
        ok = tecs_emit_freeform(shape->writer, &shape->desc, corners);
    }
    tecs_free(indices);
    return ok;
}

static bool emit_polygon(polygon *shape, float line_width)
{
    const tecs_instance_writer *writer = shape->writer;
    const Transform2D *at = writer->drawable->components->at;
    float zoom = writer->builder->detail.scale[writer->layer->space];
    shape->to_pixel = (tecs_vec2){fabsf(at->scale_x) * zoom, fabsf(at->scale_y) * zoom};
    shape->box = NO_BOUNDS;
    for (const tecs_vec2 *point = shape->edge; point < shape->edge + shape->count; point++)
        shape->box = bounds_union(shape->box, (tecs_bounds){point->x, point->y, point->x, point->y});
    double area = tecs_polygon_area(shape->edge, shape->count);
    if (shape->count < 3 || !isfinite(area) || !(shape->to_pixel.x > 0 && shape->to_pixel.y > 0))
        return true;
    shape->winding = area < 0 ? -1 : 1;

    tecs_vec2 size = {shape->box.right - shape->box.left, shape->box.bottom - shape->box.top};
    tecs_freeform_desc_init(&shape->desc, writer, shape->box);
    shape->desc.style.flags |= writer->builder->settings.rough ? STYLE_ROUGH : 0;
    desc_set_source(&shape->desc, WHITE_TEXEL);
    desc_set_wrapping(&shape->desc, TECS_CLAMP, 0, 0, size.x, size.y); // which gives a material its size
    bool outlined = line_width > 0 && line_width < smaller(size.x, size.y) / 2;
    return outlined ? emit_outline(shape, line_width) : emit_filled(shape);
}

static bool count_points(const Polygon2D *given, const tecs_mesh_record *mesh, uint32_t *count)
{
    static const tecs_vec2 no_points[3];
    *count = mesh ? mesh->content.vertices.count : (uint32_t)given->count;
    if (mesh)
        return *count <= TECS_MAX_OUTLINE_POINTS ||
               tecs_fail("its outline has %u points, and may have %d", *count, TECS_MAX_OUTLINE_POINTS);
    if (*count > TECS_MAX_POLYGON_POINTS)
        return tecs_fail("its count is %d, and must be from 0 to %d", given->count, TECS_MAX_POLYGON_POINTS);
    return *count || same_bits(given->points, no_points, sizeof no_points) || tecs_fail("it has points, but no count");
}

static bool fail_polygon(tecs_entity entity)
{
    return entity ? tecs_wrap_error("the Polygon2D of entity %llu", (unsigned long long)entity)
                  : tecs_wrap_error("tecs_draw: a Polygon2D");
}

static bool build_polygon(tecs_instance_writer *writer)
{
    const Polygon2D *given = writer->drawable->components->polygon;
    const tecs_mesh_record *mesh = tecs_asset_at(&tecs_meshes, given->outline.id);
    uint32_t count;
    if (!count_points(given, mesh, &count))
        return fail_polygon(writer->drawable->entity);
    if (count < 3)
        return true;
    tecs_vec2 *rings = tecs_malloc(count * sizeof(tecs_vec2[RINGS]));
    if (!rings)
        return tecs_out_of_memory("Polygon2D");
    for (uint32_t i = 0; i < count; i++)
        rings[i] = mesh ? mesh->content.vertices.at[i].position : given->points[i];
    polygon shape = {.writer = writer, .count = tecs_polygon_drop_repeats(rings, count), .opacity = 1, .edge = rings};
    shape.hole = shape.edge + count;
    shape.edge_solid = shape.hole + count;
    shape.hole_solid = shape.edge_solid + count;
    shape.faded = shape.hole_solid + count;
    bool ok = emit_polygon(&shape, given->line_width) || fail_polygon(writer->drawable->entity);
    tecs_free(rings);
    return ok;
}

const tecs_drawable_kind tecs_polygon_kind = {.build = build_polygon, .depends_on_zoom = true};
