#include "render/drawables/instance_desc.h"

// Every shape is a rectangle with round corners, of which a band along the edge is filled.
static bool write_shape(tecs_instance_writer *writer, tecs_kind kind, tecs_vec2 size, float line_width, float radius)
{
    if (!(size.x > 0 && size.y > 0))
        return true;
    tecs_instance_desc desc;
    tecs_instance_desc_init(&desc, writer, false);
    desc_set_box(&desc, writer->drawable->components, size.x, size.y);
    desc_set_source(&desc, WHITE_TEXEL);
    if (kind == KIND_LINE) {
        const Line *line = writer->drawable->components->line;
        tecs_vec2 along = {line->x2 - line->x1, line->y2 - line->y1};
        tecs_vec2 across = {-along.y * size.y / size.x, along.x * size.y / size.x};
        desc.geometry.corner = (tecs_vec2){line->x1 - across.x / 2, line->y1 - across.y / 2};
        desc.geometry.axes = (tecs_axes){along, across};
    }
    float narrowest = smaller(size.x, size.y);
    float thickness = line_width > 0 && line_width < narrowest / 2 ? line_width : narrowest;
    memcpy(desc.style.measures, (float[]){size.x, size.y, thickness, clamped(radius, 0, narrowest / 2)},
           sizeof desc.style.measures);
    desc.style.flags |= STYLE_SHAPE | (writer->builder->settings.rough ? STYLE_ROUGH : 0);
    desc.features |= FEATURE_SHAPES | FEATURE_TRANSLUCENT;
    return tecs_write_instance(writer, tecs_next_instance(writer, kind), &desc);
}

bool tecs_write_shapes(tecs_instance_writer *writer)
{
    const Rectangle *box = writer->drawable->components->rectangle;
    const Circle *circle = writer->drawable->components->circle;
    const Line *line = writer->drawable->components->line;
    if (box &&
        !write_shape(writer, KIND_RECTANGLE, (tecs_vec2){box->width, box->height}, box->line_width, box->corner_radius))
        return false;
    if (circle && !write_shape(writer, KIND_CIRCLE, (tecs_vec2){2 * circle->radius, 2 * circle->radius},
                               circle->line_width, circle->radius))
        return false;
    return !line || write_shape(writer, KIND_LINE,
                                (tecs_vec2){hypotf(line->x2 - line->x1, line->y2 - line->y1), line->width}, 0, 0);
}
