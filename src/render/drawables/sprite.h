// What the drawables that show a Sprite's region share.
#pragma once

#include "render/drawables/instance_desc.h"

// A Sprite, with its sizes of 0 worked out.
typedef struct tecs_sprite_region {
    tecs_atlas_image image;
    int64_t width, height; // in texels; the sprite shows nothing unless both are above 0
    bool inside;           // it does not reach past its image
    tecs_atlas_rect rect;  // of the region if that is inside, or else of the image
} tecs_sprite_region;

// Returns false after tecs_fail.
static inline bool tecs_find_sprite_region(tecs_atlas *atlas, const Sprite *sprite, tecs_sprite_region *region)
{
    const tecs_atlas_image *image = tecs_atlas_find_image(atlas, sprite->image);
    if (!image)
        return false;
    tecs_atlas_rect rect = image->rect;
    int64_t width = sprite->width ? sprite->width : image->white ? 1 : (int64_t)rect.width - sprite->x;
    int64_t height = sprite->height ? sprite->height : image->white ? 1 : (int64_t)rect.height - sprite->y;
    bool inside =
        sprite->x >= 0 && sprite->y >= 0 && sprite->x + width <= rect.width && sprite->y + height <= rect.height;
    if (inside && !image->white)
        rect = (tecs_atlas_rect){rect.x + sprite->x, rect.y + sprite->y, (uint16_t)width, (uint16_t)height, rect.page};
    *region = (tecs_sprite_region){*image, width, height, inside || image->white, rect};
    return true;
}

// Gives the quad the maps and the filter of the image.
static inline void desc_set_image(tecs_instance_desc *desc, const tecs_atlas_image *image, tecs_atlas_rect rect)
{
    desc->features |= image->features;
    desc->style.flags |= image->features & FEATURE_SMOOTH ? STYLE_SMOOTH : 0;
    desc_set_source(desc, rect);
}

// Makes the quad show an area of its source that may reach past it. The shader does that, since the atlas has other
// images there. The area is in texels.
static inline void desc_set_wrapping(tecs_instance_desc *desc, tecs_address address, float x, float y, float width,
                                     float height)
{
    memcpy(desc->style.measures, (float[]){x, y, width, height}, sizeof desc->style.measures);
    desc->features |= FEATURE_WRAPPED;
    desc->style.flags |= STYLE_WRAPPED | (address == TECS_REPEAT   ? STYLE_REPEATED
                                          : address == TECS_MIRROR ? STYLE_MIRRORED
                                                                   : 0);
}

static inline tecs_address tecs_address_of(tecs_image handle)
{
    const tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    return image ? image->address : TECS_CLAMP;
}

// In sprite.c: describes the entity's Sprite as one quad.
void tecs_describe_sprite(tecs_instance_desc *desc, const tecs_instance_writer *writer,
                          const tecs_sprite_region *region);

// In nine_slice.c: emits the pieces of the quad that `whole` describes.
bool tecs_emit_nine_slice(tecs_instance_writer *writer, const tecs_instance_desc *whole,
                          const tecs_sprite_region *region);
