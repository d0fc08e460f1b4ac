// Sprites: one quad that shows a region of an image.
#include "render/drawables/instance_desc.h"

static void apply_flips(tecs_instance_geometry *geometry, const Sprite *sprite)
{
    tecs_axes *axes = &geometry->axes;
    if (sprite->flip_x) {
        geometry->corner.x += axes->x.x;
        axes->x.x = -axes->x.x;
    }
    if (sprite->flip_y) {
        geometry->corner.y += axes->y.y;
        axes->y.y = -axes->y.y;
    }
    if (sprite->flip_diagonal)
        *axes = (tecs_axes){axes->y, axes->x};
}

// A region that repeats or reaches past its image is addressed in the shader, since the atlas has other images there.
static void apply_wrapping(tecs_instance_desc *desc, const tecs_drawable_components *components, tecs_address address,
                           float width, float height)
{
    const Sprite *sprite = components->sprite;
    memcpy(desc->style.measures, (float[]){sprite->x, sprite->y, width, height}, sizeof desc->style.measures);
    desc->features |= FEATURE_WRAPPED;
    desc->style.flags |= STYLE_WRAPPED | (address == TECS_REPEAT   ? STYLE_REPEATED
                                          : address == TECS_MIRROR ? STYLE_MIRRORED
                                                                   : 0);
    if (components->repeat && components->repeat->x)
        desc->style.flags |= sprite->flip_diagonal ? STYLE_ENDLESS_Y : STYLE_ENDLESS_X;
    if (components->repeat && components->repeat->y)
        desc->style.flags |= sprite->flip_diagonal ? STYLE_ENDLESS_X : STYLE_ENDLESS_Y;
    if (desc->style.flags & (STYLE_ENDLESS_X | STYLE_ENDLESS_Y))
        desc->geometry.box.right = INFINITY;
}

static bool build_sprite(tecs_instance_writer *writer)
{
    const tecs_drawable_components *components = writer->drawable->components;
    const Sprite *sprite = components->sprite;
    const tecs_atlas_image *entry = tecs_atlas_find_image(writer->builder->scene->atlas, sprite->image);
    if (!entry)
        return false;
    tecs_atlas_rect rect = entry->rect;
    int64_t width = sprite->width ? sprite->width : entry->white ? 1 : (int64_t)rect.width - sprite->x;
    int64_t height = sprite->height ? sprite->height : entry->white ? 1 : (int64_t)rect.height - sprite->y;
    if (width <= 0 || height <= 0)
        return true;

    tecs_instance_desc desc;
    tecs_instance_desc_init(&desc, writer);
    desc_set_box(&desc, components, (float)(sprite->flip_diagonal ? height : width),
                 (float)(sprite->flip_diagonal ? width : height));
    apply_flips(&desc.geometry, sprite);
    desc.features |= entry->features;
    desc.style.flags |= entry->features & FEATURE_SMOOTH ? STYLE_SMOOTH : 0;
    bool inside =
        sprite->x >= 0 && sprite->y >= 0 && sprite->x + width <= rect.width && sprite->y + height <= rect.height;
    if (components->repeat || !(inside || entry->white)) {
        const tecs_image_record *image = tecs_asset_at(&tecs_images, sprite->image.id);
        apply_wrapping(&desc, components, image ? image->address : TECS_CLAMP, (float)width, (float)height);
    } else if (!entry->white) {
        rect = (tecs_atlas_rect){rect.x + sprite->x, rect.y + sprite->y, (uint16_t)width, (uint16_t)height, rect.page};
    }
    desc_set_source(&desc, rect);
    return tecs_emit_instance(writer, &desc);
}

// Also uploads the image and records its features, so that nothing is loaded or compiled when the sprite comes near.
static bool estimate_sprite(tecs_scene *scene, const tecs_drawable_components *columns, size_t row, float *extent)
{
    const Sprite *sprite = &columns->sprite[row];
    const tecs_atlas_image *entry = tecs_atlas_find_image(scene->atlas, sprite->image);
    if (!entry)
        return false;
    scene->features |= entry->features;
    float width = sprite->width ? (float)sprite->width : (float)entry->rect.width - (float)sprite->x;
    float height = sprite->height ? (float)sprite->height : (float)entry->rect.height - (float)sprite->y;
    *extent = box_extent(columns, row, larger(width, 1), larger(height, 1));
    return true;
}

const tecs_drawable_kind tecs_sprite_kind = {.build = build_sprite, .estimate_extent = estimate_sprite};
