#include "render/drawables/instance_desc.h"

enum {
    LARGEST_GLYPH = 256 // pixels; larger text is enlarged from this
};

// Upright text has a texel for each pixel, and its glyphs lie whole pixels apart, so that they are rounded alike.
bool tecs_write_text(tecs_writer *to)
{
    const tecs_look *look = to->subject->look;
    tecs_scene *scene = to->describer->scene;
    if (!(look->text->size > 0))
        return true;
    if (!tecs_text_lay_out(look->text, &scene->layout))
        return false;
    float scale_x = fabsf(look->at->scale_x), scale_y = fabsf(look->at->scale_y);
    float wanted = look->text->size * to->describer->text.scale[to->layer->space] * larger(scale_x, scale_y);
    float pixel_size = clamped(wanted, 1, LARGEST_GLYPH), texel = look->text->size / pixel_size;
    tecs_vec2 pivot = pivot_of(look, 0), size = {scene->layout.size.width, scene->layout.size.height};
    tecs_bounds box = bounds_moved((tecs_bounds){0, 0, size.x, size.y}, -pivot.x * size.x, -pivot.y * size.y);

    tecs_draft out;
    tecs_draft_begin(&out, to, false);
    if (out.outline.stands) {
        tecs_axes transform = axes_of(look->at->rotation, look->at->scale_x, look->at->scale_y);
        out.anchor.y = bounds_mapped(box, transform, (tecs_vec2){0, 0}).bottom;
    }
    out.simple = out.outline.stands = false;
    out.features |= FEATURE_TRANSLUCENT;
    if (pixel_size != wanted || scale_x != scale_y || to->subject->pose.rotation != 0 ||
        (to->describer->text.turned && to->layer->space == TECS_SPACE_WORLD)) {
        out.features |= FEATURE_SMOOTH;
        out.form.flags |= FORM_SMOOTH;
    }
    ARRAY_EACH (glyph, scene->layout.glyphs) {
        float x = roundf((box.left + glyph->x) / texel * 4) / 4, y = roundf((box.top + glyph->y) / texel);
        const tecs_letter *letter = tecs_atlas_letter(scene->atlas, look->text->font, glyph->index,
                                                      (int)roundf(pixel_size), (int)clamped((x - floorf(x)) * 4, 0, 3));
        if (!letter)
            return false;
        draft_patch(&out, letter->patch);
        out.outline.corner = (tecs_vec2){(floorf(x) + (float)letter->left) * texel, (y + (float)letter->top) * texel};
        out.outline.axes = axes_of(0, (float)letter->patch.width * texel, (float)letter->patch.height * texel);
        if (letter->patch.width && !tecs_write_piece(to, tecs_next_piece(to, KIND_TEXT), &out))
            return false;
    }
    return true;
}
