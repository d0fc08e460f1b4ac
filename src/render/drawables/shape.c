#include "render/drawables/instance_desc.h"

// Every shape is a rectangle with round corners, of which a band along the edge is filled.
static bool write_shape(tecs_writer *to, tecs_kind kind, tecs_vec2 size, float line_width, float radius)
{
    if (!(size.x > 0 && size.y > 0))
        return true;
    tecs_draft out;
    tecs_draft_begin(&out, to, false);
    draft_box(&out, to->subject->look, size.x, size.y);
    draft_patch(&out, WHITE_PATCH);
    if (kind == KIND_LINE) {
        const Line *line = to->subject->look->line;
        tecs_vec2 along = {line->x2 - line->x1, line->y2 - line->y1};
        tecs_vec2 across = {-along.y * size.y / size.x, along.x * size.y / size.x};
        out.outline.corner = (tecs_vec2){line->x1 - across.x / 2, line->y1 - across.y / 2};
        out.outline.axes = (tecs_axes){along, across};
    }
    float narrowest = smaller(size.x, size.y);
    float thickness = line_width > 0 && line_width < narrowest / 2 ? line_width : narrowest;
    memcpy(out.form.measures, (float[]){size.x, size.y, thickness, clamped(radius, 0, narrowest / 2)},
           sizeof out.form.measures);
    out.form.flags |= FORM_SHAPE | (to->describer->setting.rough ? FORM_ROUGH : 0);
    out.features |= FEATURE_SHAPES | FEATURE_TRANSLUCENT;
    return tecs_write_piece(to, tecs_next_piece(to, kind), &out);
}

bool tecs_write_shapes(tecs_writer *to)
{
    const Rectangle *box = to->subject->look->rectangle;
    const Circle *circle = to->subject->look->circle;
    const Line *line = to->subject->look->line;
    if (box &&
        !write_shape(to, KIND_RECTANGLE, (tecs_vec2){box->width, box->height}, box->line_width, box->corner_radius))
        return false;
    if (circle && !write_shape(to, KIND_CIRCLE, (tecs_vec2){2 * circle->radius, 2 * circle->radius}, circle->line_width,
                               circle->radius))
        return false;
    return !line ||
           write_shape(to, KIND_LINE, (tecs_vec2){hypotf(line->x2 - line->x1, line->y2 - line->y1), line->width}, 0, 0);
}
