// Rectangles, circles, ellipses, arcs and lines. The shader draws each as a rectangle with round corners or as an
// ellipse, and fills a band along its edge.
#include "render/drawables/instance_desc.h"

static void init_shape(tecs_instance_desc *desc, const tecs_instance_writer *writer, tecs_vec2 size, float line_width,
                       float corner_radius)
{
    tecs_instance_desc_init(desc, writer);
    desc_set_source(desc, WHITE_TEXEL);
    float narrowest = smaller(size.x, size.y);
    float thickness = line_width > 0 && line_width < narrowest / 2 ? line_width : narrowest;
    memcpy(desc->style.measures, (float[]){size.x, size.y, thickness, clamped(corner_radius, 0, narrowest / 2)},
           sizeof desc->style.measures);
    desc->style.flags |= STYLE_SHAPE | (writer->builder->settings.rough ? STYLE_ROUGH : 0);
    desc->features |= FEATURE_SHAPES | FEATURE_TRANSLUCENT;
}

static bool emit_box(tecs_instance_writer *writer, tecs_vec2 size, float line_width, float corner_radius)
{
    if (!(size.x > 0 && size.y > 0))
        return true;
    tecs_instance_desc desc;
    init_shape(&desc, writer, size, line_width, corner_radius);
    desc_set_box(&desc, writer->drawable->components, size.x, size.y);
    return tecs_emit_instance(writer, &desc);
}

// ---- Rectangle ----

static bool build_rectangle(tecs_instance_writer *writer)
{
    const Rectangle *box = writer->drawable->components->rectangle;
    return emit_box(writer, (tecs_vec2){box->width, box->height}, box->line_width, box->corner_radius);
}

static bool estimate_rectangle(tecs_scene *scene, const tecs_drawable_components *columns, size_t row, float *extent)
{
    scene->features |= FEATURE_SHAPES;
    *extent = box_extent(columns, row, columns->rectangle[row].width, columns->rectangle[row].height);
    return true;
}

const tecs_drawable_kind tecs_rectangle_kind = {.build = build_rectangle, .estimate_extent = estimate_rectangle};

// ---- Circle ----

static bool build_circle(tecs_instance_writer *writer)
{
    const Circle *circle = writer->drawable->components->circle;
    return emit_box(writer, (tecs_vec2){2 * circle->radius, 2 * circle->radius}, circle->line_width, circle->radius);
}

static bool estimate_circle(tecs_scene *scene, const tecs_drawable_components *columns, size_t row, float *extent)
{
    scene->features |= FEATURE_SHAPES;
    float diameter = 2 * columns->circle[row].radius;
    *extent = box_extent(columns, row, diameter, diameter);
    return true;
}

const tecs_drawable_kind tecs_circle_kind = {.build = build_circle, .estimate_extent = estimate_circle};

// ---- Ellipse and arc ----

static bool emit_arc(tecs_instance_writer *writer, const Arc2D *arc)
{
    tecs_vec2 size = {2 * arc->radius_x, 2 * arc->radius_y};
    float half_sweep = fabsf(arc->end_angle - arc->start_angle) / 2, middle = (arc->start_angle + arc->end_angle) / 2;
    if (!(size.x > 0 && size.y > 0 && half_sweep > 0 && isfinite(middle)))
        return true;
    tecs_instance_desc desc;
    init_shape(&desc, writer, size, arc->line_width, 0);
    desc_set_box(&desc, writer->drawable->components, size.x, size.y);
    bool whole = half_sweep > (float)M_PI - 1e-5F;
    memcpy(desc.style.tile,
           (float[]){cosf(middle), sinf(middle), whole ? 0 : cosf(half_sweep), whole ? 0 : sinf(half_sweep)},
           sizeof desc.style.tile);
    desc.style.flags |= STYLE_ELLIPSE;
    desc.features |= FEATURE_EXTENDED;
    return tecs_emit_instance(writer, &desc);
}

static bool build_ellipse(tecs_instance_writer *writer)
{
    const Ellipse2D *ellipse = writer->drawable->components->ellipse;
    return emit_arc(writer, &(Arc2D){ellipse->radius_x, ellipse->radius_y, 0, 2 * (float)M_PI, ellipse->line_width});
}

static bool estimate_ellipse(tecs_scene *scene, const tecs_drawable_components *columns, size_t row, float *extent)
{
    scene->features |= FEATURE_SHAPES | FEATURE_EXTENDED;
    *extent = box_extent(columns, row, 2 * columns->ellipse[row].radius_x, 2 * columns->ellipse[row].radius_y);
    return true;
}

const tecs_drawable_kind tecs_ellipse_kind = {.build = build_ellipse, .estimate_extent = estimate_ellipse};

static bool build_arc(tecs_instance_writer *writer)
{
    return emit_arc(writer, writer->drawable->components->arc);
}

static bool estimate_arc(tecs_scene *scene, const tecs_drawable_components *columns, size_t row, float *extent)
{
    scene->features |= FEATURE_SHAPES | FEATURE_EXTENDED;
    *extent = box_extent(columns, row, 2 * columns->arc[row].radius_x, 2 * columns->arc[row].radius_y);
    return true;
}

const tecs_drawable_kind tecs_arc_kind = {.build = build_arc, .estimate_extent = estimate_arc};

// ---- Line ----

static bool build_line(tecs_instance_writer *writer)
{
    const Line *line = writer->drawable->components->line;
    tecs_vec2 along = {line->x2 - line->x1, line->y2 - line->y1};
    float length = hypotf(along.x, along.y);
    if (!(length > 0 && line->width > 0))
        return true;
    tecs_vec2 across = {-along.y * line->width / length, along.x * line->width / length};
    tecs_instance_desc desc;
    init_shape(&desc, writer, (tecs_vec2){length, line->width}, 0, 0);
    desc.geometry.corner = (tecs_vec2){line->x1 - across.x / 2, line->y1 - across.y / 2};
    desc.geometry.axes = (tecs_axes){along, across};
    return tecs_emit_instance(writer, &desc);
}

static bool estimate_line(tecs_scene *scene, const tecs_drawable_components *columns, size_t row, float *extent)
{
    scene->features |= FEATURE_SHAPES;
    const Line *line = &columns->line[row];
    *extent = larger(fabsf(line->x1), fabsf(line->x2)) + larger(fabsf(line->y1), fabsf(line->y2)) + fabsf(line->width);
    return true;
}

const tecs_drawable_kind tecs_line_kind = {.build = build_line, .estimate_extent = estimate_line};
