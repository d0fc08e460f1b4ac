// Text: a quad for each glyph, rasterised at the size that it has on the screen.
#include "render/drawables/instance_desc.h"

enum {
    LARGEST_GLYPH = 256 // pixels; larger text is enlarged from this
};

// Upright text has a texel for each pixel, and its glyphs lie whole pixels apart, so that they are rounded alike.
typedef struct text_painter {
    tecs_instance_writer *writer;
    const tecs_layout *layout;
    tecs_instance_desc desc;
    Tint tint;
    tecs_vec2 corner;     // of the text, from its entity
    float pixel_size;     // of the em
    float texel;          // in the text's units
    uint32_t end;         // of the characters that are visible
    bool needs_filtering; // its texels do not fall on the screen's pixels
} text_painter;

// One coat of paint over all glyphs: the shadow, the outline or the letters.
typedef struct text_coat {
    const tecs_color *color; // NULL for the letters
    tecs_vec2 offset;        // in whole texels
    float outline;           // in texels
} text_coat;

// Centring puts many glyphs just on the half of a pixel. The bias rounds those the same way, whatever their last bit.
static float nearest_pixel(float position)
{
    return floorf(position + (0.5F + 1 / 32.0F));
}

// A length that is not 0 is at least one texel, so that it shows.
static float whole_texels(float length)
{
    return length > 0 ? larger(roundf(length), 1) : length < 0 ? smaller(roundf(length), -1) : 0;
}

static float channel_of(uint32_t color, int shift)
{
    return (float)(color >> shift & UINT8_MAX) / UINT8_MAX;
}

// The entity's alpha fades everything. Its colour is only for letters that have none of their own.
static Tint tint_of(const text_painter *painter, const text_coat *coat, const tecs_character *character, bool colored)
{
    Tint tint = painter->tint;
    if (character->in_span)
        tint = (Tint){channel_of(character->color, 24), channel_of(character->color, 16),
                      channel_of(character->color, 8), channel_of(character->color, 0) * tint.a};
    if (coat->color)
        return (Tint){coat->color->r, coat->color->g, coat->color->b, coat->color->a * tint.a};
    return colored ? (Tint){1, 1, 1, tint.a} : tint;
}

static bool paint_glyph(text_painter *painter, const text_coat *coat, const tecs_glyph *glyph)
{
    const tecs_face *face = painter->layout->faces.at[glyph->face];
    tecs_vec2 origin = glyph_origin(painter->layout, glyph);
    float texel = painter->texel, x = (painter->corner.x + origin.x) / texel;
    float y = nearest_pixel((painter->corner.y + origin.y) / texel) + coat->offset.y;
    bool on_whole_pixels = face->pixel > 0 || face->bitmaps || face->colored;
    x = (on_whole_pixels ? nearest_pixel(x) : floorf(x * 4 + 0.5F) / 4) + coat->offset.x;
    float outline = coat->outline > 0 && face->pixel > 0 ? whole_texels(coat->outline) : coat->outline;
    tecs_glyph_key key = {.index = glyph->index,
                          .pixel_size = (uint16_t)(painter->pixel_size + 0.5F),
                          .outline = (uint16_t)(outline * 4 + 0.5F),
                          .shift = (uint8_t)clamped((x - floorf(x)) * 4, 0, 3),
                          .silhouette = coat->color && (outline > 0 || face->bitmaps || face->colored)};
    const tecs_atlas_glyph *baked = tecs_atlas_find_glyph(painter->writer->builder->scene->atlas, face, &key);
    if (!baked || !baked->rect.width)
        return baked != NULL;

    tecs_instance_desc *desc = &painter->desc, own;
    const tecs_character *character = &painter->layout->characters.at[glyph->character];
    bool has_own_tint = coat->color || character->in_span || baked->colored;
    bool smooth = painter->needs_filtering && !(face->pixel > 0);
    if (has_own_tint || smooth) {
        own = *desc;
        desc = &own;
        own.features |= smooth ? FEATURE_SMOOTH : 0;
        own.style.flags |= smooth ? STYLE_SMOOTH : 0;
    }
    if (has_own_tint) {
        Tint tint = tint_of(painter, coat, character, baked->colored);
        tecs_instance_desc_set_tint(desc, &tint);
    }
    desc_set_source(desc, baked->rect);
    desc->geometry.corner = (tecs_vec2){(floorf(x) + (float)baked->left) * texel, (y + (float)baked->top) * texel};
    desc->geometry.axes = axes_of(0, (float)baked->rect.width * texel, (float)baked->rect.height * texel);
    return tecs_emit_instance(painter->writer, desc);
}

static bool paint(text_painter *painter, text_coat coat)
{
    ARRAY_EACH (glyph, painter->layout->glyphs)
        if (glyph->character < painter->end && !paint_glyph(painter, &coat, glyph))
            return false;
    return true;
}

// A pixel font that is too large is enlarged from a size at which each of its squares has whole pixels.
static float pixel_size_of(const tecs_face *face, float screen_size)
{
    float native = face->pixel > 0 ? roundf(face->em / face->pixel) : 0;
    if (screen_size > LARGEST_GLYPH && native >= 1 && native <= LARGEST_GLYPH)
        return native * floorf(LARGEST_GLYPH / native);
    return clamped(screen_size, 1, LARGEST_GLYPH);
}

static void prepare(text_painter *painter, tecs_instance_writer *writer, const tecs_layout *layout)
{
    const tecs_drawable_components *components = writer->drawable->components;
    const Text *text = components->text;
    float scale_x = fabsf(components->at->scale_x), scale_y = fabsf(components->at->scale_y);
    float screen_size = text->size * writer->builder->detail.scale[writer->layer->space] * larger(scale_x, scale_y);
    tecs_vec2 pivot = pivot_of(components, 0), size = {layout->size.width, layout->size.height};
    painter->writer = writer;
    painter->layout = layout;
    painter->tint = components->tint ? *components->tint : (Tint){1, 1, 1, 1};
    painter->corner = (tecs_vec2){-pivot.x * size.x, -pivot.y * size.y};
    painter->pixel_size = pixel_size_of(layout->faces.at[0], screen_size);
    painter->texel = text->size / painter->pixel_size;
    painter->end = text->typewriter ? tecs_layout_skip_graphemes(layout, text->visible) : UINT32_MAX;
    painter->needs_filtering = painter->pixel_size != screen_size || scale_x != scale_y ||
                               writer->drawable->pose.rotation != 0 ||
                               (writer->builder->detail.rotated && writer->layer->space == TECS_SPACE_WORLD);

    tecs_instance_desc *desc = &painter->desc;
    tecs_instance_desc_init(desc, writer);
    desc_anchor_at_box(desc, components,
                       bounds_moved((tecs_bounds){0, 0, size.x, size.y}, painter->corner.x, painter->corner.y));
    desc->features |= FEATURE_TRANSLUCENT;
}

static bool build_text(tecs_instance_writer *writer)
{
    const Text *text = writer->drawable->components->text;
    tecs_layout *layout = &writer->builder->scene->layout;
    if (!(text->size > 0))
        return true;
    if (!tecs_text_lay_out(text, layout))
        return false;
    text_painter painter;
    prepare(&painter, writer, layout);
    float outline = clamped(text->outline / painter.texel, 0, MAX_OUTLINE);
    tecs_vec2 shadow = {whole_texels(text->shadow.x / painter.texel), whole_texels(text->shadow.y / painter.texel)};
    return ((shadow.x == 0 && shadow.y == 0) || paint(&painter, (text_coat){&text->shadow_color, shadow, outline})) &&
           (outline == 0 || paint(&painter, (text_coat){.color = &text->outline_color, .outline = outline})) &&
           paint(&painter, (text_coat){0});
}

static bool copy_string(void *component, tecs_arena *arena)
{
    Text *text = component;
    return !text->text || (text->text = tecs_arena_text(arena, text->text));
}

const tecs_drawable_kind tecs_text_kind = {.build = build_text, .copy_pointers = copy_string, .depends_on_zoom = true};
