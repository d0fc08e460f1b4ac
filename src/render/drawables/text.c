// Text: a quad for each glyph, rasterised at the size that it has on the screen.
#include "render/drawables/instance_desc.h"

enum {
    LARGEST_GLYPH = 256 // pixels; larger text is enlarged from this
};

// Upright text has a texel for each pixel, and its glyphs lie whole pixels apart, so that they are rounded alike.
static bool build_text(tecs_instance_writer *writer)
{
    const tecs_drawable_components *components = writer->drawable->components;
    tecs_scene *scene = writer->builder->scene;
    if (!(components->text->size > 0))
        return true;
    if (!tecs_text_lay_out(components->text, &scene->layout))
        return false;
    float scale_x = fabsf(components->at->scale_x), scale_y = fabsf(components->at->scale_y);
    float screen_size =
        components->text->size * writer->builder->detail.scale[writer->layer->space] * larger(scale_x, scale_y);
    float pixel_size = clamped(screen_size, 1, LARGEST_GLYPH), texel = components->text->size / pixel_size;
    tecs_vec2 pivot = pivot_of(components, 0), size = {scene->layout.size.width, scene->layout.size.height};
    tecs_bounds box = bounds_moved((tecs_bounds){0, 0, size.x, size.y}, -pivot.x * size.x, -pivot.y * size.y);

    tecs_instance_desc desc;
    tecs_instance_desc_init(&desc, writer);
    if (desc.geometry.anchored_at_bottom) {
        tecs_axes transform = axes_of(components->at->rotation, components->at->scale_x, components->at->scale_y);
        desc.anchor.y = bounds_mapped(box, transform, (tecs_vec2){0, 0}).bottom;
    }
    desc.simple = desc.geometry.anchored_at_bottom = false;
    desc.features |= FEATURE_TRANSLUCENT;
    if (pixel_size != screen_size || scale_x != scale_y || writer->drawable->pose.rotation != 0 ||
        (writer->builder->detail.rotated && writer->layer->space == TECS_SPACE_WORLD)) {
        desc.features |= FEATURE_SMOOTH;
        desc.style.flags |= STYLE_SMOOTH;
    }
    ARRAY_EACH (glyph, scene->layout.glyphs) {
        float x = roundf((box.left + glyph->x) / texel * 4) / 4, y = roundf((box.top + glyph->y) / texel);
        const tecs_atlas_glyph *baked =
            tecs_atlas_find_glyph(scene->atlas, components->text->font, glyph->index, (int)roundf(pixel_size),
                                  (int)clamped((x - floorf(x)) * 4, 0, 3));
        if (!baked)
            return false;
        desc_set_source(&desc, baked->rect);
        desc.geometry.corner = (tecs_vec2){(floorf(x) + (float)baked->left) * texel, (y + (float)baked->top) * texel};
        desc.geometry.axes = axes_of(0, (float)baked->rect.width * texel, (float)baked->rect.height * texel);
        if (baked->rect.width && !tecs_emit_instance(writer, &desc))
            return false;
    }
    return true;
}

static bool copy_string(void *component, tecs_arena *arena)
{
    Text *text = component;
    return !text->text || (text->text = tecs_arena_text(arena, text->text));
}

const tecs_drawable_kind tecs_text_kind = {.build = build_text, .copy_pointers = copy_string, .depends_on_zoom = true};
