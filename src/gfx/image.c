// Images in memory.
#include "gfx/image.h"

#include <string.h>

tecs_assets tecs_images = {.record_size = sizeof(tecs_image_record)};

static void free_image(void *record)
{
    tecs_image_record *image = record;
    free(image->pixels);
    free(image->occluders.at);
}

__attribute__((destructor(101))) static void free_images(void)
{
    tecs_assets_free(&tecs_images, free_image);
}

void tecs_image_reform(tecs_image_record *image)
{
    tecs_asset_touch(&tecs_images, &image->asset);
    image->form_revision = image->asset.revision;
}

const tecs_image_record *tecs_image_plane(const tecs_image_record *image, tecs_plane plane)
{
    const tecs_image_record *map = plane == PLANE_COLOR ? image : tecs_asset_at(&tecs_images, image->maps[plane]);
    return map && map->pixels && map->width == image->width && map->height == image->height ? map : NULL;
}

void tecs_image_take(tecs_image_record *image, tecs_bitmap bitmap, tecs_filter filter, tecs_address address)
{
    if (image->keyed)
        tecs_bitmap_cut_out(&bitmap, image->key);
    if (!image->pixels || bitmap.width != image->width || bitmap.height != image->height || filter != image->filter ||
        address != image->address)
        tecs_image_reform(image);
    tecs_asset_touch(&tecs_images, &image->asset);
    free(image->pixels);
    image->pixels = bitmap.pixels;
    image->width = bitmap.width;
    image->height = bitmap.height;
    image->filter = filter;
    image->address = address;
}

tecs_image tecs_image_upload_raw(tecs_world *world, const tecs_image_options *options)
{
    tecs_image handle = tecs_image_reserve(options->name);
    tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    if (!image)
        return (tecs_image){tecs_asset_report(world)};
    tecs_bitmap bitmap = options->file
                             ? tecs_bitmap_decode(options->name, options->file, options->file_size)
                             : tecs_bitmap_copy(options->name, options->pixels, options->width, options->height);
    if (!bitmap.pixels)
        return (tecs_image){tecs_asset_report(world)};
    image->keyed = options->keyed;
    image->key = options->key;
    tecs_image_take(image, bitmap, options->filter, options->address);
    return handle;
}

static tecs_image_record *existing(tecs_world *world, tecs_image handle, const char *caller)
{
    tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    if (!image) {
        tecs_fail("%s: there is no image %u", caller, handle.id);
        tecs_asset_report(world);
    }
    return image;
}

bool tecs_image_fits_map(const tecs_image_record *image, const tecs_image_record *map)
{
    if (!image->pixels || !map->pixels || (map->width == image->width && map->height == image->height))
        return true;
    return tecs_fail("%s: is %dx%d, but as a material map of %s it must be %dx%d", map->asset.name, map->width,
                     map->height, image->asset.name, image->width, image->height);
}

bool tecs_image_set_material_maps(tecs_world *world, tecs_image handle, tecs_material_maps maps)
{
    const uint32_t ids[PLANE_COUNT] = {
        [PLANE_NORMAL] = maps.normal.id, [PLANE_EMISSION] = maps.emission.id, [PLANE_ORM] = maps.orm.id};
    tecs_image_record *image = existing(world, handle, __func__);
    if (!image)
        return false;
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        if (!ids[plane])
            continue;
        const tecs_image_record *map = existing(world, (tecs_image){ids[plane]}, __func__);
        if (!map)
            return false;
        if (!tecs_image_fits_map(image, map))
            return tecs_asset_report(world);
    }
    if (memcmp(image->maps, ids, sizeof ids) != 0)
        tecs_image_reform(image);
    memcpy(image->maps, ids, sizeof ids);
    return true;
}

bool tecs_image_set_sampling(tecs_world *world, tecs_image handle, tecs_filter filter, tecs_address address)
{
    tecs_image_record *image = existing(world, handle, __func__);
    if (!image)
        return false;
    if (filter != image->filter || address != image->address)
        tecs_image_reform(image);
    image->filter = filter;
    image->address = address;
    return true;
}

bool tecs_image_set_occluders(tecs_world *world, tecs_image handle, const float *heights, size_t count)
{
    tecs_image_record *image = existing(world, handle, __func__);
    if (!image)
        return false;
    size_t size = count * sizeof *heights;
    if (count == image->occluders.count && (!count || memcmp(image->occluders.at, heights, size) == 0))
        return true;
    if (!ARRAY_RESERVE(image->occluders, count))
        return tecs_asset_report(world);
    if (count)
        memcpy(image->occluders.at, heights, size);
    image->occluders.count = (uint32_t)count;
    tecs_image_reform(image);
    return true;
}

tecs_image_info tecs_image_describe(tecs_image handle)
{
    const tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    if (!image)
        return (tecs_image_info){0};
    return (tecs_image_info){
        .name = image->asset.name,
        .width = image->width,
        .height = image->height,
        .pixels = image->pixels,
        .maps = {{image->maps[PLANE_NORMAL]}, {image->maps[PLANE_EMISSION]}, {image->maps[PLANE_ORM]}},
    };
}

tecs_image tecs_image_find(const char *name)
{
    return (tecs_image){name ? tecs_asset_find(&tecs_images, name) : 0};
}

tecs_image tecs_image_reserve(const char *name)
{
    return (tecs_image){name && *name ? tecs_asset_reserve(&tecs_images, name) : tecs_fail("an image needs a name")};
}

void tecs_image_release(tecs_image handle)
{
    tecs_image_record *image = tecs_asset_at(&tecs_images, handle.id);
    if (!image || !image->pixels)
        return;
    free(image->pixels);
    image->pixels = NULL;
    tecs_asset_set_origin(&image->asset, NULL, NULL);
    tecs_image_reform(image);
}
