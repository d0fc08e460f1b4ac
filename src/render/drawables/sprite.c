// Sprites: one quad that shows a region of an image, once or repeated.
#include "render/drawables/sprite.h"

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

// The size that a NineSlice or a RepeatedSprite asks for. A side that is 0 is the sprite's own.
static tecs_vec2 size_asked_for(const tecs_drawable_components *columns, size_t row)
{
    return columns->nine_slice ? (tecs_vec2){columns->nine_slice[row].width, columns->nine_slice[row].height}
           : columns->repeated ? (tecs_vec2){columns->repeated[row].width, columns->repeated[row].height}
                               : (tecs_vec2){0, 0};
}

static tecs_vec2 drawn_size(const tecs_drawable_components *columns, size_t row, const tecs_sprite_region *region)
{
    tecs_vec2 asked = size_asked_for(columns, row);
    bool turned = columns->sprite[row].flip_diagonal;
    return (tecs_vec2){larger(or_default(asked.x, (float)(turned ? region->height : region->width)), 0),
                       larger(or_default(asked.y, (float)(turned ? region->width : region->height)), 0)};
}

// The offset is brought into the first copy, so that a texture that scrolls for hours keeps its precision.
static void apply_repetition(tecs_instance_desc *desc, const RepeatedSprite *repeated, bool turned, tecs_vec2 size,
                             tecs_atlas_rect rect)
{
    bool across = turned ? repeated->repeat_y : repeated->repeat_x;
    bool down = turned ? repeated->repeat_x : repeated->repeat_y;
    tecs_vec2 area = turned ? (tecs_vec2){size.y, size.x} : size;
    desc_set_wrapping(desc, TECS_REPEAT, fmodf(finite_or(repeated->offset_x, 0), rect.width),
                      fmodf(finite_or(repeated->offset_y, 0), rect.height), across ? area.x : (float)rect.width,
                      down ? area.y : (float)rect.height);
}

static void apply_endless(tecs_instance_desc *desc, const Repeat *repeat, bool turned)
{
    if (repeat->x)
        desc->style.flags |= turned ? STYLE_ENDLESS_Y : STYLE_ENDLESS_X;
    if (repeat->y)
        desc->style.flags |= turned ? STYLE_ENDLESS_X : STYLE_ENDLESS_Y;
    if (repeat->x || repeat->y)
        desc->geometry.box.right = INFINITY;
}

void tecs_describe_sprite(tecs_instance_desc *desc, const tecs_instance_writer *writer,
                          const tecs_sprite_region *region)
{
    const tecs_drawable_components *components = writer->drawable->components;
    const Sprite *sprite = components->sprite;
    tecs_vec2 size = drawn_size(components, 0, region);
    tecs_instance_desc_init(desc, writer);
    desc_set_box(desc, components, size.x, size.y);
    apply_flips(&desc->geometry, sprite);
    desc_set_image(desc, &region->image, region->rect);
    if (components->nine_slice && region->inside)
        return;
    if (components->repeated && region->inside) {
        apply_repetition(desc, components->repeated, sprite->flip_diagonal, size, region->rect);
    } else if (components->repeat || !region->inside) {
        desc_set_source(desc, region->image.rect);
        desc_set_wrapping(desc, tecs_address_of(sprite->image), (float)sprite->x, (float)sprite->y,
                          (float)region->width, (float)region->height);
    }
    if (components->repeat)
        apply_endless(desc, components->repeat, sprite->flip_diagonal);
}

static bool build_sprite(tecs_instance_writer *writer)
{
    const tecs_drawable_components *components = writer->drawable->components;
    tecs_sprite_region region;
    if (!tecs_find_sprite_region(writer->builder->scene->atlas, components->sprite, &region))
        return false;
    if (region.width <= 0 || region.height <= 0)
        return true;
    tecs_instance_desc desc;
    tecs_describe_sprite(&desc, writer, &region);
    bool sliced = components->nine_slice && region.inside && !region.image.white;
    return sliced ? tecs_emit_nine_slice(writer, &desc, &region) : tecs_emit_instance(writer, &desc);
}

// Also uploads the image and records its features, so that nothing is loaded or compiled when the sprite comes near.
static bool estimate_sprite(tecs_scene *scene, const tecs_drawable_components *columns, size_t row, float *extent)
{
    tecs_sprite_region region;
    if (!tecs_find_sprite_region(scene->atlas, &columns->sprite[row], &region))
        return false;
    scene->features |= region.image.features;
    tecs_vec2 size = drawn_size(columns, row, &region);
    *extent = box_extent(columns, row, size.x, size.y);
    return true;
}

const tecs_drawable_kind tecs_sprite_kind = {.build = build_sprite, .estimate_extent = estimate_sprite};
